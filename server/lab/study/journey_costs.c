#include "lab/study/journey_costs.h"

static double minutes_per_cent(const World *town)
{
    const ChoiceRules *choice = &town->rules->choice;
    double wage = town->world.wage_cents[0];
    return wage > 0 ? choice->day_wage / wage / choice->car_minute : 0;
}

/* One gateway stands for places at several distances. */
static uint64_t key_of(const JourneyTable *journey, Row row)
{
    uint64_t who = map_key((Id)journey->person[row],
                           (uint32_t)journey->beyond_m[row] * MODES + journey->mode[row]);
    return luck_mix(who) ^ map_key((Id)journey->origin[row], (Id)journey->destination[row]);
}

void journey_costs_add(JourneyCosts *costs, const World *world, const World *town)
{
    const JourneyTable *journey = &world->journey;
    double per_cent = minutes_per_cent(town);
    FOR_ROWS (row, journey) {
        if (!journey->person[row])
            continue;
        uint64_t key = key_of(journey, row);
        if (!map_get(&costs->positions, key)) {
            vec_push(&costs->kinds, (JourneyCost){key, .person = (Id)journey->person[row]});
            map_set(&costs->positions, key, (uint32_t)costs->kinds.count);
        }
        JourneyCost *cost = &costs->kinds.items[map_get(&costs->positions, key) - 1];
        cost->times++;
        cost->minutes += journey->duration_s[row] / 60.0 + journey->cost_cents[row] * per_cent;
    }
}

void journey_costs_free(JourneyCosts *costs)
{
    vec_free(&costs->kinds);
    map_free(&costs->positions);
}

void journey_costs_match(const JourneyCosts *const sides[2], const Groups *groups,
                         double minutes[2][GROUPS])
{
    FOR_EACH (first, &sides[0]->kinds) {
        uint32_t position = map_get(&sides[1]->positions, first->key);
        const Membership *member = groups_find(groups, first->person);
        if (!position || !member)
            continue;
        const JourneyCost *second = &sides[1]->kinds.items[position - 1];
        double shared = least(first->times, second->times);
        for (Grouping by = 0; by < GROUPINGS; by++) {
            minutes[0][member->of[by]] += first->minutes * shared / first->times;
            minutes[1][member->of[by]] += second->minutes * shared / second->times;
        }
    }
}

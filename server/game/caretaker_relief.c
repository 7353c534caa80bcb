/* The caretaker's answers to hard times, fires and outbreaks. */
#include "command/compose.h"
#include "command/deeds.h"
#include "game/caretaker.h"
#include "sim/causes.h"
#include "sim/economy/economy.h"
#include "sim/land/lots.h"
#include "world/disease.h"

enum {
    /* How long it leaves a ruin for its owner to rebuild. */
    RUIN_PATIENCE_YEARS = 2,
    QUARANTINE_DAYS = 2,
    CLOSURE_DAYS = 1,
};

/* Whether a shock has made food, or something else that all residents buy, hard to come by. */
static bool times_are_hard(const World *world)
{
    FOR_ROWS (good, &world->good) {
        if (world->rules->good.items[good].wanted_per_day > 0 && why_dear(world, good).reason)
            return true;
    }
    return false;
}

int caretaker_tax_relief(const World *world)
{
    return !economy_of(world)->has_budget[SERVICE_SUPPORT] && times_are_hard(world)
               ? world->rules->relief.tax_cut_percent
               : 0;
}

static void adjust_support(World *world, Row district)
{
    int raised = world->rules->relief.support_percent,
        percent = world->district.support_percent[district];
    bool hard = times_are_hard(world);
    Command command;
    if (hard && percent < raised &&
        caretaker_do(world, compose_budget(&command, district, SERVICE_SUPPORT, raised)))
        news_tell(world, district, district_point(world, district),
                  "The caretaker has raised support in %s while prices are high",
                  text_of(world, district, name, district));
    else if (!hard && percent == raised && raised > 100)
        caretaker_do(world, compose_budget(&command, district, SERVICE_SUPPORT, 100));
}

/* A command may close up the table, so it goes by id. */
static void see_to_ruins(World *world, Row district)
{
    const BuildingTable *building = &world->building;
    IdList ruins = {0};
    FOR_ROWS (row, building) {
        if (building->state[row] == STATE_BURNT && building_district(world, row) == district)
            vec_push(&ruins, building->rows.id[row]);
    }
    FOR_EACH (id, &ruins) {
        Row row = row_of(world, building, *id);
        Point at = building_point(world, row);
        bool is_public = zone_for(building->kind[row]) == ZONE_NONE;
        if (!is_public && per_day(world, building->empty_days[row]) < RUIN_PATIENCE_YEARS)
            continue;
        const char *kind = enum_building_kind.values[building->kind[row]];
        /* Clearing it would put out whoever else is under its roof. */
        bool is_kept = is_public || building->part_of[row] || building->parts_m2[row] > 0;
        Command command;
        if (is_kept)
            COMMAND_INIT(&command, rebuild)->building = *id;
        else
            COMMAND_INIT(&command, demolish_building)->building = *id;
        if (caretaker_do(world, &command))
            news_tell(world, district, at, "The caretaker has %s the burnt %s in %s",
                      is_kept ? "rebuilt" : "cleared", kind,
                      text_of(world, district, name, district));
    }
    vec_free(&ruins);
}

static void vaccinate(World *world, Row district, Row disease, int from_years)
{
    Command command;
    caretaker_do(world, compose_vaccination(&command, world, district, disease, from_years));
}

/* What a player has closed, it leaves closed. */
static void reopen(World *world, Row district)
{
    bool any = false;
    FOR_ROWS (row, &world->shutdown) {
        Row building = find_of(world, building, world->shutdown.building[row]),
            deed = find_of(world, deed, world->shutdown.deed[row]);
        if (building == NO_ROW || building_district(world, building) != district)
            continue;
        if (deed == NO_ROW || !deed_is_by(world, deed, CARETAKER_NAME))
            return;
        any = true;
    }
    Command command;
    COMMAND_INIT(&command, reopen)->district = district_id(district);
    if (any)
        caretaker_do(world, &command);
}

#define ORDER(world, name, where, length)                                                          \
    do {                                                                                           \
        Command order;                                                                             \
        COMMAND_INIT(&order, name)->district = district_id(where);                                 \
        order.as.name.days = (length);                                                             \
        caretaker_do(world, &order);                                                               \
    } while (0)

static bool is_alarming(const World *world, Row disease)
{
    return world->disease.ill[disease] &&
           world->disease.cases[disease] >=
               world->rules->relief.alarm_share * world->person.rows.count;
}

/* Whether the lives at stake are worth a day's closures, which cost the less the shorter a day is.
 */
static bool is_grave(const World *world, Row disease)
{
    const DiseaseRules *rules = &world->rules->disease.items[disease];
    double deaths = world->disease.lacking_bed[disease] * rules->fatality +
                    world->disease.in_clinic[disease] * rules->treated_fatality;
    return deaths >= per_day(world, world->rules->relief.grave_share) * world->person.rows.count;
}

/* Closures are short, and are ordered again for as long as they are needed. */
static void fight_outbreaks(World *world, Row district)
{
    const ReliefRules *rules = &world->rules->relief;
    Row toll = toll_of(world, district);
    double ill = toll == NO_ROW ? 0 : world->toll.ill[toll];
    double share = ill / world->district.population[district];
    bool grave = false;
    FOR_ROWS (disease, &world->disease)
        grave |= is_alarming(world, disease) && is_grave(world, disease);
    if (ill == 0) {
        reopen(world, district);
    } else if (grave) {
        ORDER(world, quarantine, district, QUARANTINE_DAYS);
        if (share >= rules->close_schools_share)
            ORDER(world, close_schools, district, CLOSURE_DAYS);
        if (share >= rules->close_workplaces_share)
            ORDER(world, close_workplaces, district, CLOSURE_DAYS);
    }
    FOR_ROWS (disease, &world->disease) {
        if (!is_alarming(world, disease))
            continue;
        vaccinate(world, district, disease, rules->vaccinate_from_years);
        /* Until the last case: the newborn and newcomers would keep it going for good. */
        if (is_grave(world, disease) ||
            world->disease.cases[disease] >= rules->vaccinate_all_share * world->person.rows.count)
            vaccinate(world, district, disease, 0);
    }
}

void caretaker_answer_shocks(World *world, Row district)
{
    if (world->rules->relief.fights_outbreaks)
        fight_outbreaks(world, district);
    adjust_support(world, district);
    see_to_ruins(world, district);
}

#include "sim/disease/outbreak.h"
#include "sim/disease/confinement.h"
#include "sim/disease/illness.h"
#include "sim/disease/strains.h"
#include "sim/economy/port.h"
#include "sim/travel/walking.h"
#include "world/shocks.h"

static bool is_candidate(const World *world, Row person, Row disease)
{
    Row immunity = immunity_of(world, person, disease);
    return illness_of(world, person) == NO_ROW &&
           (immunity == NO_ROW || world->immunity.vaccine[immunity]);
}

uint32_t outbreak_candidates(const World *world, Row disease)
{
    uint32_t count = 0;
    FOR_ROWS (person, &world->person)
        count += is_candidate(world, person, disease);
    return count;
}

static void record(World *world, ShockKind kind, Row disease)
{
    Row row = shock_record(world, kind);
    world->shock.disease[row] = disease + 1;
    world->shock.people[row] = world->disease.cases[disease];
    world->shock.deaths[row] = world->disease.deaths[disease];
}

/* `how` ends the news of it. */
static void start(World *world, Row disease, uint32_t cases, const char *how)
{
    Heap lots = {0};
    FOR_ROWS (person, &world->person) {
        Luck luck = illness_luck(world, person, "first case");
        if (is_candidate(world, person, disease))
            heap_push(&lots, luck_bits(&luck), person);
    }
    bool begins = lots.count && !world->disease.raging[disease];
    if (begins) {
        world->disease.raging[disease] = true;
        world->disease.cases[disease] = world->disease.deaths[disease] = 0;
        news_tell(world, NO_ROW, person_point(world, lots.items[0].value),
                  "An outbreak of %s has begun%s", text_of(world, disease, name, disease), how);
    }
    Id strain = strain_original(world, disease);
    for (; cases > 0 && lots.count; cases--)
        illness_begin(world, heap_pop(&lots).value, strain, NO_ROW, VENUE_NONE);
    vec_free(&lots);
    if (begins)
        record(world, SHOCK_OUTBREAK, disease);
    outbreaks_count(world, true);
}

void outbreak_start(World *world, Row disease, uint32_t cases)
{
    start(world, disease, cases, "");
}

static void arrive_by_port(World *world)
{
    if (!world->rules->shocks.enabled || port_building(world) == NO_ROW)
        return;
    FOR_ROWS (disease, &world->disease) {
        const DiseaseRules *rules = &world->rules->disease.items[disease];
        Luck luck = luck_today(world, "disease by the port", disease);
        if (!world->disease.raging[disease] && rules->infectious_days > 0 &&
            luck_chance(&luck, per_day(world, rules->arrivals_per_year)))
            start(world, disease, (uint32_t)world->rules->shocks.first_cases,
                  ", brought by the port");
    }
}

void outbreak_stop(World *world, Row disease, bool forget)
{
    FOR_ROWS (row, &world->illness) {
        if (strain_disease(world, world->illness.strain[row]) == disease)
            illness_end(world, row);
    }
    FOR_ROWS (row, &world->immunity) {
        if (forget && strain_disease(world, world->immunity.strain[row]) == disease)
            immunity_remove(world, row);
    }
    outbreaks_count(world, false);
}

static void count_illness(World *world, Row row)
{
    DiseaseTable *disease = &world->disease;
    Id strain = world->illness.strain[row];
    Row which = strain_disease(world, strain), person = illness_person(world, row);
    world->strain.carriers[strain - 1]++;
    if (world->illness.stage[row] == ILLNESS_INCUBATING) {
        disease->incubating[which]++;
        return;
    }
    Row toll = toll_for(world, person);
    world->toll.ill[toll]++;
    disease->ill[which]++;
    disease->in_clinic[which] += has_bed(world, person);
    disease->lacking_bed[which] += lacks_bed(world, row);
}

static void plot_point(World *world, Row which)
{
    const DiseaseTable *disease = &world->disease;
    EpidemicTable *epidemic = &world->epidemic;
    Row row = table_add(&epidemic->rows);
    epidemic->day[row] = world_days(world);
    epidemic->disease[row] = which + 1;
    epidemic->incubating[row] = disease->incubating[which];
    epidemic->ill[row] = disease->ill[which];
    epidemic->in_clinic[row] = disease->in_clinic[which];
    epidemic->immune[row] = disease->immune[which];
    epidemic->cases[row] = disease->cases[which];
    epidemic->deaths[row] = disease->deaths[which];
}

void outbreaks_count(World *world, bool plot)
{
    DiseaseTable *disease = &world->disease;
    FOR_ROWS (row, disease)
        disease->incubating[row] = disease->ill[row] = disease->in_clinic[row] =
            disease->lacking_bed[row] = 0;
    FOR_ROWS (row, &world->strain)
        world->strain.carriers[row] = 0;
    FOR_ROWS (row, &world->toll)
        world->toll.ill[row] = 0;
    FOR_ROWS (row, &world->illness)
        count_illness(world, row);

    FOR_ROWS (row, disease) {
        bool raging = disease->incubating[row] + disease->ill[row] > 0,
             ended = disease->raging[row] && !raging;
        disease->raging[row] = raging;
        if (ended || (raging && plot))
            plot_point(world, row);
        if (!ended)
            continue;
        record(world, SHOCK_OUTBREAK_OVER, row);
        news_tell(world, NO_ROW, (Point){0, 0},
                  "The outbreak of %s is over: %u caught it, and %u died",
                  text_of(world, disease, name, row), disease->cases[row], disease->deaths[row]);
    }
}

void outbreaks_turn_day(World *world)
{
    FOR_ROWS (row, &world->carry) {
        if (!world->carry.held[row] || find_of(world, person, world->carry.person[row]) == NO_ROW)
            table_remove(&world->carry.rows, row);
    }
    shutdowns_expire(world);
    immunities_wane(world);
    outbreaks_count(world, false);
    arrive_by_port(world);
}

uint32_t outbreaks_ill(const World *world)
{
    uint32_t ill = 0;
    FOR_ROWS (row, &world->disease)
        ill += world->disease.ill[row];
    return ill;
}

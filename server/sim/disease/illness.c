#include "sim/disease/illness.h"
#include "sim/disease/confinement.h"
#include "sim/disease/strains.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"
#include "sim/travel/walking.h"
#include "world/great_works.h"

static void count_one(uint32_t *count)
{
    *count += *count < INT32_MAX;
}

Row toll_for(World *world, Row person)
{
    Row district = building_district(world, person_home(world, person));
    Row row = toll_of(world, district);
    if (row == NO_ROW) {
        row = table_add(&world->toll.rows);
        world->toll.district[row] = district_id(district);
    }
    return row;
}

static Severity draw_severity(const World *world, Row person, Id strain)
{
    const DiseaseRules *rules = strain_rules(world, strain);
    const Rates *severe = &rules->severe_by_decade;
    size_t decade = world->person.age[person] / 10u;
    double chance =
        severe->count ? severe->items[decade < severe->count ? decade : severe->count - 1] : 0;
    Luck luck = illness_luck(world, person, "severity");
    if (luck_chance(&luck, chance * world->strain.severity[strain - 1]))
        return SEVERITY_SEVERE;
    return !world->strain.sociable[strain - 1] && luck_chance(&luck, rules->bedridden_share)
               ? SEVERITY_BEDRIDDEN
               : SEVERITY_MILD;
}

static void record(World *world, Row illness, Row source, Venue venue)
{
    InfectionTable *infection = &world->infection;
    Row person = illness_person(world, illness), row = table_add(&infection->rows);
    infection->illness[row] = world->illness.rows.id[illness];
    infection->person[row] = world->illness.person[illness];
    infection->strain[row] = world->illness.strain[illness];
    infection->age[row] = world->person.age[person];
    infection->day[row] = world_days(world);
    infection->venue[row] = (uint8_t)venue;
    Point at = point_round_cm(person_point(world, person));
    infection->x_m[row] = at.x;
    infection->y_m[row] = at.y;
    if (source == NO_ROW)
        return;
    infection->source_illness[row] = world->illness.rows.id[source];
    infection->source[row] = world->illness.person[source];
    if (venue != VENUE_STREET && venue != VENUE_BUS && !world->rules->contact.boarding)
        infection->building[row] = world->person.place[person];
}

void illness_harm(World *world, Row person)
{
    uint8_t *health = &world->person.health[person];
    *health = (uint8_t)most(*health - world->rules->life.illness_cost_per_day,
                            least(*health, FRAIL_BELOW));
}

static void fall_ill(World *world, Row row)
{
    world->illness.stage[row] = ILLNESS_ILL;
    world->illness.step[row] = 0;
    illness_harm(world, illness_person(world, row));
}

void illness_begin(World *world, Row person, Id strain, Row source, Venue venue)
{
    IllnessTable *illness = &world->illness;
    Row row = table_add(&illness->rows), toll = toll_for(world, person);
    illness->person[row] = world->person.rows.id[person];
    illness->strain[row] = strain;
    illness->severity[row] = (uint8_t)draw_severity(world, person, strain);
    world->person.illness[person] = illness->rows.id[row];
    if (source == NO_ROW || strain_rules(world, strain)->incubation_days == 0)
        fall_ill(world, row);
    count_one(&world->strain.cases[strain - 1]);
    count_one(&world->disease.cases[strain_disease(world, strain)]);
    count_one(&world->toll.cases[toll]);
    record(world, row, source, venue);
}

void illness_end(World *world, Row illness)
{
    Row person = illness_person(world, illness);
    if (has_bed(world, person))
        errand_drop(world, person);
    world->person.illness[person] = 0;
    table_remove(&world->illness.rows, illness);
}

/* Whether the last step of a time with this mean is now over. */
static bool runs_out(World *world, Row row, double mean_days, double days, Luck *luck)
{
    double steps = most(strain_rules(world, world->illness.strain[row])->steps, 1);
    for (double due = mean_days > 0 ? steps * days / mean_days : steps;
         due > 0 && world->illness.step[row] < steps; due--)
        world->illness.step[row] += luck_chance(luck, due);
    return world->illness.step[row] >= steps;
}

static void conclude(World *world, Row row, Luck *luck)
{
    IllnessTable *illness = &world->illness;
    const DiseaseRules *rules = strain_rules(world, illness->strain[row]);
    Row person = illness_person(world, row);
    double fatality =
        (illness->treated[row] ? rules->treated_fatality : rules->fatality) *
        (1 - world->person.medicated[person] * world->rules->medicine.fatality_prevented) /
        work_factor(world, WORK_HOSPITAL, world->person.home[person]);
    if (illness->severity[row] == SEVERITY_SEVERE && luck_chance(luck, fatality)) {
        illness->stage[row] = ILLNESS_DYING;
        confinement_recall(world, person);
        return;
    }
    immunity_give(world, person, illness->strain[row], false);
    illness_end(world, row);
}

void illness_progress(World *world, Row row, double days)
{
    IllnessTable *illness = &world->illness;
    const DiseaseRules *rules = strain_rules(world, illness->strain[row]);
    Row person = illness_person(world, row);
    Luck luck = illness_luck(world, person, "course");
    if (illness->stage[row] == ILLNESS_INCUBATING) {
        if (runs_out(world, row, rules->incubation_days, days, &luck))
            fall_ill(world, row);
        return;
    }
    if (illness->stage[row] == ILLNESS_DYING)
        return;
    illness->treated[row] |=
        has_bed(world, person) && world->person.activity[person] == ACTIVITY_VISITING;
    if (runs_out(world, row, rules->infectious_days, days, &luck)) {
        conclude(world, row, &luck);
    } else if (illness->stage[row] == ILLNESS_ILL && illness->severity[row] != SEVERITY_MILD &&
               luck_share(&luck) * rules->days_to_bed < days) {
        illness->stage[row] = ILLNESS_IN_BED;
        biography_note(world, person, LIFE_FELL_ILL, 0, NULL);
        confinement_recall(world, person);
    }
}

void illness_forget_person(World *world, Row person)
{
    Row illness = illness_of(world, person);
    if (has_reached(world, person, ILLNESS_DYING)) {
        Row toll = toll_for(world, person);
        count_one(&world->disease.deaths[strain_disease(world, world->illness.strain[illness])]);
        count_one(&world->toll.deaths[toll]);
    }
    if (illness != NO_ROW)
        illness_end(world, illness);
    FOR_ROWS (disease, &world->disease) {
        Row immunity = immunity_of(world, person, disease);
        if (immunity != NO_ROW)
            immunity_remove(world, immunity);
    }
}

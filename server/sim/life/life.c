#include "sim/life/life.h"
#include "base/maths.h"
#include "sim/disease/illness.h"
#include "sim/economy/companies.h"
#include "sim/life/car_ownership.h"
#include "sim/life/estates.h"
#include "sim/life/health.h"
#include "sim/life/households.h"
#include "sim/life/migration.h"
#include "sim/life/person_add.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"
#include "sim/people/schools.h"
#include "sim/traffic/vehicles.h"
#include "sim/travel/journey.h"
#include "world/great_works.h"
#include "world/plans.h"
#include <string.h>

static const Rates *life_table(const LifeRules *rules, Sex sex)
{
    return sex == SEX_MALE ? &rules->male_deaths_by_age : &rules->female_deaths_by_age;
}

static double ageing_per_year(const LifeRules *rules, int age)
{
    return rules->death_aging_per_year * maths_exp(rules->death_growth_per_year * age);
}

static double death_chance(const LifeRules *rules, Sex sex, int age, double ageing)
{
    const Rates *table = life_table(rules, sex);
    if (table->count)
        return table->items[(size_t)age < table->count ? (size_t)age : table->count - 1];
    double either = rules->death_base_per_year + ageing, lean = sqrt(rules->male_death_ratio);
    return least(sex == SEX_MALE ? either * lean : either / lean, 1);
}

double life_death_chance_per_year(const LifeRules *rules, Sex sex, int age)
{
    return death_chance(rules, sex, age, ageing_per_year(rules, age));
}

double life_survival(const LifeRules *rules, Sex sex, int age)
{
    double alive = 1, ageing = ageing_per_year(rules, 0),
           growth = maths_exp(rules->death_growth_per_year);
    for (int year = 0; year < age; year++) {
        alive *= 1 - death_chance(rules, sex, year, ageing);
        ageing *= growth;
    }
    return alive;
}

/* The chance in a day that, over a year of days, comes to this. */
static double daily_chance(const World *world, double yearly)
{
    int days = world->rules->clock.days_per_year;
    if (days == 1)
        return yearly;
    double hazard = 0, power = 1;
    for (int term = 1; term <= 40; term++)
        hazard += (power *= yearly) / term;
    return 1 - maths_exp(-hazard / days);
}

static void record_departure(World *world, Row row, Fate fate, DeathCause cause)
{
    const PersonTable *person = &world->person;
    DepartedTable *departed = &world->departed;
    Row record = table_add(&departed->rows);
    departed->person[record] = person->rows.id[row];
    departed->name[record] = table_store_text(&departed->rows, text_of(world, person, name, row));
    departed->sex[record] = person->sex[row];
    departed->age[record] = person->age[row];
    departed->day[record] = world_day(world);
    departed->fate[record] = (uint8_t)fate;
    departed->height_cm[record] = person->height_cm[row];
    memcpy(departed->genome[record], person->genome[row], sizeof *person->genome);
    departed->mother[record] = person->mother[row];
    departed->father[record] = person->father[row];
    departed->trade[record] = person->trade[row];
    departed->wealth_cents[record] = person->wealth_cents[row];
    departed->cause[record] = (uint8_t)cause;
    if (cause == DEATH_DISEASE)
        departed->disease[record] =
            strain_disease(world, world->illness.strain[illness_of(world, row)]) + 1;
    biography_note(world, row, fate == FATE_DIED ? LIFE_DIED : LIFE_EMIGRATED, 0, NULL);
}

static void remove_person(World *world, Row row, Fate fate, DeathCause cause)
{
    PersonTable *person = &world->person;
    record_departure(world, row, fate, cause);
    ++*(fate == FATE_DIED ? world->world.deaths : world->world.departures);
    Row partner = find_of(world, person, person->partner[row]);
    if (partner != NO_ROW) {
        person->partner[partner] = 0;
        if (fate == FATE_DIED)
            biography_note_with(world, partner, LIFE_WIDOWED, row);
    }
    illness_forget_person(world, row);
    journey_forget(world, row);
    walk_remove(world, row);
    plan_clear(world, row);
    company_release(world, row);
    school_release(world, row);
    cars_forget_driver(world, row, fate);
    household_leave(world, row);
    table_remove(&person->rows, row);
}

void life_end(World *world, Row row, Fate fate)
{
    remove_person(world, row, fate, fate == FATE_DIED ? DEATH_OTHER : DEATH_NONE);
}

void life_clear_vehicles(World *world)
{
    FOR_ROWS (row, &world->vehicle) {
        Id driver = world->vehicle.person[row];
        if (driver && find_of(world, person, driver) == NO_ROW)
            vehicle_remove(world, row);
    }
}

double life_risk_left(const World *world, Row row, bool medicated)
{
    /* A life table has its country's medicine in it already. */
    bool helped = medicated && !life_table(&world->rules->life, world->person.sex[row])->count;
    return (1 - helped * world->rules->medicine.deaths_prevented) /
           work_factor(world, WORK_HOSPITAL, world->person.home[row]);
}

/* What they die of tonight, if anything. `chance` is for their sex and age, in good health. A death
 * is put down to frailty only if good health would have spared them. */
static DeathCause draw_death(const World *world, Row row, double chance)
{
    if (has_reached(world, row, ILLNESS_DYING))
        return DEATH_DISEASE;
    const PersonTable *person = &world->person;
    const LifeRules *rules = &world->rules->life;
    chance *= life_risk_left(world, row, person->medicated[row]);
    Luck luck = person_luck(world, row, "death");
    double draw = luck_share(&luck);
    if (draw >= chance * health_frailty(world, row))
        return DEATH_NONE;
    if (draw >= chance)
        return person->weakened_by[row] ? person->weakened_by[row] : DEATH_OTHER;
    double ageing = ageing_per_year(rules, person->age[row]);
    return draw * (rules->death_base_per_year + ageing) < chance * ageing ? DEATH_AGE : DEATH_OTHER;
}

void life_age_and_die(World *world, Slice slice)
{
    health_close_day(world, slice);
    Estates estates = {0};
    PersonTable *person = &world->person;
    uint32_t year = (uint32_t)world->rules->clock.days_per_year;
    bool steady = world->rules->clock.steady;
    double chances[SEXES][UINT8_MAX + 1] = {0};
    for (Sex sex = 0; sex < SEXES && !steady; sex++) {
        for (int age = 0; age <= UINT8_MAX; age++)
            chances[sex][age] =
                daily_chance(world, life_death_chance_per_year(&world->rules->life, sex, age));
    }
    FOR_SLICE (row, person, slice) {
        DeathCause cause = draw_death(world, row, chances[person->sex[row]][person->age[row]]);
        if (cause) {
            estates_open(&estates, world, row, FATE_DIED);
            remove_person(world, row, FATE_DIED, cause);
        } else if (!steady && world_day(world) % year == person->birthday[row] % year &&
                   person->age[row] < UINT8_MAX) {
            person->age[row]++;
        }
    }
    life_clear_vehicles(world);
    estates_settle(&estates, world);
    households_tidy(world);
}

/* Of a woman with a partner, by age. A table's rate is of all women, so it falls to those who have
 * one. */
static void birth_chances(const World *world, double room, double chances[UINT8_MAX + 1])
{
    const LifeRules *rules = &world->rules->life;
    const PersonTable *person = &world->person;
    double women[UINT8_MAX + 1] = {0}, partnered[UINT8_MAX + 1] = {0};
    for (Row row = table_next(&person->rows, 0);
         rules->births_by_age.count && row < person->rows.end;
         row = table_next(&person->rows, row + 1)) {
        women[person->age[row]] += person->sex[row] == SEX_FEMALE;
        partnered[person->age[row]] += person->sex[row] == SEX_FEMALE && person->partner[row];
    }
    for (int age = 0; age <= UINT8_MAX; age++) {
        double yearly = 0;
        if ((size_t)age < rules->births_by_age.count)
            yearly = rules->births_by_age.items[age] * women[age] / most(partnered[age], 1);
        else if (!rules->births_by_age.count && age >= rules->fertile_from_years &&
                 age <= rules->fertile_to_years)
            yearly = rules->births_crowded_per_year +
                     room * (rules->births_roomy_per_year - rules->births_crowded_per_year);
        chances[age] = per_day(world, yearly);
    }
}

/* The living children of these women, and of their partners. */
static Rows children_of(const World *world, const Rows *mothers)
{
    const PersonTable *person = &world->person;
    Map parents = {0};
    FOR_EACH (mother, mothers) {
        map_set(&parents, person->rows.id[*mother], 1);
        map_set(&parents, person->partner[*mother], 1);
    }
    Rows children = {0};
    FOR_ROWS (row, person) {
        if ((person->mother[row] && map_get(&parents, person->mother[row])) ||
            (person->father[row] && map_get(&parents, person->father[row])))
            vec_push(&children, row);
    }
    map_free(&parents);
    return children;
}

void life_give_birth(World *world, Slice slice)
{
    const PersonTable *person = &world->person;
    double chances[UINT8_MAX + 1];
    birth_chances(world, housing_room(world), chances);
    Rows mothers = {0};
    FOR_SLICE (row, person, slice) {
        if (person->sex[row] == SEX_FEMALE && person->partner[row] &&
            befalls(world, row, "birth", chances[person->age[row]]) &&
            person->sex[row_of(world, person, person->partner[row])] == SEX_MALE)
            vec_push(&mothers, row);
    }
    Rows elder = children_of(world, &mothers);
    FOR_EACH (mother, &mothers) {
        Row father = row_of(world, person, person->partner[*mother]),
            child = person_add_child(world, *mother, father, (Members){elder.items, elder.count});
        biography_note_with(world, child, LIFE_BORN, *mother);
        biography_note_with(world, *mother, LIFE_HAD_CHILD, child);
        biography_note_with(world, father, LIFE_HAD_CHILD, child);
        world->world.births[0]++;
    }
    vec_free(&elder);
    vec_free(&mothers);
}

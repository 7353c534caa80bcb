#include "sim/life/health.h"
#include "sim/disease/illness.h"
#include "sim/economy/care.h"
#include "sim/people/activity.h"
#include "sim/people/biography.h"
#include "world/great_works.h"

/* Death is this many times likelier at no health than at FRAIL_BELOW or more. */
#define FRAILTY 6.0

double health_ailment_chance(const World *world, Row row)
{
    const PersonTable *person = &world->person;
    double years = person->age[row] / 40.0;
    return world->rules->life.illness_per_day * (0.5 + years * years / 2) *
           (1 + person->hungry[row]) *
           (1 + world->rules->pollution.ailments *
                    world->building.pollution[person_home(world, row)] / 100) /
           work_factor(world, WORK_HOSPITAL, person->home[row]);
}

static void risk_ailment(World *world, Row row, const char *purpose)
{
    PersonTable *person = &world->person;
    person->ill[row] = befalls(world, row, purpose, health_ailment_chance(world, row));
    if (person->ill[row])
        biography_note(world, row, LIFE_FELL_ILL, 0, NULL);
}

static void fall_ill_or_mend(World *world, Row row)
{
    const Rules *rules = world->rules;
    PersonTable *person = &world->person;
    if (!person->ill[row])
        risk_ailment(world, row, "illness");
    else if (befalls(world, row, "mending",
                     most(rules->life.mending_per_day,
                          person->medicated[row] * rules->medicine.mending_per_day)))
        person->ill[row] = false;
}

/* A day of illness is paid for as it begins. */
static void lose_or_recover(World *world, Row row)
{
    const LifeRules *rules = &world->rules->life;
    PersonTable *person = &world->person;
    int hunger = person->hungry[row] * rules->hunger_cost_per_day,
        ailment = person->ill[row] * rules->illness_cost_per_day;
    bool diseased = has_reached(world, row, ILLNESS_ILL);
    int change = hunger + ailment || diseased ? -hunger - ailment : rules->recovery_per_day;
    person->health[row] = (uint8_t)clamp(person->health[row] + change, 0, UINT8_MAX);
    if (diseased)
        illness_harm(world, row);

    if (person->health[row] >= FRAIL_BELOW)
        person->weakened_by[row] = DEATH_NONE;
    else if (hunger > ailment)
        person->weakened_by[row] = DEATH_HUNGER;
    else if (ailment && !person->weakened_by[row])
        person->weakened_by[row] = DEATH_AILMENT;
}

void health_begin(World *world)
{
    FOR_ROWS (row, &world->person) {
        risk_ailment(world, row, "first illness");
        lose_or_recover(world, row);
    }
}

void health_close_day(World *world, Slice slice)
{
    FOR_SLICE (row, &world->person, slice) {
        /* What was delivered today is taken with supper. */
        medicine_take(world, row);
        fall_ill_or_mend(world, row);
        lose_or_recover(world, row);
        world->person.medicated[row] = false;
        medicine_take(world, row);
    }
}

double health_frailty(const World *world, Row person)
{
    return 1 + (FRAILTY - 1) * most(1 - world->person.health[person] / FRAIL_BELOW, 0);
}

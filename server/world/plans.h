/* server/world/plans.h
 *
 * Finding a person's stops for the day, and their invariants. Only the first may have been begun.
 * Those of a household are made together, so whoever follows a stop has theirs nearby.
 */
#pragma once
#include "world/society.h"

bool plans_check(const World *world, Error *error);
/* Fills the index of tables that have passed that check. */
void plans_open(World *world);

/* For someone whose stops, if they have any, are the last in the table. */
Row plan_append(World *world, Row person, Purpose purpose, Id place);
void plan_remove_stop(World *world, Row stop);
void plan_clear(World *world, Row person);

static inline Row plan_person(const World *world, Row stop)
{
    return row_of(world, person, world->plan_stop.person[stop]);
}

/* Each of these four may give NO_ROW. */
static inline Row plan_first(const World *world, Row person)
{
    return find_of(world, plan_stop, world->person.plan[person]);
}

static inline Row plan_after(const World *world, Row stop)
{
    const PlanStopTable *table = &world->plan_stop;
    Row next = table_next(&table->rows, stop + 1);
    return next < table->rows.end && table->person[next] == table->person[stop] ? next : NO_ROW;
}

/* The one that they are at, or on their way to. */
static inline Row plan_current(const World *world, Row person)
{
    Row first = plan_first(world, person);
    return first != NO_ROW && world->plan_stop.begun[first] ? first : NO_ROW;
}

static inline Row plan_upcoming(const World *world, Row person)
{
    Row first = plan_first(world, person);
    return first != NO_ROW && world->plan_stop.begun[first] ? plan_after(world, first) : first;
}

/* Visits the stops that a person has yet to set out for. */
#define FOR_UPCOMING(stop, world, person)                                                          \
    for (Row stop = plan_upcoming(world, person); stop != NO_ROW; stop = plan_after(world, stop))

/* A building's id, though the building may be gone. */
static inline Id plan_place(const World *world, Row stop)
{
    Id place = world->plan_stop.place[stop];
    return place ? place : world->person.home[plan_person(world, stop)];
}

/* Whom they are visiting, or on their way to; or NO_ROW. */
static inline Row plan_host(const World *world, Row person)
{
    Row stop = plan_current(world, person);
    return stop == NO_ROW ? NO_ROW : find_of(world, person, world->plan_stop.host[stop]);
}

/* The rules of its hours, or NULL if people do not choose those. */
static inline const PurposeRules *purpose_rules(const World *world, Purpose purpose)
{
    return purpose >= PURPOSE_SHOPPING && purpose <= PURPOSE_HEALTH
               ? &world->rules->purpose[purpose - PURPOSE_SHOPPING]
               : NULL;
}

static inline bool is_young_child(const World *world, Row person)
{
    return world->person.age[person] < world->rules->escorts.alone_from_years;
}

/* A ward's bed, or the urge to mingle, comes before any plan. */
static inline bool has_pressing_errand(const World *world, Row person)
{
    return world->person.errand[person] == ERRAND_WARD ||
           world->person.errand[person] == ERRAND_MINGLING;
}

/* As opposed to between two doors. */
static inline bool is_indoors(const World *world, Row person)
{
    Activity activity = world->person.activity[person];
    return activity == ACTIVITY_AT_HOME || activity == ACTIVITY_AT_WORK ||
           activity == ACTIVITY_AT_SCHOOL || activity == ACTIVITY_VISITING;
}

#include "world/plans.h"
#include "world/check.h"

static const char *stop_fault(const World *world, Row row, Map *seen)
{
    const PlanStopTable *stop = &world->plan_stop;
    Row person = plan_person(world, row), next = plan_after(world, row);
    Purpose purpose = stop->purpose[row];
    if (purpose > PURPOSE_HEALTH)
        return "its purpose is not one that people plan";
    if ((purpose == PURPOSE_HOME) != (stop->place[row] == 0))
        return "place must be NULL for the way home, and only then";
    if (next != NO_ROW && stop->begun[next])
        return "the stop after it has been begun";
    if (map_get(seen, stop->person[row]))
        return "its person's stops do not follow one another";
    if (next == NO_ROW)
        map_set(seen, stop->person[row], 1);
    if (stop->begun[row] && world->person.activity[person] == ACTIVITY_AT_HOME)
        return "has been begun by someone who is at home";
    if (!stop->begun[row] && is_indoors(world, person) && !world->person.until_tick[person])
        return "its person will never set out for it";
    Row leader = find_of(world, plan_stop, stop->follows[row]);
    if (leader != NO_ROW && (stop->person[leader] == stop->person[row] || !stop->leads[leader]))
        return "follows a stop that is their own, or that leads nobody";
    return NULL;
}

bool plans_check(const World *world, Error *error)
{
    return check_rows(world, &world->plan_stop.rows, stop_fault, error);
}

void plans_open(World *world)
{
    FOR_ROWS (stop, &world->plan_stop) {
        Id *first = &world->person.plan[plan_person(world, stop)];
        *first = *first ? *first : world->plan_stop.rows.id[stop];
    }
}

Row plan_append(World *world, Row person, Purpose purpose, Id place)
{
    PlanStopTable *stop = &world->plan_stop;
    Row row = table_add(&stop->rows);
    stop->person[row] = world->person.rows.id[person];
    stop->purpose[row] = (uint8_t)purpose;
    stop->place[row] = purpose == PURPOSE_HOME ? 0 : place;
    if (!world->person.plan[person])
        world->person.plan[person] = stop->rows.id[row];
    return row;
}

void plan_remove_stop(World *world, Row stop)
{
    const Id *ids = world->plan_stop.rows.id;
    Id *first = &world->person.plan[plan_person(world, stop)];
    if (*first == ids[stop]) {
        Row next = plan_after(world, stop);
        *first = next == NO_ROW ? 0 : ids[next];
    }
    table_remove(&world->plan_stop.rows, stop);
}

void plan_clear(World *world, Row person)
{
    while (world->person.plan[person])
        plan_remove_stop(world, plan_first(world, person));
}

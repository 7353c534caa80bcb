/* The invariants of those who are on their way. */
#include "world/check.h"
#include "world/transit.h"

/* What a person's other rows say that they are doing, as bits. */
enum {
    IN_VEHICLE = 1,
    HAS_WALK = 2,
    IS_RIDER = 4,
    ABOARD = 8,
    TRAVELS = 16,
};

static bool mark(Map *marks, const Table *table, const Id *persons, uint32_t bit, Error *error)
{
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (persons[row] && map_get(marks, persons[row]) & bit)
            return check_broken(error, table, row, "its person has another such row");
        map_set(marks, persons[row], map_get(marks, persons[row]) | bit);
    }
    return true;
}

static const char *rider_fault(const World *world, Row row)
{
    const RiderTable *rider = &world->rider;
    const CourseStopTable *calls = &world->course_stop;
    Row from = row_of(world, course_stop, rider->from_call[row]),
        to = row_of(world, course_stop, rider->to_call[row]);
    Row run = find_of(world, run, rider->run[row]);
    if (calls->course[from] != calls->course[to] || calls->position[from] >= calls->position[to])
        return "its calls do not follow one another on a course";
    if ((run != NO_ROW) != (rider->stage[row] == RIDER_ABOARD) ||
        (run == NO_ROW && !rider->person[row]))
        return "its stage does not match its run and its person";
    return run != NO_ROW && world->run.course[run] != calls->course[from]
               ? "is aboard a run of another course"
               : NULL;
}

static bool check_riders(const World *world, Map *marks, Error *error)
{
    const RiderTable *rider = &world->rider;
    uint32_t *aboard = memory_new(world->run.rows.end, sizeof *aboard);
    bool ok = true;
    FOR_ROWS (row, rider) {
        const char *fault = rider_fault(world, row);
        ok = ok && (!fault || check_broken(error, &rider->rows, row, fault));
        if (rider->run[row]) {
            aboard[row_of(world, run, rider->run[row])]++;
            map_set(marks, rider->person[row], map_get(marks, rider->person[row]) | ABOARD);
        }
    }
    FOR_ROWS (run, &world->run) {
        ok = ok && (aboard[run] == world->run.aboard[run] ||
                    check_broken(error, &world->run.rows, run,
                                 "`aboard` is not the number of its riders"));
    }
    free(aboard);
    return ok;
}

/* A passenger's row comes after their driver's, with only other such rows between. */
static bool check_passengers(const World *world, Error *error)
{
    const TravellerTable *traveller = &world->traveller;
    Id leader = 0;
    FOR_ROWS (row, traveller) {
        if (!traveller->driver[row])
            leader = traveller->person[row];
        else if (traveller->driver[row] != leader ||
                 world->person.activity[row_of(world, person, traveller->person[row])] !=
                     ACTIVITY_PASSENGER)
            return check_broken(error, &traveller->rows, row, "is a passenger without a driver");
    }
    return true;
}

static bool rows_match(Activity activity, uint32_t found)
{
    bool may_ride = found & TRAVELS, rides = found & IS_RIDER;
    switch (activity) {
    case ACTIVITY_DRIVING:
    case ACTIVITY_WALKING:
        return (found & (IN_VEHICLE | HAS_WALK | ABOARD)) ==
                   (activity == ACTIVITY_DRIVING ? IN_VEHICLE : HAS_WALK) &&
               (may_ride || !rides);
    case ACTIVITY_WAITING:
        return found == (TRAVELS | IS_RIDER);
    case ACTIVITY_RIDING:
        return found == (TRAVELS | IS_RIDER | ABOARD);
    case ACTIVITY_PASSENGER:
        return found == TRAVELS;
    default:
        return !found;
    }
}

bool world_check_travellers(const World *world, Error *error)
{
    Map marks = {0};
    bool ok = mark(&marks, &world->vehicle.rows, world->vehicle.person, IN_VEHICLE, error) &&
              mark(&marks, &world->walk.rows, world->walk.person, HAS_WALK, error) &&
              mark(&marks, &world->rider.rows, world->rider.person, IS_RIDER, error) &&
              mark(&marks, &world->traveller.rows, world->traveller.person, TRAVELS, error) &&
              check_riders(world, &marks, error) && check_passengers(world, error);
    FOR_ROWS (row, &world->person) {
        if (ok &&
            !rows_match(world->person.activity[row], map_get(&marks, world->person.rows.id[row])))
            ok = check_broken(
                error, &world->person.rows, row,
                "their activity does not match their vehicle, walk, rider and traveller rows");
    }
    map_free(&marks);
    return ok;
}

/* The invariants of lines and their runs. */
#include "world/check.h"
#include "world/transit.h"

static const char *stop_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    Row station = find_of(world, stop, world->stop.station[row]);
    return station != NO_ROW && (!world->stop.is_station[station] || world->stop.is_station[row])
               ? "is not a platform of a station"
               : NULL;
}

static const char *course_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const CourseStopTable *calls = &world->course_stop;
    TransitMode mode = world->line.mode[course_line(world, row)];
    Guideway guideway = world->course.guideway[row];
    if ((guideway == GUIDEWAY_WATER) != (mode == TRANSIT_FERRY) ||
        (guideway == GUIDEWAY_STREET ? mode > TRANSIT_TRAM : mode == TRANSIT_BUS))
        return "its line's vehicles cannot run on its guideway";
    uint32_t position = 0, left_s = 0;
    FOR_CALLS(call, world, row)
    {
        if (calls->position[call] != position++)
            return "its calls are not numbered from 0 in order of id";
        if (calls->arrive_s[call] < left_s || calls->leave_s[call] < calls->arrive_s[call])
            return "its times go backwards";
        left_s = calls->leave_s[call];
    }
    return position < 2 ? "has fewer than two calls" : NULL;
}

static const char *carrier_fault(const World *world, Row row)
{
    const RunTable *run = &world->run;
    RunState state = run->state[row];
    Guideway guideway = world->course.guideway[row_of(world, course, run->course[row])];
    bool out = state != RUN_WAITING;
    if ((run->vehicle[row] != 0) != (out && guideway == GUIDEWAY_STREET) ||
        (run->train[row] != 0) != (out && guideway == GUIDEWAY_TRACK))
        return "its vehicle or train does not match its state and guideway";
    bool timed = state != RUN_MOVING || guideway == GUIDEWAY_WATER;
    if (timed ? run->until_tick[row] <= run->since_tick[row] : run->until_tick[row] != 0)
        return "its until_tick does not match its state";
    Row vehicle = find_of(world, vehicle, run->vehicle[row]);
    if (vehicle != NO_ROW &&
        (world->vehicle.run[vehicle] != run->rows.id[row] ||
         world->vehicle.bus_stop[vehicle] != run->course_stop[row] ||
         world->vehicle.doors_tick[vehicle] != run->until_tick[row] ||
         world->vehicle.kind[vehicle] != street_vehicle(world->line.mode[run_line(world, row)])))
        return "its vehicle is not working it";
    if (!run->train[row])
        return NULL;
    Row train = run->train[row] <= INT32_MAX ? find_of(world, train, run->train[row]) : NO_ROW;
    if (train == NO_ROW || world->train.run[train] != run->rows.id[row])
        return "its train is not working it";
    const CourseStopTable *calls = &world->course_stop;
    Row call = run_call(world, row), last = course_last_call(world, call_course(world, call));
    TrainState its = world->train.state[train];
    size_t stops = table_ring(&world->train.rows, world->train.stops[train]).count;
    return its == TRAIN_STRANDED || ((its == TRAIN_AT_STOP) == (state != RUN_MOVING) &&
                                     stops + calls->position[call] ==
                                         world->train.call[train] + calls->position[last] + 1u)
               ? NULL
               : "its train is not at the same stop";
}

static const char *run_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const RunTable *run = &world->run;
    Row call = run_call(world, row);
    if (world->course_stop.course[call] != run->course[row])
        return "its call is not of its course";
    if (run->state[row] == RUN_OVER || run->since_tick[row] > world_tick(world))
        return "is over, or has yet to begin";
    if (run->state[row] == RUN_CLOSING && !world->course_stop.next_call[call])
        return "is leaving its last stop";
    if (run->state[row] == RUN_MOVING && !run->train[row] && !world->course_stop.position[call])
        return "is making for its first stop";
    return carrier_fault(world, row);
}

static const char *vehicle_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const VehicleTable *vehicle = &world->vehicle;
    Row run = find_of(world, run, vehicle->run[row]);
    return (run == NO_ROW ? vehicle->bus_stop[row] != 0
                          : world->run.vehicle[run] != vehicle->rows.id[row])
               ? "is not the vehicle of its run"
               : NULL;
}

bool world_check_transit(const World *world, Error *error)
{
    return check_rows(world, &world->stop.rows, stop_fault, error) &&
           check_rows(world, &world->course.rows, course_fault, error) &&
           check_rows(world, &world->run.rows, run_fault, error) &&
           check_rows(world, &world->vehicle.rows, vehicle_fault, error);
}

#include "sim/transit/runs.h"
#include "sim/transit/carriers.h"
#include "sim/transit/drivers.h"

/* The weight of the newest ride in a call's ride_s. */
#define LEARNING 0.3

enum {
    RETRY_TICKS = 20 /* How often a waiting run looks for a vehicle. */
};

static double seconds_since(const World *world, int64_t tick)
{
    return (double)(world_tick(world) - tick) * TICK_S;
}

static bool is_at_last_call(const World *world, Row row)
{
    return !world->course_stop.next_call[run_call(world, row)];
}

/* Its vehicle's doors follow. */
static void enter_state(World *world, Row row, RunState state, int64_t until_tick)
{
    static const Doors doors[RUN_STATES] = {
        [RUN_OPENING] = DOORS_OPENING, [RUN_OPEN] = DOORS_OPEN, [RUN_CLOSING] = DOORS_CLOSING};
    world->run.state[row] = (uint8_t)state;
    if (until_tick && until_tick != world->run.until_tick[row])
        heap_push(&world->transit.runs_due, (uint64_t)until_tick, world->run.rows.id[row]);
    world->run.until_tick[row] = until_tick;
    Row vehicle = find_of(world, vehicle, world->run.vehicle[row]);
    if (vehicle == NO_ROW)
        return;
    world->vehicle.doors[vehicle] = (uint8_t)doors[state];
    world->vehicle.doors_tick[vehicle] = until_tick;
    if (until_tick)
        world->vehicle.idle_ticks[vehicle] = UINT32_MAX;
}

static int64_t tick_after(const World *world, double seconds)
{
    return world_tick(world) + ticks_of_s(seconds);
}

static void note_loss(World *world, Row row, double lost_s, Cause cause)
{
    if (lost_s < world->run.lost_s[row] + 1)
        return;
    world->run.lost_s[row] = (uint32_t)least(lost_s, INT32_MAX);
    set_cause(&world->run, row, cause);
}

static Cause run_cause(const World *world, Row row)
{
    return (Cause){world->run.reason[row], world->run.reason_id[row]};
}

static void note_call(World *world, Row row, double late_s)
{
    RunTable *run = &world->run;
    Row line = run_line(world, row);
    run->late_s[row] = (uint32_t)clamp(late_s, 0, INT32_MAX);
    if (run->late_s[row] > run->most_late_s[row])
        run->most_late_s[row] = run->late_s[row];
    if (late_s <= 0 && run->reason[row] != REASON_LINE_CUT) {
        run->lost_s[row] = 0;
        set_cause(run, row, NO_CAUSE);
    }
    world->line.calls_today[line]++;
    if (late_s <= world->rules->lines.punctual_s)
        world->line.punctual_today[line]++;
    else
        set_cause(&world->line, line, run_cause(world, row));
}

/* Adds the time since it last arrived or left to its line's hours. */
static void note_time(World *world, Row row)
{
    double *hours = &world->line.hours_today[run_line(world, row)];
    *hours = least(*hours + seconds_since(world, world->run.since_tick[row]) / 3600, AMOUNT_MAX);
    world->run.since_tick[row] = world_tick(world);
}

static void note_trouble(World *world, Row row, Cause cause)
{
    world->run.lost_s[row] = INT32_MAX;
    set_cause(&world->run, row, cause);
    set_cause(&world->line, run_line(world, row), cause);
}

static void finish(World *world, Row row, RunResult result)
{
    RunTable *run = &world->run;
    PastRunTable *past = &world->past_run;
    Row line = run_line(world, row), record = table_add(&past->rows);
    past->day[record] = world_day(world);
    past->line[record] = world->line.rows.id[line];
    past->course[record] = run->course[row];
    past->departure[record] = (Id)run->departure[row];
    past->start_tick[record] = run->start_tick[row];
    past->result[record] = (uint8_t)result;
    past->late_s[record] = run->late_s[row];
    past->most_late_s[record] = run->most_late_s[row];
    past->boardings[record] = run->boardings[row];
    past->driver[record] = (Id)run->driver[row];
    if (result != RUN_COMPLETED || run->reason[row] == REASON_LINE_CUT ||
        run->most_late_s[row] > world->rules->lines.punctual_s)
        set_cause(past, record, run_cause(world, row));
    if (result == RUN_DROPPED) {
        world->line.dropped_today[line]++;
    } else {
        note_time(world, row);
        world->line.out[line]--;
        driver_release(world, row);
    }
}

static void end(World *world, Row row, RunResult result)
{
    finish(world, row, result);
    world->run.state[row] = RUN_OVER;
    world->run.until_tick[row] = 0;
    vec_push(&world->transit.over, world->run.rows.id[row]);
}

static void give_up(World *world, Row row, Cause cause)
{
    note_trouble(world, row, cause);
    end(world, row, world->run.state[row] == RUN_WAITING ? RUN_DROPPED : RUN_CUT_SHORT);
}

static bool has_carrier(const World *world, Row row)
{
    return world->run.vehicle[row] || world->run.train[row];
}

static void remove_run(World *world, Row row)
{
    if (has_carrier(world, row))
        carrier_of(world, row)->take_away(world, row);
    table_remove(&world->run.rows, row);
}

void run_abandon(World *world, Row row, Cause cause)
{
    note_trouble(world, row, cause);
    finish(world, row, world->run.state[row] == RUN_WAITING ? RUN_DROPPED : RUN_CUT_SHORT);
    remove_run(world, row);
}

static void set_out(World *world, Row row)
{
    Row line = run_line(world, row);
    note_loss(world, row, seconds_since(world, run_leave_tick(world, row, run_call(world, row))),
              (Cause){REASON_NO_VEHICLE, world->line.rows.id[line]});
    world->line.out[line]++;
    world->line.runs_today[line]++;
    world->run.since_tick[row] = world_tick(world);
    driver_assign(world, row);
}

static void start_opening(World *world, Row row)
{
    enter_state(world, row, RUN_OPENING, tick_after(world, world->rules->bus.doors_opening_s));
}

/* One whose run has just ended is not free yet, as it may stay for the next. */
static bool has_free_vehicle(const World *world, Row line)
{
    uint32_t out = world->line.out[line];
    FOR_EACH (id, &world->transit.over) {
        Row ended = row_of(world, run, *id);
        out += world->run.vehicle[ended] && run_line(world, ended) == line;
    }
    return !world->line.vehicles[line] || out < world->line.vehicles[line];
}

static void seek_vehicle(World *world, Row row)
{
    Row line = run_line(world, row);
    Id first = world->run.course_stop[row];
    if (!has_free_vehicle(world, line)) {
        if (seconds_since(world, run_leave_tick(world, row, run_call(world, row))) >
            world->rules->lines.longest_delay_s)
            give_up(world, row, (Cause){REASON_NO_VEHICLE, world->line.rows.id[line]});
        else
            enter_state(world, row, RUN_WAITING, world_tick(world) + RETRY_TICKS);
        return;
    }
    Brought brought = carrier_of(world, row)->bring(world, row);
    if (brought == BROUGHT_NONE) {
        give_up(world, row, (Cause){REASON_LINE_CUT, first});
        return;
    }
    set_out(world, row);
    if (world->run.course_stop[row] != first)
        note_trouble(world, row, (Cause){REASON_LINE_CUT, first});
    if (brought == BROUGHT_TO_CALL)
        start_opening(world, row);
    else
        enter_state(world, row, RUN_MOVING, 0);
}

void run_begin(World *world, RunStart start, Row call)
{
    RunTable *run = &world->run;
    Row row = table_add(&run->rows);
    run->course[row] = start.course;
    run->departure[row] = start.departure;
    run->start_tick[row] = start.tick;
    run->course_stop[row] = world->course_stop.rows.id[call];
    run->since_tick[row] = world_tick(world);
    Row line = run_line(world, row);
    if (line_lacks_driver(world, line))
        give_up(world, row, (Cause){REASON_NO_DRIVERS, world->line.rows.id[line]});
    else
        seek_vehicle(world, row);
    if (run->state[row] == RUN_OVER) {
        world->transit.over.count--;
        remove_run(world, row);
    }
}

/* `held` is what kept it longest on the way, for `held_s`. */
static void arrive(World *world, Row row, double metres, double held_s, Cause held)
{
    CourseStopTable *calls = &world->course_stop;
    Row call = run_call(world, row), before = call_before(world, call), line = run_line(world, row);
    double took_s = seconds_since(world, world->run.since_tick[row]);
    double lost_s =
        took_s - (before == NO_ROW ? 0 : calls->arrive_s[call] - calls->leave_s[before]);
    note_loss(world, row, lost_s,
              held.reason && held_s >= lost_s / 2
                  ? held
                  : (Cause){REASON_TIGHT_TIMETABLE, calls->rows.id[call]});
    took_s += calls->leave_s[call] - calls->arrive_s[call];
    calls->ride_s[call] =
        least(calls->ride_s[call] + LEARNING * (took_s - calls->ride_s[call]), 1e9);
    world->line.km_today[line] = least(world->line.km_today[line] + metres / 1000, AMOUNT_MAX);
    note_time(world, row);
    if (is_at_last_call(world, row))
        note_call(
            world, row,
            seconds_since(world, world->run.start_tick[row] + ticks_of_s(calls->arrive_s[call])));
    start_opening(world, row);
}

static double straight_hop_m(const World *world, Row row)
{
    Row call = run_call(world, row), before = call_before(world, call);
    return before == NO_ROW ? 0
                            : point_distance(call_point(world, before), call_point(world, call));
}

void run_halt(World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    double metres = most(vehicle->driven_m[row] + vehicle->offset_m[row], 0);
    street_vehicle_halt(world, row);
    arrive(world, row_of(world, run, vehicle->run[row]), metres, vehicle->delay_ticks[row] * TICK_S,
           vehicle->delay_node[row] ? (Cause){REASON_DELAYED_AT, vehicle->delay_node[row]}
                                    : NO_CAUSE);
}

static void hear_trains(World *world)
{
    FOR_EACH (id, &world->railway.reported) {
        Row train = find_of(world, train, *id);
        Row row = train == NO_ROW ? NO_ROW : find_of(world, run, world->train.run[train]);
        if (row == NO_ROW)
            continue;
        if (world->train.state[train] == TRAIN_STRANDED)
            give_up(world, row, (Cause){REASON_LINE_CUT, world->run.course_stop[row]});
        else
            arrive(world, row, straight_hop_m(world, row), world->train.held_ticks[train] * TICK_S,
                   (Cause){REASON_TRACK_BUSY, world->course_stop.stop[run_call(world, row)]});
    }
}

/* At its last stop it waits only if its vehicle may be wanted for another run. */
static void open_doors(World *world, Row row)
{
    bool waits = !is_at_last_call(world, row) || world->line.vehicles[run_line(world, row)];
    int64_t due = waits ? run_leave_tick(world, row, run_call(world, row)) : 0;
    enter_state(world, row, RUN_OPEN, due > world_tick(world) ? due : world_tick(world) + 1);
    vec_push(&world->transit.open, world->run.rows.id[row]);
}

static void close_doors(World *world, Row row)
{
    const BusRules *rules = &world->rules->bus;
    if (is_at_last_call(world, row)) {
        end(world, row, RUN_COMPLETED);
        return;
    }
    if (world_tick(world) > world->run.since_tick[row] + ticks_of_s(rules->doors_opening_s) + 1)
        vec_push(&world->transit.open, world->run.rows.id[row]);
    enter_state(world, row, RUN_CLOSING, tick_after(world, rules->doors_closing_s));
}

static void leave(Router *router, World *world, Row row)
{
    RunTable *run = &world->run;
    Row call = run_call(world, row);
    Id next = world->course_stop.next_call[call];
    double late_s =
        seconds_since(world, run_leave_tick(world, row, call)) - world->rules->bus.doors_closing_s;
    double over_s = seconds_since(world, run->since_tick[row]) -
                    (world->course_stop.leave_s[call] - world->course_stop.arrive_s[call]);
    if (run->boardings[row])
        note_loss(world, row, least(over_s, late_s),
                  (Cause){REASON_SLOW_BOARDING, world->course_stop.stop[call]});
    note_call(world, row, late_s);
    note_time(world, row);
    int64_t arrival_tick = 0;
    Row to = carrier_of(world, row)->send(router, world, row, &arrival_tick);
    if (to == NO_ROW) {
        give_up(world, row, (Cause){REASON_LINE_CUT, next});
        return;
    }
    run->course_stop[row] = world->course_stop.rows.id[to];
    if (run->course_stop[row] != next)
        note_trouble(world, row, (Cause){REASON_LINE_CUT, next});
    enter_state(world, row, RUN_MOVING, arrival_tick);
}

static void go_on(Router *router, World *world, Row row)
{
    RunState state = world->run.state[row];
    if (state == RUN_WAITING)
        seek_vehicle(world, row);
    else if (state == RUN_MOVING)
        arrive(world, row, straight_hop_m(world, row), 0, NO_CAUSE);
    else if (state == RUN_OPENING)
        open_doors(world, row);
    else if (state == RUN_OPEN)
        close_doors(world, row);
    else
        leave(router, world, row);
}

void runs_advance(Router *router, World *world)
{
    Heap *due = &world->transit.runs_due;
    hear_trains(world);
    while (due->count && due->items[0].key <= (uint64_t)world_tick(world)) {
        HeapItem next = heap_pop(due);
        Row row = find_of(world, run, next.value);
        if (row != NO_ROW && (uint64_t)world->run.until_tick[row] == next.key)
            go_on(router, world, row);
    }
}

void run_exchange(World *world, Row row, uint32_t boarded, uint32_t alighted)
{
    RunTable *run = &world->run;
    Row line = run_line(world, row);
    assert(alighted <= run->aboard[row]);
    run->aboard[row] += boarded - alighted;
    run->boardings[row] += boarded;
    world->line.boardings[line] += boarded;
    world->line.boardings_today[line] += boarded;
    world->world.rides[0] += boarded;
    if (boarded + alighted == 0 || run->state[row] == RUN_OVER)
        return;
    const TransitRules *rules = line_rules(world, line);
    double needed_s = boarded * rules->boarding_s + alighted * rules->alighting_s;
    bool was_closing = run->state[row] == RUN_CLOSING;
    int64_t done =
        tick_after(world, most(needed_s, was_closing ? TICK_S : world->rules->bus.doors_open_s));
    enter_state(world, row, RUN_OPEN,
                was_closing || done > run->until_tick[row] ? done : run->until_tick[row]);
}

/* The run that has waited longest to leave from where this one has ended, or NO_ROW. */
static Row next_working(const World *world, Row ended)
{
    const RunTable *run = &world->run;
    Row line = run_line(world, ended), stop = call_stop(world, run_call(world, ended));
    if (!run->vehicle[ended] || !world->line.vehicles[line] || !is_at_last_call(world, ended) ||
        world->line.out[line] >= world->line.vehicles[line])
        return NO_ROW;
    FOR_ROWS (row, run) {
        if (run->state[row] == RUN_WAITING && run_line(world, row) == line &&
            call_stop(world, run_call(world, row)) == stop &&
            carrier_of(world, row) == carrier_of(world, ended))
            return row;
    }
    return NO_ROW;
}

static void hand_over(World *world, Row ended, Row next)
{
    RunTable *run = &world->run;
    Row vehicle = row_of(world, vehicle, run->vehicle[ended]);
    run->vehicle[next] = run->vehicle[ended];
    run->vehicle[ended] = 0;
    world->vehicle.run[vehicle] = run->rows.id[next];
    world->vehicle.bus_stop[vehicle] = run->course_stop[next];
    set_out(world, next);
    enter_state(world, next, RUN_OPENING, world_tick(world) + 1);
    world->vehicle.doors[vehicle] = DOORS_OPEN;
}

void runs_retire(World *world)
{
    FOR_EACH (id, &world->transit.over) {
        Row row = row_of(world, run, *id), next = next_working(world, row);
        if (next != NO_ROW)
            hand_over(world, row, next);
        remove_run(world, row);
    }
    world->transit.open.count = world->transit.over.count = 0;
}

Point run_point(const World *world, Row row)
{
    return has_carrier(world, row) || world->run.state[row] == RUN_MOVING
               ? carrier_of(world, row)->point(world, row)
               : call_point(world, run_call(world, row));
}

#include "sim/travel/riding/planner.h"
#include "sim/transit/timetable.h"
#include "sim/travel/walking.h"
#include <string.h>

/* A journey that begins before midnight may use the next day's runs for this long. */
#define OVERNIGHT_S (4 * 3600.0)

enum {
    ALL_DAY = STATION_NEAR - 1,
    FORBIDDEN = TIME_NEVER,
};

typedef struct {
    RidePlanner *planner;
    const World *world;
    Map apart;           /* By stop or station, and line: it has changes of its own. */
    Map first_calls;     /* By course, and one more. */
    VEC(uint32_t) parts; /* By planned stop: as in `served`. */
} Builder;

static PlannerStamp stamp_of(const World *world, int64_t day)
{
    const Rules *rules = world->rules;
    int64_t day_ticks = world->world.day_ticks[0];
    return (PlannerStamp){world->transit.changes,
                          world->transit.road_changes,
                          day,
                          tick_today(world, 0) + (day - world_day(world)) * day_ticks,
                          day_ticks,
                          rules->bus.stop_reach_m,
                          rules->riding.change_reach_m,
                          rules->riding.change_s,
                          rules->riding.longest_wait_s,
                          rules->travel.walk_m_per_s};
}

static uint32_t plan_stop(Builder *builder, Row stop, Row line)
{
    const World *world = builder->world;
    RidePlanner *planner = builder->planner;
    Id id = world->stop.rows.id[stop], own = world->line.rows.id[line];
    if (!map_get(&builder->apart, map_key(id, own)) &&
        !map_get(&builder->apart, map_key(world->stop.station[stop], own)))
        own = 0;
    uint32_t index = map_get(&planner->stop_indexes, map_key(id, own));
    if (!index) {
        if (world->stop.edge[stop])
            vec_push(&planner->edges, (uint32_t)planner->stops.count);
        vec_push(&planner->stops, (PlannedStop){id, own, stop_position(world, stop),
                                                walk_cost_of(world, planner->stamp.reach_m),
                                                world->stop.edge[stop]});
        vec_push(&builder->parts, 0);
        index = (uint32_t)planner->stops.count;
        map_set(&planner->stop_indexes, map_key(id, own), index);
    }
    if (world->line.mode[line] != TRANSIT_BUS && world->line.mode[line] != TRANSIT_TRAM) {
        planner->stops.items[index - 1].reach =
            walk_cost_of(world, STATION_REACH * planner->stamp.reach_m);
        builder->parts.items[index - 1] |= STATION_NEAR;
    }
    return index - 1;
}

static uint32_t plan_course(Builder *builder, Row course)
{
    const World *world = builder->world;
    RidePlanner *planner = builder->planner;
    uint32_t first = map_get(&builder->first_calls, course);
    if (first)
        return first - 1;
    first = (uint32_t)planner->calls.count;
    map_set(&builder->first_calls, course, first + 1);
    const CourseStopTable *table = &world->course_stop;
    Point last = call_point(world, course_first_call(world, course));
    double along_m = 0;
    FOR_CALLS(call, world, course)
    {
        along_m += point_distance(last, call_point(world, call));
        last = call_point(world, call);
        TimedCall timed = {
            plan_stop(builder, call_stop(world, call), course_line(world, course)),
            (int32_t)ticks_of_s(table->arrive_s[call]), (int32_t)ticks_of_s(table->leave_s[call]),
            table->pickup[call] != PICKUP_NONE, table->drop_off[call] != PICKUP_NONE};
        vec_push(&planner->trips.calls, timed);
        vec_push(&planner->calls, (PlannedCall){table->rows.id[call], (float)along_m});
    }
    return first;
}

static uint32_t part_of_day(const RidePlanner *planner, int64_t time)
{
    int64_t part = time * DAY_PARTS / planner->stamp.day_ticks;
    return (uint32_t)clamp((double)part, 0, DAY_PARTS - 1);
}

static void plan_runs(Builder *builder)
{
    const World *world = builder->world;
    RidePlanner *planner = builder->planner;
    const PlannerStamp *stamp = &planner->stamp;
    RunStarts starts = {0};
    for (int64_t day = stamp->day - 1; day <= stamp->day + 1; day++)
        timetable_list(world, day, &starts);
    FOR_EACH (run, &starts) {
        Row course = row_of(world, course, run->course), last = course_last_call(world, course);
        int64_t start = run->tick - stamp->midnight;
        if (start + ticks_of_s(world->course_stop.arrive_s[last]) < 0 ||
            start > stamp->day_ticks + ticks_of_s(OVERNIGHT_S))
            continue;
        TimedTrip trip = {(int32_t)start, plan_course(builder, course),
                          world->course_stop.position[last] + 1u};
        vec_push(&planner->trips.trips, trip);
        const TimedCall *calls = &planner->trips.calls.items[trip.first_call];
        for (const TimedCall *call = calls; call < calls + trip.call_count; call++)
            builder->parts.items[call->stop] |= 1u << part_of_day(planner, start + call->leave);
        if (planner->stops.items[calls->stop].edge && start >= 0 && start < stamp->day_ticks)
            planner->edge_places += line_places(world, course_line(world, course));
    }
    vec_free(&starts);
    planner->trips.stop_count = (uint32_t)planner->stops.count;
}

/* A change that the `transfer` table settles. The most particular row holds. */
typedef struct {
    Footpath path;
    int rank;
} Ruling;

typedef VEC(Ruling) Rulings;

static int by_stops(const void *a, const void *b)
{
    const Ruling *first = a, *second = b;
    uint64_t key = map_key(first->path.from, first->path.to),
             other = map_key(second->path.from, second->path.to);
    return key != other                  ? COMPARE(key, other)
           : first->rank != second->rank ? COMPARE(second->rank, first->rank)
                                         : COMPARE(second->path.time, first->path.time);
}

/* The planned stops under each stop's id and each station's, as chains: 2i is the link of planned
 * stop i by its own id, and 2i + 1 by its station's. Links are one more than that. */
typedef struct {
    Map first;
    uint32_t *next;
} Platforms;

static Platforms platforms_of(const RidePlanner *planner, const World *world)
{
    Platforms platforms = {.next =
                               memory_new(2 * planner->stops.count + 1, sizeof *platforms.next)};
    for (uint32_t link = 0; link < 2 * planner->stops.count; link++) {
        Id id = planner->stops.items[link / 2].stop;
        id = link % 2 ? world->stop.station[row_of(world, stop, id)] : id;
        platforms.next[link + 1] = map_get(&platforms.first, id);
        map_set(&platforms.first, id, link + 1);
    }
    return platforms;
}

static void list_rulings(const RidePlanner *planner, const World *world, Rulings *rulings)
{
    const TransferTable *transfer = &world->transfer;
    Platforms platforms = platforms_of(planner, world);
    FOR_ROWS (row, transfer) {
        Id from_line = transfer->from_line[row], to_line = transfer->to_line[row];
        int32_t time =
            transfer->forbidden[row] ? FORBIDDEN : (int32_t)ticks_of_s(transfer->least_s[row]);
        for (uint32_t a = map_get(&platforms.first, transfer->from_stop[row]); a;
             a = platforms.next[a]) {
            for (uint32_t b = map_get(&platforms.first, transfer->to_stop[row]); b;
                 b = platforms.next[b]) {
                uint32_t from = (a - 1) / 2, to = (b - 1) / 2;
                int rank = 1 + 3 * (!!from_line + !!to_line) + (int)(a % 2 + b % 2);
                if ((!from_line || planner->stops.items[from].line == from_line) &&
                    (!to_line || planner->stops.items[to].line == to_line))
                    vec_push(rulings, (Ruling){{from, to, time}, rank});
            }
        }
    }
    map_free(&platforms.first);
    free(platforms.next);
}

static void plan_changes(RidePlanner *planner, const World *world)
{
    Rulings rulings = {0};
    Router router = {0};
    RideSearch *search = ride_search(&router);
    int32_t margin = (int32_t)ticks_of_s(planner->stamp.change_s);
    for (uint32_t from = 0; from < planner->stops.count; from++) {
        const PlannedStop *stop = &planner->stops.items[from];
        vec_push(&rulings, (Ruling){{from, from, margin}, 0});
        stop_walks_within(search, planner, world, foothold_at(world, stop->at),
                          planner->stamp.change_m, &search->ends);
        FOR_EACH (walk, &search->ends) {
            bool same = planner->stops.items[walk->stop].stop == stop->stop;
            vec_push(&rulings, (Ruling){{from, walk->stop, margin + (same ? 0 : walk->time)}, 0});
        }
    }
    router_free(&router);
    list_rulings(planner, world, &rulings);
    vec_sort(&rulings, by_stops);
    FOR_EACH (ruling, &rulings) {
        bool overruled = ruling > rulings.items && ruling[-1].path.from == ruling->path.from &&
                         ruling[-1].path.to == ruling->path.to;
        if (!overruled && ruling->path.time != FORBIDDEN)
            vec_push(&planner->trips.footpaths, ruling->path);
    }
    vec_free(&rulings);
}

static void mark_served(RidePlanner *planner, Point at, uint32_t parts)
{
    double reach_m = planner->stamp.reach_m * (parts & STATION_NEAR ? STATION_REACH : 1);
    for (int32_t x = served_cell(at.x - reach_m); x <= served_cell(at.x + reach_m); x++) {
        for (int32_t y = served_cell(at.y - reach_m); y <= served_cell(at.y + reach_m); y++) {
            uint64_t key = map_key((uint32_t)x, (uint32_t)y);
            map_set(&planner->served, key, map_get(&planner->served, key) | parts);
        }
    }
}

void planner_build(RidePlanner *planner, const World *world, int64_t day)
{
    planner_clear(planner);
    planner->stamp = stamp_of(world, day);
    if (!world->departure.rows.count)
        return;
    Builder builder = {.planner = planner, .world = world};
    FOR_ROWS (row, &world->transfer) {
        map_add(&builder.apart,
                map_key(world->transfer.from_stop[row], world->transfer.from_line[row]));
        map_add(&builder.apart,
                map_key(world->transfer.to_stop[row], world->transfer.to_line[row]));
    }
    plan_runs(&builder);
    stops_join(planner, world);
    plan_changes(planner, world);
    trips_index(&planner->trips);
    for (uint32_t stop = 0; stop < builder.parts.count; stop++) {
        mark_served(planner, planner->stops.items[stop].at, builder.parts.items[stop]);
        if (builder.parts.items[stop] & STATION_NEAR && !planner->stops.items[stop].edge)
            vec_push(&planner->stations, stop);
    }
    map_free(&builder.apart);
    map_free(&builder.first_calls);
    vec_free(&builder.parts);
}

const RidePlanner *planner_refresh(const World *world)
{
    RidePlanner *planner = world->transit.planner;
    PlannerStamp stamp = stamp_of(world, world_day(world));
    /* They are copies of the same bits, and have no padding. */
    // NOLINTNEXTLINE(bugprone-suspicious-memory-comparison)
    if (memcmp(&stamp, &planner->stamp, sizeof stamp) != 0)
        planner_build(planner, world, stamp.day);
    return planner;
}

uint32_t planner_stop(const RidePlanner *planner, Id stop, Id line)
{
    uint32_t index = map_get(&planner->stop_indexes, map_key(stop, line));
    return (index ? index : map_get(&planner->stop_indexes, map_key(stop, 0))) - 1;
}

bool planner_serves(const RidePlanner *planner, Point at, int32_t time, int32_t latest)
{
    const PlannerStamp *stamp = &planner->stamp;
    int64_t until =
        latest + ticks_of_s(stamp->wait_s + STATION_REACH * stamp->reach_m / stamp->walk_m_per_s);
    uint32_t parts = (2u << part_of_day(planner, until)) - (1u << part_of_day(planner, time));
    return served_at(planner, at) & parts & ALL_DAY;
}

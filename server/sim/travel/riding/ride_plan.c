#include "sim/travel/riding/ride_plan.h"
#include "base/maths.h"
#include "sim/travel/parking.h"
#include "sim/travel/walking.h"
#include "world/land.h"
#include "world/transit.h"

/* A line that leaves the map this near a gateway goes on to the same places. */
#define SAME_WAY_OUT_M 2500.0
#define LONGEST_RIDE_S (3 * 3600.0)
/* A wait that can be spent before setting out is minded this much. */
#define WAIT_AT_DOOR 0.5

/* Incomes count as no less or more than these many times the going wage. */
#define LEAST_INCOME 0.25
#define MOST_INCOME 4.0
/* The share of their top speed that cyclists expect to keep. */
#define CYCLING_PACE 0.75

double loss_per_cent(const World *world, Row person)
{
    double wage = world->world.wage_cents[0];
    if (wage <= 0)
        return 0;
    Row household = person_household(world, person);
    double income = (double)world->household.income_cents[household] /
                    sqrt(world->household.members[household]) / wage;
    return world->rules->choice.day_wage / wage *
           maths_exp(-world->rules->choice.income_elasticity *
                     maths_log(clamp(income, LEAST_INCOME, MOST_INCOME)));
}

static double per_tick(double per_minute)
{
    return per_minute * TICK_S / 60;
}

static bool is_gateway(const World *world, Row building)
{
    return world->building.kind[building] == BUILDING_GATEWAY;
}

bool ride_ends_beyond(const World *world, Row building, Row stop)
{
    return is_gateway(world, building) && world->stop.edge[stop] &&
           point_distance(building_point(world, building), stop_position(world, stop)) <=
               SAME_WAY_OUT_M;
}

int32_t ride_beyond_ticks(const World *world, Row building, Point stop)
{
    return (int32_t)ticks_of_s(point_distance(building_point(world, building), stop) * 3.6 /
                               world->rules->choice.transit_beyond_kmh);
}

static void walks_at(RideSearch *search, const World *world, Row building, StopWalks *walks)
{
    const RidePlanner *planner = world->transit.planner;
    stop_walks_find(search, planner, world, foothold_of(world, building), walks);
    for (size_t i = 0; is_gateway(world, building) && i < planner->edges.count; i++) {
        const PlannedStop *stop = &planner->stops.items[planner->edges.items[i]];
        if (ride_ends_beyond(world, building, row_of(world, stop, stop->stop)))
            vec_push(walks, (StopWalk){planner->edges.items[i],
                                       ride_beyond_ticks(world, building, stop->at)});
    }
}

static StopWalk cycle_between(const World *world, Row building, uint32_t stop)
{
    double metres = STREET_WINDING * point_distance(building_point(world, building),
                                                    world->transit.planner->stops.items[stop].at);
    double m_per_s = CYCLING_PACE * world->rules->vehicle[VEHICLE_BICYCLE].top_kmh / 3.6;
    return (StopWalk){
        stop, (int32_t)ticks_of_s(metres / m_per_s + world->rules->travel.bicycle_overhead_s)};
}

static bool is_worth_cycling(const World *world, Row building, uint32_t stop)
{
    double metres = point_distance(building_point(world, building),
                                   world->transit.planner->stops.items[stop].at);
    return metres > world->rules->bus.stop_reach_m && metres <= world->rules->riding.cycle_reach_m;
}

static void list_starts(RideSearch *search, const World *world, const RideQuery *query)
{
    walks_at(search, world, query->from, &search->starts);
    search->walked_starts = search->starts.count;
    FOR_EACH (stop, &world->transit.planner->stations) {
        if (query->may_cycle && is_worth_cycling(world, query->from, *stop))
            vec_push(&search->starts, cycle_between(world, query->from, *stop));
    }
}

static void list_ends(RideSearch *search, const World *world, const RideQuery *query)
{
    const RidePlanner *planner = world->transit.planner;
    Row bicycle = find_of(world, stop, query->bicycle_stop);
    search->ends.count = 0;
    if (bicycle == NO_ROW) {
        walks_at(search, world, query->to, &search->ends);
        return;
    }
    for (uint32_t stop = 0; stop < planner->stops.count; stop++) {
        if (point_distance(planner->stops.items[stop].at, stop_position(world, bicycle)) <=
            SAME_STATION_M)
            vec_push(&search->ends, cycle_between(world, query->to, stop));
    }
}

static bool starts_by_bicycle(const RideSearch *search, const Ride *first)
{
    uint32_t stop = ride_call(search->raptor.trips, first, first->on)->stop;
    for (size_t i = search->walked_starts; i < search->starts.count; i++) {
        if (search->starts.items[i].stop == stop && search->starts.items[i].time == first->walk)
            return true;
    }
    return false;
}

static void walks_from_call(const World *world, const RideQuery *query, StopWalks *walks)
{
    const RidePlanner *planner = world->transit.planner;
    const TripIndex *trips = &planner->trips;
    uint32_t stop = planner_stop(planner, world->course_stop.stop[query->from_call],
                                 world->line.rows.id[call_line(world, query->from_call)]);
    walks->count = 0;
    if (stop == NO_INDEX)
        return;
    if (!query->alighted)
        vec_push(walks, (StopWalk){stop, 0});
    for (uint32_t i = trips->first_footpath[stop]; i < trips->first_footpath[stop + 1]; i++)
        vec_push(walks, (StopWalk){trips->footpaths.items[i].to, trips->footpaths.items[i].time});
}

bool ride_is_likely(const World *world, Row from, Row to, int64_t tick)
{
    const RidePlanner *planner = world->transit.planner;
    int32_t time = (int32_t)least((double)(tick - planner->stamp.midnight), TIME_NEVER / 2.0);
    return planner->trips.trips.count &&
           (from == NO_ROW || is_gateway(world, from) ||
            planner_serves(planner, building_point(world, from), time, time)) &&
           (is_gateway(world, to) || planner_serves(planner, building_point(world, to), time,
                                                    time + (int32_t)ticks_of_s(LONGEST_RIDE_S)));
}

static Row planned_call(const World *world, const Ride *ride, uint32_t position)
{
    const RidePlanner *planner = world->transit.planner;
    return row_of(
        world, course_stop,
        planner->calls.items[planner->trips.trips.items[ride->trip].first_call + position].id);
}

/* How much longer than its timetable a ride seems, by how slow and how full it has lately been. */
static double discomfort_ticks(const World *world, const Ride *ride, int32_t timetabled)
{
    double load = 0, usual_s = 0;
    for (uint32_t position = ride->on + 1u; position <= ride->off; position++) {
        load += world->course_stop.crowding[planned_call(world, ride, position - 1)];
        usual_s += world->course_stop.ride_s[planned_call(world, ride, position)];
    }
    load /= ride->off - ride->on;
    return most(usual_s / TICK_S, timetabled) * (1 + world->rules->choice.crowding * load * load) -
           timetabled;
}

/* Of the way that ends with this ride and a walk. Discomfort, which takes longer to add up, is left
 * out of one that has lost already. */
static RidePlan weigh(const RideSearch *search, const World *world, const RideQuery *query,
                      const Ride *last, int32_t walk, double limit)
{
    const ChoiceRules *rules = &world->rules->choice;
    const Raptor *raptor = &search->raptor;
    const TripIndex *trips = raptor->trips;
    RidePlan plan = {.ticks = ride_arrives(trips, last) + walk - raptor->start,
                     .loss = walk * per_tick(rules->walk_minute)};
    for (const Ride *ride = last, *before; ride; ride = before) {
        before = ride->before == NO_RIDE ? NULL : &raptor->rides.items[ride->before];
        int32_t leaves = ride_leaves(trips, ride), ridden = ride_arrives(trips, ride) - leaves;
        int32_t waited =
            leaves - ride->walk - (before ? ride_arrives(trips, before) : raptor->start);
        Row on = planned_call(world, ride, ride->on);
        plan.loss += ride->walk * per_tick(rules->walk_minute) +
                     ridden * per_tick(rules->transit_minute) +
                     waited * per_tick(rules->wait_minute) *
                         (before || query->from == NO_ROW ? 1 : WAIT_AT_DOOR) +
                     world->line.fare_cents[call_line(world, on)] * query->per_cent +
                     (before ? rules->change : 0);
        if (plan.loss >= limit)
            break;
        plan.loss += discomfort_ticks(world, ride, ridden) * per_tick(rules->transit_minute);
        plan.rides++;
        plan.from_call = world->course_stop.rows.id[on];
        plan.to_call = world->course_stop.rows.id[planned_call(world, ride, ride->off)];
        plan.due_tick = world->transit.planner->stamp.midnight + leaves;
        plan.walk_ticks = ride->walk;
        plan.cycles = !before && starts_by_bicycle(search, ride);
        plan.loss += plan.cycles ? most(-rules->bicycle, 0) : 0;
    }
    return plan;
}

bool ride_plan(Router *router, const World *world, const RideQuery *query, RidePlan *plan)
{
    const RidePlanner *planner = world->transit.planner;
    const Rules *rules = world->rules;
    bool cycles = (query->may_cycle || query->bicycle_stop) && planner->stations.count;
    if (query->limit <= 0 ||
        !(cycles || ride_is_likely(world, query->from, query->to, query->tick)))
        return false;
    RideSearch *search = ride_search(router);
    search->walked_starts = SIZE_MAX;
    if (query->from == NO_ROW)
        walks_from_call(world, query, &search->starts);
    else
        list_starts(search, world, query);
    if (!search->starts.count)
        return false;
    list_ends(search, world, query);

    Raptor *raptor = &search->raptor;
    int32_t now = (int32_t)least((double)(query->tick - planner->stamp.midnight), TIME_NEVER / 2.0),
            soonest = now + (int32_t)ticks_of_s(LONGEST_RIDE_S);
    double limit = query->limit,
           least_rate = per_tick(least(rules->choice.transit_minute, rules->choice.walk_minute));
    double door_wait = (double)ticks_of_s(rules->riding.longest_wait_s) * (1 - WAIT_AT_DOOR);
    raptor_begin(raptor, &planner->trips, now, &search->starts,
                 (int32_t)ticks_of_s(rules->riding.longest_wait_s));
    for (int ride = 1; ride <= rules->riding.most_rides && search->ends.count; ride++) {
        double spare = limit - (ride - 1) * rules->choice.change;
        int32_t bound = (int32_t)least(soonest, now + door_wait + spare / least_rate);
        if (spare <= 0 ||
            !raptor_round(raptor, bound, ride == rules->riding.most_rides ? &search->ends : NULL))
            break;
        FOR_EACH (end, &search->ends) {
            const StopLabel *label = &raptor->labels.items[end->stop];
            if (label->arrival_round != ride)
                continue;
            RidePlan tried =
                weigh(search, world, query, &raptor->rides.items[label->ride], end->time, limit);
            soonest = label->arrival + end->time < soonest ? label->arrival + end->time : soonest;
            if (tried.loss < limit) {
                limit = tried.loss;
                *plan = tried;
            }
        }
    }
    return limit < query->limit;
}

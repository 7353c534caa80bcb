#include "sim/transit/ways.h"
#include "sim/transit/carriers.h"

/* A vehicle that is no further than this past its next stop does not go round the block for it. */
#define SAME_HALT_M 45.0f

static bool may_turn(const World *world, VehicleKind kind, uint32_t *road, Leg to_key)
{
    uint32_t turn = network_turn(&world->network, *road, to_key);
    if (turn == NO_INDEX || !(world->network.turns.items[turn].users >> kind & 1))
        return false;
    *road = world->network.turns.items[turn].to;
    return true;
}

/* A halt within a junction is made just before it, so its route may begin on the next road. */
static bool follow_route(const World *world, VehicleKind kind, Route route, RoadSpot from,
                         const Place *to, Itinerary *way)
{
    const Road *first = &world->network.roads.items[from.road];
    uint32_t road = from.road;
    way->legs.count = 0;
    vec_push(&way->legs, first->key);
    for (size_t leg = route.count && route.items[0] == first->key; leg < route.count; leg++) {
        if (!may_turn(world, kind, &road, route.items[leg]))
            return false;
        vec_push(&way->legs, route.items[leg]);
    }
    FOR_EACH (end, to) {
        bool stays = way->legs.count == 1;
        if (end->road != road || (stays && end->offset_m + SAME_HALT_M < from.offset_m))
            continue;
        way->start_m = from.offset_m;
        way->end_m = stays ? (float)most(end->offset_m, from.offset_m) : end->offset_m;
        way->delay_ms = 0;
        return first->users >> kind & 1;
    }
    return false;
}

bool call_find_way(Router *router, const World *world, Row before, Row call, const Place *from,
                   Itinerary *way)
{
    const CourseStopTable *calls = &world->course_stop;
    VehicleKind kind = street_vehicle(world->line.mode[call_line(world, call)]);
    Place to = place_of_call(world, call, ARRIVING);
    Route route = before == NO_ROW ? (Route){0} : table_route(&calls->rows, calls->route[before]);
    FOR_EACH (spot, from) {
        if (follow_route(world, kind, route, *spot, &to, way))
            return true;
    }
    return router_drive(router, world, kind, from, &to, way);
}

Points call_ferry_path(const World *world, Row call, Point ends[2])
{
    const FerryPathTable *ferry = &world->ferry_path;
    FOR_ROWS (row, ferry) {
        if (ferry->course_stop[row] == world->course_stop.rows.id[call])
            return table_ring(&ferry->rows, ferry->path[row]);
    }
    ends[0] = call_point(world, call);
    ends[1] = call_point(world, call_after(world, call));
    return (Points){ends, 2};
}

double way_planned_s(const World *world, VehicleKind kind, const Itinerary *way)
{
    const Network *network = &world->network;
    const VehicleRules *rules = &world->rules->vehicle[kind];
    double seconds = 0, m_per_s = 0;
    for (size_t leg = 0; leg < way->legs.count; leg++) {
        uint32_t index = network_road(world, way->legs.items[leg]);
        const Road *road = &network->roads.items[index];
        bool last = leg + 1 == way->legs.count;
        m_per_s = least(road->limit_m_per_s, rules->top_kmh / 3.6);
        seconds += ((last ? way->end_m : road->length_m) - (leg ? 0 : way->start_m)) / m_per_s;
        if (last)
            break;
        const Turn *turn =
            &network->turns.items[network_turn(network, index, way->legs.items[leg + 1])];
        seconds += most(road->usual_ms / 1000.0 - road->length_m / road->limit_m_per_s, 0) +
                   turn_true_ms(turn) / 1000.0;
    }
    double starting_and_stopping_s = m_per_s / 2 / rules->acceleration_m_per_s2 +
                                     m_per_s / 2 / world->rules->traffic.braking_m_per_s2;
    return (most(seconds, 0) + starting_and_stopping_s) * (1 + world->rules->lines.slack);
}

double halt_planned_s(const World *world)
{
    const BusRules *rules = &world->rules->bus;
    return rules->doors_opening_s + rules->doors_open_s + rules->doors_closing_s;
}

static void find_cuts_on_track(const World *world, Row course, CourseCuts *cuts)
{
    TrainKind kind = train_kind_of(world->line.mode[course_line(world, course)]);
    FOR_CALLS(call, world, course)
    {
        size_t position = world->course_stop.position[call];
        if (!position)
            continue;
        Point hop[] = {call_point(world, call_before(world, call)), call_point(world, call)};
        RailPlan plan = {0};
        if (!train_plan(world, kind, (Points){hop, COUNT_OF(hop)}, &plan, &(Error){""}))
            vec_push(cuts, (CourseCut){position, position + 1, hop[1]});
        rail_plan_free(&plan);
    }
}

static void find_cuts_on_street(const World *world, Row course, CourseCuts *cuts)
{
    Router router = {0};
    Itinerary way = {0};
    Place from = {0};
    Row before = NO_ROW;
    FOR_CALLS(call, world, course)
    {
        size_t position = world->course_stop.position[call];
        bool closes = call == course_last_call(world, course) && course_is_loop(world, course);
        Place here = place_of_call(world, call, LEAVING);
        if (!here.count && !closes)
            vec_push(cuts, (CourseCut){0, position + 1, call_point(world, call)});
        else if (here.count && from.count &&
                 !call_find_way(&router, world, before, call, &from, &way))
            vec_push(cuts,
                     (CourseCut){position, closes ? 1 : position + 1, call_point(world, call)});
        from = here;
        before = call;
    }
    vec_free(&way.legs);
    router_free(&router);
}

void course_find_cuts(const World *world, Row course, CourseCuts *cuts)
{
    if (world->course.guideway[course] == GUIDEWAY_STREET)
        find_cuts_on_street(world, course, cuts);
    else if (world->course.guideway[course] == GUIDEWAY_TRACK)
        find_cuts_on_track(world, course, cuts);
}

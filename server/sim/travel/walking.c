#include "sim/travel/walking.h"
#include "sim/people/activity.h"
#include "sim/transit/runs.h"
#include "world/land.h"
#include "world/riders.h"
#include "world/travellers.h"
#include "world/walk_costs.h"

/* A building further than this from its street may have a path nearer. */
#define ROADSIDE_M 40.0

static double to_open(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = table_row(&world->link.rows, id);
    return link_users(world, link) & ACCESS_FOOT && !world->link.tunnel[link] &&
                   world->link.kind[link] != ROAD_FERRY
               ? segment_distance(link_segment(world, link), from)
               : INFINITY;
}

/* A street that the main network does not reach is cut off, and so are those who live on it. A
 * stray path is only a gap in the map. */
static double to_joinable(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = table_row(&world->link.rows, id);
    bool cut_off =
        road_kind_is_public(world->link.kind[link]) && !link_is_in_main_piece(world, link);
    return link_main_users(world, link) & ACCESS_FOOT || cut_off ? to_open(world, id, from)
                                                                 : INFINITY;
}

Foothold foothold_at(const World *world, Point point)
{
    Id id = grid_nearest(&world->link_grid, point, DOOR_REACH_M, to_joinable, world);
    if (!id)
        id = grid_nearest(&world->link_grid, point, DOOR_REACH_M, to_open, world);
    return (Foothold){point, link_spot_near(world, table_find(&world->link.rows, id), point)};
}

Foothold foothold_of(const World *world, Row building)
{
    Point point = building_point(world, building);
    Id street = world->building.link[building];
    Row link = table_find(&world->link.rows, street);
    if (link == NO_ROW || to_joinable(world, street, point) > ROADSIDE_M)
        return foothold_at(world, point);
    return (Foothold){point, link_spot_near(world, link, point)};
}

static double off_link_m(const World *world, Foothold foothold)
{
    return point_distance(foothold.at,
                          link_point(world, foothold.spot.link, foothold.spot.along_m));
}

bool walking_find(Router *router, const World *world, Foothold from, Foothold to, double reach_m,
                  WalkPlan *plan)
{
    double m_per_s = world->rules->travel.walk_m_per_s;
    if (from.spot.link == NO_ROW || to.spot.link == NO_ROW ||
        !walk_search(router, world, from.spot, to.spot, (uint64_t)(reach_m / m_per_s * 1000),
                     &plan->route))
        return false;
    plan->from = from;
    plan->to = to;
    plan->seconds =
        (double)plan->route.ms / 1000 + (off_link_m(world, from) + off_link_m(world, to)) / m_per_s;
    return true;
}

bool walking_find_onward(Router *router, const World *world, Point from, Point to, WalkPlan *plan)
{
    return walking_find(router, world, foothold_at(world, from), foothold_at(world, to),
                        3 * point_distance(from, to) + 1000, plan);
}

void walking_plan_straight(WalkPlan *plan, Point from, Point to)
{
    plan->from.at = from;
    plan->to.at = to;
    plan->route.legs.count = 0;
}

Point path_point(Points path, double along_m)
{
    for (size_t i = 1; i < path.count; i++) {
        double step_m = point_distance(path.items[i - 1], path.items[i]);
        if (along_m < step_m)
            return segment_at((Segment){path.items[i - 1], path.items[i]}, along_m / step_m);
        along_m -= step_m;
    }
    return path.items[path.count - 1];
}

static void add_halt(World *world, Id walk, const Halt *halt)
{
    WalkHaltTable *table = &world->walk_halt;
    Row row = table_add(&table->rows);
    table->walk[row] = walk;
    table->along_m[row] = halt->along_m;
    table->reach_tick[row] = halt->reach_tick;
    table->leave_tick[row] = halt->leave_tick;
    table->clear_tick[row] = halt->clear_tick;
    table->node[row] = halt->node;
    table->link[row] = halt->link;
    table->level_crossing[row] = halt->level_crossing;
    walk_halt_index(world, row);
}

void walking_begin(World *world, Row person, Id place, const WalkPlan *plan)
{
    WalkTable *walk = &world->walk;
    WalkCourse course = walk_course(world, plan);
    Row left = walk_of(world, person);
    double unwalked_m =
        left == NO_ROW ? 0 : path_length_m(walk_path(world, left)) - walk_progress_m(world, left);
    traveller_add_walk(world, person, path_length_m(points_of(&course.path)) - unwalked_m);
    activity_begin(world, person, ACTIVITY_WALKING, place);
    Row row = table_add(&walk->rows);
    walk->person[row] = world->person.rows.id[person];
    walk->path[row] = table_store_points(&walk->rows, points_of(&course.path));
    walk->route[row] =
        table_store(&walk->rows, plan->route.legs.items, plan->route.legs.count * sizeof(Leg));
    map_set(&world->walk_ids, walk->person[row], walk->rows.id[row]);
    FOR_EACH (halt, &course.halts)
        add_halt(world, walk->rows.id[row], halt);
    activity_end_at(world, person, course.end_tick);
    vec_free(&course.path);
    vec_free(&course.halts);
}

void walking_go_straight(World *world, Row person, Point from, Id building)
{
    WalkPlan plan = {0};
    walking_plan_straight(&plan, from,
                          building_point(world, table_row(&world->building.rows, building)));
    walking_begin(world, person, building, &plan);
}

static bool route_holds(const World *world, Route route)
{
    Id node = 0;
    FOR_EACH (leg, &route) {
        Row link = table_find(&world->link.rows, leg_link(*leg));
        if (link == NO_ROW || !(leg_access(world, link, *leg).may & ACCESS_FOOT))
            return false;
        if (node && (leg_start_node(world, link, *leg) != node ||
                     world->node.bars_foot[table_row(&world->node.rows, node)]))
            return false;
        node = leg_end_node(world, link, *leg);
    }
    return true;
}

void walks_mend(Router *router, World *world)
{
    WalkTable *walk = &world->walk;
    WalkPlan plan = {0};
    for (Row row = 0, end = walk->rows.end; row < end; row++) {
        if (!walk->rows.id[row] || route_holds(world, table_route(&walk->rows, walk->route[row])))
            continue;
        Row person = table_row(&world->person.rows, walk->person[row]);
        Points path = walk_path(world, row);
        if (walking_find_onward(router, world, person_point(world, person),
                                path.items[path.count - 1], &plan))
            walking_begin(world, person, world->person.place[person], &plan);
        else
            walk->route[row] = (Span){0};
    }
    vec_free(&plan.route.legs);
}

double walk_progress_m(const World *world, Row walk)
{
    const WalkHaltTable *halts = &world->walk_halt;
    Row person = table_row(&world->person.rows, world->walk.person[walk]);
    int64_t now = world_tick(world), since = world->person.since_tick[person];
    int64_t until = world->person.until_tick[person];
    double from_m = 0, to_m = -1;
    FOR_HALTS (halt, world, walk) {
        if (now < halts->reach_tick[halt]) {
            until = halts->reach_tick[halt];
            to_m = halts->along_m[halt];
            break;
        }
        since = halts->leave_tick[halt];
        from_m = halts->along_m[halt];
    }
    if (to_m < 0)
        to_m = path_length_m(walk_path(world, walk));
    double share = (double)(now - since) / most((double)(until - since), 1);
    return from_m + clamp(share, 0, 1) * (to_m - from_m);
}

Row person_vehicle(const World *world, Row person)
{
    person = person_leader(world, person);
    if (world->person.activity[person] == ACTIVITY_RIDING)
        return find_of(
            world, vehicle,
            world->run.vehicle[row_of(world, run, world->rider.run[rider_of(world, person)])]);
    if (world->person.activity[person] != ACTIVITY_DRIVING)
        return NO_ROW;
    return table_row(&world->vehicle.rows, world->person.vehicle[person]);
}

static Point rider_point(const World *world, Row person)
{
    Row rider = rider_of(world, person);
    if (world->rider.run[rider])
        return run_point(world, row_of(world, run, world->rider.run[rider]));
    Row origin = find_of(world, building, world->traveller.origin[traveller_of(world, person)]);
    return world->rider.stage[rider] == RIDER_AT_DOOR && origin != NO_ROW
               ? building_point(world, origin)
               : call_point(world, row_of(world, course_stop, world->rider.from_call[rider]));
}

Point person_point(const World *world, Row person)
{
    person = person_leader(world, person);
    Row vehicle = person_vehicle(world, person), walk = walk_of(world, person);
    if (vehicle != NO_ROW)
        return vehicle_point(world, vehicle);
    if (walk != NO_ROW)
        return path_point(walk_path(world, walk), walk_progress_m(world, walk));
    if (world->person.activity[person] == ACTIVITY_WAITING ||
        world->person.activity[person] == ACTIVITY_RIDING)
        return rider_point(world, person);
    return building_point(world, table_row(&world->building.rows, world->person.place[person]));
}

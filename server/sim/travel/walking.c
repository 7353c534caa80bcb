#include "sim/travel/walking.h"
#include "sim/people/activity.h"
#include "sim/travel/passengers.h"
#include "world/land.h"
#include "world/roads.h"

/* A building further than this from its street may have a path nearer. */
#define ROADSIDE_M 40.0

typedef struct {
    Router *router;
    const World *world;
    Point goal;
    uint64_t reach_cm;
} Search;

static double to_walkable(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    Row link = table_row(&world->link.rows, id);
    return link_style(world, link)->walkable && !world->link.tunnel[link]
               ? segment_distance(link_segment(world, link), from)
               : INFINITY;
}

Foothold foothold_at(const World *world, Point point)
{
    Id id = grid_nearest(&world->link_grid, point, DOOR_REACH_M, to_walkable, world);
    return (Foothold){point, link_spot_near(world, table_find(&world->link.rows, id), point)};
}

Foothold foothold_of(const World *world, Row building)
{
    Point point = building_point(world, building);
    Id street = world->building.link[building];
    Row link = table_find(&world->link.rows, street);
    if (link == NO_ROW || to_walkable(world, street, point) > ROADSIDE_M)
        return foothold_at(world, point);
    return (Foothold){point, link_spot_near(world, link, point)};
}

static void reach(Search *search, Row node, double metres, uint64_t before_cm, Row previous)
{
    Router *router = search->router;
    Label *label = &router->labels.items[node];
    uint64_t cost = before_cm + (uint64_t)(metres * 100) + 1;
    if (label->search == router->search && label->cost <= cost)
        return;
    *label = (Label){cost, router->search, previous};
    uint64_t least_cm =
        cost + (uint64_t)(point_distance(node_point(search->world, node), search->goal) * 100);
    if (least_cm <= search->reach_cm)
        heap_push(&router->open, least_cm, node);
}

/* Returns the end of the last link by which it is reached, or NO_ROW. That link is straight, so the
 * first of its ends to come up is the best. */
static Row explore(Search *search, LinkSpot from, LinkSpot to)
{
    const World *world = search->world;
    const LinkTable *link = &world->link;
    Router *router = search->router;
    router_begin(router, world->node.rows.end);
    reach(search, table_row(&world->node.rows, link->from_node[from.link]), from.along_m, 0,
          NO_ROW);
    reach(search, table_row(&world->node.rows, link->to_node[from.link]),
          link->length_m[from.link] - from.along_m, 0, NO_ROW);
    while (router->open.count) {
        Row node = heap_pop(&router->open).value;
        Arms arms = graph_arms(&world->graph, node);
        FOR_EACH (arm, &arms) {
            if (arm->link == to.link)
                return node;
            if (link_style(world, arm->link)->walkable)
                reach(search, arm->far_node, link->length_m[arm->link],
                      router->labels.items[node].cost, node);
        }
    }
    return NO_ROW;
}

/* Moves the points between the first and the last from the middle of the road to its sidewalk. */
static void keep_to_the_side(PointList *path, const double *sides_m)
{
    Point before = path->items[1];
    for (size_t i = 1; i + 1 < path->count; i++) {
        Point here = path->items[i], after = path->items[i + 2 < path->count ? i + 1 : i];
        if (point_distance(before, after) > 0)
            path->items[i] = point_step(
                here, point_right(segment_direction((Segment){before, after})), sides_m[i]);
        before = here;
    }
}

static double sidewalk_m(const World *world, Row link)
{
    const Style *style = link_style(world, link);
    return style->carriageway_m > 0 ? style->width_m / 2 - 1 : 0;
}

bool walking_find(Router *router, const World *world, Foothold from, Foothold to, double reach_m,
                  PointList *path)
{
    LinkSpot start = from.spot, end = to.spot;
    if (start.link == NO_ROW || end.link == NO_ROW)
        return false;
    Search search = {router, world, link_point(world, end.link, end.along_m),
                     (uint64_t)(reach_m * 100)};
    Row last = start.link == end.link ? NO_ROW : explore(&search, start, end);
    if (start.link != end.link && last == NO_ROW)
        return false;

    size_t count = 4;
    for (Row node = last; node != NO_ROW; node = router->labels.items[node].previous)
        count++;
    vec_resize(path, count);
    double *sides_m = memory_new(count, sizeof *sides_m);
    path->items[--count] = to.at;
    path->items[--count] = search.goal;
    sides_m[count] = sidewalk_m(world, end.link);
    for (Row node = last; node != NO_ROW; node = router->labels.items[node].previous) {
        path->items[--count] = node_point(world, node);
        sides_m[count] = sidewalk_m(world, graph_arms(&world->graph, node).items[0].link);
    }
    path->items[1] = link_point(world, start.link, start.along_m);
    sides_m[1] = sidewalk_m(world, start.link);
    path->items[0] = from.at;
    keep_to_the_side(path, sides_m);
    free(sides_m);
    return true;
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

void walking_begin(World *world, Row person, Id place, Points path)
{
    WalkTable *walk = &world->walk;
    activity_begin(world, person, ACTIVITY_WALKING, place);
    Row row = table_add(&walk->rows);
    walk->person[row] = world->person.rows.id[person];
    walk->path[row] = table_store_points(&walk->rows, path);
    map_set(&world->walk_ids, walk->person[row], walk->rows.id[row]);
    activity_end_at(world, person,
                    world_tick(world) + (int64_t)(path_length_m(path) /
                                                  world->rules->travel.walk_m_per_s / TICK_S));
}

void walking_go_straight(World *world, Row person, Point from, Id building)
{
    Point path[] = {from, building_point(world, table_row(&world->building.rows, building))};
    walking_begin(world, person, building, (Points){path, 2});
}

double walk_progress_m(const World *world, Row walk)
{
    Row person = table_row(&world->person.rows, world->walk.person[walk]);
    int64_t since = world->person.since_tick[person];
    double share = (double)(world_tick(world) - since) /
                   most((double)(world->person.until_tick[person] - since), 1);
    return least(share, 1) * path_length_m(table_ring(&world->walk.rows, world->walk.path[walk]));
}

Row person_vehicle(const World *world, Row person)
{
    if (world->person.activity[person] == ACTIVITY_RIDING)
        return table_row(&world->vehicle.rows, world->ride.bus[ride_of(world, person)]);
    if (world->person.activity[person] != ACTIVITY_DRIVING)
        return NO_ROW;
    return table_row(&world->vehicle.rows, world->person.vehicle[person]);
}

Point person_point(const World *world, Row person)
{
    Row vehicle = person_vehicle(world, person), walk = walk_of(world, person);
    if (vehicle != NO_ROW)
        return vehicle_point(world, vehicle);
    if (walk != NO_ROW)
        return path_point(table_ring(&world->walk.rows, world->walk.path[walk]),
                          walk_progress_m(world, walk));
    if (world->person.activity[person] == ACTIVITY_WAITING)
        return stop_point(world, world->ride.from_stop[ride_of(world, person)]);
    return building_point(world, table_row(&world->building.rows, world->person.place[person]));
}

#include "sim/roads/edit.h"
#include "common/text.h"
#include "sim/traffic/travel.h"
#include "world/land.h"
#include "world/roads.h"

static bool will_use(const World *world, Row vehicle, Id link)
{
    Route route = vehicle_route(world, vehicle);
    for (size_t i = world->vehicle.leg[vehicle]; i < route.count; i++) {
        if (leg_link(route.items[i]) == link)
            return true;
    }
    return false;
}

static double length_of(const World *world, Leg leg)
{
    return world->link.length_m[table_row(&world->link.rows, leg_link(leg))];
}

/* Puts both halves where the route had the whole, then drops those behind or beyond the trip. */
static void follow_halves(World *world, Row vehicle, Id first, Id second)
{
    Route route = vehicle_route(world, vehicle);
    Itinerary way = {.start_m = world->vehicle.offset_m[vehicle],
                     .end_m = world->vehicle.end_m[vehicle]};
    for (size_t i = world->vehicle.leg[vehicle]; i < route.count; i++) {
        if (route.items[i] == -(Leg)first)
            vec_push(&way.legs, -(Leg)second);
        vec_push(&way.legs, route.items[i]);
        if (route.items[i] == (Leg)first)
            vec_push(&way.legs, (Leg)second);
    }
    assert(way.legs.count >= 2);

    if (leg_link(route.items[route.count - 1]) == first) {
        double before_m = length_of(world, way.legs.items[way.legs.count - 2]);
        if (way.end_m <= before_m)
            way.legs.count--;
        else
            way.end_m -= before_m;
    }
    Itinerary rest = way;
    if (way.legs.count > 1 && way.start_m > length_of(world, way.legs.items[0])) {
        rest.start_m -= length_of(world, *rest.legs.items++);
        rest.legs.count--;
    }
    /* The halves are each rounded, and may add up to less than the whole. */
    rest.start_m = least(rest.start_m, length_of(world, rest.legs.items[0]));
    rest.end_m = least(rest.end_m, length_of(world, rest.legs.items[rest.legs.count - 1]));
    travel_follow(world, vehicle, &rest);
    vec_free(&way.legs);
}

static Row add_second_half(World *world, Row whole, Id node)
{
    const LinkTable *link = &world->link;
    char *name = text_format("%s", table_text(&link->rows, link->name[whole]));
    char *highway = text_format("%s", table_text(&link->rows, link->osm_highway[whole]));
    LinkPlan plan = {
        .kind = link->kind[whole],
        .lanes_forward = link->lanes_forward[whole],
        .lanes_back = link->lanes_back[whole],
        .speed_limit_kmh = link->speed_limit_kmh[whole],
        .bridge = link->bridge[whole],
        .tunnel = link->tunnel[whole],
        .name = name,
        .osm_highway = highway,
        .osm_id = link->osm_id[whole],
    };
    Row half = link_add(world, node, link->to_node[whole], &plan);
    free(name);
    free(highway);
    return half;
}

Id road_split(World *world, Id link, Id node)
{
    Row first = table_row(&world->link.rows, link);
    Row second = add_second_half(world, first, node);
    Id second_id = world->link.rows.id[second];
    link_set_to_node(world, first, node);

    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        double beyond_m = building->door_m[row] - world->link.length_m[first];
        if (building->link[row] == link && beyond_m > 0) {
            building->link[row] = second_id;
            building->door_m[row] = least(round_cm(beyond_m), world->link.length_m[second]);
        }
    }
    FOR_ROWS (row, &world->vehicle) {
        if (will_use(world, row, link))
            follow_halves(world, row, link, second_id);
    }
    return second_id;
}

static void reroute(World *world, Router *router, Row vehicle)
{
    Leg leg = vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]];
    Row link = table_row(&world->link.rows, leg_link(leg));
    double offset_m = world->vehicle.offset_m[vehicle];
    RoadSpot here = {link, leg > 0 ? offset_m : world->link.length_m[link] - offset_m,
                     leg > 0 ? 1 : -1};
    Row person = table_row(&world->person.rows, world->vehicle.person[vehicle]);

    RoadSpot door;
    Itinerary way = {0};
    if (door_spot(world, table_row(&world->building.rows, world->person.place[person]), &door) &&
        router_find(router, world, MODE_DRIVE, here, door, &way))
        travel_follow(world, vehicle, &way);
    else
        travel_alight(world, vehicle);
    vec_free(&way.legs);
}

void road_demolish(World *world, Id link)
{
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.link[row] == link)
            travel_alight(world, row);
    }

    Row doomed = table_row(&world->link.rows, link);
    const Id ends[] = {world->link.from_node[doomed], world->link.to_node[doomed]};
    link_remove(world, doomed);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Row node = table_row(&world->node.rows, ends[i]);
        if (graph_arms(&world->graph, node).count == 1)
            table_remove(&world->node.rows, node);
    }
    FOR_ROWS (row, &world->building) {
        if (world->building.link[row] == link)
            building_find_door(world, row);
    }
    world_settle(world);

    Router router = {0};
    FOR_ROWS (row, &world->vehicle) {
        if (will_use(world, row, link))
            reroute(world, &router, row);
    }
    router_free(&router);
}

void road_reach_doorless(World *world)
{
    FOR_ROWS (row, &world->building) {
        if (!world->building.link[row])
            building_find_door(world, row);
    }
}

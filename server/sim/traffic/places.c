#include "sim/traffic/router.h"
#include "world/gateways.h"
#include "world/land.h"

static Place place_of_junction(const World *world, uint32_t index, PlaceUse use)
{
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[index];
    Place place = {.junction = index + 1};
    uint32_t count = use == LEAVING ? junction->exit_count : junction->entry_count;
    for (uint32_t i = 0; i < count && i < PLACE_SPOTS_MAX; i++) {
        uint32_t road = use == LEAVING ? junction->first_exit + i
                                       : network->entries.items[junction->first_entry + i];
        place.items[place.count++] =
            (RoadSpot){road, use == LEAVING ? 0 : network->roads.items[road].length_m};
    }
    return place;
}

Place place_of_link(const World *world, LinkSpot spot, PlaceUse use)
{
    const Network *network = &world->network;
    Place place = {0};
    if (spot.link == NO_ROW || world->link.step[spot.link] == NO_INDEX)
        return place;
    const Chain *chain =
        &network->chains.items[network->steps.items[world->link.step[spot.link]].chain];
    if (chain->inner)
        return place_of_junction(world, chain->junctions[0], use);
    for (int heading = 1; heading >= -1; heading -= 2)
        place.count += link_road_spot(world, spot, heading, &place.items[place.count]);
    return place;
}

Place place_of_door(const World *world, Row building, PlaceUse use)
{
    Row gateway = gateway_of(world, building);
    if (gateway != NO_ROW) {
        const int64_t *nodes = use == LEAVING ? world->gateway.in_node : world->gateway.out_node;
        Place place = place_of_node(world, nodes[gateway], use);
        if (place.count)
            return place;
    }
    Row link = table_find(&world->link.rows, world->building.link[building]);
    return place_of_link(world, (LinkSpot){link, world->building.door_m[building]}, use);
}

Place place_of_parking(const World *world, Parking parking, Row building, PlaceUse use)
{
    LinkSpot entrance = parking_entrance(world, parking, building);
    return entrance.link == NO_ROW ? place_of_door(world, building, use)
                                   : place_of_link(world, entrance, use);
}

Place place_of_load(const World *world, Id shipment, PlaceUse use)
{
    const int64_t *buildings =
        use == LEAVING ? world->shipment.from_building : world->shipment.to_building;
    Row building = table_find(&world->building.rows,
                              (Id)buildings[table_row(&world->shipment.rows, shipment)]);
    return building == NO_ROW ? (Place){0} : place_of_door(world, building, use);
}

Place place_of_stop(const World *world, Row stop, PlaceUse use)
{
    Point at = {world->bus_stop.x_m[stop], world->bus_stop.y_m[stop]};
    return place_of_link(world, link_spot_near(world, land_nearest_bus_road(world, at), at), use);
}

Place place_of_node(const World *world, int64_t id, PlaceUse use)
{
    Row node = id > 0 && id <= INT32_MAX ? table_find(&world->node.rows, (Id)id) : NO_ROW;
    if (node != NO_ROW && world->node.junction[node] != NO_INDEX)
        return place_of_junction(world, world->node.junction[node], use);
    Arms arms = node == NO_ROW ? (Arms){0} : graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (world->link.step[arm->link] != NO_INDEX)
            return place_of_link(
                world, (LinkSpot){arm->link, arm->leg > 0 ? 0 : world->link.length_m[arm->link]},
                use);
    }
    return (Place){0};
}

uint32_t place_find_road(const World *world, const Place *place, PlaceUse use, uint8_t user,
                         RoadTest *wanted, const void *context)
{
    const Network *network = &world->network;
    VEC(uint32_t) roads = {0};
    Map seen = {0};
    FOR_EACH (spot, place)
        vec_push(&roads, spot->road);
    size_t at = 0;
    for (; at < roads.count && !wanted(context, roads.items[at]); at++) {
        const Road *road = &network->roads.items[roads.items[at]];
        const Junction *junction =
            &network->junctions.items[use == LEAVING ? road->to : road->from];
        for (uint32_t i = 0; i < (use == LEAVING ? junction->exit_count : junction->entry_count);
             i++) {
            uint32_t other = use == LEAVING ? junction->first_exit + i
                                            : network->entries.items[junction->first_entry + i];
            uint32_t turn = use == LEAVING ? network_turn(network, roads.items[at],
                                                          network->roads.items[other].key)
                                           : network_turn(network, other, road->key);
            if (turn != NO_INDEX && network->turns.items[turn].users & user &&
                map_add(&seen, other))
                vec_push(&roads, other);
        }
    }
    uint32_t found = at < roads.count ? roads.items[at] : NO_INDEX;
    vec_free(&roads);
    map_free(&seen);
    return found;
}

#include "sim/travel/endpoints.h"
#include "sim/travel/walk_search.h"
#include "world/walk_costs.h"

/* A way of the main network is taken for one that is cut off, if it is at most this much further.
 */
#define MAIN_NETWORK_M 100.0

ModeGraph mode_graph_open(const World *world, Profile profile)
{
    return (ModeGraph){world, profile, routing_graph(world, profile),
                       profile == PROFILE_FOOT ? *routing_costs(world, profile)
                                               : routing_plain_costs(world, (VehicleKind)profile)};
}

void mode_graph_close(ModeGraph *mode)
{
    if (mode->profile != PROFILE_FOOT)
        vec_free(&mode->costs.leaving);
}

PathSums road_sums(const ModeGraph *mode, uint32_t index)
{
    const Road *road = &mode->world->network.roads.items[index];
    return (PathSums){road_true_ms(mode->world->rules, (VehicleKind)mode->profile, road) / 1000,
                      road->length_m};
}

static PathSums turn_sums(const ModeGraph *mode, const Turn *turn)
{
    double top_m_per_s = mode->world->rules->vehicle[mode->profile].top_kmh / 3.6;
    double slower_s = turn->length_m * most(1 / top_m_per_s - 1 / turn->speed_m_per_s, 0);
    return (PathSums){turn_true_ms(turn) / 1000.0 + slower_s, turn->length_m};
}

static double seconds_of(double cost)
{
    return cost / COSTS_PER_MS / 1000;
}

PathSums arc_sums(const ModeGraph *mode, uint32_t tail, const Arc *arc)
{
    const World *world = mode->world;
    if (mode->profile == PROFILE_FOOT)
        return (PathSums){seconds_of(mode->costs.leaving.items[tail] + arc->cost),
                          world->link.length_m[table_row(&world->link.rows, leg_link(arc->label))]};
    uint32_t road = routing_road_of(world, tail);
    size_t turn = world->network.roads.items[road].first_turn +
                  (size_t)(arc - mode->graph->arcs.items) -
                  mode->graph->vertices.items[tail].first_arc;
    return sums_add(road_sums(mode, road), turn_sums(mode, &world->network.turns.items[turn]));
}

static void open_foot_door(const ModeGraph *mode, LinkSpot at, PlaceUse use, Door *door)
{
    LegSpot spots[2];
    size_t count = walk_spots(mode->world, at, spots);
    double length_m = mode->world->link.length_m[at.link];
    for (const LegSpot *spot = spots; spot < spots + count; spot++)
        vec_push(&door->spots,
                 (Spot){spot->leg, spot->share, spot->cost, {seconds_of(spot->cost), length_m}});
    walk_terminals(mode->world, spots, count, use, &door->terminals);
    FOR_EACH (terminal, &door->terminals) {
        double share = spots[terminal->tag].share;
        vec_push(&door->sums, (PathSums){seconds_of(terminal->cost),
                                         length_m * (use == LEAVING ? 1 - share : share)});
    }
}

static void open_road_door(const ModeGraph *mode, const Place *place, PlaceUse use, Door *door)
{
    const World *world = mode->world;
    const Network *network = &world->network;
    router_terminals(world, &mode->costs, place, use, &door->terminals);
    FOR_EACH (terminal, &door->terminals) {
        RoadSpot spot = place->items[terminal->tag];
        double share = spot.offset_m / network->roads.items[spot.road].length_m;
        PathSums sums = sums_scale(road_sums(mode, spot.road), use == LEAVING ? 1 - share : share);
        if (use == LEAVING) {
            Leg next = network->roads.items[routing_road_of(world, terminal->vertex)].key;
            sums = sums_add(
                sums,
                turn_sums(mode, &network->turns.items[network_turn(network, spot.road, next)]));
        }
        vec_push(&door->sums, sums);
    }
    FOR_EACH (spot, place) {
        const Road *road = &network->roads.items[spot->road];
        if (road->users & mode->costs.user)
            vec_push(&door->spots,
                     (Spot){road->key, spot->offset_m / road->length_m,
                            mode->costs.leaving.items[spot->road], road_sums(mode, spot->road)});
    }
}

static double to_way(const void *context, uint32_t id, Point from)
{
    const ModeGraph *mode = context;
    const World *world = mode->world;
    Row link = table_row(&world->link.rows, id);
    RoadKind kind = world->link.kind[link];
    double metres = segment_distance(link_segment(world, link), from);
    if (!(link_users(world, link) & mode->costs.user))
        return INFINITY;
    /* Nobody starts in a tunnel or on a motorway, if there is anything else. */
    bool awkward = !(link_main_users(world, link) & mode->costs.user) || world->link.tunnel[link] ||
                   kind == ROAD_MOTORWAY || kind == ROAD_FERRY;
    return metres + (awkward ? MAIN_NETWORK_M : 0);
}

Endpoint endpoint_at(const ModeGraph *mode, Point at)
{
    const World *world = mode->world;
    Endpoint endpoint = {.at = at};
    Id id = grid_nearest(&world->link_grid, at, MATRIX_REACH_M, to_way, mode);
    if (!id)
        return endpoint;
    LinkSpot spot = link_spot_near(world, table_row(&world->link.rows, id), at);
    double off_m = point_distance(at, link_point(world, spot.link, spot.along_m));
    endpoint.approach = (PathSums){off_m / world->rules->travel.walk_m_per_s, off_m};
    for (PlaceUse use = LEAVING; use <= ARRIVING; use++) {
        if (mode->profile == PROFILE_FOOT) {
            open_foot_door(mode, spot, use, &endpoint.doors[use]);
            continue;
        }
        Place place = place_of_link(world, spot, use);
        endpoint.junction = place.junction;
        open_road_door(mode, &place, use, &endpoint.doors[use]);
    }
    return endpoint;
}

void endpoint_free(Endpoint *endpoint)
{
    for (Door *door = endpoint->doors; door < endpoint->doors + COUNT_OF(endpoint->doors); door++) {
        vec_free(&door->spots);
        vec_free(&door->terminals);
        vec_free(&door->sums);
    }
}

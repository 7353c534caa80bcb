#include "sim/travel/matrix.h"
#include "sim/travel/walk_search.h"
#include "world/walk_costs.h"

/* A way of the main network is taken for one that is cut off, if it is at most this much further.
 */
#define MAIN_NETWORK_M 100.0

/* A place on a road, or on a leg. */
typedef struct {
    Leg line;
    double share; /* Of the way along it. */
    uint32_t cost;
    PathSums sums; /* These two are of the whole line. */
} Spot;

/* How a place is left, or come to. */
typedef struct {
    VEC(Spot) spots;
    Terminals terminals;
    VEC(PathSums) sums; /* By terminal. */
} Door;

typedef struct {
    Door doors[2];     /* By PlaceUse. */
    PathSums approach; /* On foot, between the place and its way. */
    uint32_t junction; /* As a Place's. */
    Point at;
} Endpoint;

struct Matrix {
    const World *world;
    Profile profile;
    Costs own_costs;
    const Costs *costs;
    TreeIndex index;
    VEC(Endpoint) endpoints;
};

static PathSums road_sums(const Matrix *matrix, uint32_t index)
{
    const Road *road = &matrix->world->network.roads.items[index];
    return (PathSums){road_true_ms(matrix->world->rules, (VehicleKind)matrix->profile, road) / 1000,
                      road->length_m};
}

static PathSums turn_sums(const Matrix *matrix, const Turn *turn)
{
    double top_m_per_s = matrix->world->rules->vehicle[matrix->profile].top_kmh / 3.6;
    double slower_s = turn->length_m * most(1 / top_m_per_s - 1 / turn->speed_m_per_s, 0);
    return (PathSums){turn_true_ms(turn) / 1000.0 + slower_s, turn->length_m};
}

static double seconds_of(double cost)
{
    return cost / COSTS_PER_MS / 1000;
}

static PathSums arc_sums(const Matrix *matrix, const Digraph *graph, uint32_t tail, const Arc *arc)
{
    const World *world = matrix->world;
    if (matrix->profile == PROFILE_FOOT)
        return (PathSums){seconds_of(matrix->costs->leaving.items[tail] + arc->cost),
                          world->link.length_m[table_row(&world->link.rows, leg_link(arc->label))]};
    uint32_t road = routing_road_of(world, tail);
    size_t turn = world->network.roads.items[road].first_turn + (size_t)(arc - graph->arcs.items) -
                  graph->vertices.items[tail].first_arc;
    return sums_add(road_sums(matrix, road), turn_sums(matrix, &world->network.turns.items[turn]));
}

static void open_foot_door(const Matrix *matrix, LinkSpot at, PlaceUse use, Door *door)
{
    LegSpot spots[2];
    size_t count = walk_spots(matrix->world, at, spots);
    double length_m = matrix->world->link.length_m[at.link];
    for (const LegSpot *spot = spots; spot < spots + count; spot++)
        vec_push(&door->spots,
                 (Spot){spot->leg, spot->share, spot->cost, {seconds_of(spot->cost), length_m}});
    walk_terminals(matrix->world, spots, count, use, &door->terminals);
    FOR_EACH (terminal, &door->terminals) {
        double share = spots[terminal->tag].share;
        vec_push(&door->sums, (PathSums){seconds_of(terminal->cost),
                                         length_m * (use == LEAVING ? 1 - share : share)});
    }
}

static void open_road_door(const Matrix *matrix, const Place *place, PlaceUse use, Door *door)
{
    const World *world = matrix->world;
    const Network *network = &world->network;
    router_terminals(world, matrix->costs, place, use, &door->terminals);
    FOR_EACH (terminal, &door->terminals) {
        RoadSpot spot = place->items[terminal->tag];
        double share = spot.offset_m / network->roads.items[spot.road].length_m;
        PathSums sums =
            sums_scale(road_sums(matrix, spot.road), use == LEAVING ? 1 - share : share);
        if (use == LEAVING) {
            Leg next = network->roads.items[routing_road_of(world, terminal->vertex)].key;
            sums = sums_add(
                sums,
                turn_sums(matrix, &network->turns.items[network_turn(network, spot.road, next)]));
        }
        vec_push(&door->sums, sums);
    }
    FOR_EACH (spot, place) {
        const Road *road = &network->roads.items[spot->road];
        if (road->users & matrix->costs->user)
            vec_push(&door->spots, (Spot){road->key, spot->offset_m / road->length_m,
                                          matrix->costs->leaving.items[spot->road],
                                          road_sums(matrix, spot->road)});
    }
}

static double to_way(const void *context, uint32_t id, Point from)
{
    const Matrix *matrix = context;
    const World *world = matrix->world;
    Row link = table_row(&world->link.rows, id);
    RoadKind kind = world->link.kind[link];
    double metres = segment_distance(link_segment(world, link), from);
    if (!(link_users(world, link) & matrix->costs->user))
        return INFINITY;
    /* Nobody starts in a tunnel or on a motorway, if there is anything else. */
    bool awkward = !(link_main_users(world, link) & matrix->costs->user) ||
                   world->link.tunnel[link] || kind == ROAD_MOTORWAY || kind == ROAD_FERRY;
    return metres + (awkward ? MAIN_NETWORK_M : 0);
}

static Endpoint endpoint_at(const Matrix *matrix, Point at)
{
    const World *world = matrix->world;
    Endpoint endpoint = {.at = at};
    Id id = grid_nearest(&world->link_grid, at, MATRIX_REACH_M, to_way, matrix);
    if (!id)
        return endpoint;
    LinkSpot spot = link_spot_near(world, table_row(&world->link.rows, id), at);
    double off_m = point_distance(at, link_point(world, spot.link, spot.along_m));
    endpoint.approach = (PathSums){off_m / world->rules->travel.walk_m_per_s, off_m};
    for (PlaceUse use = LEAVING; use <= ARRIVING; use++) {
        if (matrix->profile == PROFILE_FOOT) {
            open_foot_door(matrix, spot, use, &endpoint.doors[use]);
            continue;
        }
        Place place = place_of_link(world, spot, use);
        endpoint.junction = place.junction;
        open_road_door(matrix, &place, use, &endpoint.doors[use]);
    }
    return endpoint;
}

Matrix *matrix_new(const World *world, Profile profile, Points places, Error *error)
{
    Matrix *matrix = memory_new(1, sizeof *matrix);
    *matrix = (Matrix){world, profile, .costs = routing_costs(world, profile)};
    if (profile != PROFILE_FOOT) {
        matrix->own_costs = routing_plain_costs(world, (VehicleKind)profile);
        matrix->costs = &matrix->own_costs;
    }
    const Digraph *graph = routing_graph(world, profile);
    PathSums *sums = memory_new(graph->arcs.count, sizeof *sums);
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        FOR_ARCS (arc, graph, tail)
            sums[arc - graph->arcs.items] = arc_sums(matrix, graph, tail, arc);
    }
    bool built = tree_index_build(&matrix->index, graph, matrix->costs, sums);
    free(sums);
    if (!built) {
        vec_free(&matrix->own_costs.leaving);
        free(matrix);
        error_set(error, "too many of the town's roads join far places for a matrix to be made");
        return NULL;
    }
    FOR_EACH (place, &places)
        vec_push(&matrix->endpoints, endpoint_at(matrix, *place));
    return matrix;
}

void matrix_free(Matrix *matrix)
{
    FOR_EACH (endpoint, &matrix->endpoints) {
        for (Door *door = endpoint->doors; door < endpoint->doors + COUNT_OF(endpoint->doors);
             door++) {
            vec_free(&door->spots);
            vec_free(&door->terminals);
            vec_free(&door->sums);
        }
    }
    vec_free(&matrix->endpoints);
    vec_free(&matrix->own_costs.leaving);
    tree_index_free(&matrix->index);
    free(matrix);
}

bool matrix_reaches(const Matrix *matrix, size_t place)
{
    const Door *doors = matrix->endpoints.items[place].doors;
    return doors[LEAVING].spots.count || doors[ARRIVING].spots.count;
}

/* Between their ways, with the tree grown from the first. */
static bool find_between(const Matrix *matrix, PathTree *tree, const Endpoint *from,
                         const Endpoint *to, PathSums *sums)
{
    *sums = (PathSums){0};
    if (from->junction && from->junction == to->junction)
        return true;
    const Door *door = &to->doors[ARRIVING];
    uint32_t best = NO_WAY;
    FOR_EACH (start, &from->doors[LEAVING].spots) {
        FOR_EACH (end, &door->spots) {
            double share = end->share - start->share;
            if (start->line == end->line && share >= 0 && share * start->cost < best) {
                best = (uint32_t)(share * start->cost);
                *sums = sums_scale(start->sums, share);
            }
        }
    }
    const Terminal *last = NULL;
    FOR_EACH (terminal, &door->terminals) {
        uint32_t cost = tree_cost(tree, &matrix->index, terminal->vertex) + terminal->cost;
        last = cost < best ? terminal : last;
        best = cost < best ? cost : best;
    }
    if (last)
        *sums = sums_add(tree_sums(tree, &matrix->index, last->vertex),
                         door->sums.items[last - door->terminals.items]);
    return best < NO_WAY;
}

void matrix_row(const Matrix *matrix, PathTree *tree, size_t index, PathSums *row)
{
    const Endpoint *from = &matrix->endpoints.items[index];
    const Door *door = &from->doors[LEAVING];
    tree_grow(tree, &matrix->index, &door->terminals, door->sums.items);
    FOR_EACH (to, &matrix->endpoints) {
        PathSums sums;
        if (to->at.x == from->at.x && to->at.y == from->at.y)
            *row++ = (PathSums){0, 0};
        else if (find_between(matrix, tree, from, to, &sums))
            *row++ = sums_add(sums, sums_add(from->approach, to->approach));
        else
            *row++ = (PathSums){-1, -1};
    }
}

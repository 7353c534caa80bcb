#include "sim/land/reach.h"
#include "schema/users.h"
#include "sim/traffic/router.h"
#include "world/access.h"
#include "world/gateways.h"
#include "world/roads.h"

/* Tarjan's search for the sets of roads within which a lorry can get from any to any. */
typedef struct {
    uint32_t road, order, next_turn;
} Visit;

typedef struct {
    const Digraph *graph;
    uint32_t *low; /* By road: 0 until it is reached, and CLOSED once it has a set. */
    uint32_t *set; /* One more than the road that heads each one's set. */
    VEC(Visit) path;
    VEC(uint32_t) open;
    uint32_t visited;
} Search;

#define CLOSED UINT32_MAX

static void enter(Search *search, uint32_t road)
{
    search->low[road] = ++search->visited;
    vec_push(&search->path,
             (Visit){road, search->visited, search->graph->vertices.items[road].first_arc});
    vec_push(&search->open, road);
}

static void explore(Search *search, uint32_t start)
{
    uint32_t *low = search->low;
    enter(search, start);
    while (search->path.count) {
        Visit *visit = &search->path.items[search->path.count - 1];
        uint32_t beyond = search->graph->vertices.items[visit->road + 1].first_arc, to = 0;
        for (; visit->next_turn < beyond; visit->next_turn++) {
            const Arc *arc = &search->graph->arcs.items[visit->next_turn];
            if (!(arc->users & ACCESS_LORRY))
                continue;
            to = arc->head;
            if (!low[to])
                break;
            low[visit->road] = low[to] < low[visit->road] ? low[to] : low[visit->road];
        }
        if (visit->next_turn < beyond) {
            enter(search, to);
            continue;
        }
        search->path.count--;
        while (low[visit->road] == visit->order) {
            uint32_t member = search->open.items[--search->open.count];
            search->set[member] = visit->road + 1;
            low[member] = CLOSED;
        }
    }
}

/* By vertex, the first of which are the roads: the set that it is in, or 0 if it takes no lorries.
 * The caller frees the list. */
static uint32_t *find_sets(const World *world, const Digraph *graph)
{
    size_t count = digraph_size(graph);
    Search search = {graph, memory_new(count, sizeof(uint32_t)),
                     memory_new(count, sizeof(uint32_t)), .visited = 0};
    for (uint32_t road = 0; road < world->network.roads.count; road++) {
        if (!search.low[road] && world->network.roads.items[road].users & ACCESS_LORRY)
            explore(&search, road);
    }
    free(search.low);
    vec_free(&search.path);
    vec_free(&search.open);
    return search.set;
}

/* By road: whether it is in the longest such set of its piece. The caller frees the list. */
static bool *find_cores(const World *world)
{
    const Network *network = &world->network;
    size_t count = network->roads.count;
    const Digraph *graph = routing_graph(world, profile_of(VEHICLE_LORRY, 0));
    uint32_t *set = find_sets(world, graph);
    uint64_t *metres = memory_new(digraph_size(graph) + 1, sizeof *metres);
    for (uint32_t road = 0; road < count; road++)
        metres[set[road]] += set[road] ? (uint64_t)network->roads.items[road].length_m + 1 : 0;

    uint32_t *longest = memory_new(world->graph.pieces.count, sizeof *longest);
    bool *core = memory_new(count, sizeof *core);
    for (int pass = 0; pass < 2; pass++) {
        FOR_EACH (junction, &network->junctions) {
            uint32_t *best = &longest[world->graph.piece_of.items[junction->node]];
            for (uint32_t i = 0; i < junction->exit_count; i++) {
                uint32_t road = junction->first_exit + i;
                *best = metres[set[road]] > metres[*best] ? set[road] : *best;
                core[road] = *best && *best == set[road];
            }
        }
    }
    free(longest);
    free(metres);
    free(set);
    return core;
}

static bool touches_core(const bool *core, Place place)
{
    FOR_EACH (spot, &place) {
        if (core[spot->road])
            return true;
    }
    return false;
}

/* By chain: whether a lorry can come to a door on it, and leave. The caller frees the list. */
static bool *find_served_chains(const World *world, const bool *core)
{
    const Network *network = &world->network;
    bool *served = memory_new(network->chains.count, sizeof *served);
    for (uint32_t road = 0; road < network->roads.count; road++)
        served[network->roads.items[road].chain] |= core[road];
    FOR_EACH (chain, &network->chains) {
        if (!chain->inner)
            continue;
        LinkSpot spot = {network->steps.items[chain->first_step].link, 0};
        served[chain - network->chains.items] =
            touches_core(core, place_of_link(world, spot, LEAVING)) &&
            touches_core(core, place_of_link(world, spot, ARRIVING));
    }
    return served;
}

/* The first road of a core that lorries reach from a place, or from which they reach it; or
 * NO_INDEX. A gateway lies at the end of a road, which may be one-way and so in no core. */
static uint32_t core_beyond(const World *world, const bool *core, Place place, PlaceUse use)
{
    const Network *network = &world->network;
    VEC(uint32_t) roads = {0};
    Map seen = {0};
    FOR_EACH (spot, &place)
        vec_push(&roads, spot->road);
    size_t at = 0;
    for (; at < roads.count && !core[roads.items[at]]; at++) {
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
            if (turn != NO_INDEX && network->turns.items[turn].users & ACCESS_LORRY &&
                map_add(&seen, other))
                vec_push(&roads, other);
        }
    }
    uint32_t found = at < roads.count ? roads.items[at] : NO_INDEX;
    vec_free(&roads);
    map_free(&seen);
    return found;
}

static uint32_t piece_of_road(const World *world, uint32_t road)
{
    const Network *network = &world->network;
    return world->graph.piece_of
        .items[network->junctions.items[network->roads.items[road].from].node];
}

/* The link of a core by which a gateway's lorries come and go, or NO_ROW. */
static Row gateway_link(const World *world, const bool *core, Row building)
{
    uint32_t in = core_beyond(world, core, place_of_door(world, building, LEAVING), LEAVING);
    uint32_t out = core_beyond(world, core, place_of_door(world, building, ARRIVING), ARRIVING);
    if (in == NO_INDEX || out == NO_INDEX || piece_of_road(world, in) != piece_of_road(world, out))
        return NO_ROW;
    return row_of(world, link, leg_link(world->network.roads.items[in].key));
}

static uint32_t region_of(const World *world, Row building, Row link)
{
    if (link == NO_ROW)
        return (world->node.rows.next_id + world->building.rows.id[building]) & INT32_MAX;
    uint32_t piece = world->graph.piece_of.items[row_of(world, node, world->link.from_node[link])];
    return piece == world->graph.main_piece
               ? 0
               : world->node.rows.id[world->graph.pieces.items[piece].first_node];
}

/* Nobody gives up a supplier or a trade for a closure that is over within the day. One that lasts
 * is to blame for what it strands. */
static void heed_closures(World *world)
{
    const CutOffTable *cut_off = &world->cut_off;
    BuildingTable *building = &world->building;
    FOR_ROWS (cut, cut_off) {
        Row row = find_of(world, building, cut_off->building[cut]);
        if (row == NO_ROW || !(users_read(text_of(world, cut_off, users, cut)) & ACCESS_LORRY))
            continue;
        building->stranded[row] &= !cut_off->brief[cut];
        building->cut_by[row] = building_is_served(world, row) ? 0 : cut_off->deed[cut];
    }
}

void reach_update(World *world, Id deed)
{
    BuildingTable *building = &world->building;
    /* A town with nobody in it is founded without its network, and sends no lorries. */
    bool *core = world->network.stale ? NULL : find_cores(world);
    bool *chains = core ? find_served_chains(world, core) : NULL;
    FOR_ROWS (row, building) {
        bool served = building_is_served(world, row);
        Row link = core && building->kind[row] == BUILDING_GATEWAY
                       ? gateway_link(world, core, row)
                       : find_of(world, link, building->link[row]);
        uint32_t step = link == NO_ROW ? NO_INDEX : world->link.step[link];
        building->region[row] = region_of(world, row, link);
        building->stranded[row] =
            chains && (step == NO_INDEX || !chains[world->network.steps.items[step].chain]);
        if (building_is_served(world, row))
            building->cut_by[row] = 0;
        else if (served)
            building->cut_by[row] = deed;
    }
    free(chains);
    heed_closures(world);
    free(core);
}

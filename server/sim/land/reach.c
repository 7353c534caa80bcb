#include "sim/land/reach.h"
#include "sim/traffic/router.h"

/* Tarjan's search for the sets of roads within which a lorry can get from any to any. */
typedef struct {
    const Network *network;
    uint32_t *order, *low, *next_turn;
    uint32_t *set; /* One more than the road that heads each one's set. */
    VEC(uint32_t) path, open;
    uint32_t visited;
} Search;

static bool takes_lorries(const Road *road)
{
    return road->users >> VEHICLE_LORRY & 1;
}

static void enter(Search *search, uint32_t road)
{
    search->order[road] = search->low[road] = ++search->visited;
    vec_push(&search->path, road);
    vec_push(&search->open, road);
}

static void explore(Search *search, uint32_t start)
{
    enter(search, start);
    while (search->path.count) {
        uint32_t index = search->path.items[search->path.count - 1];
        const Road *road = &search->network->roads.items[index];
        if (search->next_turn[index] < road->turn_count) {
            uint32_t to =
                search->network->turns.items[road->first_turn + search->next_turn[index]].to;
            if (!search->order[to] && takes_lorries(&search->network->roads.items[to])) {
                enter(search, to);
                continue;
            }
            if (search->order[to] && !search->set[to] && search->low[to] < search->low[index])
                search->low[index] = search->low[to];
            search->next_turn[index]++;
            continue;
        }
        search->path.count--;
        while (search->low[index] == search->order[index] && !search->set[index])
            search->set[search->open.items[--search->open.count]] = index + 1;
    }
}

/* By road: whether it is in the longest such set of its piece. The caller frees the list. */
static bool *find_cores(const World *world)
{
    const Network *network = &world->network;
    size_t count = network->roads.count;
    Search search = {network,
                     memory_new(count, 4),
                     memory_new(count, 4),
                     memory_new(count, 4),
                     memory_new(count, 4),
                     .visited = 0};
    uint64_t *metres = memory_new(count + 1, sizeof *metres);
    for (uint32_t road = 0; road < count; road++) {
        if (!search.order[road] && takes_lorries(&network->roads.items[road]))
            explore(&search, road);
    }
    for (uint32_t road = 0; road < count; road++)
        metres[search.set[road]] +=
            search.set[road] ? (uint64_t)network->roads.items[road].length_m + 1 : 0;

    uint32_t *longest = memory_new(world->graph.pieces.count, sizeof *longest);
    bool *core = memory_new(count, sizeof *core);
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t road = 0; road < count; road++) {
            uint32_t *best =
                &longest[world->graph.piece_of
                             .items[network->junctions.items[network->roads.items[road].to].node]];
            *best = metres[search.set[road]] > metres[*best] ? search.set[road] : *best;
            core[road] = *best && *best == search.set[road];
        }
    }
    free(longest);
    free(metres);
    free(search.order);
    free(search.low);
    free(search.next_turn);
    free(search.set);
    vec_free(&search.path);
    vec_free(&search.open);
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
static bool *find_served_chains(const World *world)
{
    const Network *network = &world->network;
    bool *core = find_cores(world), *served = memory_new(network->chains.count, sizeof *served);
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
    free(core);
    return served;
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

void reach_update(World *world, Id deed)
{
    BuildingTable *building = &world->building;
    /* A town with nobody in it is founded without its network, and sends no lorries. */
    bool *chains = world->network.stale ? NULL : find_served_chains(world);
    FOR_ROWS (row, building) {
        bool served = building_is_served(world, row);
        Row link = find_of(world, link, building->link[row]);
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
}

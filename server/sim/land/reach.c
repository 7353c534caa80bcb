#include "sim/land/reach.h"
#include "base/strong_sets.h"
#include "schema/users.h"
#include "sim/traffic/router.h"
#include "world/access.h"
#include "world/gateways.h"
#include "world/roads.h"

/* The sets of the turn graph within which a lorry can get from any road to any. */
static StrongSets find_sets(const Digraph *graph)
{
    StrongSets sets = {0};
    strong_sets_begin(&sets, digraph_size(graph));
    vec_reserve(&sets.arcs, graph->arcs.count);
    for (uint32_t tail = 0; tail < digraph_size(graph); tail++) {
        FOR_ARCS (arc, graph, tail) {
            if (arc->users & ACCESS_LORRY)
                strong_sets_add_arc(&sets, tail, arc->head);
        }
    }
    strong_sets_find(&sets);
    return sets;
}

/* By road: whether it is in the longest such set of its piece. The caller frees the list. */
static bool *find_cores(const World *world)
{
    const Network *network = &world->network;
    size_t count = network->roads.count;
    const Digraph *graph = routing_graph(world, profile_of(VEHICLE_LORRY, 0));
    StrongSets sets = find_sets(graph);
    /* From here on each is one more, and 0 for a road that takes no lorries. */
    uint32_t *set = sets.set.items;
    uint64_t *metres = memory_new(digraph_size(graph) + 1, sizeof *metres);
    for (uint32_t road = 0; road < count; road++) {
        set[road] = network->roads.items[road].users & ACCESS_LORRY ? set[road] + 1 : 0;
        metres[set[road]] += set[road] ? (uint64_t)network->roads.items[road].length_m + 1 : 0;
    }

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
    strong_sets_free(&sets);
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

static bool is_in_core(const void *core, uint32_t road)
{
    return ((const bool *)core)[road];
}

/* The first road of a core that lorries reach from a door, or from which they reach it; or
 * NO_INDEX. A gateway lies at the end of a road, which may be one-way and so in no core. */
static uint32_t core_beyond(const World *world, const bool *core, Row building, PlaceUse use)
{
    Place door = place_of_door(world, building, use);
    return place_find_road(world, &door, use, ACCESS_LORRY, is_in_core, core);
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
    uint32_t in = core_beyond(world, core, building, LEAVING);
    uint32_t out = core_beyond(world, core, building, ARRIVING);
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

#include "sim/travel/isochrone.h"
#include "sim/travel/endpoints.h"
#include "sim/travel/riding/stop_times.h"
#include "sim/travel/walking.h"
#include "world/roads.h"
#include "world/society.h"
#include "world/transit.h"

/* Dijkstra's search, by cost, which goes no further than the limit in true time. */
typedef struct {
    ModeGraph mode;
    double limit_s;
    Heap open;
    uint32_t *costs; /* By vertex, one more than each; 0 if it is not reached. */
    double *vertex_s;
    double *link_s;
} Search;

static void reach_link(Search *search, Row link, double seconds)
{
    if (seconds <= search->limit_s && !(search->link_s[link] <= seconds))
        search->link_s[link] = seconds;
}

static void reach_vertex(Search *search, uint32_t vertex, uint64_t cost, double seconds)
{
    if (seconds > search->limit_s || cost >= NO_WAY ||
        (search->costs[vertex] && search->costs[vertex] <= cost + 1))
        return;
    search->costs[vertex] = (uint32_t)cost + 1;
    search->vertex_s[vertex] = seconds;
    heap_push(&search->open, cost, vertex);
}

/* For one who is a share of the way along it at a time. */
static void drive_road(Search *search, uint32_t index, double from_share, double seconds)
{
    const World *world = search->mode.world;
    const Road *road = &world->network.roads.items[index];
    const Chain *chain = &world->network.chains.items[road->chain];
    double road_s = road_sums(&search->mode, index).seconds;
    for (uint32_t i = 0; i < chain->step_count; i++) {
        const Step *step = &world->network.steps.items[chain->first_step + i];
        double share =
            (step->start_m + world->link.length_m[step->link] / 2) / most(chain->length_m, 0.01);
        share = (road->backward ? 1 - share : share) - from_share;
        if (share >= 0)
            reach_link(search, step->link, seconds + share * road_s);
    }
}

static void start_at(Search *search, Point from)
{
    const World *world = search->mode.world;
    Endpoint endpoint = endpoint_at(&search->mode, from);
    const Door *door = &endpoint.doors[LEAVING];
    double seconds = endpoint.approach.seconds;
    FOR_EACH (spot, &door->spots) {
        if (search->mode.profile == PROFILE_FOOT)
            reach_link(search, table_row(&world->link.rows, leg_link(spot->line)),
                       seconds + fabs(spot->share - 0.5) * spot->sums.seconds);
        else
            drive_road(search, network_road(world, spot->line), spot->share, seconds);
    }
    FOR_EACH (terminal, &door->terminals)
        reach_vertex(search, terminal->vertex,
                     (uint64_t)terminal->cost + cost_of_ms(seconds * 1000),
                     seconds + door->sums.items[terminal - door->terminals.items].seconds);
    endpoint_free(&endpoint);
}

/* The walk goes on from every stop that a ride gets to in time. */
static void start_at_stops(Search *search, Point from)
{
    const World *world = search->mode.world;
    const RidePlanner *planner = planner_refresh(world);
    if (!planner->links.count)
        return;
    Router router = {0};
    RideSearch *rides = ride_search(&router);
    stop_walks_find(rides, planner, world, foothold_at(world, from), &rides->starts);
    stop_times_find(rides, planner, &rides->starts, world_tick(world),
                    (int32_t)ticks_of_s(search->limit_s));
    FOR_EACH (link, &planner->links) {
        int32_t ticks = stop_ticks(rides, link->stop);
        if (ticks == TIME_NEVER)
            continue;
        uint64_t cost = (uint64_t)cost_of_ms(ticks * TICK_S * 1000) + link->node_cost;
        reach_vertex(search, link->node, cost, (double)cost / COSTS_PER_MS / 1000);
    }
    router_free(&router);
}

static void spread(Search *search)
{
    const ModeGraph *mode = &search->mode;
    while (search->open.count) {
        HeapItem next = heap_pop(&search->open);
        uint32_t tail = next.value;
        double seconds = search->vertex_s[tail];
        if (next.key + 1 != search->costs[tail])
            continue;
        if (mode->profile != PROFILE_FOOT)
            drive_road(search, routing_road_of(mode->world, tail), 0, seconds);
        FOR_ARCS (arc, mode->graph, tail) {
            uint32_t cost = arc_cost(&mode->costs, tail, arc);
            if (cost >= NO_WAY)
                continue;
            double arc_s = arc_sums(mode, tail, arc).seconds;
            if (mode->profile == PROFILE_FOOT)
                reach_link(search, table_row(&mode->world->link.rows, leg_link(arc->label)),
                           seconds + arc_s / 2);
            reach_vertex(search, arc->head, next.key + cost, seconds + arc_s);
        }
    }
}

/* The links within a merged junction have no roads, and are reached with its first way out. */
static void fill_junctions(Search *search)
{
    const Network *network = &search->mode.world->network;
    FOR_EACH (step, &network->steps) {
        const Chain *chain = &network->chains.items[step->chain];
        const Junction *junction = &network->junctions.items[chain->junctions[0]];
        for (uint32_t i = 0; chain->inner && i < junction->exit_count; i++) {
            if (search->costs[junction->first_exit + i])
                reach_link(search, step->link, search->vertex_s[junction->first_exit + i]);
        }
    }
}

double *isochrone(const World *world, Mode mode, Point from, double limit_s)
{
    Profile profile = mode == MODE_WALK || mode == MODE_TRANSIT ? PROFILE_FOOT
                      : mode == MODE_BICYCLE                    ? profile_of(VEHICLE_BICYCLE, 0)
                                                                : profile_of(VEHICLE_CAR, 0);
    Search search = {mode_graph_open(world, profile), limit_s,
                     .link_s = memory_new(world->link.rows.end, sizeof(double))};
    search.costs = memory_new(digraph_size(search.mode.graph), sizeof *search.costs);
    search.vertex_s = memory_new(digraph_size(search.mode.graph), sizeof *search.vertex_s);
    for (Row row = 0; row < world->link.rows.end; row++)
        search.link_s[row] = NAN;
    start_at(&search, from);
    if (mode == MODE_TRANSIT)
        start_at_stops(&search, from);
    spread(&search);
    if (profile != PROFILE_FOOT)
        fill_junctions(&search);
    mode_graph_close(&search.mode);
    vec_free(&search.open);
    free(search.costs);
    free(search.vertex_s);
    return search.link_s;
}

static bool is_within(const World *world, const double *link_s, Row building)
{
    Row link = find_of(world, link, world->building.link[building]);
    return link != NO_ROW && !isnan(link_s[link]);
}

uint32_t residents_within(const World *world, const double *link_s)
{
    uint32_t residents = 0;
    FOR_ROWS (row, &world->building)
        residents += is_within(world, link_s, row) ? world->building.residents[row] : 0;
    return residents;
}

uint32_t jobs_within(const World *world, const double *link_s)
{
    uint32_t jobs = 0;
    FOR_ROWS (row, &world->company)
        jobs +=
            is_within(world, link_s, company_building(world, row)) ? world->company.staff[row] : 0;
    return jobs;
}

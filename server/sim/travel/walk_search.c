/* A* over nodes. Each has two labels: for coming by a public link, and by a restricted one. */
#include "sim/travel/walk_search.h"
#include "sim/travel/walk_costs.h"

/* Added to a cost on leaving restricted links for public ones, so that the fewest such win. */
#define EXIT ((uint64_t)1 << 40)

typedef struct {
    Router *router;
    const World *world;
    LinkSpot from, to;
    Point goal;
    double least_ms_per_m;
    uint64_t limit_ms;
    uint64_t exits_cut; /* The fewest on any way that was dropped for its length. */
    uint32_t arrival;   /* The label after the nodes'. */
    Leg last_leg;
} Search;

static bool is_restricted(const World *world, Row link, Leg leg)
{
    return leg_access(world, link, leg).only_to_reach & ACCESS_FOOT;
}

/* Returns whether it is the best yet. */
static bool offer(Search *search, uint32_t index, uint64_t cost, uint32_t previous)
{
    Router *router = search->router;
    Label *label = &router->labels.items[index];
    if (label->search == router->search && label->cost <= cost)
        return false;
    uint64_t at_least = cost;
    if (index != search->arrival)
        at_least += (uint64_t)(point_distance(node_point(search->world, index / 2), search->goal) *
                               search->least_ms_per_m);
    if (at_least % EXIT > search->limit_ms) {
        search->exits_cut = cost / EXIT < search->exits_cut ? cost / EXIT : search->exits_cut;
        return false;
    }
    *label = (Label){cost, router->search, previous};
    heap_push(&router->open, at_least, index);
    return true;
}

/* Walks a leg from so far along it, to its end and to the goal if that lies ahead on it. */
static void walk_leg(Search *search, const Arm *arm, double start_m, uint64_t cost,
                     uint32_t previous)
{
    const World *world = search->world;
    uint32_t ms = walk_leg_ms(world, arm->link, arm->leg);
    if (ms == WALK_NEVER)
        return;
    bool restricted = is_restricted(world, arm->link, arm->leg);
    cost += previous != NO_INDEX && previous % 2 && !restricted ? EXIT : 0;
    double length_m = world->link.length_m[arm->link], ms_per_m = ms / most(length_m, 0.01);
    double goal_m = arm->leg > 0 ? search->to.along_m : length_m - search->to.along_m;
    if (arm->link == search->to.link && goal_m >= start_m &&
        offer(search, search->arrival, cost + (uint64_t)((goal_m - start_m) * ms_per_m), previous))
        search->last_leg = arm->leg;
    uint32_t passing_ms = walk_node_ms(world, arm->far_node);
    if (passing_ms != WALK_NEVER)
        offer(search, 2 * arm->far_node + restricted,
              cost + ms - (uint64_t)least(start_m * ms_per_m, ms) + passing_ms + 1, previous);
}

static Arm arm_of(const World *world, Row link, int heading)
{
    Leg leg = heading * (Leg)world->link.rows.id[link];
    return (Arm){.leg = leg,
                 .link = link,
                 .far_node = table_row(&world->node.rows, leg_end_node(world, link, leg))};
}

static bool explore(Search *search)
{
    const World *world = search->world;
    Router *router = search->router;
    LinkSpot from = search->from;
    router_begin(router, search->arrival + 1);
    Arm up = arm_of(world, from.link, 1), down = arm_of(world, from.link, -1);
    walk_leg(search, &up, from.along_m, 0, NO_INDEX);
    walk_leg(search, &down, world->link.length_m[from.link] - from.along_m, 0, NO_INDEX);
    uint64_t own_exits = is_restricted(world, from.link, up.leg);
    while (router->open.count) {
        HeapItem next = heap_pop(&router->open);
        if (next.key / EXIT > search->exits_cut && next.key / EXIT > own_exits)
            return false;
        if (next.value == search->arrival)
            return true;
        Arms arms = graph_arms(&world->graph, next.value / 2);
        FOR_EACH (arm, &arms)
            walk_leg(search, arm, 0, router->labels.items[next.value].cost, next.value);
    }
    return false;
}

/* The quickest by which a label is reached from the one before. */
static Leg leg_into(const Search *search, uint32_t index)
{
    const World *world = search->world;
    uint32_t previous = search->router->labels.items[index].previous, best_ms = WALK_NEVER;
    Arm up = arm_of(world, search->from.link, 1);
    if (previous == NO_INDEX)
        return up.far_node == index / 2 ? up.leg : -up.leg;
    Leg best = 0;
    Arms arms = graph_arms(&world->graph, previous / 2);
    FOR_EACH (arm, &arms) {
        if (arm->far_node == index / 2 && is_restricted(world, arm->link, arm->leg) == index % 2 &&
            walk_leg_ms(world, arm->link, arm->leg) < best_ms) {
            best_ms = walk_leg_ms(world, arm->link, arm->leg);
            best = arm->leg;
        }
    }
    return best;
}

bool walk_search(Router *router, const World *world, LinkSpot from, LinkSpot to, uint64_t limit_ms,
                 WalkRoute *route)
{
    Search search = {router,
                     world,
                     from,
                     to,
                     link_point(world, to.link, to.along_m),
                     1000 / world->rules->travel.walk_m_per_s,
                     limit_ms,
                     UINT64_MAX,
                     .arrival = 2 * world->node.rows.end};
    if (!explore(&search))
        return false;
    const Label *labels = router->labels.items, *arrival = &labels[search.arrival];
    size_t count = 1;
    for (uint32_t at = arrival->previous; at != NO_INDEX; at = labels[at].previous)
        count++;
    vec_resize(&route->legs, count);
    route->legs.items[--count] = search.last_leg;
    for (uint32_t at = arrival->previous; at != NO_INDEX; at = labels[at].previous)
        route->legs.items[--count] = leg_into(&search, at);
    route->ms = arrival->cost % EXIT;
    return true;
}

/* Finds the legal ways through each junction, and who may take each. */
#include "world/network/build.h"

/* The sideways acceleration that drivers accept. */
#define CORNERING_M_PER_S2 2.5
#define SLOWEST_TURN_M_PER_S 4.0
#define MINI_ROUNDABOUT_M_PER_S 6.0
/* Drivers do not expect to stop for a minor way, and brake so many times harder if they must. */
#define UNEXPECTED_BRAKING 3.0
#define STRAIGHT_COSINE 0.8
#define ROUND_COSINE (-0.85)

enum {
    INNER_CHAINS_MAX = 24,   /* On one way through a merged junction. */
    SEARCH_STEPS_MAX = 2000, /* Far beyond any real junction's. */
};

/* What a turn seems to cost beyond its time, which keeps routes simple. */
static const uint32_t reluctance_ms[] = {
    [TURN_ROUND] = 40000, [TURN_ACROSS] = 6000, [TURN_KERB] = 2000, [TURN_STRAIGHT] = 0};

uint32_t turn_true_ms(const Turn *turn)
{
    return turn->cost_ms - reluctance_ms[turn->side];
}

/* A link that was left at a node, as a ban names it. */
typedef struct {
    Id link, node;
} Leaving;

/* The last road from which all of a node's arms were tried, plus one, and for whom. */
typedef struct {
    uint32_t road;
    Access access;
} Explored;

typedef struct {
    Build *build;
    Map bans;      /* Each ban's first link and node lead to its row, plus one, */
    Row *next_ban; /* and each row to the next such. */
    uint32_t road;
    Leaving way[INNER_CHAINS_MAX + 1];
    uint32_t inner[INNER_CHAINS_MAX];
    Explored *explored; /* By node row. */
    size_t steps_left;
    size_t depth; /* How many inner chains have been passed. */
} Search;

static Leaving leaving(const World *world, Step last)
{
    return (Leaving){leg_link(last.leg), leg_end_node(world, last.link, last.leg)};
}

static uint8_t banned_users(const Search *search, Leaving from, Id to_link)
{
    const World *world = search->build->world;
    uint8_t users = 0;
    for (Row ban = map_get(&search->bans, map_key(from.link, from.node)); ban;
         ban = search->next_ban[ban - 1]) {
        if (world->turn_ban.to_link[ban - 1] == to_link)
            users |= turn_ban_users(world, ban - 1);
    }
    return users;
}

static TurnSide side_of(const Build *build, uint32_t from, uint32_t to)
{
    const Road *roads = build->network->roads.items;
    Pose in = build->network->ends.items[from].end, out = build->network->ends.items[to].start;
    double cosine = point_dot(in.heading, out.heading);
    if (roads[from].chain == roads[to].chain && from != to)
        return TURN_ROUND;
    if (cosine > STRAIGHT_COSINE || (roads[from].in_ring && roads[to].in_ring))
        return TURN_STRAIGHT;
    if (point_dot(kerb_side(build->world, in.heading),
                  cosine < ROUND_COSINE ? point_sub(out.at, in.at) : out.heading) > 0)
        return TURN_KERB;
    return cosine < ROUND_COSINE ? TURN_ROUND : TURN_ACROSS;
}

static uint32_t usual_wait_ms(const Road *ferry)
{
    double shut_s = (double)ferry->headway_s - ferry_boarding_s(ferry);
    return (uint32_t)(shut_s * shut_s / (2.0 * ferry->headway_s) * 1000);
}

/* `access` is that of the way through the junction. */
static void add_turn(const Search *search, uint32_t to, Access access)
{
    Build *build = search->build;
    Network *network = build->network;
    Road *from = &network->roads.items[search->road];
    const Road *onto = &network->roads.items[to];
    uint8_t passing_through = access.only_to_reach & ~(from->only_to_reach | onto->only_to_reach);
    uint8_t users =
        access.may & onto->users & ~(passing_through | banned_between(build, from, onto));
    uint32_t known = network_turn(network, search->road, onto->key);
    if (known != NO_INDEX)
        network->turns.items[known].users |= users;
    if (known != NO_INDEX || !users)
        return;

    Pose in = build->network->ends.items[search->road].end,
         out = build->network->ends.items[to].start;
    /* The chord of an arc that turns by the same angle. */
    double half_sine = sqrt(most(1 - point_dot(in.heading, out.heading), 0) / 2);
    double chord_m = point_distance(in.at, out.at);
    double length_m = chord_m * (1 + 0.2 * half_sine * half_sine);
    double speed = least(from->limit_m_per_s, onto->limit_m_per_s);
    if (half_sine > 0.1)
        speed = least(speed, most(sqrt(CORNERING_M_PER_S2 * chord_m / (2 * half_sine)),
                                  SLOWEST_TURN_M_PER_S / half_sine));
    /* Slow enough to stop at the next junction, which it cannot ask about until it is through. */
    double braking = build->world->rules->traffic.braking_m_per_s2 *
                     (onto->passes_minor ? UNEXPECTED_BRAKING : 1);
    speed = least(speed, sqrt(2 * braking * onto->length_m));
    if (network->junctions.items[from->to].control == CONTROL_MINI_ROUNDABOUT)
        speed = least(speed, MINI_ROUNDABOUT_M_PER_S);

    TurnSide side = side_of(build, search->road, to);
    vec_push(&network->turns,
             (Turn){
                 .to = to,
                 .to_key = onto->key,
                 .cost_ms = 1 + (uint32_t)(length_m / speed * 1000) + reluctance_ms[side] +
                            (from->meets_ferry && onto->headway_s ? usual_wait_ms(onto) : 0),
                 .length_m = (float)length_m,
                 .speed_m_per_s = (float)speed,
                 .side = (uint8_t)side,
                 .users = users,
             });
    from->turn_count++;
}

/* Those of some users who may leave by an arm. A barrier stops all but those who turn back. */
static uint8_t takers(const Search *search, Row node, const Arm *arm, uint8_t users)
{
    for (size_t i = 0; search->bans.count && i <= search->depth; i++)
        users &= (uint8_t)~banned_users(search, search->way[i], leg_link(arm->leg));
    if (leg_link(arm->leg) != search->way[search->depth].link)
        users &= node_passers(search->build->world, node) | ACCESS_TRAM;
    return users & arm->access.may;
}

/* Those for whom it could find something new to come to a node by this way. What was closed by a
 * ban on the way before may be open now. */
static uint8_t newcomers(Search *search, Row node, Access access)
{
    Explored *explored = &search->explored[node];
    if (explored->road != search->road + 1)
        *explored = (Explored){search->road + 1, {0, 0}};
    Access before = explored->access;
    uint8_t users =
        access.may & (uint8_t)(~before.may | (before.only_to_reach & ~access.only_to_reach));
    for (size_t i = 0; i <= search->depth; i++) {
        if (map_get(&search->bans, map_key(search->way[i].link, search->way[i].node)))
            return users;
    }
    explored->access = (Access){before.may | users,
                                (before.only_to_reach & ~users) | (access.only_to_reach & users)};
    return users;
}

static void explore(Search *search, Row node, Access so_far)
{
    const World *world = search->build->world;
    const Network *network = search->build->network;
    uint8_t users = newcomers(search, node, so_far);
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        Access access = {takers(search, node, arm, users), so_far.only_to_reach};
        if (!access.may)
            continue;
        const Step *step = &network->steps.items[world->link.step[arm->link]];
        const Chain *chain = &network->chains.items[step->chain];
        Road inner = {.chain = step->chain, .backward = step->leg != arm->leg};
        if (!chain->inner) {
            add_turn(search, chain->roads[inner.backward], access);
            continue;
        }
        bool passed = search->depth == INNER_CHAINS_MAX;
        for (size_t i = 0; i < search->depth; i++)
            passed |= search->inner[i] == step->chain;
        if (passed || search->steps_left == 0)
            continue;
        search->steps_left--;
        search->inner[search->depth++] = step->chain;
        search->way[search->depth] = leaving(world, road_step(network, &inner, 1));
        access.only_to_reach |= arm->access.only_to_reach;
        explore(search, road_node(network, &inner, 1), access);
        search->depth--;
    }
}

/* Numbers the lanes that enter and leave a junction, in order round it. Two ways through cross
 * exactly when their numbers interleave. */
static void number_ports(Build *build, const Junction *junction, Heap *order)
{
    Network *network = build->network;
    double mirror = build->world->rules->traffic.drive_on_left ? -1 : 1;
    for (uint32_t i = 0; i < junction->entry_count + junction->exit_count; i++) {
        bool entry = i < junction->entry_count;
        uint32_t road = entry ? network->entries.items[junction->first_entry + i]
                              : junction->first_exit + i - junction->entry_count;
        Pose pose =
            entry ? build->network->ends.items[road].end : build->network->ends.items[road].start;
        /* A little way out, as a junction of two roads has no size. */
        Point out = point_step(pose.at, pose.heading, entry ? -10 : 10);
        out = point_sub(out, junction->at);
        heap_push(order, (uint64_t)(turn_from_east((Point){out.x, out.y * mirror}) * 1e9),
                  road * 2 + entry);
    }
    /* Anticlockwise, an exit's lanes come from the kerb inwards, and an entry's outwards. */
    for (uint32_t port = 0; order->count;) {
        uint32_t item = heap_pop(order).value;
        Road *road = &network->roads.items[item / 2];
        if (item % 2)
            road->end_port = port + road->lane_count - 1;
        else
            road->start_port = port;
        port += road->lane_count;
    }
}

static void copy_turns(Build *build, Road *road, const Road *old)
{
    road->turn_count = old->turn_count;
    for (uint32_t i = 0; i < old->turn_count; i++) {
        Turn turn = build->old.turns.items[old->first_turn + i];
        turn.to = build->road_is[turn.to];
        vec_push(&build->network->turns, turn);
    }
}

void build_turns(Build *build)
{
    const World *world = build->world;
    const TurnBanTable *ban = &world->turn_ban;
    Network *network = build->network;
    Search search = {.build = build,
                     .next_ban = memory_new(ban->rows.end, sizeof(Row)),
                     .explored = memory_new(world->node.rows.end, sizeof(Explored))};
    FOR_ROWS (row, ban) {
        if (ban->via[row].size)
            continue;
        uint64_t key = map_key(ban->from_link[row], ban->node[row]);
        search.next_ban[row] = map_get(&search.bans, key);
        map_set(&search.bans, key, row + 1);
    }

    for (; search.road < network->roads.count; search.road++) {
        Road *road = &network->roads.items[search.road];
        road->first_turn = (uint32_t)network->turns.count;
        if (keeps_turns(build, road)) {
            copy_turns(build, road, &build->old.roads.items[build->road_was[search.road]]);
            continue;
        }
        search.way[0] = leaving(world, road_step(network, road, 1));
        search.steps_left = SEARCH_STEPS_MAX;
        explore(&search, road_node(network, road, 1), (Access){road->users, 0});
        assign_lanes(build, road);
    }
    map_free(&search.bans);
    free(search.next_ban);
    free(search.explored);

    Heap order = {0};
    for (size_t i = 0; i < network->junctions.count; i++) {
        if (!build->junction_kept[i])
            number_ports(build, &network->junctions.items[i], &order);
    }
    vec_free(&order);
}

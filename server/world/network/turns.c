/* Finds the legal ways through each junction, and the lanes that lead to them. */
#include "world/network/build.h"

/* The sideways acceleration that drivers accept. */
#define CORNERING_M_PER_S2 2.5
#define SLOWEST_TURN_M_PER_S 4.0
#define STRAIGHT_COSINE 0.8
#define ROUND_COSINE (-0.85)

enum {
    INNER_CHAINS_MAX = 24,   /* On one way through a merged junction. */
    SEARCH_STEPS_MAX = 2000, /* Far beyond any real junction's. */
};

/* What a turn seems to cost beyond its time, which keeps routes simple. */
static const uint32_t reluctance_ms[] = {
    [TURN_ROUND] = 40000, [TURN_ACROSS] = 6000, [TURN_KERB] = 2000, [TURN_STRAIGHT] = 0};

/* A link that was left at a node, as a ban names it. */
typedef struct {
    Id link, node;
} Leaving;

typedef struct {
    Build *build;
    Map bans;      /* Each ban's first link and node lead to its row, plus one, */
    Row *next_ban; /* and each row to the next such. */
    uint32_t road;
    Leaving way[INNER_CHAINS_MAX + 1];
    uint32_t inner[INNER_CHAINS_MAX];
    uint32_t *explored; /* By node row: one more than the last road to have tried all its arms. */
    size_t steps_left;
    size_t depth; /* How many inner chains have been passed. */
} Search;

static Leaving leaving(const World *world, Step last)
{
    return (Leaving){leg_link(last.leg), leg_end_node(world, last.link, last.leg)};
}

static bool is_banned(const Search *search, Leaving from, Id to_link)
{
    for (Row ban = map_get(&search->bans, map_key(from.link, from.node)); ban;
         ban = search->next_ban[ban - 1]) {
        if (search->build->world->turn_ban.to_link[ban - 1] == to_link)
            return true;
    }
    return false;
}

/* A ban whose links do not meet holds for those who come by its first to the junction before. */
static uint32_t banned_after(const Search *search, Id to_link)
{
    const Network *network = search->build->network;
    const Junction *before = &network->junctions.items[network->roads.items[search->road].from];
    uint32_t banned = 0;
    for (uint32_t i = 0; search->bans.count && i < before->entry_count; i++) {
        const Road *road = junction_entry(network, before, i);
        Leaving from = leaving(search->build->world, road_step(network, road, 1));
        Row link = table_row(&search->build->world->link.rows, to_link);
        bool meet = search->build->world->link.from_node[link] == from.node ||
                    search->build->world->link.to_node[link] == from.node;
        if (!meet && is_banned(search, from, to_link))
            banned |= road->entry_bit;
    }
    return banned;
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

static void add_turn(const Search *search, uint32_t to)
{
    Build *build = search->build;
    Network *network = build->network;
    Road *from = &network->roads.items[search->road];
    const Road *onto = &network->roads.items[to];
    if (network_turn(network, search->road, onto->key) != NO_INDEX || !(from->users & onto->users))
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
    speed = least(speed, sqrt(2 * build->world->rules->traffic.braking_m_per_s2 * onto->length_m));

    TurnSide side = side_of(build, search->road, to);
    vec_push(&network->turns,
             (Turn){
                 .to = to,
                 .to_key = onto->key,
                 .cost_ms = 1 + (uint32_t)(length_m / speed * 1000) + reluctance_ms[side],
                 .not_after = banned_after(search, leg_link(onto->key)),
                 .length_m = (float)length_m,
                 .speed_m_per_s = (float)speed,
                 .side = (uint8_t)side,
                 .users = from->users & onto->users,
             });
    from->turn_count++;
}

static bool may_take(const Search *search, const Arm *arm)
{
    const World *world = search->build->world;
    for (size_t i = 0; search->bans.count && i <= search->depth; i++) {
        if (is_banned(search, search->way[i], leg_link(arm->leg)))
            return false;
    }
    return leg_lanes(world, arm->link, arm->leg)->count > 0;
}

static void explore(Search *search, Row node)
{
    const World *world = search->build->world;
    const Network *network = search->build->network;
    /* Coming to a node by another way finds nothing new, unless a ban closed something before. */
    if (search->explored[node] == search->road + 1)
        return;
    bool unhindered = true;
    for (size_t i = 0; i <= search->depth; i++)
        unhindered &= !map_get(&search->bans, map_key(search->way[i].link, search->way[i].node));
    if (unhindered)
        search->explored[node] = search->road + 1;

    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if (!may_take(search, arm))
            continue;
        const Step *step = &network->steps.items[world->link.step[arm->link]];
        const Chain *chain = &network->chains.items[step->chain];
        Road inner = {.chain = step->chain, .backward = step->leg != arm->leg};
        if (!chain->inner) {
            add_turn(search, chain->roads[inner.backward]);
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
        explore(search, road_node(network, &inner, 1));
        search->depth--;
    }
}

/* Kerb turns go from the kerb, turns across from the middle of the road, and a road of three lanes
 * or more keeps its last for those. Reserved lanes lead everywhere. */
static void assign_lanes(Network *network, const Road *road)
{
    uint16_t traffic[DRIVE_LANES_MAX], reserved = 0;
    int count = 0;
    for (int lane = 0; lane < road->lane_count; lane++) {
        if (network->lanes.items[road->first_lane + lane].kind == LANE_TRAFFIC)
            traffic[count++] = (uint16_t)(1u << lane);
        else
            reserved |= (uint16_t)(1u << lane);
    }
    bool has[TURN_STRAIGHT + 1] = {0};
    for (uint32_t i = 0; i < road->turn_count; i++)
        has[network->turns.items[road->first_turn + i].side] = true;

    for (uint32_t i = 0; i < road->turn_count; i++) {
        Turn *turn = &network->turns.items[road->first_turn + i];
        int first = 0, last = count - 1;
        if (turn->side == TURN_STRAIGHT)
            last -= count >= 3 && has[TURN_ACROSS];
        else if (turn->side == TURN_KERB)
            last = has[TURN_STRAIGHT] ? 0 : (has[TURN_ACROSS] ? (count - 1) / 2 : last);
        else if (turn->side == TURN_ROUND || has[TURN_STRAIGHT])
            first = last;
        else if (has[TURN_KERB])
            first = count / 2;
        turn->lanes = reserved;
        for (int lane = first; count > 0 && lane <= last; lane++)
            turn->lanes |= traffic[lane];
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
                     .explored = memory_new(world->node.rows.end, sizeof(uint32_t))};
    FOR_ROWS (row, ban) {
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
        explore(&search, road_node(network, road, 1));
        assign_lanes(network, road);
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

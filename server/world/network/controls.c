/* Signals and stop signs, and the time that they usually cost. */
#include "base/maths.h"
#include "world/network/build.h"
#include <string.h>

/* Approaches within this angle of one line share a green. */
#define SAME_AXIS_COSINE 0.75
#define CROSSING_RED_S 10
#define STOP_COST_S 5.0
#define YIELD_COST_S 2.0

enum {
    TICKS_PER_S = 2,
    SHARED_PLANS = 64,
};

static Point heading_of(const Build *build, const Road *entry)
{
    return build->network->ends.items[entry - build->network->roads.items].end.heading;
}

/* The compass point that it comes from, with a fraction. */
static double bearing_of(const Build *build, const Road *entry)
{
    Point heading = heading_of(build, entry);
    return (maths_atan2(heading.x, heading.y) + PI) / (2 * PI) * COMPASS_POINTS;
}

typedef struct {
    Point heading;
    int lanes;   /* Of its widest approach; 0 if it has only minor ways. */
    double load; /* Of its busiest. */
} Axis;

/* What a lane of an approach usually carries, where a street's carries 1. */
static double usual_load(const Build *build, const Road *entry)
{
    static const double loads[] = {[ROAD_MOTORWAY] = 3,
                                   [ROAD_TRUNK] = 3,
                                   [ROAD_PRIMARY] = 3,
                                   [ROAD_SECONDARY] = 2,
                                   [ROAD_TERTIARY] = 1.5};
    const Network *network = build->network;
    int steps = (int)network->chains.items[entry->chain].step_count;
    Row link = road_step(network, entry, steps - 1).link;
    RoadKind kind = build->world->link.kind[link];
    return kind >= COUNT_OF(loads)
               ? 1
               : loads[link_is_slip_road(build->world, link) ? ROAD_TERTIARY : kind];
}

/* The axis that an entry belongs to, which is `count` for a new one. A minor way makes no third. */
static size_t axis_of(const Axis *axes, size_t count, Point heading, bool minor)
{
    size_t nearest = 0;
    for (size_t axis = 0; axis < count; axis++) {
        double cosine = fabs(point_dot(axes[axis].heading, heading));
        if (cosine >= SAME_AXIS_COSINE)
            return axis;
        nearest = cosine > fabs(point_dot(axes[nearest].heading, heading)) ? axis : nearest;
    }
    return count >= (minor ? 2 : SIGNAL_STATES_MAX / 2) ? nearest : count;
}

/* A green for each axis, longer for more lanes and for a higher class of road. */
static SignalPlan default_plan(const Build *build, const Junction *junction)
{
    const TrafficRules *rules = &build->world->rules->traffic;
    Axis axes[SIGNAL_STATES_MAX / 2];
    int widest = 0;
    SignalPlan plan = {0};
    /* Main roads first. */
    for (uint32_t i = 0; i < 2 * junction->entry_count; i++) {
        const Road *entry = junction_entry(build->network, junction, i % junction->entry_count);
        if (entry->minor != (i >= junction->entry_count))
            continue;
        size_t axis = axis_of(axes, plan.count / 2, heading_of(build, entry), entry->minor);
        if (axis == plan.count / 2) {
            axes[axis] = (Axis){heading_of(build, entry), 0, 0};
            plan.count += 2;
        }
        plan.items[axis * 2].green |=
            (uint16_t)(1u << (int)round(bearing_of(build, entry)) % COMPASS_POINTS);
        if (!entry->minor && entry->lane_count > axes[axis].lanes)
            axes[axis].lanes = entry->lane_count;
        axes[axis].load = most(axes[axis].load, entry->minor ? 0 : usual_load(build, entry));
        widest = axes[axis].lanes > widest ? axes[axis].lanes : widest;
    }
    double loads = 0, main_axes = 0;
    for (size_t axis = 0; axis < plan.count / 2; axis++) {
        loads += axes[axis].load;
        main_axes += axes[axis].lanes > 0;
    }
    for (size_t axis = 0; axis < plan.count / 2; axis++) {
        int lanes = axes[axis].lanes;
        plan.items[axis * 2].seconds = (uint16_t)((rules->green_s + 2) / 3);
        if (lanes)
            plan.items[axis * 2].seconds =
                (uint16_t)most((double)rules->green_s * (widest + lanes) / (2 * widest) *
                                   axes[axis].load * main_axes / loads,
                               1);
        plan.items[axis * 2 + 1].seconds = (uint16_t)rules->all_red_s;
    }
    if (plan.count == 4 && widest && !axes[1].lanes)
        plan.items[0].seconds *= 2;
    /* With nothing across it but people on foot. */
    if (plan.count == 2) {
        plan.items[0].seconds *= 2;
        plan.items[1].seconds = CROSSING_RED_S;
    }
    return plan;
}

static uint16_t green_states(const SignalPlan *plan, double bearing)
{
    unsigned named = 0;
    FOR_EACH (state, plan)
        named |= state->green;
    int nearest = 0;
    double least_apart = INFINITY;
    for (int point = 0; point < COMPASS_POINTS; point++) {
        double apart = least(fabs(bearing - point), COMPASS_POINTS - fabs(bearing - point));
        if (named >> point & 1 && apart < least_apart) {
            nearest = point;
            least_apart = apart;
        }
    }
    uint16_t states = 0;
    for (size_t i = 0; i < plan->count; i++)
        states |= (uint16_t)((plan->items[i].green >> nearest & 1u) << i);
    return states;
}

/* Returns the usual wait, in seconds. */
static double signal_entry(const Build *build, const Junction *junction, Road *entry)
{
    const SignalPlan *plan = &build->network->plans.items[junction->plan];
    entry->green = green_states(plan, bearing_of(build, entry));
    double red_s = 0, cycle_s = (double)junction->cycle_ticks / TICKS_PER_S;
    for (size_t i = 0; i < plan->count; i++)
        red_s += entry->green >> i & 1 ? 0 : plan->items[i].seconds;
    return red_s / cycle_s * (red_s / 2 + STOP_COST_S);
}

/* Those with the strictest sign stop. With no signs the lesser roads do, and among equals all. */
static void place_stop_signs(const Network *network, const Junction *junction, uint8_t highest)
{
    uint8_t strictest = SIGN_NONE;
    uint32_t main = 0, lesser_main = 0, lesser = 0;
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *entry = junction_entry(network, junction, i);
        strictest = entry->sign > strictest ? entry->sign : strictest;
        main += !entry->minor;
        lesser += entry->rank < highest;
        lesser_main += entry->rank < highest && !entry->minor;
    }
    bool equals = !lesser || (main > 2 && !lesser_main);
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        Road *entry = junction_entry(network, junction, i);
        entry->must_stop = strictest ? entry->sign == strictest : entry->rank < highest || equals;
    }
}

static void control_junction(Build *build, Junction *junction, Row planned_node)
{
    const World *world = build->world;
    Network *network = build->network;
    if (junction->control == CONTROL_SIGNALS) {
        SignalPlan plan;
        Error error;
        if (planned_node == NO_ROW ||
            !signal_plan_parse(table_text(&world->node.rows, world->node.signal_plan[planned_node]),
                               &plan, &error))
            plan = default_plan(build, junction);
        /* Most junctions of a town have one of a few plans, which then stay in the cache. */
        junction->plan = (uint32_t)network->plans.count;
        for (uint32_t i = 0; i < junction->plan && i < SHARED_PLANS; i++) {
            if (memcmp(&network->plans.items[i], &plan, sizeof plan) == 0)
                junction->plan = i;
        }
        if (junction->plan == network->plans.count)
            vec_push(&network->plans, plan);
        FOR_EACH (state, &plan)
            junction->cycle_ticks += state->seconds * (uint32_t)TICKS_PER_S;
    }

    uint8_t highest = 0;
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        uint8_t rank = junction_entry(network, junction, i)->rank;
        highest = rank > highest ? rank : highest;
    }
    if (junction->control == CONTROL_STOP)
        place_stop_signs(network, junction, highest);
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        Road *entry = junction_entry(network, junction, i);
        entry->plan = junction->control == CONTROL_SIGNALS ? junction->plan : NO_INDEX;
        entry->cycle_ticks = junction->cycle_ticks;
        bool yields = entry->rank < highest || junction->control == CONTROL_MINI_ROUNDABOUT;
        double wait_s = junction->control == CONTROL_SIGNALS ? signal_entry(build, junction, entry)
                        : entry->must_stop                   ? STOP_COST_S
                                                             : YIELD_COST_S * yields;
        entry->usual_ms =
            (uint32_t)least((entry->length_m / entry->limit_m_per_s + wait_s) * 1000, 1e8);
    }
}

void build_controls(Build *build)
{
    const World *world = build->world;
    Network *network = build->network;
    /* In a merged junction, the plan of the last node that has one. */
    Map planned = {0};
    FOR_ROWS (node, &world->node) {
        if (world->node.signal_plan[node].size)
            map_set(&planned, world->node.junction[node], node + 1);
    }
    for (uint32_t i = 0; i < network->junctions.count; i++)
        control_junction(build, &network->junctions.items[i], map_get(&planned, i) - 1);
    map_free(&planned);
}

Aspect network_aspect(const Network *network, const Road *road, int64_t tick)
{
    if (road->plan == NO_INDEX)
        return (Aspect){true, UINT32_MAX, UINT32_MAX};
    const SignalPlan *plan = &network->plans.items[road->plan];
    uint32_t into = (uint32_t)((uint64_t)tick % road->cycle_ticks);
    size_t state = 0;
    while (into >= plan->items[state].seconds * (uint32_t)TICKS_PER_S)
        into -= plan->items[state++].seconds * (uint32_t)TICKS_PER_S;

    size_t before = state ? state - 1 : plan->count - 1;
    bool pause_after_green = !plan->items[state].green && road->green >> before & 1;
    return (Aspect){road->green >> state & 1,
                    plan->items[state].seconds * (uint32_t)TICKS_PER_S - into,
                    pause_after_green ? into : UINT32_MAX};
}

#include "sim/outside/through.h"

/* The straight distance as a share of that by the two gateways: nobody comes this way below the
 * first, and everybody above the second. */
#define ROUNDABOUT 0.6
#define DIRECT 0.9

static Point far_point(const World *world, Row gateway)
{
    return (Point){world->gateway.far_x_m[gateway], world->gateway.far_y_m[gateway]};
}

static double directness(const World *world, Row from, Row to)
{
    Point start = far_point(world, from), end = far_point(world, to);
    Point in = building_point(world, gateway_building(world, from)),
          out = building_point(world, gateway_building(world, to));
    double by_map_m =
        point_distance(start, in) + point_distance(in, out) + point_distance(out, end);
    return clamp((point_distance(start, end) / most(by_map_m, 1) - ROUNDABOUT) /
                     (DIRECT - ROUNDABOUT),
                 0, 1);
}

/* Each way. */
static double carried(const World *world, Row gateway)
{
    return gateway_traffic(world, gateway).through / 2;
}

ThroughFlows through_flows(const World *world)
{
    ThroughFlows flows = {0};
    double *asked = memory_new(world->gateway.rows.end, sizeof *asked);
    FOR_ROWS (from, &world->gateway) {
        FOR_ROWS (to, &world->gateway) {
            double lesser_road = from == to ? 0 : least(carried(world, from), carried(world, to));
            double per_day = lesser_road > 0 ? lesser_road * directness(world, from, to) : 0;
            if (per_day > 0)
                vec_push(&flows, (ThroughFlow){from, to, per_day});
            asked[from] += per_day;
        }
    }
    FOR_EACH (flow, &flows)
        flow->per_day /= most(most(asked[flow->from] / carried(world, flow->from),
                                   asked[flow->to] / carried(world, flow->to)),
                              1);
    free(asked);
    return flows;
}

/* Which shock has made a good dear. */
#include "sim/causes.h"
#include "sim/economy/harvest.h"
#include "sim/economy/port.h"
#include "sim/economy/world_prices.h"

enum {
    DEPTH_MAX = 4
};

/* What the town makes for itself costs it what it did, whatever the price outside. */
static Cause behind_cost(const World *world, Row good, int depth)
{
    if (!world->good.makers[good])
        return world_price_is_high(world, good) && port_sells(world, good)
                   ? (Cause){REASON_WORLD_PRICE, good + 1}
                   : NO_CAUSE;
    FOR_EACH (process, &world->rules->process) {
        if (!goods_include(&process->outputs, good))
            continue;
        if (process->land == GROUND_FIELD && harvest_is_bad(world))
            return (Cause){REASON_BAD_HARVEST, 0};
        FOR_EACH (input, &process->inputs) {
            if (depth < DEPTH_MAX && behind_cost(world, input->good, depth + 1).reason)
                return (Cause){REASON_DEAR_INPUT, input->good + 1};
        }
    }
    return NO_CAUSE;
}

Cause why_dear(const World *world, Row good)
{
    return behind_cost(world, good, 0);
}

#include "sim/economy/harvest.h"

#define BLIGHTED_YIELD 0.45
#define BAD_SWING (-0.15)

static double weather(const World *world, Row company)
{
    return company_process(world, company)->land == GROUND_FIELD ? 1 + world->world.harvest_swing[0]
                                                                 : 1;
}

bool harvest_is_bad(const World *world)
{
    return world->world.harvest_swing[0] <= BAD_SWING;
}

Harvest harvest_of(const World *world, Row company)
{
    if (company_process(world, company)->land != GROUND_FIELD)
        return (Harvest){1, NO_CAUSE};
    if (world->world.crisis[0] == CRISIS_BLIGHT)
        return (Harvest){least(BLIGHTED_YIELD, weather(world, company)), {REASON_BLIGHT, 0}};
    return (Harvest){weather(world, company),
                     {harvest_is_bad(world) ? REASON_BAD_HARVEST : REASON_NONE, 0}};
}

double harvest_expected(const World *world, Row company)
{
    return year_ends(world) ? 1 : weather(world, company);
}

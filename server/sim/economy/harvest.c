#include "sim/economy/harvest.h"

#define BLIGHTED_YIELD 0.45

Harvest harvest_of(const World *world, Row company)
{
    if (world->world.crisis[0] == CRISIS_BLIGHT &&
        company_process(world, company)->land == GROUND_FIELD)
        return (Harvest){BLIGHTED_YIELD, {REASON_BLIGHT, 0}};
    return (Harvest){1, NO_CAUSE};
}

/* Takes back closures and quarantines, and their lifting. */
#include "command/reversal.h"
#include "sim/disease/confinement.h"
#include "world/row_image.h"

static bool is_an_order(const Relic *relic)
{
    return relic->table == TABLE_shutdown && relic->change != CHANGE_REMOVED;
}

/* The shutdown that is now on the building that the deed closed, or NO_ROW. */
static Row present_shutdown(const Relic *relic, const World *world)
{
    return shutdown_of(world, (Id)clamp(image_number(relic->after, "building"), 0, INT32_MAX));
}

bool closures_can_reverse(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        Row now = is_an_order(relic) ? present_shutdown(relic, world) : NO_ROW;
        if (now != NO_ROW && world->shutdown.deed[now] != reversal->deed)
            return error_set(error, "building %u has since been closed by another order",
                             (Id)world->shutdown.building[now]);
    }
    return true;
}

double closures_share_left(const Reversal *reversal, const World *world)
{
    FOR_EACH (relic, &reversal->relics) {
        if (!is_an_order(relic))
            continue;
        double days = image_number(relic->after, "last_day") + 1 - world_day(world),
               left = most(ticks_in(world, days * 1440) - world->world.day_tick[0], 0),
               run = (double)(world_tick(world) -
                              world->deed.tick[row_of(world, deed, reversal->deed)]);
        return run > 0 ? left / (left + run) : 1;
    }
    return 1;
}

static void shorten(const Reversal *reversal, const Relic *relic, World *world)
{
    const ShutdownTable *old = &reversal->old->shutdown;
    Row now = present_shutdown(relic, world);
    if (now == NO_ROW)
        return;
    if (relic->was == NO_ROW || old->last_day[relic->was] < world_day(world)) {
        shutdown_lift(world, now);
        return;
    }
    world->shutdown.last_day[now] = old->last_day[relic->was];
    world->shutdown.deed[now] = old->deed[relic->was];
}

void closures_reverse(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    const ShutdownTable *old = &reversal->old->shutdown;
    Rows buildings = {0}; /* That one order had closed, and that the deed reopened. */
    Row order = NO_ROW;
    FOR_EACH (relic, &reversal->relics) {
        if (is_an_order(relic)) {
            shorten(reversal, relic, world);
            rollback->replan = true;
        }
        if (relic->table != TABLE_shutdown || is_an_order(relic) ||
            old->last_day[relic->was] < world_day(world))
            continue;
        if (buildings.count && old->deed[order] != old->deed[relic->was]) {
            shutdowns_order(world, &buildings, old->last_day[order], (Id)old->deed[order]);
            buildings.count = 0;
        }
        order = relic->was;
        Row building = find_of(world, building, old->building[order]);
        if (building != NO_ROW)
            vec_push(&buildings, building);
    }
    if (buildings.count)
        shutdowns_order(world, &buildings, old->last_day[order], (Id)old->deed[order]);
    vec_free(&buildings);
}

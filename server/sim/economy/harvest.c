#include "sim/economy/harvest.h"
#include "world/shocks.h"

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
        return (Harvest){least(world->rules->crisis.blight_yield, weather(world, company)),
                         {REASON_BLIGHT, 0}};
    return (Harvest){weather(world, company),
                     {harvest_is_bad(world) ? REASON_BAD_HARVEST : REASON_NONE, 0}};
}

double harvest_expected(const World *world, Row company)
{
    return year_ends(world) ? 1 : weather(world, company);
}

/* The weather that spoils a crop gets into the barns too. */
static void spoil_stores(World *world, double share_left)
{
    bool grown[RULE_SECTIONS_MAX] = {0};
    FOR_EACH (process, &world->rules->process) {
        FOR_EACH (output, &process->outputs)
            grown[output->good] |= process->land == GROUND_FIELD;
    }
    FOR_ROWS (row, &world->stock) {
        if (grown[world->stock.good[row] - 1])
            world->stock.amount[row] *= share_left;
    }
}

void harvest_turn_day(World *world)
{
    const ShocksRules *rules = &world->rules->shocks;
    double *swing = &world->world.harvest_swing[0];
    if (!rules->enabled)
        *swing = 0;
    if (!rules->enabled || world_day(world) % (uint32_t)world->rules->clock.days_per_year)
        return;
    Luck luck = luck_today(world, "harvest", 0);
    *swing = luck_chance(&luck, rules->bad_harvest_chance)
                 ? luck_between(&luck, rules->bad_harvest, (1 + rules->bad_harvest) / 2) - 1
                 : rules->harvest_spread * shock_deviation(&luck);
    *swing = most(*swing, -0.9);
    if (!harvest_is_bad(world))
        return;
    spoil_stores(world, 1 + *swing);
    Row shock = shock_record(world, SHOCK_BAD_HARVEST);
    world->shock.factor[shock] = 1 + *swing;
    news_tell(world, NO_ROW, (Point){0, 0},
              "The harvest is bad this year: fields give %.0f%% of the usual", 100 * (1 + *swing));
}

/* The turn of the day. A town takes all of it in midnight's tick. A city takes a step a tick: the
 * closing in the ticks before midnight, and the opening in those after. */
#include "sim/midnight.h"
#include "sim/daily.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/freight.h"
#include "sim/economy/hiring.h"
#include "sim/economy/planning.h"
#include "sim/economy/shopping.h"
#include "sim/economy/treasury.h"
#include "sim/land/ageing.h"
#include "sim/land/demand.h"
#include "sim/land/value.h"
#include "sim/life/errands.h"
#include "sim/life/happiness.h"
#include "sim/life/life.h"
#include "sim/life/migration.h"
#include "sim/life/pairing.h"
#include "sim/life/schedule.h"
#include "sim/life/staffing.h"
#include "sim/seasons.h"

static const Stages closing = STAGES(
    SLICED(treasuries_pay_support), ONCE(treasuries_close_day), SLICED(shopping_close_day),
    ONCE(goods_close_day), ONCE(wages_adjust), SLICED(life_age_and_die), SLICED(life_give_birth),
    SLICED(pairing_pass), SLICED(migration_move_and_leave), SLICED(migration_arrive),
    ONCE(households_adopt_orphans), SLICED(enterprise_close), SLICED(companies_plan),
    ONCE(enterprise_found), SLICED(hiring_let_go), STAFFING, ONCE(land_want_homes), ONCE(land_age),
    ONCE(land_appraise), SLICED(happiness_update), ONCE(districts_count));
static const Stages opening =
    STAGES(ONCE(freight_order), SLICED(errands_plan), SLICED(schedule_plan_day));

void town_begin_first_day(World *world)
{
    stages_run(world, STAGES(SLICED(errands_plan), SLICED(schedule_plan_day),
                             SLICED(happiness_update), ONCE(districts_count)));
}

static void turn_clock(World *world)
{
    daily_record(world);
    world->world.day[0]++;
    world->world.day_tick[0] = 0;
    if (world->rules->clock.day_ticks)
        world->world.day_ticks[0] = (uint32_t)world->rules->clock.day_ticks;
    outbreaks_turn_day(world);
    world->daily.infected[world->daily.rows.end - 1] = outbreaks_ill(world);
    season_turn(world);
}

void midnight_pass(World *world)
{
    WorldTable *clock = &world->world;
    int64_t left = (int64_t)clock->day_ticks[0] - clock->day_tick[0];
    uint32_t slices = 1u << clock->halvings[0];
    if (clock->day_tick[0] == clock->day_ticks[0] / 2) {
        clock->halvings[0] = (uint8_t)__builtin_ctz(slices_needed(world));
    } else if (left > 0 && slices > 1) {
        stages_run_step(world, closing, slices, stages_steps(closing, slices) - left);
        stages_run_step(world, opening, slices, (int64_t)clock->day_tick[0] - 1);
    } else if (left <= 0) {
        if (slices == 1)
            stages_run(world, closing);
        turn_clock(world);
        /* The new day may be too short for as many. */
        if (slices * DAY_TICKS_PER_SLICE > clock->day_ticks[0])
            clock->halvings[0] = 0;
        if (clock->halvings[0] == 0)
            stages_run(world, opening);
    }
}

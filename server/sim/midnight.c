/* The closing ends at midnight, and the opening begins there. */
#include "sim/midnight.h"
#include "sim/council.h"
#include "sim/daily.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/aid.h"
#include "sim/economy/bank.h"
#include "sim/economy/commuters.h"
#include "sim/economy/contracts.h"
#include "sim/economy/enterprise.h"
#include "sim/economy/finance.h"
#include "sim/economy/food_store.h"
#include "sim/economy/freight.h"
#include "sim/economy/harvest.h"
#include "sim/economy/hiring.h"
#include "sim/economy/laws.h"
#include "sim/economy/line_books.h"
#include "sim/economy/ownership.h"
#include "sim/economy/planning.h"
#include "sim/economy/player_books.h"
#include "sim/economy/pricing.h"
#include "sim/economy/rents.h"
#include "sim/economy/savings.h"
#include "sim/economy/shopping.h"
#include "sim/economy/treasury.h"
#include "sim/economy/upkeep.h"
#include "sim/economy/visitors.h"
#include "sim/economy/wealth.h"
#include "sim/economy/work.h"
#include "sim/economy/world_prices.h"
#include "sim/land/ageing.h"
#include "sim/land/demand.h"
#include "sim/land/fires.h"
#include "sim/land/great_works.h"
#include "sim/land/parking_survey.h"
#include "sim/land/rent_levels.h"
#include "sim/land/sales.h"
#include "sim/land/value.h"
#include "sim/life/car_ownership.h"
#include "sim/life/happiness.h"
#include "sim/life/health.h"
#include "sim/life/house_hunting.h"
#include "sim/life/life.h"
#include "sim/life/migration.h"
#include "sim/life/outings.h"
#include "sim/life/pairing.h"
#include "sim/life/plans/planning.h"
#include "sim/life/staffing.h"
#include "sim/outside/demand.h"
#include "sim/people/practice.h"
#include "sim/people/skims.h"
#include "sim/receivership.h"
#include "sim/seasons.h"
#include "sim/yearly.h"

static const Stages closing = STAGES(
    SLICED(work_credit_days_off), SLICED(commuters_credit_days_off), SLICED(treasuries_pay_support),
    ONCE(lines_close_day), ONCE(great_works_close_day), ONCE(aid_close_day),
    ONCE(food_stores_spoil), ONCE(treasuries_close_day), ONCE(incomes_close_day),
    ONCE(bank_close_day), SLICED(rents_collect), SLICED(savings_close_day),
    SLICED(shopping_close_day), ONCE(goods_close_day), ONCE(visitors_close_day),
    SLICED(life_age_and_die), SLICED_UNSTEADY(life_give_birth), SLICED_UNSTEADY(pairing_pass),
    SLICED_UNSTEADY(migration_leave), SLICED(households_seek_homes),
    SLICED_UNSTEADY(migration_arrive), ONCE(households_adopt_orphans), ONCE_UNSTEADY(wages_adjust),
    SLICED_UNSTEADY(enterprise_close), ONCE_UNSTEADY(firms_change_hands), ONCE(costs_survey),
    SLICED(companies_plan), SLICED(books_add_day), ONCE(firms_settle),
    ONCE(entrepreneurs_close_day), ONCE_UNSTEADY(enterprise_found), SLICED_UNSTEADY(hiring_let_go),
    SLICED(jobs_beyond_review), SLICED(skills_pass_year), STAFFING, ONCE(premiums_adjust),
    ONCE(land_want_homes), ONCE(ruins_review), ONCE_UNSTEADY(land_age), ONCE(land_appraise),
    ONCE_UNSTEADY(rents_review), SLICED(titles_close_day), SLICED(sales_pass), ONCE(parking_survey),
    SLICED(vehicles_review), ONCE(wealth_count), SLICED(happiness_update), ONCE(districts_count),
    ONCE(receivership_close_day), ONCE(tariffs_close_day), ONCE(offers_close_day),
    ONCE(council_close_day), YEARLY);
static const Stages opening = STAGES(ONCE(freight_order), SLICED(commuters_plan_day),
                                     SLICED(outings_fade), ONCE(skims_survey), SLICED(plans_make));

void town_begin_first_day(World *world)
{
    stages_run(world, STAGES(ONCE(pay_find_wage_level), ONCE(upkeep_survey), ONCE(health_begin),
                             ONCE(pantries_begin), ONCE(outings_begin)));
    if (world->world.day_tick[0] > 0)
        stages_run(world, STAGES(ONCE(freight_order), SLICED(commuters_plan_day),
                                 ONCE(skims_survey), SLICED(plans_make)));
    stages_run(world, STAGES(SLICED(happiness_update), ONCE(districts_count),
                             ONCE(great_works_count_skilled)));
}

static void turn_clock(World *world)
{
    daily_record(world);
    world->world.day[0]++;
    world->world.day_tick[0] = 0;
    if (world->rules->clock.day_ticks)
        world->world.day_ticks[0] = (uint32_t)world->rules->clock.day_ticks;
    /* The new day may be too short for as many slices. */
    if ((uint32_t)DAY_TICKS_PER_SLICE << world->world.halvings[0] > world->world.day_ticks[0])
        world->world.halvings[0] = 0;
    gateways_open_day(world);
    world_prices_move(world);
    harvest_turn_day(world);
    outbreaks_turn_day(world);
    world->daily.infected[world->daily.rows.end - 1] = outbreaks_ill(world);
    season_turn(world);
}

static void close_day(World *world, uint32_t slices, int64_t ticks_left)
{
    int64_t steps = stages_steps(closing, slices), allowed = ticks_allowed(slices);
    int64_t ticks = steps < allowed ? steps : allowed;
    stages_run_steps(world, closing, slices, steps_due(steps, ticks - ticks_left, ticks));
}

/* A town that is founded at midnight plans no day before it has begun, the first included, so that
 * whatever is changed between two days is known to the plans. */
static int64_t opening_ticks(const World *world, uint32_t slices)
{
    int64_t allowed = ticks_allowed(slices);
    return allowed ? allowed : world->rules->clock.starts == 0;
}

/* If it can, it leaves midnight's own tick to the clock. */
static void open_day(World *world, uint32_t slices, int64_t ticks_past)
{
    stages_run_steps(
        world, opening, slices,
        steps_due(stages_steps(opening, slices), ticks_past - 1, opening_ticks(world, slices) - 1));
}

static uint32_t slices_tonight(const World *world)
{
    return 1u << world->world.halvings[0];
}

void midnight_pass(World *world)
{
    WorldTable *clock = &world->world;
    int64_t left = (int64_t)clock->day_ticks[0] - clock->day_tick[0];
    if (clock->day_tick[0] == clock->day_ticks[0] / 2)
        clock->halvings[0] = (uint8_t)__builtin_ctz(slices_needed(world));
    if (left <= ticks_allowed(slices_tonight(world)))
        close_day(world, slices_tonight(world), left);
    if (left == 0)
        turn_clock(world);
    if (clock->day_tick[0] <= opening_ticks(world, slices_tonight(world)))
        open_day(world, slices_tonight(world), clock->day_tick[0]);
}

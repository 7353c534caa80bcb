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
#include "sim/people/admissions.h"
#include "sim/people/errands.h"
#include "sim/people/happiness.h"
#include "sim/people/life.h"
#include "sim/people/migration.h"
#include "sim/people/pairing.h"
#include "sim/people/schedule.h"
#include "sim/seasons.h"

/* One step for the whole town, or one for each slice of it. */
typedef struct {
    void (*whole)(World *);
    void (*sliced)(World *, Slice);
} Stage;

typedef struct {
    const Stage *items;
    size_t count;
} Stages;

#define STAGES(...)                                                                                \
    ((Stages){(const Stage[]){__VA_ARGS__}, COUNT_OF(((const Stage[]){__VA_ARGS__}))})
#define ONCE(function)                                                                             \
    {                                                                                              \
        function, NULL                                                                             \
    }
#define SLICED(function)                                                                           \
    {                                                                                              \
        NULL, function                                                                             \
    }
#define STAFFING                                                                                   \
    SLICED(schools_take_applications), ONCE(schools_plan), SLICED(hiring_fill),                    \
        SLICED(schools_enrol), ONCE(schools_begin_term)

static const Stages closing = STAGES(
    SLICED(treasuries_pay_support), ONCE(treasuries_close_day), SLICED(shopping_close_day),
    ONCE(goods_close_day), ONCE(wages_adjust), SLICED(life_age_and_die), SLICED(life_give_birth),
    SLICED(pairing_pass), SLICED(migration_move_and_leave), SLICED(migration_arrive),
    ONCE(households_adopt_orphans), SLICED(enterprise_close), SLICED(companies_plan),
    ONCE(enterprise_found), SLICED(hiring_let_go), STAFFING, ONCE(land_want_homes), ONCE(land_age),
    ONCE(land_appraise), SLICED(happiness_update), ONCE(districts_count));
static const Stages opening =
    STAGES(ONCE(freight_order), SLICED(errands_plan), SLICED(schedule_plan_day));

static void run_all(World *world, Stages stages)
{
    FOR_EACH (stage, &stages) {
        if (stage->whole)
            stage->whole(world);
        else
            stage->sliced(world, WHOLE);
    }
}

static int64_t steps_of(Stages stages, uint32_t slices)
{
    int64_t steps = 0;
    FOR_EACH (stage, &stages)
        steps += stage->whole ? 1 : slices;
    return steps;
}

/* Does nothing for a step that is not among them. */
static void run_step(World *world, Stages stages, uint32_t slices, int64_t step)
{
    for (size_t i = 0; i < stages.count && step >= 0; i++) {
        const Stage *stage = &stages.items[i];
        /* Each day another slice has the first choice of whatever is scarce. */
        if (stage->sliced && step < slices)
            stage->sliced(world, (Slice){((uint32_t)step + world_day(world)) % slices, slices});
        else if (stage->whole && step == 0)
            stage->whole(world);
        step -= stage->whole ? 1 : slices;
    }
}

void town_staff(World *world)
{
    run_all(world, STAGES(STAFFING));
}

void town_restaff(World *world)
{
    if (slices_needed(world) > 1 || world->world.halvings[0])
        return;
    town_staff(world);
    schedule_plan_day(world, WHOLE);
}

void town_begin_first_day(World *world)
{
    run_all(world, STAGES(SLICED(errands_plan), SLICED(schedule_plan_day), SLICED(happiness_update),
                          ONCE(districts_count)));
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
        run_step(world, closing, slices, steps_of(closing, slices) - left);
        run_step(world, opening, slices, (int64_t)clock->day_tick[0] - 1);
    } else if (left <= 0) {
        if (slices == 1)
            run_all(world, closing);
        turn_clock(world);
        /* The new day may be too short for as many. */
        if (slices * DAY_TICKS_PER_SLICE > clock->day_ticks[0])
            clock->halvings[0] = 0;
        if (clock->halvings[0] == 0)
            run_all(world, opening);
    }
}

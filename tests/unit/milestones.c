/* The ladders of milestones. */
#include "view/milestones.h"
#include "tests/unit/fixtures.h"

static Row row_on(const World *world, Ladder ladder)
{
    FOR_ROWS (row, &world->milestone) {
        if (world->milestone.ladder[row] == ladder)
            return row;
    }
    return NO_ROW;
}

/* With no title if the player has none on that ladder. */
static Milestone next_on(const World *world, const char *player, Ladder ladder)
{
    Milestones next;
    milestones_next(world, player, &next);
    FOR_EACH (milestone, &next) {
        if (milestone->ladder == ladder)
            return *milestone;
    }
    return (Milestone){0};
}

Test(milestones, goals_rise_in_round_figures_and_never_run_out)
{
    World *world = bare_land();
    const Ladder ladders[] = {LADDER_RESIDENTS, LADDER_PROFIT, LADDER_WEALTH};
    for (size_t i = 0; i < COUNT_OF(ladders); i++) {
        double last = 0;
        for (uint32_t passed = 1; last < 1e12; passed++) {
            double goal = ladder_goal(world, ladders[i], passed), digits = goal;
            cr_assert_gt(goal, last);
            while (digits > 100 && fmod(digits, 10) == 0)
                digits /= 10;
            cr_assert_leq(digits, 100, "%.0f", goal);
            last = goal;
        }
    }
    world_free(world);
}

Test(milestones, a_figure_that_wavers_reaches_one_only_once)
{
    World *world = town(200, 1, "district.count=1 clock.day_ticks=2400");
    must_as(world, "Ann", "take_district");
    Row row = row_on(world, LADDER_RESIDENTS);
    cr_assert_eq(world->milestone.reached_tick[row], 0, "what they found there is no feat");
    uint32_t passed = world->milestone.passed[row],
             goal = (uint32_t)ladder_goal(world, LADDER_RESIDENTS, passed + 1);
    const uint32_t course[] = {goal, goal - 1, goal};
    for (size_t i = 0; i < COUNT_OF(course); i++) {
        world->world.tick[0] = 10 + (int64_t)i;
        world->district.population[0] = course[i];
        milestones_review(world);
        cr_assert_eq(world->milestone.reached_tick[row], 10);
    }
    char *title = text_format("%u residents", goal);
    Milestone reached = milestone_reached(world, row),
              next = next_on(world, "Ann", LADDER_RESIDENTS);
    cr_assert_str_eq(reached.title, title);
    cr_assert_str_neq(next.title, title);
    free(title);

    world->district.population[0] = goal / 2;
    milestones_review(world);
    cr_assert_lt(world->milestone.passed[row], passed, "after a fall, the next is within reach");
    cr_assert_eq(world->milestone.reached_tick[row], 0);
    world_free(world);
}

Test(milestones, a_stewards_own_deeds_count_at_once)
{
    World *world = town(200, 1, "district.count=1 clock.day_ticks=2400");
    run_days(world, 1);
    must_as(world, "Ann", "borrow amount=100");
    Milestone debt = next_on(world, "Ann", LADDER_DEBT), bobs = next_on(world, "Bob", LADDER_DEBT);
    cr_assert_str_eq(debt.title, "Out of debt");
    cr_assert_str_empty(bobs.title);
    must_as(world, "Ann", "repay amount=100");
    cr_assert_eq(world->milestone.reached_tick[row_on(world, LADDER_DEBT)], world_tick(world));
    debt = next_on(world, "Ann", LADDER_DEBT);
    cr_assert_str_empty(debt.title);

    must_as(world, "Ann", "set_school building=%u level=trade", world->school.building[0]);
    cr_assert_gt(world->milestone.reached_tick[row_on(world, LADDER_TRADE_SCHOOL)], 0);
    world = saved_and_loaded(world);
    cr_assert_gt(world->milestone.reached_tick[row_on(world, LADDER_TRADE_SCHOOL)], 0);
    world_free(world);
}

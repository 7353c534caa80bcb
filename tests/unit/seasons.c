/* Scores, goals, takeovers and crises. */
#include "sim/seasons.h"
#include "command/precautions.h"
#include "fixtures.h"
#include "protocol/command_line.h"
#include "sim/economy/food_store.h"
#include "sim/economy/public_debt.h"
#include "sim/economy/upkeep.h"
#include "sim/life/happiness.h"
#include "sim/receivership.h"
#include "view/consequences.h"

#define SMALL "district.count=4 clock.day_ticks=1440"

static World *season_for_ann(const char *settings, const char *season)
{
    World *world = town(400, 1, settings);
    must_as(world, "Ann", "take_district district=1");
    must_command(world, "start_season %s", season);
    return world;
}

static double score_now(World *world, Row district)
{
    upkeep_survey(world);
    scores_take_stock(world);
    return season_score(world, district);
}

/* The points that a preview gives after a label, or 0. */
static double previewed(const World *world, const char *line, const char *label)
{
    Command command;
    Outcome outcome;
    cr_assert(command_from_line(&command, line, &outcome.error));
    cr_assert(command_check(world, (Player){"Ann", ROLE_STEWARD}, &command, &outcome), "%s",
              outcome.error.text);
    Text text = {0};
    text_append(&text, "%s", "");
    consequences_tell(&text, world, &command, &outcome);
    const char *found = strstr(text.items, label);
    double points = found ? strtod(found + strlen(label), NULL) : 0;
    vec_free(&text);
    return points;
}

Test(seasons, a_preview_says_what_a_deed_will_do_to_the_score_and_to_happiness)
{
    const char *score = "score about ", *happiness = "Happiness ";
    for (int money = 0; money <= 1; money++) {
        World *world = season_for_ann(money ? SMALL : SMALL " economy.money=off", "crisis=none");
        double foreseen = previewed(world, "stock_food days=0.5", score);
        cr_assert_lt(foreseen, 0);
        must_as(world, "Ann", "stock_food days=0.5");
        cr_assert_float_eq(season_score(world, 0), START_POINTS, 1e-6, "it holds until midnight");
        cr_assert_float_eq(score_now(world, 0), START_POINTS + foreseen, 0.1);
        cr_assert_lt(previewed(world, "set_tax percent=0", score), -5);
        cr_assert_lt(previewed(world, "set_tax percent=100", score), -5);
        if (money)
            cr_assert_lt(previewed(world, "set_budget service=support percent=0", happiness), -3);

        double before = world->district.happiness[0];
        foreseen = previewed(world, "set_tax percent=60", happiness);
        must_as(world, "Ann", "set_tax percent=60");
        happiness_update(world, WHOLE);
        districts_count(world);
        cr_assert_float_eq(world->district.happiness[0] - before, foreseen, 0.5);
        world_free(world);
    }
}

Test(seasons, all_start_level_with_no_goal_met_and_debt_or_wear_costs_points)
{
    World *world = season_for_ann(SMALL, "crisis=none");
    FOR_ROWS (row, &world->district)
        cr_assert_float_eq(season_score(world, row), START_POINTS, 1e-6);
    must_as(world, "Ann", "borrow amount=5000");
    cr_assert_float_eq(score_now(world, 0), START_POINTS, 1e-6);
    district_set_wear(world, 0, 0.5);
    double worn = score_now(world, 0);
    cr_assert_lt(worn, START_POINTS - 1);
    must_as(world, "Ann", "repair");
    cr_assert_float_eq(score_now(world, 0), worn, 0.1);

    pay(world, TREASURY(1), OUTSIDE, 200000, MONEY_SUPPORT);
    pay(world, OUTSIDE, TREASURY(2), 200000, MONEY_TAX);
    cr_assert_gt(score_now(world, 2), START_POINTS);
    cr_assert_gt(START_POINTS - season_score(world, 1),
                 2 * (season_score(world, 2) - START_POINTS));
    world_free(world);
}

Test(seasons, misery_just_before_one_begins_is_no_easy_start)
{
    World *world = town(400, 1, SMALL);
    run_days(world, 1);
    double usual = world->district.happiness[0];
    must_command(world, "set_tax district=1 percent=100");
    run_ticks(world, 200);
    cr_assert_lt(world->district.happiness[0], usual - 30);
    must_command(world, "start_season");
    cr_assert_float_eq(world->scorecard.happiness[0], usual, 3);
    world_free(world);
}

Test(seasons, an_insolvent_district_is_taken_over_and_its_steward_keeps_the_loss)
{
    World *world = season_for_ann(SMALL, "crisis=none days=5");
    pay(world, TREASURY(0), OUTSIDE, 5 * treasury_credit_cents(world, 0), MONEY_WORKS);
    run_days(world, 2);
    cr_assert_eq(takeover_days_left(world, 0), 1);
    assert_refused_as(world, "Ann", "until the season ends", "leave_district");
    run_days(world, 1);
    cr_assert_eq(world->steward.rows.count, 0);
    double score = season_score(world, 0);
    cr_assert_leq(score, START_POINTS - TAKEOVER_POINTS);
    assert_refused_as(world, "Ann", "Ann lost", "take_district district=2");
    assert_refused_as(world, "Ann", "Ann lost", "set_tax district=2 percent=20");
    assert_refused_as(world, "Bob", "over for its debts", "take_district district=1");
    assert_refused_as(world, "Bob", "over for its debts", "set_tax district=1 percent=20");
    must_as(world, "Bob", "take_district district=2");
    assert_refused_as(world, "Bob", "Ann lost", "admit name=Ann");

    world = saved_and_loaded(world);
    run_days(world, 2);
    Row last = world->standing.rows.end - 1;
    cr_assert_eq(world->standing.district[last], 1);
    cr_assert_str_eq(text_of(world, standing, stewards, last), "Ann");
    cr_assert_leq(world->standing.score[last], score);
    must_as(world, "Ann", "take_district district=3");
    assert_sound(world);
    world_free(world);
}

Test(seasons, the_caretaker_brings_a_ruined_district_back)
{
    World *world = town(400, 1, SMALL);
    pay(world, TREASURY(0), OUTSIDE, 3 * treasury_credit_cents(world, 0), MONEY_WORKS);
    cr_assert(district_is_insolvent(world, 0));
    for (int day = 0; day < 12 && district_is_insolvent(world, 0); day++)
        run_days(world, 1);
    cr_assert_not(district_is_insolvent(world, 0));
    world_free(world);
}

/* In so short a day, the long way to work alone would drive many out. */
#define NOBODY_LEAVES "district.count=1 clock.day_ticks=1440 migration.leaving_per_year=0"

/* Ann governs the whole town, and does what her warning says or else nothing. */
static SeasonState outcome(const char *settings, const char *crisis, bool heeds)
{
    World *world = season_for_ann(settings, crisis);
    while (season_running(world) != NO_ROW) {
        for (int step = 0; heeds && step < 12; step++) {
            FOR_ROWS (row, &world->petition) {
                if (world->petition.kind[row] != CONCERN_FORECAST ||
                    !world->petition.remedy[row].size)
                    continue;
                char *line = text_format("%s", text_of(world, petition, remedy, row));
                try_as(world, "Ann", &(Outcome){0}, "%s", line);
                free(line);
                break;
            }
        }
        run_ticks(world, 720);
    }
    SeasonState state = world->season.state[season_row(world)];
    assert_sound(world);
    world_free(world);
    return state;
}

Test(seasons, a_blight_is_lost_by_the_idle_and_survived_by_heeding_the_warning)
{
    const char *one = NOBODY_LEAVES;
    cr_assert_eq(outcome(one, "crisis=blight days=6", false), SEASON_LOST);
    cr_assert_eq(outcome(one, "crisis=blight days=6", true), SEASON_FINISHED);
}

Test(seasons, so_is_an_influx)
{
    const char *one = NOBODY_LEAVES " crisis.influx_share=0.45";
    cr_assert_eq(outcome(one, "crisis=influx days=5", false), SEASON_LOST);
    cr_assert_eq(outcome(one, "crisis=influx days=5", true), SEASON_FINISHED);
}

Test(seasons, a_food_store_must_be_filled_before_a_strike_and_the_caretaker_fills_its_own)
{
    World *world = season_for_ann(SMALL " economy.money=off", "crisis=strike days=3");
    run_days(world, 1);
    cr_assert_eq(world->world.crisis[0], CRISIS_STRIKE);
    assert_refused_as(world, "Ann", "which is shut", "stock_food days=1");
    cr_assert_eq(food_store_days(world, 0), 0);
    cr_assert_gt(food_store_days(world, 1), 1);
    world_free(world);
}

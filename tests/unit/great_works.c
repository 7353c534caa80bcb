#include "sim/land/great_works.h"
#include "fixtures.h"
#include "sim/economy/methods.h"
#include "sim/economy/public_debt.h"
#include "sim/life/life.h"
#include "sim/life_expectancy.h"
#include "sim/scores.h"
#include "view/questions.h"

#define SMALL                                                                                      \
    "district.count=4 clock.day_ticks=1440 caretaker.enabled=no "                                  \
    "great_work.hospital.least_skilled=0 "                                                         \
    "great_work.hospital.least_residents=100 great_work.hospital.price_days=0.3 "                  \
    "great_work.depot.least_skilled=0 great_work.depot.least_residents=100 "                       \
    "great_work.depot.price_days=0.3 district.least_reserve=20000"

static World *town_of_stewards(const char *settings)
{
    World *world = town(500, 1, settings);
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Bob", "take_district district=2");
    return world;
}

static void fund(World *world, const char *work)
{
    must_as(world, "Ann", "propose_work work=%s percent=55", work);
    must_as(world, "Bob", "accept_offer offer=%u", world->offer.rows.next_id - 1);
}

static void run_until_open(World *world, Row work)
{
    for (int day = 0; day < 8 && !work_is_open(world, work); day++)
        run_days(world, 1);
    cr_assert(work_is_open(world, work));
}

Test(great_works, one_that_the_town_is_too_small_for_says_what_it_lacks)
{
    World *world = town(300, 1, "great_work.university.least_level=255");
    assert_refused(world, "It needs a town of 4000, and this one has 300",
                   "propose_work work=university");
    Command why;
    *COMMAND_INIT(&why, why) =
        (WhyCommand){.subject = SUBJECT_GREAT_WORK, .id = WORK_UNIVERSITY + 1};
    Text answer = {0};
    cr_assert(question_answer(world, &why, &answer, &(Error){""}));
    cr_assert(strstr(answer.items, "a town of 4000"), "%s", answer.items);
    cr_assert(strstr(answer.items, "40 adults with a level of 255 in teaching, engineering or"),
              "%s", answer.items);
    assert_refused(world, "use propose_work", "build_building at=0,0 kind=hospital");
    vec_free(&answer);
    world_free(world);
}

Test(great_works, a_town_of_3000_can_begin_one_at_once_but_no_district_alone)
{
    World *world = town(3000, 1, NULL);
    cr_assert_eq(work_lacks(world, WORK_HOSPITAL).count, 0);
    cr_assert_eq(work_lacks(world, WORK_DEPOT).count, 0);
    FOR_ROWS (district, &world->district) {
        Siting siting;
        cr_assert(work_find_site(world, WORK_HOSPITAL, district, district_point(world, district),
                                 &siting));
        int64_t means =
            world->district.treasury_cents[district] + treasury_credit_cents(world, district);
        FOR_ROWS (work, &world->great_work)
            cr_assert_gt(cost_cents(world, work_cost(world, work)), means, "%s", work_name(work));
    }
    assert_refused(world, "no district may hold over 60%",
                   "propose_work work=depot district=1 percent=61");
    world_free(world);
}

Test(great_works, an_unfunded_one_is_cleared_and_refunded_to_the_cent)
{
    World *world = town_of_stewards(SMALL);
    int64_t ann = world->district.treasury_cents[0], bob = world->district.treasury_cents[1];
    uint32_t buildings = world->building.rows.count;
    must_as(world, "Ann", "propose_work work=hospital percent=33");
    must_as(world, "Bob", "accept_offer offer=1 percent=7");
    must_as(world, "Bob", "accept_offer offer=1 percent=7");
    cr_assert_lt(world->district.treasury_cents[1], bob);
    assert_refused_as(world, "Bob", "only 53% is on offer", "accept_offer offer=1 percent=54");
    assert_refused_as(world, "Bob", "not yours", "withdraw_offer offer=1");
    assert_refused_as(world, "Bob", "has a hospital already", "propose_work work=hospital");
    must_as(world, "Ann", "withdraw_offer offer=1");
    cr_assert_eq(world->district.treasury_cents[0], ann);
    cr_assert_eq(world->district.treasury_cents[1], bob);
    cr_assert_eq(world->building.rows.count, buildings);

    must_as(world, "Ann", "propose_work work=hospital percent=33");
    int64_t paid = world->great_work.fund_cents[WORK_HOSPITAL];
    run_days(world, 3);
    cr_assert_eq(world->great_work.state[WORK_HOSPITAL], WORK_UNPLANNED);
    cr_assert_eq(world->flow.yesterday_cents[flow_row(0, MONEY_GREAT_WORKS)], paid);
    assert_sound(world);
    world_free(world);
}

Test(great_works, a_hospital_is_built_of_real_materials_and_serves_its_shareholders_first)
{
    World *world = town_of_stewards(SMALL " great_works.serves=0.4");
    must_command(world, "start_season crisis=none days=20");
    fund(world, "hospital");
    Row site = work_building(world, WORK_HOSPITAL);
    cr_assert_gt(world->building.materials_due[site], 0);
    assert_refused(world, "cannot be demolished", "demolish_building building=%u",
                   world->building.rows.id[site]);
    run_days(world, 1);
    cr_assert_eq(world->great_work.state[WORK_HOSPITAL], WORK_BUILDING);
    world = saved_and_loaded(world);
    run_until_open(world, WORK_HOSPITAL);
    run_days(world, 1);
    Goal goals[GOALS];
    pay(world, OUTSIDE, TREASURY(0), 2000000, MONEY_TAX);
    season_goals(world, 0, goals);
    cr_assert(goals[GOALS - 1].met, "a share counts as public works");
    const double *cover = world->district.hospital_cover;
    cr_assert_gt(least(cover[0], cover[1]), most(cover[2], cover[3]) + 0.3);
    double with[DISTRICTS_MAX], without[DISTRICTS_MAX];
    healthy_years_count(world, with);
    world->great_work.state[WORK_HOSPITAL] = WORK_BUILDING;
    healthy_years_count(world, without);
    world->great_work.state[WORK_HOSPITAL] = WORK_OPEN;
    cr_assert_gt(with[0] - without[0], 3);
    cr_assert_gt(with[0] - without[0], with[2] - without[2] + 1);
    cr_assert_eq(works_happiness(world, 0), 0);
    cr_assert_eq(world->great_work.fund_cents[WORK_HOSPITAL], 0);

    must_as(world, "Cy", "take_district district=3");
    must_as(world, "Cy", "offer_share work=hospital to=1 percent=55 side=buy");
    int64_t before = world->district.treasury_cents[0], worth = work_shares_cents(world, 0);
    must_as(world, "Ann", "accept_offer offer=%u", world->offer.rows.next_id - 1);
    cr_assert_eq(world->district.treasury_cents[0] - before, worth);
    cr_assert_gt(world->district.hospital_cover[2], world->district.hospital_cover[0] + 0.3);

    pay(world, TREASURY(1), OUTSIDE, 100000000, MONEY_GRANTS);
    great_works_close_day(world);
    cr_assert_gt(world->district.hospital_cover[2], world->district.hospital_cover[1] + 0.3);
    assert_sound(world);
    world_free(world);
}

Test(great_works, a_hospital_saves_lives)
{
    uint32_t deaths[2];
    for (int open = 0; open <= 1; open++) {
        World *world = town(500, 1, SMALL " life.death_base_per_year=0.4");
        world->great_work.state[WORK_HOSPITAL] = open ? WORK_OPEN : WORK_UNPLANNED;
        FOR_ROWS (row, &world->district)
            world->district.hospital_cover[row] = 1;
        life_age_and_die(world, WHOLE);
        deaths[open] = 500 - world->person.rows.count;
        world_free(world);
    }
    cr_assert_float_eq((double)deaths[1] / deaths[0], 0.5, 0.15);
}

Test(great_works, a_great_university_finds_better_methods_for_the_firms_that_it_serves)
{
    double methods[2] = {0};
    for (int open = 0; open <= 1; open++) {
        World *world = town(500, 1, SMALL);
        world->great_work.state[WORK_UNIVERSITY] = open ? WORK_OPEN : WORK_UNPLANNED;
        FOR_ROWS (row, &world->district)
            world->district.university_cover[row] = 1;
        for (int year = 0; year < 12; year++, world->world.day[0]++) {
            FOR_ROWS (row, &world->company) {
                world->company.best_level[row] = 220;
                methods_advance(world, row);
            }
        }
        FOR_ROWS (row, &world->company)
            methods[open] += world->company.method[row];
        world_free(world);
    }
    cr_assert_gt(methods[1], 1.1 * methods[0]);
}

Test(great_works, without_money_a_depot_takes_stores_and_raises_output)
{
    World *world = town_of_stewards(SMALL " economy.money=off");
    double shifts = world->district.labour_days[1], materials = world->district.materials[1];
    fund(world, "depot");
    Cost cost = share_cost(world, WORK_DEPOT, 45);
    cr_assert_float_eq(shifts - world->district.labour_days[1], cost.labour_days, 1e-6);
    cr_assert_float_eq(materials - world->district.materials[1], cost.materials, 1e-6);
    assert_refused_as(world, "Ann", "chosen a freight depot", "propose_work work=harbour");
    run_until_open(world, WORK_DEPOT);
    double best = 1;
    FOR_ROWS (company, &world->company)
        best = most(best, company_setting(world, company));
    cr_assert_gt(best, 1.03);
    assert_sound(world);
    world_free(world);
}

Test(great_works, the_caretaker_takes_what_it_can_use_and_declines_more)
{
    World *world = town(500, 1, SMALL " caretaker.enabled=yes great_works.serves=2");
    must_as(world, "Ann", "propose_work work=hospital district=1 percent=20");
    int needed = share_needed_percent(world, WORK_HOSPITAL, 1);
    must_as(world, "Ann", "offer_share work=hospital to=2 percent=%d", needed + 10);
    must_as(world, "Ann", "offer_share work=hospital to=2 percent=%d", needed);
    run_ticks(world, 1);
    cr_assert_eq(world->offer.state[row_of(world, offer, 2)], OFFER_DECLINED);
    cr_assert_eq(share_percent(world, WORK_HOSPITAL, 1), needed);
    world_free(world);
}

Test(great_works, the_caretakers_districts_help_one_that_owes_more_than_they_hold)
{
    World *world = town(500, 1, SMALL " caretaker.enabled=yes");
    world->district.debt_cents[0] = 10 * world->district.treasury_cents[1];
    run_days(world, 2);
    cr_assert_gt(world->flow.yesterday_cents[flow_row(0, MONEY_GIFTS)], 0);
    world_free(world);
}

Test(great_works, the_caretaker_gets_its_town_a_university)
{
    World *world =
        town(500, 1,
             SMALL " caretaker.enabled=yes great_work.university.least_residents=100 "
                   "great_work.university.least_skilled=0 great_work.university.price_days=0.3 "
                   "great_work.university.building_years=1");
    run_days(world, 10);
    cr_assert_eq(world->great_work.state[WORK_UNIVERSITY], WORK_UNPLANNED);
    run_until_open(world, WORK_UNIVERSITY);
    Row company =
        row_of(world, company, world->building.company[work_building(world, WORK_UNIVERSITY)]);
    cr_assert_eq(world->school.level[row_of(world, school, world->company.school[company])],
                 LEVEL_UNIVERSITY);
    assert_sound(world);
    world_free(world);
}

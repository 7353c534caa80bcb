/* What an entrepreneur is told: the market's forecasts, returns, and the causes of losses. */
#include "game/business/candidates.h"
#include "game/business/limits.h"
#include "game/business/openings.h"
#include "sim/economy/companies.h"
#include "sim/economy/player_returns.h"
#include "sim/economy/pricing.h"
#include "sim/people/person.h"
#include "tests/unit/fixtures.h"
#include "world/catalogues.h"

#define QUICK "clock.day_ticks=2400"

static Opening opening_of(const World *world, const char *process)
{
    Openings openings = openings_survey(world);
    Opening found = {.process = NO_ROW};
    FOR_EACH (opening, &openings) {
        if (strcmp(world->rules->process.items[opening->process].name, process) == 0)
            found = *opening;
    }
    vec_free(&openings);
    cr_assert_neq(found.process, NO_ROW);
    return found;
}

/* A town in which Ann's company has its staff and its supplies, and loses money. */
static World *town_with_losses(const char *process, Row *row)
{
    World *world = town(500, 1, QUICK);
    must_as(world, "Ann", "found_company process=%s", process);
    run_days(world, 3);
    CompanyTable *company = &world->company;
    *row = player_firm(world, "Ann");
    set_cause(company, *row, NO_CAUSE);
    company->staff_wanted[*row] = company->staff[*row];
    company->profit_cents[*row] = -5000;
    company->custom[*row] = 0.5;
    world->stock.amount[stock_of(world, *row, opening_of(world, process).good)] = 0;
    world->process.shift_cents[company->process[*row] - 1] =
        company_shift_cents(world, *row) / company->quality[*row] / company->yield[*row];
    return world;
}

static void assert_advice(const World *world, Row row, const char *words, const char *remedy)
{
    CompanyLimit limit = company_limit(world, row);
    cr_assert(limit.is_trouble && strstr(limit.text, words), "%s", limit.text);
    cr_assert(strstr(limit.remedy, remedy), "%s", limit.remedy);
}

Test(business_advice, a_loss_is_put_down_to_its_cause)
{
    Row row;
    World *world = town_with_losses("mill", &row);
    CompanyTable *company = &world->company;
    assert_advice(world, row, "Only companies buy flour", "chain good=flour");

    must_as(world, "Ann", "set_price percent=140");
    assert_advice(world, row, "Your price of 140% sends buyers", "percent=0");
    must_as(world, "Ann", "set_price percent=80");
    assert_advice(world, row, "Your price of 80% leaves too little", "percent=0");
    must_as(world, "Ann", "hand_back");
    must_as(world, "Ann", "set_pay percent=150");
    assert_advice(world, row, "You pay 150%", "set_pay");
    must_as(world, "Ann", "hand_back");

    world->process.shift_cents[company->process[row] - 1] /= 1.2;
    company->best_level[row] = 100;
    company->shifts_planned[row] = 0;
    assert_advice(world, row, "cost 20% more to make than its rivals'", "candidates");
    world->stock.amount[stock_of(world, row, opening_of(world, "mill").good)] = 1e6;
    assert_advice(world, row, "Goods that it cannot sell", "chain");
    company->staff[row] = company->staff_set[row] = 9;
    assert_advice(world, row, "You keep a staff of 9", "count=0");
    world_free(world);
}

Test(business_advice, a_forecast_follows_what_the_residents_companies_clear)
{
    World *world = town(500, 1, QUICK);
    Opening before = opening_of(world, "joinery");
    cr_assert_gt(before.profit_cents, 0);
    FOR_ROWS (row, &world->company) {
        if (world->company.process[row] == before.process + 1)
            world->company.profit_cents[row] = -(int64_t)company_overhead_cents(world, row);
    }
    cr_assert_lt(opening_of(world, "joinery").profit_cents, 0);
    world_free(world);
}

Test(business_advice, a_bakery_is_not_put_where_nobody_lives)
{
    World *world = town(500, 1, QUICK);
    const ProcessRules *bakery = &world->rules->process.items[opening_of(world, "bakery").process],
                       *mill = &world->rules->process.items[opening_of(world, "mill").process];
    Row shed = mapped_house(world, 3000, 3000);
    world->building.kind[shed] = BUILDING_INDUSTRY;
    Rows vacant = {0};
    vec_push(&vacant, shed);
    cr_assert_eq(premises_best(world, mill, &vacant), shed);
    cr_assert_eq(premises_best(world, bakery, &vacant), NO_ROW);
    vec_free(&vacant);
    world_free(world);
}

Test(business_advice, advertising_returns_nothing_to_one_who_has_the_whole_market)
{
    World *world = town(500, 1, QUICK);
    must_as(world, "Ann", "found_company process=cafe");
    Row own = player_firm(world, "Ann");
    cr_assert_gt(investment_return_cents(world, own, INVEST_ADVERTISING), 100);
    FOR_ROWS (row, &world->company)
        world->company.custom[row] *= row == own;
    cr_assert_lt(investment_return_cents(world, own, INVEST_ADVERTISING), 1);
    cr_assert_not(investment_pays(world, own, INVEST_ADVERTISING));
    world_free(world);
}

Test(business_advice, the_candidates_are_the_most_skilled_who_would_come)
{
    World *world = town(500, 1, QUICK);
    must_as(world, "Ann", "found_company process=cafe");
    Row own = player_firm(world, "Ann");
    Candidates candidates = candidates_list(world, own);
    FOR_ROWS (row, &world->person) {
        size_t before = 0;
        bool listed = false, employed = world->person.company[row];
        double level = person_level(world, row, company_process(world, own));
        FOR_EACH (candidate, &candidates) {
            listed |= candidate->person == row;
            before += (world->person.company[candidate->person] != 0) == employed &&
                      candidate->level >= level;
        }
        bool willing = job_terms(world, row, own).willingness == WILLING;
        cr_assert(listed ? willing : !willing || before == CANDIDATES_MAX);
    }
    vec_free(&candidates);
    world_free(world);
}

#include "sim/life/health.h"
#include "sim/disease/illness.h"
#include "sim/disease/strains.h"
#include "sim/economy/companies.h"
#include "sim/economy/planning.h"
#include "sim/life/happiness.h"
#include "sim/life/life.h"
#include "tests/unit/fixtures.h"
#include "tests/unit/purchases.h"
#include "world/prices.h"

/* The clinics make it, so that a town has it from the start. */
#define PILLS "good.medicines.medicine=no good.care.medicine=yes "
#define NO_PILLS "good.medicines.medicine=no "
#define NEVER_ILL "life.illness_per_day=0 "

static double life_expectancy(const LifeRules *rules, Sex sex)
{
    double years = 0.5;
    for (int age = 1; age < 130; age++)
        years += life_survival(rules, sex, age);
    return years;
}

static double womens_lead_years(const char *settings)
{
    World *world = town(0, 1, settings);
    const LifeRules *rules = &world->rules->life;
    double years = life_expectancy(rules, SEX_FEMALE) - life_expectancy(rules, SEX_MALE);
    world_free(world);
    return years;
}

Test(life_span, women_outlive_men_by_a_rule_that_leaves_life_tables_alone)
{
    cr_assert_float_eq(womens_lead_years(NULL), 5, 0.5);
    cr_assert_eq(womens_lead_years("life.male_death_ratio=1"), 0);
    cr_assert_eq(womens_lead_years("life.male_deaths_by_age=0.1 life.female_deaths_by_age=0.1"), 0);
}

Test(life_span, old_founders_are_mostly_women)
{
    World *world = town(6000, 1, NULL);
    double old[SEXES] = {0}, young[SEXES] = {0};
    FOR_ROWS (row, &world->person) {
        old[world->person.sex[row]] += world->person.age[row] >= 75;
        young[world->person.sex[row]] += world->person.age[row] < 50;
    }
    cr_assert_gt(old[SEX_FEMALE] / old[SEX_MALE], 1.15);
    cr_assert_float_eq(young[SEX_FEMALE] / young[SEX_MALE], 1, 0.1);
    world_free(world);
}

/* Everyone is of one age, in perfect health and well off, and the shelves are full. */
static World *town_aged(uint8_t age, const char *settings)
{
    World *world = town(1500, 1, settings);
    finish_rounds(world);
    FOR_ROWS (row, &world->household)
        world->household.medicine[row] = 0;
    FOR_ROWS (good, &world->good)
        world->good.unmet[good] = 0;
    FOR_ROWS (row, &world->person) {
        world->person.age[row] = age;
        world->person.ill[row] = false;
        world->person.health[row] = UINT8_MAX;
    }
    FOR_ROWS (row, &world->stock)
        world->stock.amount[row] = 1e4;
    FOR_ROWS (row, &world->household)
        pay(world, OUTSIDE, PURSE(row), 100000, MONEY_IMMIGRANTS);
    return world;
}

static uint32_t deaths_of(const World *world, DeathCause cause)
{
    uint32_t deaths = 0;
    FOR_ROWS (row, &world->departed)
        deaths += world->departed.cause[row] == cause;
    return deaths;
}

static uint32_t count_medicated(const World *world)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->person)
        count += world->person.medicated[row];
    return count;
}

static double deaths_at_100(const char *settings)
{
    World *world = town_aged(100, settings);
    have_purchases_brought(world);
    life_age_and_die(world, WHOLE);
    double deaths = world->departed.rows.count;
    world_free(world);
    return deaths;
}

#define TABLES "life.male_deaths_by_age=0.3 life.female_deaths_by_age=0.3"

Test(medicine, prevents_deaths_with_money_and_without_but_not_those_of_a_life_table)
{
    double without = deaths_at_100(NO_PILLS NEVER_ILL "economy.money=on");
    cr_assert_float_eq(deaths_at_100(PILLS NEVER_ILL "economy.money=on") / without, 0.6, 0.08);
    cr_assert_float_eq(deaths_at_100(PILLS NEVER_ILL "economy.money=off") / without, 0.6, 0.08);
    cr_assert_eq(deaths_at_100(PILLS NEVER_ILL TABLES), deaths_at_100(NO_PILLS NEVER_ILL TABLES));
}

static double share_still_ill(const char *settings)
{
    World *world = town_aged(30, settings);
    FOR_ROWS (row, &world->person)
        world->person.ill[row] = true;
    have_purchases_brought(world);
    health_close_day(world, WHOLE);
    double share = 0;
    FOR_ROWS (row, &world->person)
        share += world->person.ill[row] / (double)world->person.rows.count;
    world_free(world);
    return share;
}

Test(medicine, shortens_ailments)
{
    cr_assert_float_eq(share_still_ill(NO_PILLS "life.illness_per_day=0"), 0.65, 0.06);
    cr_assert_float_eq(share_still_ill(PILLS "life.illness_per_day=0"), 0.3, 0.06);
}

static double share_dying_of_flu(bool medicated)
{
    World *world = town_aged(30, "disease.flu.severe_by_decade=1 disease.flu.fatality=0.8");
    FOR_ROWS (row, &world->person) {
        world->person.medicated[row] = medicated;
        illness_begin(world, row, strain_original(world, 0), NO_ROW, VENUE_HOME);
        illness_progress(world, illness_of(world, row), 100);
    }
    double share = (double)world->illness.rows.count / world->person.rows.count;
    world_free(world);
    return share;
}

Test(medicine, saves_some_whom_a_disease_would_kill)
{
    cr_assert_float_eq(share_dying_of_flu(false), 0.8, 0.05);
    cr_assert_float_eq(share_dying_of_flu(true), 0.4, 0.05);
}

Test(medicine, is_for_the_old_and_the_ill_and_the_district_pays_its_share)
{
    World *world = town_aged(30, PILLS NEVER_ILL
                             "life.mending_per_day=0 medicine.mending_per_day=0 district.count=1");
    world->person.age[10] = 60;
    world->person.ill[20] = true;
    illness_begin(world, 30, strain_original(world, 0), NO_ROW, VENUE_HOME);
    int64_t treasury = world->district.treasury_cents[0];
    Row care = care_good(world);
    world->good.takings_cents[care] = 0;
    have_purchases_brought(world);
    health_close_day(world, WHOLE);
    cr_assert(world->person.medicated[10] && world->person.medicated[20] &&
              world->person.medicated[30]);
    cr_assert_eq(count_medicated(world), 3);
    double takings = world->good.takings_cents[care];
    cr_assert_gt(takings, 100);
    cr_assert_float_eq((double)(treasury - world->district.treasury_cents[0]), 0.7 * takings, 4);
    world_free(world);
}

Test(medicine, is_beyond_the_penniless_unless_care_is_free)
{
    World *world = town_aged(70, PILLS "district.count=1");
    FOR_ROWS (row, &world->household)
        pay(world, PURSE(row), OUTSIDE, world->household.cash_cents[row], MONEY_EMIGRANTS);
    have_purchases_brought(world);
    health_close_day(world, WHOLE);
    cr_assert_eq(count_medicated(world), 0);
    must_command(world, "set_budget district=1 service=care percent=100");
    have_purchases_brought(world);
    health_close_day(world, WHOLE);
    cr_assert_eq(count_medicated(world), world->person.rows.count);
    FOR_ROWS (row, &world->household)
        cr_assert_eq(world->household.cash_cents[row], 0);
    world_free(world);
}

Test(medicine, that_nobody_makes_is_wanted_but_is_no_grievance)
{
    World *world = town_aged(70, NEVER_ILL "process.pharmacy.least_level=255");
    have_purchases_brought(world);
    health_close_day(world, WHOLE);
    goods_close_day(world);
    happiness_update(world, WHOLE);
    cr_assert_eq(count_medicated(world), 0);
    FOR_ROWS (good, &world->good) {
        if (!world->rules->good.items[good].medicine)
            continue;
        cr_assert_float_eq(world->good.shortfall[good], 1500 * world->rules->medicine.dose_per_day,
                           1e-6);
        cr_assert_not(good_is_short(world, good));
    }
    FOR_ROWS (row, &world->person)
        cr_assert_not(world->person.grievances[row] &
                      (concern_flag(CONCERN_NO_CARE) | concern_flag(CONCERN_EMPTY_SHELVES)));
    world_free(world);
}

Test(departed, a_death_is_put_down_to_hunger_or_an_ailment_only_if_health_would_have_spared_them)
{
    World *well = town_aged(80, NO_PILLS "life.illness_per_day=0");
    life_age_and_die(well, WHOLE);
    uint32_t of_age = deaths_of(well, DEATH_AGE);
    cr_assert_gt(of_age, 0.95 * well->departed.rows.count);
    world_free(well);

    for (DeathCause cause = DEATH_AILMENT; cause <= DEATH_HUNGER; cause++) {
        World *world = town_aged(80, NO_PILLS NEVER_ILL "life.mending_per_day=0");
        FOR_ROWS (row, &world->person) {
            world->person.health[row] = 20;
            (cause == DEATH_HUNGER ? world->person.hungry : world->person.ill)[row] = true;
        }
        life_age_and_die(world, WHOLE);
        cr_assert_eq(deaths_of(world, DEATH_AGE), of_age);
        cr_assert_gt(deaths_of(world, cause), 3 * of_age);
        cr_assert_eq(deaths_of(world, cause == DEATH_HUNGER ? DEATH_AILMENT : DEATH_HUNGER), 0);
        world_free(world);
    }
}

Test(departed, keep_their_trade_after_retiring_their_wealth_and_their_disease)
{
    World *world = town(200, 1, NULL);
    Row row = 0;
    while (!world->person.company[row])
        row++;
    Id id = world->person.rows.id[row],
       trade = world->company.process[row_of(world, company, world->person.company[row])];
    world->person.age[row] = 65;
    company_dismiss(world, row, NO_CAUSE);
    world->person.wealth_cents[row] = 123456;
    illness_begin(world, row, strain_original(world, 0), NO_ROW, VENUE_HOME);
    world->illness.stage[illness_of(world, row)] = ILLNESS_DYING;
    life_age_and_die(world, WHOLE);

    const DepartedTable *departed = &world->departed;
    Row record = 0;
    while (departed->person[record] != id)
        record++;
    cr_assert_eq(departed->trade[record], trade);
    cr_assert_eq(departed->wealth_cents[record], 123456);
    cr_assert_eq(departed->cause[record], DEATH_DISEASE);
    cr_assert_eq(departed->disease[record], 1);
    cr_assert_eq(deaths_of(world, DEATH_DISEASE), 1);
    world_free(world);
}

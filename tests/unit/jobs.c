/* Pay, and who gets which job when. */
#include "sim/life/staffing.h"
#include "tests/unit/workers.h"

#define TRUE_CLOCK "clock.days_per_year=365"

static double pay_for_shift(const World *world, Row person)
{
    Row company = employer_of(world, person);
    return pay_per_shift_cents(world, person, company) *
           person_efficiency(world, person, company_process(world, company));
}

Test(jobs, pay_rises_with_level_and_an_apprentice_gets_less)
{
    World *world = town(500, 1, NULL);
    Row baker = a_worker_in(world, "bakery");
    double *master = &world->company.best_level[employer_of(world, baker)];
    *master = 0;
    make_plain(world, baker, 210, 140);
    double skilled = pay_for_shift(world, baker);
    make_plain(world, baker, 100, 140);
    double plain = pay_for_shift(world, baker);
    cr_assert(skilled > 2 * plain && skilled < 4 * plain);
    *master = 180;
    cr_assert_float_eq(pay_for_shift(world, baker), world->rules->jobs.apprentice_pay * plain, 1);
    world_free(world);
}

Test(jobs, levels_and_premiums_leave_the_mean_at_the_going_wage)
{
    World *world = town(500, 1, NULL);
    for (uint64_t trial = 0; trial < 20; trial++) {
        Luck luck = luck_for(1, "wages", trial, 0);
        uint32_t highest = 1 + luck_below(&luck, UINT8_MAX);
        FOR_ROWS (row, &world->person)
            make_plain(world, row, (uint8_t)(1 + luck_below(&luck, highest)), 120);
        FOR_ROWS (row, &world->process)
            world->process.premium[row] = luck_between(&luck, -0.1, 0.3);
        pay_find_wage_level(world);
        double paid = 0, worked = 0;
        FOR_ROWS (row, &world->person) {
            Row company = employer_of(world, row);
            if (company == NO_ROW)
                continue;
            paid += pay_for_shift(world, row) / world->company.pay[company];
            worked += person_efficiency(world, row, company_process(world, company));
        }
        /* The level of the wage goes no lower than 1. */
        if (world->world.wage_level[0] > 1)
            cr_assert_float_eq(paid / worked / world->world.wage_cents[0], 1, 1e-6);
    }
    world_free(world);
}

static void fill_every_post(World *world)
{
    FOR_ROWS (row, &world->company)
        world->company.staff_wanted[row] = world->company.staff[row];
}

static double premium_after_a_day_short(const char *settings)
{
    World *world = town(500, 1, settings);
    fill_every_post(world);
    world->company.staff_wanted[employer_of(world, a_worker_in(world, "bakery"))] += 30;
    premiums_adjust(world);
    double premium = world->process.premium[process_row(world, "bakery")];
    cr_assert_lt(world->process.premium[process_row(world, "farm")], 0);
    world_free(world);
    return premium;
}

Test(jobs, vacancies_raise_a_premium_by_the_year)
{
    double in_a_year = premium_after_a_day_short(NULL);
    cr_assert_gt(in_a_year, 0.05);
    cr_assert_float_eq(365 * premium_after_a_day_short(TRUE_CLOCK) / in_a_year, 1, 0.3);
}

Test(jobs, only_the_qualified_are_hired_and_they_leave_worse_pay_for_it)
{
    static const char *const economies[] = {"jobs.looking_around_per_year=1",
                                            "jobs.looking_around_per_year=1 economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(economies); i++) {
        World *world = town(500, 1, economies[i]);
        run_ticks(world, 1);
        Row works = employer_of(world, a_worker_in(world, "joinery")),
            engineer = a_worker_in(world, "cafe");
        fill_every_post(world);
        world->company.process[works] = process_row(world, "chemical_works") + 1;
        world->company.staff_wanted[works] += 5;
        uint32_t staff = world->company.staff[works];
        world->person.skill[engineer][skill_named(world, "engineering")] = 230;
        hiring_fill(world, WHOLE);
        cr_assert_eq(employer_of(world, engineer), works);
        cr_assert_eq(world->company.staff[works], staff + 1);
        uint32_t barred = 0;
        FOR_ROWS (row, &world->person)
            barred += world->person.reason[row] == REASON_UNQUALIFIED;
        cr_assert_gt(barred, 0);
        world_free(world);
    }
}

static uint32_t count_jobless(const World *world)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->person)
        count += is_jobless(world, row);
    return count;
}

/* Each company but the schools wants this share of its staff, and a night's hiring follows. */
static double change_in_jobless(const char *settings, double wanted)
{
    World *world = town(2000, 1, settings);
    run_ticks(world, 1);
    FOR_ROWS (row, &world->company)
        world->company.staff_wanted[row] =
            (uint32_t)ceil(world->company.staff[row] * (world->company.school[row] ? 1 : wanted));
    double before = count_jobless(world);
    hiring_let_go(world, WHOLE);
    hiring_fill(world, WHOLE);
    double change = count_jobless(world) - before;
    world_free(world);
    return change;
}

Test(jobs, hiring_and_layoffs_follow_the_year)
{
    cr_assert_lt(change_in_jobless(NULL, 1.3), -20);
    cr_assert_gt(change_in_jobless(TRUE_CLOCK, 1.3), -6);
    cr_assert_gt(change_in_jobless(NULL, 0.5), 100);
    cr_assert_lt(change_in_jobless(TRUE_CLOCK, 0.5), 6);
}

Test(jobs, a_firm_can_shrink_to_its_owner_and_grow_again)
{
    World *world = town(500, 1, "jobs.layoffs_per_year=1");
    Row cafe = employer_of(world, a_worker_in(world, "cafe"));
    fill_every_post(world);
    world->company.staff_wanted[cafe] = 1;
    hiring_let_go(world, WHOLE);
    cr_assert_eq(world->company.staff[cafe], 1);
    cr_assert_eq(employer_of(world, row_of(world, person, world->company.owner[cafe])), cafe);
    world->company.staff_wanted[cafe] = 2;
    hiring_fill(world, WHOLE);
    cr_assert_eq(world->company.staff[cafe], 2);
    world_free(world);
}

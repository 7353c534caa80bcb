#include "sim/economy/companies.h"
#include "sim/people/person.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

static double made_yesterday(const World *world, const char *process)
{
    double sum = 0;
    FOR_ROWS (row, &world->company) {
        if (strcmp(company_process(world, row)->name, process) == 0)
            sum += world->company.output_yesterday[row];
    }
    return sum;
}

static double baked_at_level(uint8_t level)
{
    World *world = town(500, 1, NULL);
    FOR_ROWS (row, &world->person)
        memset(world->person.skill[row], level, SKILLS);
    run_days(world, 1);
    double bread = made_yesterday(world, "bakery");
    world_free(world);
    return bread;
}

Test(work, output_follows_skill)
{
    double novice = baked_at_level(1), master = baked_at_level(255);
    cr_assert_gt(novice, 0);
    cr_assert_float_eq(novice / master, 0.25 + 0.75 / 255, 1e-6);
}

Test(work, without_mills_the_bakeries_stop_and_the_town_goes_hungry)
{
    World *world = town(500, 1, NULL);
    run_days(world, 2);
    cr_assert_gt(made_yesterday(world, "bakery"), 500);
    cr_assert_eq(world->daily.hungry[1], 0);

    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == BUILDING_INDUSTRY)
            must_command(world, "demolish_building building=%u", world->building.rows.id[row]);
    }
    run_days(world, 16);
    cr_assert_lt(made_yesterday(world, "bakery"), 1);
    cr_assert_gt(world->daily.hungry[17], 400);
    world_free(world);
}

Test(learning, pupils_gain_in_everything_workers_in_their_trade_and_others_not_at_all)
{
    World *world = town(500, 2, NULL);
    World *before = world_copy_tables(world);
    run_ticks(world, world->world.day_ticks[0] - world->world.day_tick[0] - 1);

    int pupils = 0, trained = 0;
    FOR_ROWS (row, &world->person) {
        Row company = table_find(&world->company.rows, world->person.company[row]);
        const SkillList *used = company == NO_ROW ? NULL : &company_process(world, company)->skills;
        pupils += world->person.school[row] != 0;
        for (int skill = 0; skill < SKILLS; skill++) {
            int gain = world->person.skill[row][skill] - before->person.skill[row][skill];
            if (world->person.school[row])
                cr_assert_gt(gain, 0);
            else if (used && memchr(used->items, skill, used->count))
                trained += gain > 0;
            else
                cr_assert_eq(gain, 0);
        }
    }
    cr_assert_gt(pupils, 40);
    cr_assert_gt(trained, 200);
    world_free(before);
    world_free(world);
}

Test(life, a_town_lasts_a_lifetime_and_its_books_add_up)
{
    World *world = town(400, 3, "clock.day_ticks=7200");
    run_days(world, 80);
    assert_sound(world);

    const DailyTable *daily = &world->daily;
    uint32_t population = 400;
    cr_assert_eq(daily->rows.count, 80);
    FOR_ROWS (day, daily) {
        population += daily->births[day] - daily->deaths[day];
        cr_assert_eq(daily->day[day], day);
        cr_assert_eq(daily->population[day], population);
        cr_assert(population > 300 && population < 650, "day %u: %u", day, population);
        cr_assert_eq(daily->hungry[day], 0, "day %u", day);
        cr_assert_gt(daily->employed[day], daily->unemployed[day] * 4, "day %u", day);
    }
    cr_assert_eq(world->departed.rows.count, world->person.rows.next_id - 1 - population);

    int children = 0;
    const PersonTable *person = &world->person;
    FOR_ROWS (row, person) {
        Row mother = table_find(&person->rows, (Id)person->mother[row]);
        Row father = table_find(&person->rows, (Id)person->father[row]);
        children += mother != NO_ROW && father != NO_ROW;
        for (int i = 0; mother != NO_ROW && father != NO_ROW && i < 16; i++)
            cr_assert_eq((person->genome[row][i] ^ person->genome[mother][i]) &
                             (person->genome[row][i] ^ person->genome[father][i]),
                         0);
    }
    cr_assert_gt(children, 100);
    world_free(world);
}

Test(life, a_long_year_ages_everyone_once)
{
    World *world = town(100, 1, "clock.days_per_year=5");
    World *before = world_copy_tables(world);
    run_days(world, 5);
    FOR_ROWS (row, &before->person) {
        Row now = table_find(&world->person.rows, before->person.rows.id[row]);
        cr_assert(now == NO_ROW || world->person.age[now] == before->person.age[row] + 1);
    }
    world_free(before);
    world_free(world);
}

Test(life, any_population_and_clock_gives_a_sound_town)
{
    static const char *const clocks[] = {"clock.day_ticks=24", "clock.day_ticks=500"};
    for (uint32_t population = 0; population < 40; population += 1 + population / 4) {
        World *world = town(population, population, clocks[population % 2]);
        cr_assert_eq(world->person.rows.count, population);
        for (int day = 0; day < 120; day++) {
            run_days(world, 1);
            assert_sound(world);
        }
        world_free(world);
    }
}

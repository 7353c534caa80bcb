#include "sim/economy/methods.h"
#include "sim/economy/work.h"
#include "sim/life/happiness.h"
#include "tests/unit/workers.h"

static double baked_at_level(uint8_t level)
{
    World *world = town(500, 1, NULL);
    Row baker = a_worker_in(world, "bakery"),
        bakery = row_of(world, company, world->person.company[baker]);
    memset(world->person.skill[baker], level, SKILLS);
    work_shift(world, baker, 1);
    double bread = world->company.output_today[bakery] / company_productivity(world, bakery);
    world_free(world);
    return bread;
}

Test(work, output_follows_skill)
{
    cr_assert_float_eq(baked_at_level(255), 22, 1e-6);
    cr_assert_float_eq(baked_at_level(1), 22 * (0.25 + 0.75 / 255), 1e-6);
}

Test(genome, every_bit_is_a_parents_and_heights_correlate)
{
    World *world = town(6000, 3, NULL);
    const PersonTable *person = &world->person;
    double count = 0, xx = 0, yy = 0, xy = 0, from_father = 0, contested = 0;
    FOR_ROWS (row, person) {
        if (!person->mother[row])
            continue;
        Row mother = row_of(world, person, person->mother[row]),
            father = row_of(world, person, person->father[row]);
        for (int i = 0; i < 16; i++) {
            cr_assert_eq((person->genome[row][i] ^ person->genome[mother][i]) &
                             (person->genome[row][i] ^ person->genome[father][i]),
                         0);
            from_father += __builtin_popcount(person->genome[row][i] ^ person->genome[mother][i]);
            contested += __builtin_popcount(person->genome[father][i] ^ person->genome[mother][i]);
        }
        cr_assert_str_eq(person_surname(world, row), person_surname(world, father));
        double parents = (person->height_cm[mother] + person->height_cm[father]) / 2.0 - 170;
        double own = person->height_cm[row] - (person->sex[row] == SEX_MALE ? 176.5 : 163.5);
        count++, xx += parents * parents, yy += own * own, xy += parents * own;
    }
    cr_assert_gt(count, 1000);
    cr_assert_float_eq(from_father / contested, 0.5, 0.02);
    cr_assert_gt(xy / sqrt(xx * yy), 0.6);
    world_free(world);
}

Test(happiness, is_the_sum_of_named_concerns)
{
    World *world = town(300, 1, NULL);
    Row baker = a_worker_in(world, "bakery");
    happiness_update(world, WHOLE);
    int fed = world->person.happiness[baker];
    world->person.hungry[baker] = true;
    happiness_update(world, WHOLE);
    cr_assert_eq(world->person.happiness[baker],
                 fed + feelings_of(world, baker).points[CONCERN_HUNGER]);
    cr_assert_lt(world->person.happiness[baker], fed - 40);
    cr_assert_eq(world->person.worry[baker], CONCERN_HUNGER);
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

Test(life, any_population_clock_and_economy_gives_a_sound_town)
{
    static const char *const rules[] = {"clock.day_ticks=24", "clock.day_ticks=500",
                                        "clock.day_ticks=900 economy.money=off district.count=3"};
    for (uint32_t population = 0; population < 70; population += 1 + population / 2) {
        World *world = town(population, population, rules[population % 3]);
        cr_assert_eq(world->person.rows.count, population);
        for (int day = 0; day < 40; day++) {
            run_days(world, 1);
            assert_sound(world);
        }
        world_free(world);
    }
}

#include "sim/economy/work.h"
#include "sim/life/happiness.h"
#include "tests/unit/fixtures.h"

static Row a_worker_in(const World *world, const char *process)
{
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
        if (company != NO_ROW && strcmp(company_process(world, company)->name, process) == 0)
            return row;
    }
    cr_assert_fail("nobody works in a %s", process);
    return NO_ROW;
}

static double baked_at_level(uint8_t level)
{
    World *world = town(500, 1, NULL);
    Row baker = a_worker_in(world, "bakery"),
        bakery = row_of(world, company, world->person.company[baker]);
    memset(world->person.skill[baker], level, SKILLS);
    work_shift(world, baker, 1);
    double bread = world->company.output_today[bakery];
    world_free(world);
    return bread;
}

Test(work, output_follows_skill)
{
    cr_assert_float_eq(baked_at_level(255), 22, 1e-6);
    cr_assert_float_eq(baked_at_level(1), 22 * (0.25 + 0.75 / 255), 1e-6);
}

static int learnt_beside(double best_level)
{
    World *world = town(500, 1, NULL);
    Row baker = a_worker_in(world, "bakery"),
        bakery = row_of(world, company, world->person.company[baker]);
    memset(world->person.skill[baker], 40, SKILLS);
    world->company.best_level[bakery] = best_level;
    for (int shift = 0; shift < 8; shift++)
        work_shift(world, baker, 1);
    int gain = world->person.skill[baker][company_process(world, bakery)->skills.items[0]] - 40;
    world_free(world);
    return gain;
}

Test(work, an_apprentice_learns_faster_beside_a_master)
{
    cr_assert_gt(learnt_beside(40), 0);
    cr_assert_gt(learnt_beside(250), 1.5 * learnt_beside(40));
}

Test(learning, pupils_gain_in_everything_workers_in_their_trade_and_others_not_at_all)
{
    World *world = town(500, 2, "life.illness_per_day=0");
    World *before = world_copy_tables(world);
    run_ticks(world, world->world.day_ticks[0] - world->world.day_tick[0] - 1);

    int pupils = 0, trained = 0;
    FOR_ROWS (row, &world->person) {
        Row company = find_of(world, company, world->person.company[row]);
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
    cr_assert_gt(trained, 120);
    world_free(before);
    world_free(world);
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

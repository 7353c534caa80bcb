/* What work, masters and home teach, and what is forgotten. */
#include "sim/people/practice.h"
#include "tests/unit/workers.h"

typedef struct {
    uint8_t attainment, talent_bits, master;
    int years;
} Career;

/* Of one who starts as a baker at level 40. */
static int level_after(World *world, Career career)
{
    Row baker = a_worker_in(world, "bakery"), bakery = employer_of(world, baker);
    int baking = skill_named(world, "baking");
    make_plain(world, baker, 40, career.attainment);
    world->person.genome[baker][baking] = career.talent_bits;
    world->company.best_level[bakery] = career.master;
    for (int year = 0; year < career.years; year++, world->world.day[0]++)
        person_practise(world, baker, bakery, 1);
    return world->person.skill[baker][baking];
}

Test(learning, work_alone_goes_as_far_as_schooling_and_talent_allow)
{
    World *world = town(500, 1, NULL);
    int unschooled = level_after(world, (Career){0, 0x0F, 0, 45}),
        schooled = level_after(world, (Career){140, 0x0F, 0, 45}),
        gifted = level_after(world, (Career){140, 0x7F, 0, 45});
    cr_assert(unschooled > 85 && unschooled < 110, "%d", unschooled);
    cr_assert(schooled > 130 && schooled < 150, "%d", schooled);
    cr_assert(gifted > schooled + 8 && gifted < 160, "%d", gifted);
    world_free(world);
}

Test(learning, an_apprentice_learns_faster_beside_a_master)
{
    World *world = town(500, 1, NULL);
    int alone = level_after(world, (Career){140, 0x0F, 40, 3}) - 40,
        taught = level_after(world, (Career){140, 0x0F, 180, 3}) - 40;
    cr_assert_gt(alone, 0);
    cr_assert_gt(taught, 1.5 * alone);
    world_free(world);
}

Test(learning, a_level_that_only_masters_pass_on_is_lost_in_two_generations)
{
    World *world = town(500, 1, NULL);
    int first = level_after(world, (Career){140, 0x0F, 230, 45}),
        second = level_after(world, (Career){140, 0x0F, (uint8_t)first, 45});
    cr_assert(first > 150 && first < 185, "%d", first);
    cr_assert_lt(second, 155);
    world_free(world);
}

Test(learning, unused_skills_fade_to_ones_general_learning_and_used_ones_stay)
{
    World *world = town(500, 1, NULL);
    Row baker = a_worker_in(world, "bakery");
    make_plain(world, baker, 200, 100);
    world->person.vocation[baker] = process_row(world, "smithy") + 1;
    const uint8_t *levels = world->person.skill[baker];
    for (int year = 0; year < 200; year++, world->world.day[0]++) {
        skills_pass_year(world, WHOLE);
        if (year != 20)
            continue;
        cr_assert_lt(levels[skill_named(world, "art")], 135);
        cr_assert_gt(levels[skill_named(world, "metalwork")], 155, "a trade is kept longer");
    }
    cr_assert_eq(levels[skill_named(world, "baking")], 200);
    cr_assert_float_eq(levels[skill_named(world, "art")], person_general_level(world, baker), 4);
    world_free(world);
}

Test(learning, a_child_picks_up_its_parents_best_skills)
{
    World *world = town(500, 1, NULL);
    PersonTable *person = &world->person;
    Row child = 0;
    while (!person->mother[child])
        child++;
    Row mother = row_of(world, person, person->mother[child]);
    int art = skill_named(world, "art"), driving = skill_named(world, "driving");
    make_plain(world, child, 20, 0);
    make_plain(world, mother, 60, 120);
    make_plain(world, row_of(world, person, person->father[child]), 30, 0);
    person->skill[mother][art] = 200;
    child_learn_at_home(world, child, 18);
    cr_assert(person->skill[child][art] > 100 && person->skill[child][art] < 140);
    cr_assert_lt(person->skill[child][driving], 30);
    cr_assert_gt(person->attainment[child], 30);
    world_free(world);
}

static uint32_t count_educated(const World *world, Education education)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->person)
        count += world->person.education[row] == education;
    return count;
}

Test(learning, a_large_town_is_founded_with_graduates_and_a_hamlet_without)
{
    World *city = town(5000, 1, NULL), *hamlet = town(200, 1, NULL);
    cr_assert_gt(count_educated(city, EDUCATION_UNIVERSITY), 200);
    cr_assert_gt(city->school.pupils[a_school(city, LEVEL_UNIVERSITY)], 20);
    cr_assert_gt(city->school.pupils[a_school(city, LEVEL_TRADE)], 50);
    cr_assert_gt(city->process.skilled[process_row(city, "chemical_works")], 20);
    FOR_ROWS (row, &city->person) {
        int good = 0;
        for (int skill = 0; skill < SKILLS; skill++)
            good += city->person.skill[row][skill] > 125;
        cr_assert_leq(good, 4, "a career, and the job that they have now");
    }
    cr_assert_eq(count_educated(hamlet, EDUCATION_UNIVERSITY), 0);
    cr_assert_eq(hamlet->process.skilled[process_row(hamlet, "chemical_works")], 0);
    world_free(hamlet);
    world_free(city);
}

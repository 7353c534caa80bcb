/* What schools teach, how far, and to whom. */
#include "sim/causes.h"
#include "sim/economy/companies.h"
#include "sim/life/staffing.h"
#include "sim/life/study.h"
#include "tests/unit/workers.h"
#include "view/cards/card.h"

static World *town_with_every_school(int64_t seed)
{
    return town(1500, seed,
                "school.university.least_attainment=0 school.university.least_pupils=1 "
                "school.university.applying=0.5 school.trade.least_pupils=1");
}

static Row a_pupil_of(const World *world, Row school)
{
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] == world->school.rows.id[school])
            return row;
    }
    cr_assert_fail("it has no pupils");
    return NO_ROW;
}

static void set_teachers(World *world, Row school, uint8_t level)
{
    FOR_ROWS (row, &world->person) {
        if (world->person.company[row] == world->school.company[school])
            make_plain(world, row, level, 140);
    }
    curricula_staff(world);
}

static double engineering_after_course(World *world, uint8_t teachers)
{
    Row school = a_school(world, LEVEL_UNIVERSITY), student = a_pupil_of(world, school);
    set_teachers(world, school, teachers);
    make_plain(world, student, 70, 150);
    world->person.vocation[student] = process_row(world, "chemical_works") + 1;
    for (int year = 0; year < 12; year++, world->world.day[0]++)
        school_teach(world, student, 1);
    cr_assert_eq(world->person.skill[student][skill_named(world, "art")], 70);
    return world->person.skill[student][skill_named(world, "engineering")];
}

Test(schools, pupils_pass_their_teachers_by_a_margin_and_never_the_target)
{
    World *world = town_with_every_school(1);
    const SchoolRules *rules = &world->rules->school[LEVEL_UNIVERSITY];
    cr_assert_float_eq(engineering_after_course(world, 140), 140 + rules->beyond_teachers, 3);
    cr_assert_float_eq(engineering_after_course(world, 255), rules->target_level, 3);
    world_free(world);
}

Test(schools, a_university_seeks_out_whoever_knows_its_subject_best)
{
    World *world = town_with_every_school(2);
    Row school = a_school(world, LEVEL_UNIVERSITY);
    int art = skill_named(world, "art");
    must_command(world, "set_curriculum building=%u subjects=art", world->school.building[school]);
    FOR_ROWS (row, &world->person)
        world->person.skill[row][art] = 60;
    for (int count = 0; count < 15; count++) {
        Row baker = a_worker_in(world, count % 2 ? "bakery" : "cafe");
        company_release(world, baker);
        world->person.skill[baker][art] = 200;
    }
    set_teachers(world, school, 60);
    for (int year = 0; year < 3; year++, world->world.day[0]++)
        lecturers_appoint(world, WHOLE);
    curricula_staff(world);
    cr_assert_gt(world->school.reach[school][art], 200);
    world_free(world);
}

static bool card_says(const World *world, Row school, const char *words)
{
    Text text = {0};
    cr_assert(card_describe((Card){.world = world, .text = &text}, SUBJECT_SCHOOL,
                            world->school.rows.id[school]));
    bool found = strstr(text.items, words);
    vec_free(&text);
    return found;
}

Test(schools, a_curriculum_is_set_shown_followed_and_undone)
{
    World *world = town_with_every_school(1);
    Row school = a_school(world, LEVEL_TRADE);
    Id building = world->school.building[school];
    uint32_t pupils = world->school.pupils[school];
    assert_refused(world, "did you mean 'baking'", "set_curriculum building=%u subjects=bakin",
                   building);
    assert_refused(world, "has no school", "set_curriculum building=%u subjects=art",
                   world->person.home[0]);
    assert_summary(world, "teaches baking, art", "set_curriculum building=%u subjects=Baking,art",
                   building);
    cr_assert_eq(world->school.subjects[school],
                 1 << skill_named(world, "baking") | 1 << skill_named(world, "art"));
    cr_assert(card_says(world, school, "baking, art"));
    assert_summary(world, "already", "set_curriculum building=%u subjects=baking,art", building);

    must_command(world, "undo");
    cr_assert(card_says(world, school, "What is scarce in town"));
    assert_summary(world, "the most needed first: ", "set_curriculum building=%u subjects=\"\"",
                   building);
    cr_assert_eq(world->school.pupils[school], pupils);
    must_command(world, "redo");
    world = saved_and_loaded(world);

    town_staff(world);
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] == world->school.rows.id[school])
            cr_assert(process_skills(person_vocation(world, row)) & world->school.subjects[school]);
    }
    cr_assert_gt(world->school.pupils[school], 10);
    assert_sound(world);
    world_free(world);
}

Test(schools, left_alone_a_school_offers_what_the_town_lacks)
{
    World *world = town_with_every_school(1);
    Row school = a_school(world, LEVEL_TRADE);
    static const char *const lacking[][2] = {{"theatre", "art"}, {"clinic", "medicine"}};
    for (size_t i = 0; i < COUNT_OF(lacking); i++) {
        FOR_ROWS (row, &world->process)
            world->process.untrained[row] = row == process_row(world, lacking[i][0]) ? 50 : 0;
        curricula_choose(world);
        cr_assert(school_offers(world, school, skill_named(world, lacking[i][1])));
        cr_assert_lt(__builtin_popcount(world->school.subjects[school]), SKILLS);
    }
    world_free(world);
}

/* What a secondary school's pupils gain in a year: attainment, and levels in all skills. */
static void year_at_budget(int percent, double *attainment, double *levels, int *subjects)
{
    World *world = town(1000, 3, "district.count=1");
    must_command(world, "set_budget district=1 service=schools percent=%d", percent);
    town_staff(world);
    *attainment = *levels = 0;
    *subjects = __builtin_popcount(world->school.subjects[a_school(world, LEVEL_SECONDARY)]);
    FOR_ROWS (row, &world->person) {
        if (school_level_sought(world, row) != LEVEL_SECONDARY || !world->person.school[row])
            continue;
        make_plain(world, row, 50, 80);
        school_teach(world, row, 1);
        *attainment += world->person.attainment[row] - 80;
        for (int skill = 0; skill < SKILLS; skill++)
            *levels += world->person.skill[row][skill] - 50;
    }
    world_free(world);
}

Test(schools, twice_the_budget_teaches_more_and_more_subjects)
{
    double attainment[2], levels[2];
    int subjects[2];
    for (int i = 0; i < 2; i++)
        year_at_budget(100 + 100 * i, &attainment[i], &levels[i], &subjects[i]);
    cr_assert_gt(attainment[1], 1.1 * attainment[0]);
    cr_assert_gt(levels[1], 1.15 * levels[0]);
    cr_assert_gt(subjects[1], subjects[0]);
}

/* How many school leavers would go to a university, with parents of this income in going wages. */
static int would_go(World *world, uint8_t attainment, double wages, Reason *reason)
{
    PersonTable *person = &world->person;
    int count = 0;
    FOR_ROWS (row, person) {
        person->income_cents[row] = (int64_t)(wages * world->world.wage_cents[0]);
        person->wealth_cents[row] = 0;
        person->education[row] = EDUCATION_SECONDARY;
    }
    FOR_ROWS (row, person) {
        if (!person->mother[row])
            continue;
        person->age[row] = 18;
        make_plain(world, row, 70, attainment);
        count += study_wished(world, row, LEVEL_UNIVERSITY, reason);
    }
    return count;
}

Test(schools, a_university_takes_attainment_means_and_pay_that_is_worth_the_years)
{
    World *world = town(1000, 1, NULL);
    Reason reason = REASON_NONE;
    run_ticks(world, 1);
    int rich = would_go(world, 150, 3, &reason);
    cr_assert_gt(rich, 100);
    cr_assert_lt(would_go(world, 150, 0.3, &reason), rich / 4);
    cr_assert_eq(reason, REASON_CANNOT_AFFORD_STUDY);
    cr_assert_eq(would_go(world, 100, 3, &reason), 0);
    cr_assert_eq(reason, REASON_LOW_ATTAINMENT);
    must_command(world, "set_rule rule=jobs.pay_per_level value=0");
    must_command(world, "set_rule rule=work.unskilled_efficiency value=1");
    cr_assert_eq(would_go(world, 150, 3, &reason), 0);
    world_free(world);
}

Test(schools, an_adult_retrains_in_the_evening_only_for_better_pay)
{
    World *world = town_with_every_school(1);
    Row college = a_school(world, LEVEL_COLLEGE), baker = a_worker_in(world, "bakery"),
        clinic = process_row(world, "clinic"), bakery = process_row(world, "bakery");
    must_command(world, "set_curriculum building=%u subjects=baking,medicine",
                 world->school.building[college]);
    set_teachers(world, college, 160);
    make_plain(world, baker, 120, 130);
    FOR_ROWS (row, &world->process)
        world->process.untrained[row] = row == clinic ? 1e6 : 0;
    cr_assert_eq(study_evening_course(world, baker, college), bakery);
    world->process.premium[clinic] = 0.4;
    cr_assert_eq(study_evening_course(world, baker, college), clinic);
    world_free(world);
}

static void assert_lacks(const World *world, Reason reason, const char *words)
{
    Why chain =
        why_chain(world, (Cause){REASON_LACKS_SKILL, process_row(world, "electronics_works") + 1});
    cr_assert(chain.count > 1 && chain.items[1].reason == reason);
    char *text = cause_text(world, chain.items[1]);
    cr_assert(strstr(text, words), "%s", text);
    free(text);
}

Test(schools, why_says_what_the_next_tier_lacks)
{
    World *world = town_with_every_school(1);
    Row school = a_school(world, LEVEL_UNIVERSITY);
    Id building = world->school.building[school];
    must_command(world, "set_curriculum building=%u subjects=art", building);
    assert_lacks(world, REASON_NOT_TAUGHT, "has engineering on its curriculum");
    must_command(world, "set_curriculum building=%u subjects=engineering", building);
    set_teachers(world, school, 100);
    assert_lacks(world, REASON_WEAK_TEACHERS, "engineering up to 1");
    set_teachers(world, school, 230);
    assert_lacks(world, REASON_FEW_STUDENTS, "takes years");
    must_command(world, "set_school building=%u level=trade", building);
    assert_lacks(world, REASON_NO_COURSE, "takes a university");
    world_free(world);
}

Test(schools, nobody_wants_one_where_nobody_applies)
{
    World *world = town(1000, 1,
                        "school.primary.applying=0 school.secondary.applying=0 "
                        "school.college.applying=0 school.trade.applying=0 "
                        "school.university.applying=0");
    cr_assert_eq(world->school.rows.count, 0);
    cr_assert_eq(schools_level_lacking(world), SCHOOL_LEVELS);
    world_free(world);
}

/* What the tables say of people's lives and families. */
#include "sim/disease/illness.h"
#include "sim/economy/companies.h"
#include "sim/life/estates.h"
#include "sim/life/life.h"
#include "sim/life/staffing.h"
#include "sim/people/schools.h"
#include "tests/unit/fixtures.h"
#include "world/disease.h"

Test(records, whoever_leaves_work_at_the_age_to_retire_has_retired)
{
    World *world = town(600, 1, NULL);
    FOR_ROWS (row, &world->company) {
        Row owner = find_of(world, person, world->company.owner[row]);
        if (owner != NO_ROW)
            world->person.age[owner] = (uint8_t)(world->rules->work.until_years - 1);
    }
    run_ticks(world, 1);
    Row closing = world->company.rows.end - 1;
    world->person.age[row_of(world, person, world->company.owner[closing])]++;
    companies_close(world, &(Closure){closing, {REASON_FEW_ORDERS, 0}}, 1);
    run_days(world, 2);
    int retired = 0;
    FOR_ROWS (row, &world->life_event) {
        LifeEventKind kind = world->life_event.kind[row];
        retired += kind == LIFE_RETIRED;
        if (kind == LIFE_RETIRED || kind == LIFE_LOST_JOB)
            cr_assert_eq(kind == LIFE_RETIRED,
                         world->life_event.age[row] >= world->rules->work.until_years);
    }
    cr_assert_gt(retired, 10);
    world_free(world);
}

Test(records, nobody_who_is_ill_has_perfect_health_and_a_disease_makes_nobody_frail)
{
    World *world = town(300, 1, "life.illness_per_day=0.1");
    must_command(world, "start_outbreak disease=flu cases=20");
    int ailing = 0, diseased = 0;
    for (int look = 0; look < 16; look++) {
        FOR_ROWS (row, &world->person) {
            ailing += world->person.ill[row];
            diseased += has_reached(world, row, ILLNESS_ILL);
            if (world->person.ill[row] || has_reached(world, row, ILLNESS_ILL))
                cr_assert_lt(world->person.health[row], 255);
        }
        run_ticks(world, world->world.day_ticks[0] / 5);
    }
    cr_assert(ailing > 50 && diseased > 50, "%d, %d", ailing, diseased);

    Row person = table_next(&world->person.rows, 0);
    world->person.health[person] = 255;
    for (int day = 0; day < 20; day++)
        illness_harm(world, person);
    cr_assert_eq(world->person.health[person], 128);
    world_free(world);
}

static int count_siblings_with_own_names(const World *world)
{
    const PersonTable *person = &world->person;
    int pairs = 0;
    FOR_ROWS (a, person) {
        for (Row b = 0; person->mother[a] && b < a; b++) {
            if (!person->rows.id[b] ||
                (person->mother[a] != person->mother[b] && person->father[a] != person->father[b]))
                continue;
            cr_assert_str_neq(text_of(world, person, name, a), text_of(world, person, name, b));
            pairs++;
        }
    }
    return pairs;
}

Test(records, brothers_and_sisters_have_names_of_their_own)
{
    World *world = town(3000, 1, "life.births_crowded_per_year=1 life.births_roomy_per_year=1");
    cr_assert_gt(count_siblings_with_own_names(world), 300, "among the founders");
    /* Mothers change partners, which makes half-siblings with one surname. */
    for (int year = 0; year < 4; year++) {
        Row last = NO_ROW;
        FOR_ROWS (row, &world->person) {
            if (world->person.sex[row] != SEX_FEMALE || !world->person.partner[row])
                continue;
            if (last != NO_ROW) {
                Id his = world->person.partner[last];
                world->person.partner[last] = world->person.partner[row];
                world->person.partner[row] = his;
            }
            last = row;
        }
        life_give_birth(world, WHOLE);
    }
    cr_assert_gt(count_siblings_with_own_names(world), 3000);
    world_free(world);
}

Test(records, a_move_names_the_home_and_staying_on_at_a_school_is_no_event)
{
    World *world = town(400, 2, NULL);
    /* Each school sends its pupils away, and takes them back, twice. */
    for (int day = 0; day < 2; day++) {
        run_days(world, 1);
        FOR_ROWS (row, &world->person)
            school_release(world, row);
        town_staff(world);
    }
    run_days(world, 2);
    const LifeEventTable *event = &world->life_event;
    Map schools = {0};
    int moves = 0;
    FOR_ROWS (row, event) {
        if (event->kind[row] == LIFE_ENROLLED) {
            cr_assert_neq(map_get(&schools, event->person[row]), event->other[row]);
            map_set(&schools, event->person[row], (Id)event->other[row]);
        } else if (event->kind[row] == LIFE_MOVED) {
            cr_assert_gt(event->name[row].size, 0);
            moves++;
        }
    }
    cr_assert_gt(moves, 10);
    int returned = 0;
    FOR_ROWS (row, &world->person)
        returned += world->person.school[row] &&
                    world->person.school[row] == world->person.former_school[row];
    cr_assert_gt(returned, 10);
    map_free(&schools);
    world_free(world);
}

static Row a_child(const World *world, Sex sex, int64_t not_of)
{
    FOR_ROWS (row, &world->person) {
        if (world->person.mother[row] && world->person.mother[row] != not_of &&
            world->person.sex[row] == sex)
            return row;
    }
    cr_assert_fail("the town has no such child");
    return NO_ROW;
}

#define SET_PERSON "set_field table=person id=%u field=%s value=%u"

Test(kin, the_inspector_refuses_what_cannot_be)
{
    World *world = town(200, 1, NULL);
    Row row = a_child(world, SEX_FEMALE, 0);
    Id girl = world->person.rows.id[row], mother = (Id)world->person.mother[row],
       father = (Id)world->person.father[row];
    row = a_child(world, SEX_MALE, mother);
    Id boy = world->person.rows.id[row], his_mother = (Id)world->person.mother[row];

    assert_refused(world, "the same person", SET_PERSON, girl, "mother", girl);
    assert_refused(world, "own ancestor", SET_PERSON, mother, "mother", girl);
    assert_refused(world, "are partners", SET_PERSON, mother, "father", father);
    assert_refused(world, "he is male", SET_PERSON, boy, "mother", father);
    assert_refused(world, "she is female", SET_PERSON, boy, "father", mother);
    assert_refused(world, "the elder", SET_PERSON, mother, "father", boy);
    assert_refused(world, "nobody in town", SET_PERSON, girl, "father", 9999);
    assert_refused(world, "partner is not them", SET_PERSON, girl, "partner", girl);
    assert_refused(world, "must be female", "set_field table=person id=%u field=sex value=male",
                   mother);

    must_command(world, SET_PERSON, his_mother, "age", 99);
    must_command(world, SET_PERSON, mother, "mother", his_mother);
    assert_refused(world, "siblings of two partners", SET_PERSON, father, "mother", his_mother);
    must_command(world, SET_PERSON, girl, "age", 120);
    assert_refused(world, "own ancestor", SET_PERSON, his_mother, "mother", girl);

    Estates estates = {0};
    estates_open(&estates, world, row_of(world, person, mother), FATE_DIED);
    life_end(world, row_of(world, person, mother), FATE_DIED);
    estates_settle(&estates, world);
    world_settle(world);
    assert_refused(world, "nobody in town", SET_PERSON, boy, "father", mother);
    must_command(world, SET_PERSON, boy, "mother", mother);
    must_command(world, "set_field table=person id=%u field=mother value=", boy);
    world_free(world);
}

Test(kin, a_save_with_impossible_kin_loads_and_runs_and_can_be_mended)
{
    World *world = town(200, 1, NULL);
    Row row = a_child(world, SEX_FEMALE, 0);
    Id girl = world->person.rows.id[row];
    Id other = world->person.rows.id[a_child(world, SEX_MALE, world->person.mother[row])];
    world->person.mother[row] = world->person.father[row] = girl;
    world = saved_and_loaded(world);
    run_days(world, 1);
    must_command(world, SET_PERSON, girl, "age", 90);
    must_command(world, SET_PERSON, other, "mother", girl);
    must_command(world, "set_field table=person id=%u field=mother value=", girl);
    must_command(world, "set_field table=person id=%u field=father value=", girl);
    world_free(world);
}

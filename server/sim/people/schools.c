#include "sim/people/schools.h"
#include "common/text.h"
#include "sim/people/names.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"
#include "world/land.h"

static void open_school(World *world, Row building)
{
    SchoolTable *school = &world->school;
    Id id = world->building.rows.id[building];
    const char *mapped = table_text(&world->building.rows, world->building.name[building]);
    Luck luck = luck_for(world_seed(world), "school", id, 0);
    char *name =
        *mapped ? text_format("%s", mapped) : text_format("%s School", names_surname(&luck).text);

    Row row = table_add(&school->rows);
    school->name[row] = table_store_text(&school->rows, name);
    school->building[row] = id;
    school->places[row] = building_places(world, building);
    free(name);
}

static void open_schools(World *world)
{
    Map taken = {0};
    FOR_ROWS (row, &world->school)
        map_set(&taken, world->school.building[row], 1);
    FOR_ROWS (row, &world->company)
        map_set(&taken, world->company.building[row], 1);
    FOR_ROWS (row, &world->building) {
        if (world->building.kind[row] == BUILDING_SCHOOL && building_is_reachable(world, row) &&
            !map_get(&taken, world->building.rows.id[row]))
            open_school(world, row);
    }
    map_free(&taken);
}

void schools_enrol(World *world)
{
    PersonTable *person = &world->person;
    const SchoolTable *school = &world->school;
    open_schools(world);
    FOR_ROWS (row, person) {
        if (!is_of_school_age(world, row))
            person->school[row] = 0;
    }

    Vacancies places = {0};
    uint32_t *pupils = count_persons_by(world, person->school, &school->rows);
    FOR_ROWS (row, school)
        vacancies_offer(&places, world, school->rows.id[row], school->building[row],
                        school->places[row], pupils[row]);
    FOR_ROWS (row, person) {
        if (is_of_school_age(world, row) && !person->school[row] && !person->company[row])
            person->school[row] = vacancies_take(&places, world, person->home[row]);
    }
    free(pupils);
    vacancies_free(&places);
}

void schools_close(World *world, Id building)
{
    FOR_ROWS (school, &world->school) {
        if (world->school.building[school] != building)
            continue;
        FOR_ROWS (row, &world->person) {
            if (world->person.school[row] == world->school.rows.id[school])
                world->person.school[row] = 0;
        }
        table_remove(&world->school.rows, school);
    }
}

void schools_teach(World *world, Row pupil, double share)
{
    const Rules *rules = world->rules;
    double closed = share * rules->school.learning_per_year / rules->clock.days_per_year;
    Luck luck = person_luck(world, pupil, "lesson");
    for (int skill = 0; skill < SKILLS; skill++)
        person_learn(world, pupil, skill, rules->school.target_level, closed, &luck);
}

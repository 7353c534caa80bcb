#include "sim/life/admissions.h"
#include "sim/economy/treasury.h"
#include "sim/people/biography.h"
#include "sim/people/census.h"
#include "sim/people/schools.h"
#include "sim/people/vacancies.h"

/* How far a class can be stretched beyond its usual size. */
#define STRETCH 1.5
#define CHANGING_SCHOOL 0.3

/* The nearest place that they can get to, or NO_ROW. */
static Row take_place(const World *world, Vacancies *places, Row person)
{
    Vacancy *place = vacancies_near_home(places, world, person);
    if (!place)
        return NO_ROW;
    vacancies_fill(places, place, 1);
    return place->row;
}

static void offer_place(const World *world, Vacancies *by_level, Row school, uint32_t places)
{
    if (places > world->school.pupils[school])
        vacancies_offer(&by_level[world->school.level[school]], world, school,
                        school_building(world, school), places - world->school.pupils[school]);
}

static void plan_teachers(World *world, Row school, uint32_t applicants)
{
    Row company = row_of(world, company, world->school.company[school]);
    Row district = building_district(world, school_building(world, school));
    double needed =
        applicants / world->rules->school[world->school.level[school]].pupils_per_teacher;
    int percent = world->district.schools_percent[district];
    bool broke = treasury_is_empty(world, district);
    world->company.staff_wanted[company] = broke ? 0 : (uint32_t)ceil(needed * percent / 100);
    set_cause(&world->school, school,
              broke           ? (Cause){REASON_TREASURY_EMPTY, district_id(district)}
              : percent < 100 ? (Cause){REASON_BUDGET, district_id(district)}
                              : NO_CAUSE);
}

void schools_take_applications(World *world, Slice slice)
{
    const PersonTable *person = &world->person;
    FOR_SLICE (row, person, slice) {
        Row school = find_of(world, school, person->school[row]);
        if (school != NO_ROW &&
            (world->school.level[school] != school_level_sought(world, row) ||
             (is_pupil(world, row) && (is_commute_long(world, row) || person->reason[row]) &&
              befalls(world, row, "changing school", CHANGING_SCHOOL))))
            school_release(world, row);
    }
    Vacancies rooms[SCHOOL_LEVELS] = {0};
    uint32_t *applicants = world->school.applicants;
    FOR_ROWS (row, &world->school)
        offer_place(world, rooms, row,
                    (uint32_t)most((double)school_rooms(world, row) - applicants[row], 0));
    FOR_SLICE (row, person, slice) {
        SchoolLevel level = person->school[row] ? SCHOOL_LEVELS : school_level_sought(world, row);
        Row school = level == SCHOOL_LEVELS ? NO_ROW : take_place(world, &rooms[level], row);
        if (school != NO_ROW)
            applicants[school]++;
    }
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        vacancies_free(&rooms[level]);
}

void schools_plan(World *world)
{
    FOR_ROWS (row, &world->school) {
        plan_teachers(world, row, world->school.pupils[row] + world->school.applicants[row]);
        world->school.applicants[row] = 0;
    }
}

/* Why a child has no place, told by the nearest school of their level. */
static Cause refusal(const World *world, Vacancies *all, Row child)
{
    Row home = person_home(world, child);
    const Vacancy *nearest = vacancies_nearest(all, building_point(world, home), 1);
    if (!nearest)
        return (Cause){REASON_NO_SCHOOL, 0};
    Row building = nearest->building;
    if (world->building.region[building] != world->building.region[home])
        return (Cause){REASON_CUT_OFF,
                       world->building.rows.id[world->building.region[home] ? home : building]};
    return (Cause){world->school.places[nearest->row] < school_rooms(world, nearest->row)
                       ? REASON_NO_TEACHERS
                       : REASON_SCHOOL_FULL,
                   world->school.rows.id[nearest->row]};
}

static void admit(World *world, Row person, Row school)
{
    world->person.school[person] = world->school.rows.id[school];
    world->school.pupils[school]++;
    if (world->person.former_school[person] != world->person.school[person])
        biography_note(world, person, LIFE_ENROLLED, world->school.rows.id[school],
                       text_of(world, school, name, school));
    if (world->school.level[school] != LEVEL_COLLEGE)
        set_cause(&world->person, person, NO_CAUSE);
}

static void rate_teaching(World *world)
{
    SchoolTable *school = &world->school;
    Census staffs = census_by(world, world->person.company, &world->company.rows, WHOLE);
    FOR_ROWS (row, school) {
        Row company = row_of(world, company, school->company[row]);
        Members teachers = census_members(&staffs, company);
        double level = 0, usual_class = world->rules->school[school->level[row]].pupils_per_teacher;
        FOR_EACH (teacher, &teachers)
            level += person_level(world, *teacher, company_process(world, company)) /
                     (double)teachers.count;
        double attention =
            sqrt((double)teachers.count * usual_class / most(school->pupils[row], 1));
        school->quality[row] = (0.5 + 0.75 * level / UINT8_MAX) * least(attention, 1.25);
        if (!school->reason[row] && teachers.count < world->company.staff_wanted[company])
            set_cause(school, row, (Cause){REASON_LACKS_STAFF, school->company[row]});
    }
    census_free(&staffs);
}

void schools_enrol(World *world, Slice slice)
{
    SchoolTable *school = &world->school;
    Vacancies places[SCHOOL_LEVELS] = {0}, all[SCHOOL_LEVELS] = {0};
    FOR_ROWS (row, school) {
        double taught = world->company.staff[row_of(world, company, school->company[row])] *
                        world->rules->school[school->level[row]].pupils_per_teacher * STRETCH;
        school->places[row] = (uint32_t)least(taught, school_rooms(world, row));
        offer_place(world, places, row, school->places[row]);
        vacancies_offer(&all[school->level[row]], world, row, school_building(world, row), 1);
    }
    FOR_SLICE (row, &world->person, slice) {
        Row own = find_of(world, school, world->person.school[row]);
        if (own != NO_ROW && school->pupils[own] > school->places[own])
            school_release(world, row);
        SchoolLevel level =
            world->person.school[row] ? SCHOOL_LEVELS : school_level_sought(world, row);
        if (level == SCHOOL_LEVELS)
            continue;
        Row found = take_place(world, &places[level], row);
        if (found != NO_ROW)
            admit(world, row, found);
        else if (level != LEVEL_COLLEGE)
            set_cause(&world->person, row, refusal(world, &all[level], row));
    }
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++) {
        vacancies_free(&places[level]);
        vacancies_free(&all[level]);
    }
}

void schools_begin_term(World *world)
{
    PersonTable *person = &world->person;
    rate_teaching(world);
    bool *minding = memory_new(world->household.rows.end, sizeof *minding);
    FOR_ROWS (row, person) {
        if (!person->school[row] &&
            person->age[row] < world->rules->school[LEVEL_PRIMARY].until_years)
            minding[person_household(world, row)] |=
                school_level_sought(world, row) == LEVEL_PRIMARY;
    }
    FOR_ROWS (row, person)
        person->minds_child[row] =
            is_of_working_age(world, row) && minding[person_household(world, row)];
    free(minding);
}

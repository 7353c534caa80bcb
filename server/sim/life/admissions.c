#include "sim/life/admissions.h"
#include "sim/economy/economy.h"
#include "sim/economy/treasury.h"
#include "sim/economy/upkeep.h"
#include "sim/life/study.h"
#include "sim/people/biography.h"
#include "sim/people/curriculum.h"
#include "sim/people/vacancies.h"

/* How far a class can be stretched beyond its usual size. */
#define STRETCH 1.5
/* The chance in a year, of a child whose way is long or cut. */
#define CHANGING_SCHOOL 0.3
/* Small classes speed learning up to this much. */
#define MOST_ATTENTION 1.45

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
    double share = economy_of(world)->services_share(world, district);
    world->company.staff_wanted[company] = (uint32_t)ceil(needed * percent / 100 * share);
    set_cause(&world->school, school,
              broke           ? (Cause){REASON_TREASURY_EMPTY, district_id(district)}
              : percent < 100 ? (Cause){REASON_BUDGET, district_id(district)}
              : share < 1     ? (Cause){REASON_TAX, district_id(district)}
                              : NO_CAUSE);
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

/* Whether they give up their place today. Those who have come to its end have that education. */
static bool leaves(World *world, Row person, Row school)
{
    SchoolLevel level = world->school.level[school];
    if (world->person.age[person] >= world->rules->school[level].until_years &&
        level_education(level) > world->person.education[person]) {
        world->person.education[person] = (uint8_t)level_education(level);
        if (level_is_higher(level))
            biography_note(world, person, LIFE_GRADUATED, world->school.rows.id[school],
                           text_of(world, school, name, school));
    }
    return level != school_level_sought(world, person) ||
           (!level_is_vocational(level) &&
            (is_commute_long(world, person) || world->person.reason[person]) &&
            befalls(world, person, "changing school", per_day(world, CHANGING_SCHOOL)));
}

/* A student keeps to their vocation if the school teaches any of it. */
static void choose_course(World *world, Row student, Row school)
{
    const ProcessRules *own = person_vocation(world, student);
    if (own && school_reach(world, school, own) > 0)
        return;
    Luck luck = person_luck(world, student, "vocation");
    Row process = vocation_draw(world, student, school_course(world, school), &luck);
    if (process != NO_ROW)
        vocation_take(world, student, process);
}

/* School leavers apply, as do those whose course was broken off, and a new town's students. */
static bool applies_to(World *world, Row person, SchoolLevel level)
{
    Reason reason = world->person.study_reason[person];
    bool applies = (world->person.age[person] <= world->rules->school[level].from_years + 1 ||
                    world->person.vocation[person] || !world_tick(world)) &&
                   study_wished(world, person, level, &reason);
    world->person.study_reason[person] = (uint8_t)reason;
    return applies;
}

static bool is_funded(const World *world, Row school)
{
    Row district = building_district(world, school_building(world, school));
    return world->district.schools_percent[district] && !treasury_is_empty(world, district);
}

/* They are given their places before jobs are, those with the highest attainment first. */
static void admit_students(World *world, Slice slice, SchoolLevel level)
{
    Vacancies places[SCHOOL_LEVELS] = {0};
    Reason refused = REASON_NO_SCHOOL;
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] != level)
            continue;
        if (is_funded(world, row))
            offer_place(world, places, row, school_rooms(world, row));
        if (refused != REASON_SCHOOL_FULL)
            refused = is_funded(world, row) ? REASON_SCHOOL_FULL : REASON_NO_TEACHERS;
    }
    Heap applicants = {0};
    FOR_SLICE (row, &world->person, slice) {
        if (!has_job(world, row) && !is_pupil(world, row) && applies_to(world, row, level))
            heap_push(&applicants, UINT8_MAX - world->person.attainment[row], row);
    }
    while (applicants.count) {
        Row row = heap_pop(&applicants).value, school = take_place(world, &places[level], row);
        if (school == NO_ROW) {
            world->person.study_reason[row] = (uint8_t)refused;
            continue;
        }
        if (level == LEVEL_UNIVERSITY)
            world->person.study_reason[row] = REASON_NONE;
        school_release(world, row);
        admit(world, row, school);
        choose_course(world, row, school);
    }
    vec_free(&applicants);
    vacancies_free(&places[level]);
}

void schools_take_applications(World *world, Slice slice)
{
    const PersonTable *person = &world->person;
    FOR_SLICE (row, person, slice) {
        Row school = find_of(world, school, person->school[row]);
        if (school != NO_ROW && leaves(world, row, school))
            school_release(world, row);
        else if (school != NO_ROW && level_is_vocational(world->school.level[school]) &&
                 world->company.staff[row_of(world, company, world->school.company[school])])
            choose_course(world, row, school);
    }
    admit_students(world, slice, LEVEL_UNIVERSITY);
    admit_students(world, slice, LEVEL_TRADE);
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
        school->quality[row] = (0.5 + 0.75 * level / UINT8_MAX) * least(attention, MOST_ATTENTION) *
                               building_condition(world, school_building(world, row));
        if (!school->reason[row] && teachers.count < world->company.staff_wanted[company])
            set_cause(school, row, (Cause){REASON_LACKS_STAFF, school->company[row]});
    }
    census_free(&staffs);
}

static void join_evening_class(World *world, Vacancies *places, Row person)
{
    Vacancy *place = vacancies_near_home(places, world, person);
    Row course = place ? study_evening_course(world, person, place->row) : NO_ROW;
    if (course == NO_ROW)
        return;
    vocation_take(world, person, course);
    admit(world, person, place->row);
    vacancies_fill(places, place, 1);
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
        if (level == LEVEL_COLLEGE) {
            join_evening_class(world, &places[level], row);
            continue;
        }
        Row found = take_place(world, &places[level], row);
        if (found != NO_ROW)
            admit(world, row, found);
        else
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

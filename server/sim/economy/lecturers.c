#include "sim/economy/lecturers.h"
#include "sim/economy/companies.h"
#include "sim/economy/pay.h"
#include "sim/people/curriculum.h"
#include "sim/people/schools.h"

/* A newcomer must add this many times as much as the one who makes way. */
#define CLEARLY_BETTER 1.1
/* They will teach for this share of what they earn. */
#define LEAST_PAY 0.75

enum {
    PERSONS_ASKED = 300,
    REPLACED_AT_MOST = 3, /* In a year. */
};

typedef struct {
    World *world;
    Row school, company;
    const Rows *adults;
    Rows staff;
    double weights[SKILLS]; /* Of a level in each subject; by the need for it, and its students. */
    double enough;          /* A level from which one can teach all the way to the target. */
} Faculty;

/* By subject, the best level among the staff but for one, who may be NO_ROW. */
static void find_best(const Faculty *faculty, Row except, double best[SKILLS])
{
    for (int skill = 0; skill < SKILLS; skill++) {
        best[skill] = 0;
        FOR_EACH (lecturer, &faculty->staff) {
            if (*lecturer != except)
                best[skill] = most(best[skill], faculty->world->person.skill[*lecturer][skill]);
        }
    }
}

static double contribution(const Faculty *faculty, Row person, const double best[SKILLS])
{
    double sum = 0;
    for (int skill = 0; skill < SKILLS; skill++) {
        double level = least(faculty->world->person.skill[person][skill], faculty->enough);
        /* The higher levels are the ones that pupils come for. */
        sum += faculty->weights[skill] * most(level * level - best[skill] * best[skill], 0);
    }
    return sum;
}

static bool would_lecture(const Faculty *faculty, Row person)
{
    const World *world = faculty->world;
    if (is_pupil(world, person) ||
        world->building.region[person_home(world, person)] !=
            world->building.region[school_building(world, faculty->school)])
        return false;
    Row company = find_of(world, company, world->person.company[person]);
    if (company == NO_ROW)
        return true;
    Row school = find_of(world, school, world->company.school[company]);
    return world->company.owner[company] != world->person.rows.id[person] &&
           (school == NO_ROW ||
            world->school.level[school] < world->school.level[faculty->school]) &&
           job_worth(world, person, faculty->company) >=
               LEAST_PAY * job_worth(world, person, company);
}

/* One who would add more than `least_added` to the staff without `except`; or NO_ROW. */
static Row find_lecturer(const Faculty *faculty, Row except, double least_added, Luck *luck)
{
    const Rows *adults = faculty->adults;
    double best[SKILLS];
    find_best(faculty, except, best);
    Row found = NO_ROW;
    for (int asked = 0; adults->count && asked < PERSONS_ASKED; asked++) {
        Row row = adults->items[luck_below(luck, (uint32_t)adults->count)];
        double added = contribution(faculty, row, best);
        if (added > least_added && would_lecture(faculty, row)) {
            found = row;
            least_added = added;
        }
    }
    return found;
}

/* Returns their position on the staff, and what they add. */
static size_t least_useful(const Faculty *faculty, double *added)
{
    size_t found = 0;
    *added = INFINITY;
    for (size_t i = 0; i < faculty->staff.count; i++) {
        double best[SKILLS];
        find_best(faculty, faculty->staff.items[i], best);
        double own = contribution(faculty, faculty->staff.items[i], best);
        found = own <= *added ? i : found;
        *added = least(*added, own);
    }
    return found;
}

static void dismiss(Faculty *faculty, size_t position)
{
    World *world = faculty->world;
    company_dismiss(world, faculty->staff.items[position],
                    (Cause){REASON_LAID_OFF, world->company.rows.id[faculty->company]});
    faculty->staff.items[position] = faculty->staff.items[--faculty->staff.count];
}

static void appoint(Faculty *faculty, Row person)
{
    company_hire(faculty->world, faculty->company, person);
    vec_push(&faculty->staff, person);
}

/* Lets the least useful lecturer go, if they are one too many or a better can be found. */
static bool replace_weakest(Faculty *faculty, uint32_t wanted, Luck *luck)
{
    double added;
    if (faculty->staff.count < wanted)
        return false;
    size_t weakest = least_useful(faculty, &added);
    if (faculty->staff.count > wanted + 1) {
        dismiss(faculty, weakest);
        return true;
    }
    Row better =
        find_lecturer(faculty, faculty->staff.items[weakest], CLEARLY_BETTER * added, luck);
    if (better == NO_ROW)
        return false;
    dismiss(faculty, weakest);
    appoint(faculty, better);
    return true;
}

static void review_faculty(Faculty *faculty)
{
    World *world = faculty->world;
    uint32_t wanted = world->company.staff_wanted[faculty->company];
    Luck luck = luck_today(world, "lecturers", world->school.building[faculty->school]);
    int changes = luck_chance(&luck, per_day(world, 1)) ? REPLACED_AT_MOST : 0;
    while (changes > 0 && replace_weakest(faculty, wanted, &luck))
        changes--;
    for (Row found; faculty->staff.count < wanted &&
                    (found = find_lecturer(faculty, NO_ROW, 0, &luck)) != NO_ROW;)
        appoint(faculty, found);
}

void lecturers_appoint(World *world, Slice slice)
{
    Census staffs = census_by(world, world->person.company, &world->company.rows, slice);
    Rows adults = {0};
    uint32_t(*students)[SKILLS] = memory_new(world->school.rows.end, sizeof *students);
    FOR_ROWS (row, &world->person) {
        if (is_of_working_age(world, row))
            vec_push(&adults, row);
        if (!world->person.school[row] || !world->person.vocation[row])
            continue;
        FOR_EACH (skill, &person_vocation(world, row)->skills)
            students[row_of(world, school, world->person.school[row])][*skill]++;
    }
    FOR_SLICE (company, &world->company, slice) {
        Row school = find_of(world, school, world->company.school[company]);
        if (school == NO_ROW || !level_is_vocational(world->school.level[school]) ||
            !world->company.staff_wanted[company])
            continue;
        const SchoolRules *rules = &world->rules->school[world->school.level[school]];
        Faculty faculty = {world, school, company, &adults,
                           .enough = rules->target_level - rules->beyond_teachers};
        curriculum_needs(world, world->school.level[school], faculty.weights);
        for (int skill = 0; skill < SKILLS; skill++)
            faculty.weights[skill] =
                school_offers(world, school, skill) * sqrt(1 + faculty.weights[skill]) +
                students[school][skill];
        Members staff = census_members(&staffs, company);
        FOR_EACH (lecturer, &staff) {
            if (world->person.company[*lecturer] == world->company.rows.id[company])
                vec_push(&faculty.staff, *lecturer);
        }
        review_faculty(&faculty);
        vec_free(&faculty.staff);
    }
    free(students);
    vec_free(&adults);
    census_free(&staffs);
}

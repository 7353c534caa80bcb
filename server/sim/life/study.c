#include "sim/life/study.h"
#include "sim/economy/economy.h"
#include "sim/people/curriculum.h"
#include "sim/people/practice.h"

/* The years of better pay that a school leaver looks ahead to, and the more for each parent who has
 * been to a university. */
#define HORIZON_YEARS 18.0
#define GRADUATES_HORIZON_YEARS 8.0
/* A course of this length weighs just its years. */
#define BEARABLE_YEARS 3.0
/* They expect to end this far short of a school's target. */
#define SHORT_OF_TARGET 15.0
/* What a year without pay weighs with a family that has nothing, and with one that is well off. */
#define POOR_BURDEN 2.0
#define RICH_BURDEN 0.4
/* Well off are parents with this many going wages a day each, counting this share of their wealth.
 */
#define WELL_OFF_WAGES 2.2
#define WEALTH_PER_YEAR 0.05
/* As a share of that. */
#define USUAL_MEANS 0.6
/* The share of the gap to its teachers' reach that an adult expects evening classes to close. */
#define EVENING_GAIN 0.75

typedef struct {
    double burden, horizon_years;
} Outlook;

/* Means are alike in a town without money, and before a new town has any incomes. */
static Outlook family_outlook(const World *world, Row person)
{
    const PersonTable *table = &world->person;
    const Id parents[] = {table->mother[person], table->father[person]};
    double cents = 0, horizon_years = HORIZON_YEARS;
    for (size_t i = 0; i < COUNT_OF(parents); i++) {
        Row parent = find_of(world, person, parents[i]);
        if (parent == NO_ROW)
            continue;
        cents += ((double)table->income_cents[parent] +
                  WEALTH_PER_YEAR * (double)table->wealth_cents[parent]) /
                 2;
        horizon_years +=
            GRADUATES_HORIZON_YEARS * (table->education[parent] == EDUCATION_UNIVERSITY);
    }
    double means =
        economy_of(world)->has_accounts && world_tick(world)
            ? clamp(per_day(world, cents) / world->world.wage_cents[0] / WELL_OFF_WAGES, 0, 1)
            : USUAL_MEANS;
    return (Outlook){POOR_BURDEN + (RICH_BURDEN - POOR_BURDEN) * means, horizon_years};
}

/* The share of a graduate's pay that they would owe to the course. */
static double return_to_study(const World *world, Row person, const SchoolRules *school)
{
    double premium = 0, untrained = 0;
    FOR_ROWS (row, &world->process) {
        if (world->process.untrained[row] > 0 &&
            course_can_qualify(school->target_level, &world->rules->process.items[row]))
            premium = most(premium, world->process.premium[row]);
    }
    for (int skill = 0; skill < SKILLS; skill++)
        untrained += person_practice_limit(world, person, skill) / SKILLS;
    double level = most(school->target_level - SHORT_OF_TARGET, 1);
    return 1 - earnings_at(world, untrained) / earnings_at(world, level) / (1 + premium / 2);
}

bool study_wished(const World *world, Row person, SchoolLevel level, Reason *reason)
{
    const SchoolRules *rules = &world->rules->school[level];
    Luck luck =
        luck_for(world_seed(world), "studying", (uint64_t)world->person.luck[person], level);
    if (world->person.age[person] < rules->from_years ||
        world->person.age[person] >= rules->until_years ||
        world->person.education[person] >= EDUCATION_TRADE || !luck_chance(&luck, rules->applying))
        return false;
    Outlook outlook = family_outlook(world, person);
    /* Each further year without pay is harder to bear. */
    double length = rules->until_years - rules->from_years,
           years = luck_between(&luck, 0.8, 1.25) * length * length / BEARABLE_YEARS,
           gain = outlook.horizon_years * return_to_study(world, person, rules);
    if (gain < years * RICH_BURDEN)
        return false;
    if (world->person.attainment[person] < rules->least_attainment)
        *reason = REASON_LOW_ATTAINMENT;
    else if (gain >= years * outlook.burden)
        return true;
    else if (economy_of(world)->has_accounts)
        *reason = REASON_CANNOT_AFFORD_STUDY;
    return false;
}

/* Their pay in a process after evening classes in it; 0 if they would still not qualify. */
static double earnings_after(const World *world, Row person, Row school, Row row)
{
    const ProcessRules *process = &world->rules->process.items[row];
    double level = person_level(world, person, process);
    level += EVENING_GAIN * most(school_reach(world, school, process) - level, 0);
    return level >= process->least_level ? earnings_in(world, row, level) : 0;
}

Row study_evening_course(const World *world, Row person, Row school)
{
    Luck luck = luck_for(world_seed(world), "evening course", (uint64_t)world->person.luck[person],
                         world->person.age[person]);
    Row other = vocation_draw(world, person, school_course(world, school), &luck),
        company = find_of(world, company, world->person.company[person]);
    if (company == NO_ROW)
        return other;
    Row own = world->company.process[company] - 1;
    if (other != NO_ROW && world->company.owner[company] != world->person.rows.id[person] &&
        earnings_after(world, person, school, other) >
            (1 + world->rules->jobs.least_rise) * earnings_after(world, person, school, own))
        return other;
    const ProcessRules *process = company_process(world, company);
    return process_skills(process) & world->school.subjects[school] &&
                   school_reach(world, school, process) > person_level(world, person, process)
               ? own
               : NO_ROW;
}

/* Young adults count whether or not they have had to make do with a job or a trade school. */
static SchoolLevel level_wanted(const World *world, Row person)
{
    SchoolLevel sought = school_level_sought(world, person);
    Reason reason;
    if (sought <= LEVEL_SECONDARY || sought == LEVEL_UNIVERSITY)
        return sought;
    return study_wished(world, person, LEVEL_UNIVERSITY, &reason) ? LEVEL_UNIVERSITY
           : study_wished(world, person, LEVEL_TRADE, &reason)    ? LEVEL_TRADE
                                                                  : sought;
}

void schools_count_lacking(const World *world, int64_t lacking[SCHOOL_LEVELS])
{
    int64_t sought[SCHOOL_LEVELS + 1] = {0};
    FOR_ROWS (row, &world->person)
        sought[level_wanted(world, row)]++;
    FOR_ROWS (row, &world->school)
        sought[world->school.level[row]] -=
            world->building.region[school_building(world, row)] ? 0 : school_rooms(world, row);
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        lacking[level] = sought[level];
}

static SchoolLevel most_lacking(const World *world, const int64_t lacking[SCHOOL_LEVELS])
{
    const SchoolLevel children =
        lacking[LEVEL_SECONDARY] > lacking[LEVEL_PRIMARY] ? LEVEL_SECONDARY : LEVEL_PRIMARY;
    const SchoolLevel in_turn[] = {children, LEVEL_TRADE, LEVEL_UNIVERSITY, LEVEL_COLLEGE};
    for (size_t i = 0; i < COUNT_OF(in_turn); i++) {
        if (lacking[in_turn[i]] >= world->rules->school[in_turn[i]].least_pupils)
            return in_turn[i];
    }
    return SCHOOL_LEVELS;
}

SchoolLevel schools_level_lacking(const World *world)
{
    int64_t lacking[SCHOOL_LEVELS];
    schools_count_lacking(world, lacking);
    return most_lacking(world, lacking);
}

SchoolLevel schools_level_needed(const World *world)
{
    int64_t lacking[SCHOOL_LEVELS];
    schools_count_lacking(world, lacking);
    SchoolLevel needed = most_lacking(world, lacking);
    if (needed != SCHOOL_LEVELS)
        return needed;
    needed = LEVEL_PRIMARY;
    for (SchoolLevel level = 0; level < SCHOOL_LEVELS; level++)
        needed = lacking[level] > lacking[needed] ? level : needed;
    return needed;
}

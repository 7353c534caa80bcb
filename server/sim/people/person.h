/* server/sim/people/person.h
 *
 * What follows from a person's genome, skills and circumstances.
 */
#pragma once
#include "base/luck.h"
#include "sim/people/census.h"

/* Of a worker who has had some school and some practice, and the share of a shift usually worked.
 */
#define USUAL_EFFICIENCY 0.72
#define ATTENDANCE 0.9

/* Today's luck for one of this person's decisions. */
static inline Luck person_luck(const World *world, Row person, const char *purpose)
{
    return luck_today(world, purpose, (uint64_t)world->person.luck[person]);
}

static inline bool befalls(const World *world, Row person, const char *purpose, double chance)
{
    Luck luck = person_luck(world, person, purpose);
    return luck_chance(&luck, chance);
}

static inline Luck household_luck(const World *world, Row household, const char *purpose)
{
    return luck_today(world, purpose, (uint64_t)world->household.luck[household]);
}

/* Points into the person table's heap. */
const char *person_surname(const World *world, Row person);

/* How fast they learn a skill: from 0.5 to 1.5, and 1 on average. */
double person_talent(const World *world, Row person, int skill);
/* Their mean talent for a process's skills. */
double person_talent_for(const World *world, Row person, const ProcessRules *process);
/* Closes a share of the gap from their attainment to the target, times their aptitude. */
void person_attain(World *world, Row person, double target, double share, Luck *luck);
/* Closes a share of the gap to the target, times their talent. */
void person_learn(World *world, Row person, int skill, double target, double share, Luck *luck);
/* The mean of the levels that a process uses: of any, and of a person's. */
double process_mean(const ProcessRules *process, const uint8_t levels[SKILLS]);
double person_level(const World *world, Row person, const ProcessRules *process);
double person_best_level(const World *world, Row person);
/* Whether they have the level without which nobody can do its work. */
static inline bool person_qualifies(const World *world, Row person, const ProcessRules *process)
{
    return person_level(world, person, process) >= process->least_level;
}

/* A bit for each skill that a process uses. */
uint16_t process_skills(const ProcessRules *process);

/* What they are training for or last trained for, or NULL. */
static inline const ProcessRules *person_vocation(const World *world, Row person)
{
    Id vocation = world->person.vocation[person];
    return vocation ? &world->rules->process.items[vocation - 1] : NULL;
}

/* What someone who has a job works in. */
static inline const ProcessRules *person_trade(const World *world, Row person)
{
    return &world->rules->process.items[world->person.trade[person] - 1];
}

/* The share of a rate of learning that each of so many skills gets: there is time for two. */
static inline double time_for_each(size_t skills)
{
    return least(2.0 / (double)skills, 1);
}

static inline double efficiency_at(const World *world, double level)
{
    double unskilled = world->rules->work.unskilled_efficiency;
    return unskilled + (1 - unskilled) * level / UINT8_MAX;
}

/* The share of a process's full output that they make. */
double person_efficiency(const World *world, Row person, const ProcessRules *process);

static inline bool is_of_working_age(const World *world, Row person)
{
    return world->person.age[person] >= world->rules->work.from_years &&
           world->person.age[person] < world->rules->work.until_years;
}

/* At a day school, as opposed to evening classes. */
static inline bool is_pupil(const World *world, Row person)
{
    return world->person.school[person] &&
           world->school.level[row_of(world, school, world->person.school[person])] !=
               LEVEL_COLLEGE;
}

static inline bool is_jobless(const World *world, Row person)
{
    return !has_job(world, person) && is_of_working_age(world, person) && !is_pupil(world, person);
}

#define LONG_COMMUTE_TICKS (1800 / TICK_S)

/* Two hours of the town's clock, or half an hour on the street if that is less. */
static inline double long_commute_ticks(const World *world)
{
    return least(ticks_in(world, 120), LONG_COMMUTE_TICKS);
}

static inline bool is_commute_long(const World *world, Row person)
{
    return world->person.commute_ticks[person] > long_commute_ticks(world);
}

/* server/sim/life/staffing.h
 *
 * Filling the schools and the jobs, which go together because teachers are hired between a school's
 * plan and its enrolment.
 */
#pragma once
#include "sim/economy/hiring.h"
#include "sim/economy/lecturers.h"
#include "sim/economy/pay.h"
#include "sim/life/admissions.h"
#include "sim/people/curriculum.h"

#define STAFFING                                                                                   \
    ONCE(vocations_survey), ONCE(curricula_choose), SLICED(schools_take_applications),             \
        ONCE(schools_plan), SLICED(lecturers_appoint), SLICED(hiring_fill), ONCE(curricula_staff), \
        SLICED(schools_enrol), ONCE(schools_begin_term), ONCE(pay_find_wage_level)

/* Schools and companies take on whom they can. */
void town_staff(World *world);
/* After a change to the schools: the same, and those at home plan their day again. A city, in which
 * that would take seconds, waits for midnight. */
void town_restaff(World *world);

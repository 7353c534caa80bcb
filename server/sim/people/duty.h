/* server/sim/people/duty.h
 *
 * When and where someone is due at work or at a day school, and on which days of the week.
 */
#pragma once
#include "sim/people/person.h"
#include "world/week.h"

enum {
    WORKING_DAYS = 5
};

/* Its times are in minutes since midnight. */
typedef struct {
    Id building; /* 0 if they have neither. */
    uint32_t beyond_m;
    uint32_t start_min, end_min;
} Duty;

/* On any day that they are due. */
Duty person_duty(const World *world, Row person);
/* From work, and from school. */
bool has_day_off(const World *world, Row person);
/* The share of a company's staff who are due today. */
double staff_share_today(const World *world, Row company);
/* The time that they allow to spare today, which spreads the rush. They leave half as long after
 * the end. */
double duty_spare_min(const World *world, Row person);

/* How many days of the year a day of lessons stands for. */
static inline double lesson_days(const World *world)
{
    return world_has_weekends(world) ? (double)DAYS_OF_WEEK / WORKING_DAYS : 1;
}

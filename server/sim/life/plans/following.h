/* server/sim/life/plans/following.h
 *
 * Keeping to a plan: when the next stop is due, who comes along, and what is left out when the day
 * turns out otherwise. Whoever is let down goes on by themselves.
 */
#pragma once
#include "sim/people/duty.h"
#include "sim/travel/choice.h"
#include "world/plans.h"

/* Nothing on a day off, or if they are ill or kept from it by an outbreak. */
Duty duty_today(const World *world, Row person);
/* Whether it is for work or a day school. */
bool stop_is_duty(const World *world, Row stop);
/* Likewise, unless it is the way back from a break. */
bool stop_is_commute(const World *world, Row stop);
/* What kind of visit a stop is, if any. */
ErrandKind stop_errand(const World *world, Row stop);
/* The person who still means to take them there, or NO_ROW. */
Row plan_leader(const World *world, Row stop);

/* For someone indoors. Leaves out the stops that they can no longer make, going home instead if
 * they are out. Returns the next, or NO_ROW. */
Row plan_review(World *world, Row person);
/* Has them go home next and at once, waiting for nobody who is not there. Later stops stand. */
void plan_turn_back(World *world, Row person);
/* These make their `errand` their last stop, or their only one, and return it. */
Row plan_append_errand(World *world, Row person);
Row plan_replace_with_errand(World *world, Row person);
/* For someone at home: does that if their errand is pressing. */
void plan_heed_errand(World *world, Row person);
/* For a young child who would otherwise make their next journey alone: a parent who is free at home
 * comes for them. False if there is none. */
bool plan_call_parent(World *world, Row child);

/* When they are to leave for their next stop, as far as its hour goes; 0 if it has none. */
int64_t plan_leaving_tick(const World *world, Row person);
/* Sets when someone at home next acts. */
void plan_wait_at_home(World *world, Row person);

typedef struct {
    Row items[COMPANIONS_MAX];
    size_t count;
} Followers;

/* For the next stop of someone who is ready to leave. False if they should wait, for whoever is
 * taking them or for someone who is on their way to join them. Otherwise it lists those who come
 * along, whose next stop is then the same. */
bool plan_gather(World *world, Row stop, Followers *followers);

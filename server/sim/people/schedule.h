/* server/sim/people/schedule.h
 *
 * A person's day as timed states: at home, on the way, at work or school, on an errand, and back.
 * A person costs nothing between one until_tick and the next.
 */
#pragma once
#include "sim/slice.h"
#include "world/world.h"

/* Sets a time to leave for everyone at home who has somewhere to be in what is left of today. */
void schedule_plan_day(World *world, Slice slice);

/* Takes a person into their `place`. False, and no change, if they have no business there. */
bool schedule_go_in(World *world, Row person);
/* Starts an activity that has no set end, such as driving. */
void schedule_begin(World *world, Row person, Activity activity, Id place);
/* Sets when a person next acts; at the earliest, the next tick. */
void schedule_wake_at(World *world, Row person, int64_t tick);
/* Sends them home from wherever they are. Someone in a vehicle or making for a bus goes on, and
 * walks from where that ends. */
void schedule_send_home(World *world, Row person);
/* Takes them out of whatever they are in, and straight into their home or their errand's place. */
void schedule_set_down(World *world, Row person, Id building);
/* For someone who found no way to a building other than their home. */
void schedule_thwart(World *world, Row row, Id destination);

/* When they are due at work or school, and when they leave, in minutes since midnight. */
typedef struct {
    Id building; /* 0 if they have neither. */
    uint32_t start_min, end_min;
} Duty;

Duty schedule_duty(const World *world, Row person);
/* Whether they are on their way there now. */
bool schedule_is_commuting(const World *world, Row person);
/* How long they last took to get there or, if that is more, have been taking today. */
double schedule_commute_ticks(const World *world, Row person);

/* Asks for the cells that a person's next act will need. In a city each misses the cache, and the
 * misses of several people then overlap. */
void schedule_foresee(const World *world, Row row);

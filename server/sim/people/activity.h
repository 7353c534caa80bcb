/* server/sim/people/activity.h
 *
 * What a person is doing, and until when. A person costs nothing between one until_tick and the
 * next; life/schedule.h decides what they do then.
 */
#pragma once
#include "world/world.h"

/* Starts an activity that has no set end, such as driving. */
void activity_begin(World *world, Row person, Activity activity, Id place);
/* Sets when a person next acts; at the earliest, the next tick. */
void activity_end_at(World *world, Row person, int64_t tick);

/* NO_ROW unless they are walking. */
Row walk_of(const World *world, Row person);
/* Forgets their walk, if they have one. */
void walk_remove(World *world, Row person);

static inline void errand_drop(World *world, Row person)
{
    world->person.errand[person] = ERRAND_NONE;
    world->person.errand_place[person] = 0;
}

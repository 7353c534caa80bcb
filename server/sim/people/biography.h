/* server/sim/people/biography.h
 *
 * The events of a life, as history.
 */
#pragma once
#include "world/society.h"

/* `other` may be 0 and `name` NULL. What is arranged before the town's first tick is no event. */
void biography_note(World *world, Row person, LifeEventKind kind, Id other, const char *name);
/* An event that is about another person. */
void biography_note_with(World *world, Row person, LifeEventKind kind, Row other);

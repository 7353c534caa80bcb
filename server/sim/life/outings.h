/* server/sim/life/outings.h
 *
 * The pleasure of having been out for a meal or for leisure, which fades.
 */
#pragma once
#include "sim/slice.h"

/* Founders have been going out. */
void outings_begin(World *world);
/* Once a day. */
void outings_fade(World *world, Slice slice);
void outing_enjoy(World *world, Row person);

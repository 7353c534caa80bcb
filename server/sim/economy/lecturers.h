/* server/sim/economy/lecturers.h
 *
 * Colleges, trade schools and universities seek out those who know their subjects best.
 */
#pragma once
#include "sim/slice.h"

/* Each fills what posts it can that way, and once a year replaces the lecturers who add least if it
 * finds better. Posts that are left over go to hiring_fill. */
void lecturers_appoint(World *world, Slice slice);

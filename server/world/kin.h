/* server/world/kin.h
 *
 * Who can be whose parent. This is no invariant of a save, since older ones may break it: only a
 * change is judged, and by the living alone, as replay has no history.
 */
#pragma once
#include "world/world.h"

/* Whether a person's parents and sex could have become what they are in `after`. */
bool kin_check_edit(const World *before, const World *after, Id person, Error *error);

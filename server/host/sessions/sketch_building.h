/* server/host/sessions/sketch_building.h
 *
 * `build_sketch`: all of a sketch or none of it. Several commands are first tried on a copy of the
 * town, and then given to the town itself before it ticks, where they must go the same way.
 */
#pragma once
#include "host/state.h"

/* A preview makes no copy, and so checks only the first command. */
bool sketch_build(Server *server, Player player, const char *text, bool preview, Text *summary,
                  Error *error);

/* server/sim/roads/control.h
 *
 * Who goes first at a junction, which may be several nodes, with signals on its stop lines too.
 * Everything here reads the graph and the network as they were when the world was last settled.
 */
#pragma once
#include "world/world.h"

/* Takes the signals off the stop lines of the nodes whose ids are in the map. */
void stop_lines_clear(World *world, const Map *nodes);

/* The node whose junction a choice made at this one is about: itself, unless it is a stop line or
 * would become one. */
Row control_target(const World *world, Row node, Control control, bool has_plan);
/* Whether the target's junction is like that now. Without a `plan`, any signals will do; an empty
 * one is the default. */
bool control_is_set(const World *world, Row target, Control control, const char *plan);
/* Sets it on every node of the targets' junctions, and takes down the signs on the way in, within
 * road works. `plan` may be NULL. */
void controls_set(World *world, const Row *targets, size_t count, Control control,
                  const char *plan);

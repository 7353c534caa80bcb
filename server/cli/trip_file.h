/* server/cli/trip_file.h
 *
 * The CSV of `borough run --trips`: depart_s, from_node, to_node and, if wanted, kind. Nodes are
 * OpenStreetMap ids or, in a town that has none, its own.
 */
#pragma once
#include "world/world.h"

/* Adds the file's trips as add_trips commands, so that they replay. A bad row is reported with its
 * line before any is added. */
bool trip_file_apply(World *world, const char *path, Error *error);

/* server/cli/trip_file.h
 *
 * The CSV of `borough run --trips`. A row is one trip, or an hour's flow of them, between two nodes
 * or two points.
 */
#pragma once
#include "base/progress.h"
#include "world/world.h"

/* Adds the file's trips as add_trips commands, so that they replay. A bad row is reported with its
 * line before any is added. */
bool trip_file_apply(World *world, const char *path, Progress *progress, Error *error);

/* server/world/upgrade.h
 *
 * Gives a town that an older program wrote whatever this one has declared since: rules, goods,
 * processes, diseases, styles, money categories and kinds of building. All are matched by name,
 * and what the town already has keeps its value and its id.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

/* For loaded tables, before world_open. Appends a line to `notes` for each rule or section that
 * it adds or leaves out. After a failure, only free the world. */
bool world_upgrade(World *world, Text *notes, Error *error);

/* server/world/reload.h
 *
 * A copy of a town's tables as loading its save would leave them: closed up, and with no caches.
 */
#pragma once
#include "world/world.h"

/* The state tables and, if asked, the history; never the access tables. Give it to world_open. */
World *world_reload_tables(const World *world, bool with_history);

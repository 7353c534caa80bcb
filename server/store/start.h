/* server/store/start.h
 *
 * The state that a replay starts from, as the table `start` keeps it. Until a save is first written
 * over, its snapshot is its start, and that table is empty. Private to store/.
 */
#pragma once
#include "store/database.h"
#include "store/packing.h"
#include "world/world.h"

typedef struct {
    Id next_ids[TABLES];
    Bytes tables[TABLES]; /* Of the state alone. */
} PackedStart;

PackedStart *start_pack(const World *world);
void start_free(PackedStart *start);
/* Replaces the table's rows, inside the caller's transaction. */
bool start_write(sqlite3 *db, const PackedStart *start, Error *error);
/* NULL after a failure. */
PackedStart *start_read(sqlite3 *db, Error *error);
/* Fills an empty world. The history before the start comes from a later one that has it all. */
bool start_unpack(const PackedStart *start, const World *later, World *world, Error *error);

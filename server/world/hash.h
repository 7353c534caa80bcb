/* server/world/hash.h
 *
 * Hashes of what tables hold. They depend on ids and values alone: not on removed rows, on the
 * layout of a heap, or on the sign of a zero, which SQLite drops.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

typedef struct {
    char hex[17];
} StateHash;

uint64_t table_hash(const Table *table);
/* Each state table's, and 0 for the rest. */
void world_hash_tables(const World *world, uint64_t hashes[TABLES]);
StateHash state_hash_of(const uint64_t hashes[TABLES]);
/* Both of those. */
StateHash world_hash(const World *world);

/* A short hash of each state table, as text, from which the tables that differ can be named. */
typedef struct {
    char text[TABLES * 9];
} Fingerprint;

/* Takes a table_hash for each state table. */
Fingerprint fingerprint_of(const uint64_t hashes[TABLES]);
Fingerprint world_fingerprint(const World *world);
/* Returns whether they differ, and then appends, say, "tables person, company". */
bool fingerprint_differences(const char *ours, const char *recorded, Text *tables);

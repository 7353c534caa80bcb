/* server/world/hash.h
 *
 * Hashes of what tables hold. They depend on ids and values alone: not on removed rows, on the
 * layout of a heap, or on the sign of a zero, which SQLite drops.
 */
#pragma once
#include "world/world.h"

typedef struct {
    char hex[17];
} StateHash;

uint64_t table_hash(const Table *table);
/* Over the state tables. */
StateHash world_hash(const World *world);

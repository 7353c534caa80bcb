/* server/store/packing.h
 *
 * A table as one zstd frame: its number of rows, their ids, and then each column in turn, as memory
 * holds it. Only the program that packed it can unpack it. Private to store/.
 */
#pragma once
#include "common/error.h"
#include "protocol/encode.h"
#include "world/table.h"

/* Takes the rows whose ids are below `next_id`. Free the result with vec_free. */
Bytes table_pack(const Table *table, Id next_id);
/* Fills an empty table from bytes that may be damaged. Its values are for world_open to check. */
bool table_unpack(Table *table, const void *packed, size_t size, Error *error);

/* server/store/open_save.h
 *
 * What is known of a save while it is open. Private to store/.
 */
#pragma once
#include "store/rows.h"

struct Save {
    char *path;
    int lock; /* Closed after the connection: closing it drops SQLite's own locks too. */
    sqlite3 *db;
    SaveMode mode;
    bool live; /* One transaction then lasts until it is closed. */
    bool in_wal;
    int64_t token;
    sqlite3_int64 data_version; /* As of our last read or write. */
    bool rewrite_all;
    uint64_t hashes[TABLES]; /* Of what the file holds. */
    Id saved[TABLES];
    char *restart;
    bool start_is_stale; /* The start_ tables do not lead to the snapshot. */
};

/* Until a save is first written over, its state is its start, and the start_ tables are empty. */
bool start_is_kept(sqlite3 *db, bool *kept, Error *error);
/* Copies the state into those tables if they are empty or stale. */
bool start_keep(sqlite3 *db, bool stale, Error *error);
/* Finds whether the snapshot that was just read was edited, or run by another version. */
bool start_review(Save *save, int64_t tick, Error *error);
/* Writes the row of `snapshot`. */
bool snapshot_describe(sqlite3 *db, int64_t token, const char *fingerprint, const char *restart,
                       Error *error);

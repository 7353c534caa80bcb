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
    bool in_wal, ignores_wal;
    char *notice;
    sqlite3 *witness; /* While it is in a transaction, it sees our last snapshot. */
    int wal_frames;   /* As of that snapshot. */
    int64_t token;
    sqlite3_int64 data_version; /* As of our last read or write. */
    bool rewrite_all;
    uint64_t hashes[TABLES]; /* Of what the file holds. */
    Id saved[TABLES];
    char *restart;
    bool start_is_stale; /* The start_ tables do not lead to the snapshot. */
};

/* Opens and locks the file, and connects to it, unless it plainly is no whole save. */
bool save_file_open(Save *save, Error *error);
/* Another connection, for any thread. */
sqlite3 *save_file_connect_reader(const Save *save, Error *error);
/* Fails if another file has been put in its place. */
bool save_file_is_ours(const Save *save, Error *error);
/* Whether a WAL lies beside it that was there before we wrote. */
bool save_file_has_wal(const Save *save);

/* Copies the file aside if another program has written to it. */
bool outside_keep(Save *save, Written *written, Error *error);
/* Begins a write, having kept aside and taken back any other program's. */
bool outside_begin(Save *save, Written *written, Error *error);
/* After a write, whether or not it succeeded, has the witness hold on to our snapshot. */
void outside_watch(Save *save);
/* A connection that sees our snapshot. */
sqlite3 *outside_unaffected(const Save *save);

/* Until a save is first written over, its state is its start, and the start_ tables are empty. */
bool start_is_kept(sqlite3 *db, bool *kept, Error *error);
/* Copies the state into those tables if they are empty or stale. */
bool start_keep(sqlite3 *db, bool stale, Error *error);
/* Finds whether the snapshot that was just read was edited, or run by another version. */
bool start_review(Save *save, int64_t tick, Error *error);
/* Writes the row of `snapshot`. */
bool snapshot_describe(sqlite3 *db, int64_t token, const char *fingerprint, const char *restart,
                       Error *error);

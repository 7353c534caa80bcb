/* server/store/open_save.h
 *
 * What is known of a save while it is open. Private to store/.
 */
#pragma once
#include "store/rows.h"
#include "store/start.h"

struct Save {
    char *path;
    int lock; /* Closed after the connection: closing it drops SQLite's own locks too. */
    sqlite3 *db;
    sqlite3 *file; /* While `db` is a temporary copy, the connection to the file itself. */
    int format;    /* The file's. */
    bool outdated;
    Text upgrade_notes;
    SaveMode mode;
    bool live; /* One transaction on the file then lasts until it is closed. */
    bool in_wal, ignores_wal;
    char *notice;
    sqlite3 *witness; /* While it is in a transaction, it sees our last snapshot. */
    int wal_frames;   /* As of that snapshot. */
    int64_t token;
    sqlite3_int64 data_version; /* As of our last read or write. */
    bool rewrite_all;
    bool ahead;              /* History has been written that only the next snapshot commits. */
    uint64_t hashes[TABLES]; /* Of what the file holds. */
    Id saved[TABLES];
    char *restart;
    PackedStart *start; /* For the next snapshot to write, or NULL. */
    bool start_moved;   /* It is not the one that the file has. */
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

/* Writes the row of `snapshot`. */
bool snapshot_describe(sqlite3 *db, int64_t token, const char *fingerprint, const char *restart,
                       Error *error);

typedef struct {
    int64_t token;
    uint64_t hashes[TABLES];
    bool thinned;
} Snapshot;

/* Adds the rows of a history table that the save lacks. */
bool history_write(const Save *save, sqlite3 *db, const World *world, TableId id, Error *error);
/* Brings a database that holds the save's last snapshot up to the world, inside the caller's
 * transaction. Takes the snapshot's token, and fills in the rest. */
bool snapshot_write(const Save *save, sqlite3 *db, const World *world, Snapshot *snapshot,
                    Error *error);
/* Notes that the save now holds it. */
void snapshot_adopt(Save *save, const World *world, const Snapshot *snapshot, Written *written);

/* Puts the file in WAL mode, before its first write. */
bool save_enter_wal(Save *save, Written *written, Error *error);
/* Finds whether an older program wrote the save, and if so goes on with a migrated copy. */
bool upgrade_begin(Save *save, Error *error);

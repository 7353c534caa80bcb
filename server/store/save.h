/* server/store/save.h
 *
 * The save file. It always holds one whole snapshot: each is written in a single transaction.
 * While it is being written to it is in WAL mode, so that sqlite3 can read along; closed, it is
 * one file. An open Save is locked against other Borough processes, and is used by one thread at
 * a time. Errors name the file.
 */
#pragma once
#include "base/progress.h"
#include "command/log.h"

typedef struct Save Save;

typedef enum {
    SAVE_READ, /* Nothing on disk changes. */
    SAVE_WRITE,
    /* Like SAVE_READ, but without the access tables, and also while another process has the save.
     * Close it soon: until then that process's WAL can only grow. */
    SAVE_READ_ALONG,
    SAVE_READ_ALL, /* Likewise, with all the history. */
    SAVE_COPY,     /* Like SAVE_READ_ALONG, but with the access tables, for a backup. */
} SaveMode;

/* Where a town's replay begins. */
typedef struct {
    const World *world;
    const char *restart; /* Why that is not its founding, or NULL. */
} Start;

/* Fails if the path is taken or its folder cannot be written, before any long work is done. */
bool save_can_create(const char *path, Error *error);
/* Writes a world as a new save, which appears whole or not at all, and never over another file.
 * A new town is its own start. */
bool save_create(const char *path, Start start, const World *world, Progress *progress,
                 Error *error);

/* A save of an older format or simulation is read through a migrated copy: see upgrade.h. */
Save *save_open(const char *path, SaveMode mode, Error *error);
void save_close(Save *save);
const char *save_path(const Save *save);
/* Something that opening it found, which its owner should be told; or NULL. */
const char *save_notice(const Save *save);
/* As for chmod. */
unsigned save_permissions(const Save *save);
/* Names the snapshot that the file holds. */
int64_t save_token(const Save *save);
/* Whether it is being read along with a process that holds it, and so holds its journal too. */
bool save_is_live(const Save *save);
/* The connection, for queries. */
struct sqlite3 *save_database(const Save *save);
/* Whether the file still has its name. */
bool save_is_in_place(const Save *save);

/* Return a verified, settled world: the snapshot or, after that, the start. The start needs
 * SAVE_READ_ALL, and shares the history of the `present` that save_load gave. */
World *save_load(Save *save, Progress *progress, Error *error);
World *save_load_start(Save *save, const World *present, Error *error);
/* Has replays begin from this world, which is the loaded one or follows from it. */
void save_move_start(Save *save, const World *world, const char *why);
/* After save_load, why the start is not the founding, such as "it was edited by hand at tick 9, in
 * table person"; or NULL. A snapshot that no replay can reach is itself the new start. */
const char *save_restart(const Save *save);

/* Returning false stops the reading. */
typedef bool CommandReader(void *context, const LoggedCommand *command, Error *error);

typedef struct {
    Id saved[TABLES]; /* The last id that each history table has in the file. */
    char *aside;      /* Where outside changes were kept, or NULL. The caller frees it. */
    bool restarted;   /* Whether the start has just moved. */
    bool thinned;     /* Whether old history has made way. */
} Written;

int64_t save_new_token(void);
/* Replaces the snapshot that save_load read; unchanged tables are not written again. If another
 * program has written to the file, its version is first copied aside, and its change taken
 * back. Fills `written` even when it fails. */
bool save_write(Save *save, const World *world, int64_t token, Written *written, Error *error);
/* How many rows of the RECENT_DAYS tables are only in memory. */
size_t save_travel_unwritten(const Save *save, const World *world);
/* Writes those in a transaction that the next snapshot commits, so that they can leave memory.
 * Until then the save is ahead; if a write fails meanwhile, so does every later one. */
bool save_write_ahead(Save *save, const World *world, Written *written, Error *error);
bool save_is_ahead(const Save *save);
/* Fails while another program's long read has made the WAL far larger than the save. */
bool save_has_room(Save *save, Error *error);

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
} SaveMode;

/* Fails if the path is taken or its folder cannot be written, before any long work is done. */
bool save_can_create(const char *path, Error *error);
/* Writes a world as a new save, which appears whole or not at all, and never over another file.
 * `start` is the town as it was founded, which for a new one is the world itself. */
bool save_create(const char *path, const World *start, const World *world, Progress *progress,
                 Error *error);

Save *save_open(const char *path, SaveMode mode, Error *error);
void save_close(Save *save);
const char *save_path(const Save *save);
/* Names the snapshot that the file holds. */
int64_t save_token(const Save *save);

/* Return a verified, settled world: the snapshot, or the town as founded. */
World *save_load(Save *save, Progress *progress, Error *error);
World *save_load_start(Save *save, Error *error);

/* Returning false stops the reading. */
typedef bool CommandReader(void *context, const LoggedCommand *command, Error *error);
bool save_read_commands(Save *save, CommandReader *reader, void *context, Error *error);

typedef struct {
    Id saved[TABLES]; /* The last id that each history table has in the file. */
    char *aside;      /* Where an outside change was kept, or NULL. The caller frees it. */
} Written;

int64_t save_new_token(void);
/* Replaces the snapshot that save_load read; unchanged tables are not written again. If another
 * program has written to the file, its version is first copied aside. Fills `written` even when
 * it fails. */
bool save_write(Save *save, const World *world, int64_t token, Written *written, Error *error);

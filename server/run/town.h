/* server/run/town.h
 *
 * A save that is open, with its world as of the last acknowledged command.
 */
#pragma once
#include "store/journal.h"

typedef struct {
    Save *save;
    Journal *journal; /* NULL when only reading. */
    World *world;
    size_t put_off_rows; /* Those that town_shed_travel last failed to write. */
    bool unsaved;        /* The journal may hold commands that the save does not. */
} Town;

/* Loads the snapshot and repeats the journal's commands. A journal that does not fit is reported
 * and, when writing, set aside. A writer also upgrades a save that an older program wrote. */
bool town_open(Town *town, const char *path, SaveMode mode, Progress *progress, Error *error);
/* A save whose save_database has the town as town_open would, or the last snapshot of a served one.
 * It loads the town only if the file alone will not do. */
Save *town_open_for_queries(const char *path, Progress *progress, Error *error);
/* Writes a snapshot on this thread. */
bool town_save(Town *town, Error *error);
/* For a long run between snapshots: once a great many journeys and counts are waiting, it writes
 * them ahead and lets go of them. False if the town can no longer be saved. */
bool town_shed_travel(Town *town, Error *error);
/* Reports an outside change that a snapshot found, and lets go of the history that it wrote. */
void town_note_written(Town *town, Written *written);
/* If the file of a writer has been deleted, this first keeps the town under another name. */
void town_close(Town *town);

/* A town in memory, as read from a save that is closed again. */
typedef struct {
    World *world;
    World *start;  /* Where its replay begins, if that was asked for, */
    char *restart; /* and why there, as save_restart says. */
} TownCopy;

typedef enum {
    COPY_PRESENT,
    COPY_HISTORY, /* With all its history. */
    COPY_START,   /* And its start. */
} CopyDepth;

/* Has no access tables. Of a save that another process holds, it takes the last snapshot. */
bool town_copy(TownCopy *copy, const char *path, CopyDepth depth, Progress *progress, Error *error);
void town_copy_free(TownCopy *copy);

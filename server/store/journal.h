/* server/store/journal.h
 *
 * SAVE.commands: the commands applied since the save's snapshot, in a database of its own so that
 * neither a long snapshot nor a user's lock on the save delays an acknowledgement.
 *
 * Changes to the access tables are kept apart from the commands, until a snapshot that holds them
 * says so with journal_trim_access.
 *
 * A journal belongs to a save only if it knows the token of that save's snapshot. Each token is
 * therefore recorded here before its snapshot commits, and the older ones are forgotten after.
 * Its user_version is the format of the save that it was written for. If its files are deleted, the
 * next write makes them again. Any thread may call.
 */
#pragma once
#include "store/access_change.h"
#include "store/save.h"

typedef struct Journal Journal;

typedef enum {
    JOURNAL_READ,    /* Whatever there was went to the reader. */
    JOURNAL_FOREIGN, /* It is another save's, or damaged, or the reader stopped. */
    JOURNAL_FAILED,  /* It could not be opened, or is of a newer format. */
} JournalReading;

/* Passes on the commands after this seq, and changes nothing on disk. `access_to`, unless it is
 * NULL, also gets the access changes that it lacks. */
JournalReading journal_read(const Save *save, Id after, CommandReader *reader, void *context,
                            World *access_to, Error *error);
bool journal_exists(const Save *save);
/* Gives a backup of the save a copy of its journal, if it has one. */
bool journal_copy(const Save *save, const char *backup, Error *error);
/* Renames the save's journal and returns the new name for the caller to free, or NULL. */
char *journal_set_aside(const Save *save, Error *error);

/* Opens or makes the save's journal. */
Journal *journal_open(const Save *save, Error *error);
/* `spent` removes the file: the save holds its commands. It stays if it has access changes. */
void journal_close(Journal *journal, bool spent);

/* Makes, in the world, the access changes that its snapshot lacks. */
bool journal_read_access(Journal *journal, World *world, Error *error);

typedef struct {
    VEC(LoggedCommand) commands;
    AccessChanges changes;
} JournalBatch;

/* Each is durable when it returns true, and a batch is written whole or not at all. */
bool journal_append(Journal *journal, const JournalBatch *batch, Error *error);
bool journal_expect(Journal *journal, int64_t token, Error *error);
/* Forgets what the snapshot with this token holds. A failure is made good by the next. */
void journal_trim(Journal *journal, int64_t token, Id saved_seq);
void journal_trim_access(Journal *journal, const World *saved);

/* server/run/recovery.h
 *
 * Repeats, on a loaded world, the commands that a crash left in the save's journal.
 */
#pragma once
#include "store/journal.h"

/* A command that no longer applies, as after an upgrade or an edit by hand, is reported and stays
 * in the log, and the rest go on; replays then start from the end of the recovery. The access
 * changes are repeated only if asked for. The error says why a journal was not read to its end. */
JournalReading recover_journal(Save *save, World *world, bool with_access, Progress *progress,
                               Error *error);

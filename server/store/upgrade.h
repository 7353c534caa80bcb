/* server/store/upgrade.h
 *
 * A save that an older program wrote is never changed piece by piece. Opening it migrates a
 * temporary copy, and the town is loaded and verified from that. A reader then throws the copy
 * away. A writer backs up the file as it is, and puts the copy in its place in one transaction.
 */
#pragma once
#include "store/save.h"

/* What the name of the backup starts with, in SAVE.backups. */
#define UPGRADE_BACKUP_PREFIX "format-"

/* Whether the file is of an older format or simulation. If so, it takes no save_write. */
bool save_is_outdated(const Save *save);
/* The file's. */
int save_format(const Save *save);
/* After save_load, a line for each rule that the town has gained. */
const char *save_upgrade_notes(const Save *save);

/* Where the file is kept as it was. The name follows from its snapshot, so that an upgrade which
 * keeps failing makes one backup. The caller frees it. */
char *save_upgrade_backup(const Save *save);
/* Makes the file hold the world, which save_load gave and which may have gone on since. The
 * snapshot keeps its token, so that the journal is still the save's, though with nothing left to
 * give. `with_journal` backs that up too. Fills `written` even when it fails. */
bool save_upgrade(Save *save, const World *world, bool with_journal, Written *written,
                  Error *error);
/* For a reader: has save_database show the world, and leaves the file as it is. */
bool save_show(Save *save, const World *world, Error *error);

/* server/store/backup.h
 *
 * A backup is a save in one file, which only its owner can read. It gets its name only after it
 * has been read back: every page is sound, and every table has the hash that it should. That takes
 * the memory of one table at a time.
 */
#pragma once
#include "store/save.h"
#include <stdatomic.h>

/* SAVE.backups. The caller frees it. */
char *backup_folder(const Save *save);
bool backup_make_folder(const Save *save, Error *error);

/* Copies the snapshot that was last loaded or written, and brings the copy up to `newer` unless
 * that is NULL. `unwanted` calls it off, and may be NULL. Never overwrites a file. */
bool backup_write(const Save *save, const World *newer, const char *path,
                  const atomic_bool *unwanted, Error *error);

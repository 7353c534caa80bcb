/* server/store/rotation.h
 *
 * The backups that a server keeps in SAVE.backups, each named for its time. Half of them are the
 * newest, and the rest the last of earlier days. One goes only after its successor is verified.
 * Files with other names are left alone, as are the backups of another town that once had the
 * save's name. It is used by the thread that has the save.
 */
#pragma once
#include "store/backup.h"

typedef struct {
    int64_t kept; /* 0 makes none. */
    int64_t every_s;
} BackupPlan;

typedef struct Rotation Rotation;

Rotation *rotation_new(const Save *save, BackupPlan plan);
void rotation_free(Rotation *rotation);

/* When to add the next, by stopwatch_s. Infinite while the newest holds the present snapshot. */
double rotation_due_s(const Rotation *rotation);
bool rotation_add(Rotation *rotation, const atomic_bool *unwanted, Error *error);

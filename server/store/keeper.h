/* server/store/keeper.h
 *
 * Two threads that do a running server's disk work: one appends to the journal, the other writes
 * snapshots and backups. The simulation thread hands work over and asks how it stands, and never
 * waits for the disk. From start to stop the keeper has the save and the journal to itself.
 */
#pragma once
#include "store/journal.h"
#include "store/rotation.h"

typedef struct Keeper Keeper;

typedef struct {
    uint64_t journalled; /* How many entries are durable. */
    Error journal_error; /* Empty unless the journal is failing; it is tried again each second. */
    Error backup_error;  /* Empty unless the last backup failed. */
    bool snapshot_busy;
} KeeperStatus;

typedef struct {
    bool ok;
    Error error;
    uint64_t entries; /* How many it holds, or would have held. */
    Written written;
    double cost_s; /* Processor time, the copy included. */
} SnapshotResult;

/* `wake` is an eventfd, written whenever there is news. */
Keeper *keeper_start(Save *save, Journal *journal, BackupPlan backups, int wake);
/* Finishes the work in hand. Take its last result, if any, before freeing it. */
void keeper_stop(Keeper *keeper);
void keeper_free(Keeper *keeper);

/* Journals one entry, whole or not at all: the world's commands from this seq on, and the changes,
 * which it takes. Returns how many entries there have been; nothing to write makes none. The caller
 * bounds how many are not yet journalled. */
uint64_t keeper_record(Keeper *keeper, const World *world, Id first_seq, AccessChanges *changes);
/* Copies the world's tables. Fresh memory costs more than the copying, so the keeper gets that
 * first: after false, call again when there is news. Only while no snapshot is busy. */
bool keeper_snapshot(Keeper *keeper, const World *world);

KeeperStatus keeper_status(Keeper *keeper);
/* True once for each snapshot, which is busy until then. */
bool keeper_take_result(Keeper *keeper, SnapshotResult *result);

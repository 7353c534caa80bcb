/* server/store/keeper.h
 *
 * Two threads that do a running server's disk work: one appends to the journal, the other writes
 * snapshots. The simulation thread hands work over and asks how it stands, and never waits for
 * the disk. From start to stop the keeper has the save and the journal to itself.
 */
#pragma once
#include "store/journal.h"

typedef struct Keeper Keeper;

typedef struct {
    Id journalled_seq;
    Error journal_error; /* Empty unless the journal is failing; it is tried again each second. */
    bool snapshot_busy;
} KeeperStatus;

typedef struct {
    bool ok;
    Error error;
    Id seq; /* The last command that it holds, or would have held. */
    Written written;
    double cost_s; /* Processor time, the copy included. */
} SnapshotResult;

/* `wake` is an eventfd, written whenever there is news. */
Keeper *keeper_start(Save *save, Journal *journal, int wake);
/* Finishes the work in hand. Take its last result, if any, before freeing it. */
void keeper_stop(Keeper *keeper);
void keeper_free(Keeper *keeper);

/* Copies the command. The caller bounds how many are not yet journalled. */
void keeper_record(Keeper *keeper, const LoggedCommand *command);
/* Copies the world's tables. Only while no snapshot is busy. */
void keeper_snapshot(Keeper *keeper, const World *world);

KeeperStatus keeper_status(Keeper *keeper);
/* True once for each snapshot, which is busy until then. */
bool keeper_take_result(Keeper *keeper, SnapshotResult *result);

/* server/store/disk_writer.h
 *
 * Two threads that do a running server's disk work: one appends to the journal, the other writes
 * snapshots and backups. The simulation thread hands work over and asks how it stands, and never
 * waits for the disk. From start to stop the disk writer has the save and the journal to itself.
 */
#pragma once
#include "store/journal.h"
#include "store/rotation.h"

typedef struct DiskWriter DiskWriter;

typedef struct {
    uint64_t journalled; /* How many entries are durable. */
    Error journal_error; /* Empty unless the journal is failing; it is tried again each second. */
    Error backup_error;  /* Empty unless the last backup failed. */
    bool snapshot_busy;
} DiskWriterStatus;

typedef struct {
    bool ok;
    Error error;
    uint64_t entries; /* How many it holds, or would have held. */
    Written written;
    double cost_s; /* Processor time, the copy included. */
} SnapshotResult;

/* `wake` is an eventfd, written whenever there is news. */
DiskWriter *disk_writer_start(Save *save, Journal *journal, BackupPlan backups, int wake);
/* Finishes the work in hand. Take its last result, if any, before freeing it. */
void disk_writer_stop(DiskWriter *writer);
void disk_writer_free(DiskWriter *writer);

/* Journals one entry, whole or not at all: the world's commands from this seq on, and the changes,
 * which it takes. Returns how many entries there have been; nothing to write makes none. The caller
 * bounds how many are not yet journalled. */
uint64_t disk_writer_record(DiskWriter *writer, const World *world, Id first_seq,
                            AccessChanges *changes);
/* Copies the world's tables. Fresh memory costs more than the copying, so the disk writer gets that
 * first: after false, call again when there is news. Only while no snapshot is busy. */
bool disk_writer_snapshot(DiskWriter *writer, const World *world);

DiskWriterStatus disk_writer_status(DiskWriter *writer);
/* True once for each snapshot, which is busy until then. */
bool disk_writer_take_result(DiskWriter *writer, SnapshotResult *result);

#include "store/disk_writer.h"
#include "common/stopwatch.h"
#include <math.h>
#include <pthread.h>
#include <sys/eventfd.h>

#define JOURNAL_RETRY_S 1.0

struct DiskWriter {
    Save *save;
    Journal *journal;
    Rotation *rotation;
    int wake;
    pthread_t journal_thread, snapshot_thread;

    pthread_mutex_t lock; /* Guards the rest, and is never held across disk work. */
    pthread_cond_t commands_came, snapshot_came;
    atomic_bool stopping;
    DiskWriterStatus status;
    JournalBatch queue;
    uint64_t entries, copy_entries;
    bool room_wanted;
    WorldSize room_size;
    World *room, *copy; /* The same world, before and after the simulation thread has filled it. */
    double copy_cost_s;
    bool has_result;
    SnapshotResult result;
};

static void batch_free(JournalBatch *batch)
{
    FOR_EACH (command, &batch->commands) {
        free((char *)command->player);
        free((char *)command->command);
        free((char *)command->args);
    }
    vec_free(&batch->commands);
    access_changes_free(&batch->changes);
}

static void move_changes(AccessChanges *to, AccessChanges *from)
{
    FOR_EACH (change, from)
        vec_push(to, *change);
    vec_free(from);
}

/* Takes a time of stopwatch_s, which may be infinite. */
static void wait_until(DiskWriter *writer, pthread_cond_t *news, double time_s)
{
    if (isinf(time_s)) {
        pthread_cond_wait(news, &writer->lock);
        return;
    }
    struct timespec until = stopwatch_moment(time_s);
    pthread_cond_clockwait(news, &writer->lock, CLOCK_MONOTONIC, &until);
}

/* Whatever queued up during one commit goes into the next. */
static void *write_journal(void *context)
{
    DiskWriter *writer = context;
    JournalBatch batch = {0};
    pthread_mutex_lock(&writer->lock);
    for (uint64_t taken = 0; !writer->stopping || taken < writer->entries;) {
        FOR_EACH (command, &writer->queue.commands)
            vec_push(&batch.commands, *command);
        writer->queue.commands.count = 0;
        move_changes(&batch.changes, &writer->queue.changes);
        taken = writer->entries;
        if (taken == writer->status.journalled) {
            pthread_cond_wait(&writer->commands_came, &writer->lock);
            continue;
        }

        Error error = {""};
        pthread_mutex_unlock(&writer->lock);
        bool ok = journal_append(writer->journal, &batch, &error);
        pthread_mutex_lock(&writer->lock);
        writer->status.journal_error = error;
        eventfd_write(writer->wake, 1);
        if (ok) {
            writer->status.journalled = taken;
            batch_free(&batch);
        } else if (!writer->stopping) {
            wait_until(writer, &writer->commands_came, stopwatch_s() + JOURNAL_RETRY_S);
        }
    }
    pthread_mutex_unlock(&writer->lock);
    batch_free(&batch);
    return NULL;
}

/* This and the next two are called with the lock held, and let go of it while they work. */
static void make_room(DiskWriter *writer)
{
    pthread_mutex_unlock(&writer->lock);
    double began_s = stopwatch_thread_s();
    World *room = world_make_room(&writer->room_size);
    pthread_mutex_lock(&writer->lock);
    writer->room = room;
    writer->copy_cost_s = stopwatch_thread_s() - began_s;
}

static void write_snapshot(DiskWriter *writer)
{
    World *copy = writer->copy;
    SnapshotResult result = {.entries = writer->copy_entries, .cost_s = writer->copy_cost_s};
    writer->copy = NULL;
    pthread_mutex_unlock(&writer->lock);

    double began_s = stopwatch_thread_s();
    int64_t token = save_new_token();
    result.ok = save_has_room(writer->save, &result.error) &&
                journal_expect(writer->journal, token, &result.error) &&
                save_write(writer->save, copy, token, &result.written, &result.error);
    if (result.ok) {
        journal_trim(writer->journal, token, copy->command_log.rows.next_id - 1);
        journal_trim_access(writer->journal, copy);
    }
    world_free(copy);
    result.cost_s += stopwatch_thread_s() - began_s;

    pthread_mutex_lock(&writer->lock);
    writer->result = result;
    writer->has_result = true;
}

static void make_backup(DiskWriter *writer)
{
    pthread_mutex_unlock(&writer->lock);
    Error error;
    bool ok = rotation_add(writer->rotation, &writer->stopping, &error);
    pthread_mutex_lock(&writer->lock);
    if (ok || !writer->stopping)
        error_set(&writer->status.backup_error, "%s", ok ? "" : error.text);
}

/* A backup is made between snapshots, so the two never need their memory at once. */
static void *write_snapshots(void *context)
{
    DiskWriter *writer = context;
    pthread_mutex_lock(&writer->lock);
    while (!writer->stopping || writer->copy) {
        double backup_s = writer->room ? INFINITY : rotation_due_s(writer->rotation);
        if (writer->copy) {
            write_snapshot(writer);
        } else if (stopwatch_s() >= backup_s) {
            make_backup(writer);
        } else if (writer->room_wanted && !writer->room) {
            make_room(writer);
        } else {
            wait_until(writer, &writer->snapshot_came, backup_s);
            continue;
        }
        eventfd_write(writer->wake, 1);
    }
    pthread_mutex_unlock(&writer->lock);
    return NULL;
}

DiskWriter *disk_writer_start(Save *save, Journal *journal, BackupPlan backups, int wake)
{
    DiskWriter *writer = memory_new(1, sizeof *writer);
    writer->save = save;
    writer->journal = journal;
    writer->rotation = rotation_new(save, backups);
    writer->wake = wake;
    pthread_mutex_init(&writer->lock, NULL);
    pthread_cond_init(&writer->commands_came, NULL);
    pthread_cond_init(&writer->snapshot_came, NULL);
    int failure = pthread_create(&writer->journal_thread, NULL, write_journal, writer) ||
                  pthread_create(&writer->snapshot_thread, NULL, write_snapshots, writer);
    assert(!failure);
    return writer;
}

void disk_writer_stop(DiskWriter *writer)
{
    pthread_mutex_lock(&writer->lock);
    writer->stopping = true;
    pthread_cond_signal(&writer->commands_came);
    pthread_cond_signal(&writer->snapshot_came);
    pthread_mutex_unlock(&writer->lock);
    pthread_join(writer->journal_thread, NULL);
    pthread_join(writer->snapshot_thread, NULL);
}

void disk_writer_free(DiskWriter *writer)
{
    assert(writer->stopping && !writer->has_result);
    batch_free(&writer->queue);
    world_free(writer->room);
    rotation_free(writer->rotation);
    pthread_cond_destroy(&writer->snapshot_came);
    pthread_cond_destroy(&writer->commands_came);
    pthread_mutex_destroy(&writer->lock);
    free(writer);
}

static void queue_command(DiskWriter *writer, LoggedCommand command)
{
    vec_push(&writer->queue.commands,
             (LoggedCommand){command.seq, command.tick, text_format("%s", command.player),
                             text_format("%s", command.command), text_format("%s", command.args)});
}

uint64_t disk_writer_record(DiskWriter *writer, const World *world, Id first_seq,
                            AccessChanges *changes)
{
    const Table *log = &world->command_log.rows;
    pthread_mutex_lock(&writer->lock);
    for (Id seq = first_seq; seq < log->next_id; seq++)
        queue_command(writer, command_logged(world, table_row(log, seq)));
    if (first_seq < log->next_id || changes->count) {
        writer->entries++;
        move_changes(&writer->queue.changes, changes);
        pthread_cond_signal(&writer->commands_came);
    }
    uint64_t entries = writer->entries;
    pthread_mutex_unlock(&writer->lock);
    return entries;
}

bool disk_writer_snapshot(DiskWriter *writer, const World *world)
{
    pthread_mutex_lock(&writer->lock);
    assert(!writer->status.snapshot_busy);
    World *room = writer->room;
    if (!writer->room_wanted) {
        writer->room_wanted = true;
        writer->room_size = world_size(world);
        pthread_cond_signal(&writer->snapshot_came);
    }
    pthread_mutex_unlock(&writer->lock);
    if (!room)
        return false;

    double began_s = stopwatch_thread_s();
    world_copy_into(room, world);
    pthread_mutex_lock(&writer->lock);
    writer->status.snapshot_busy = true;
    writer->room_wanted = false;
    writer->room = NULL;
    writer->copy = room;
    writer->copy_entries = writer->entries;
    writer->copy_cost_s += stopwatch_thread_s() - began_s;
    pthread_cond_signal(&writer->snapshot_came);
    pthread_mutex_unlock(&writer->lock);
    return true;
}

DiskWriterStatus disk_writer_status(DiskWriter *writer)
{
    pthread_mutex_lock(&writer->lock);
    DiskWriterStatus status = writer->status;
    pthread_mutex_unlock(&writer->lock);
    return status;
}

bool disk_writer_take_result(DiskWriter *writer, SnapshotResult *result)
{
    pthread_mutex_lock(&writer->lock);
    bool has_result = writer->has_result;
    if (has_result) {
        *result = writer->result;
        writer->has_result = writer->status.snapshot_busy = false;
    }
    pthread_mutex_unlock(&writer->lock);
    return has_result;
}

#include "store/keeper.h"
#include "common/stopwatch.h"
#include <math.h>
#include <pthread.h>
#include <sys/eventfd.h>

#define JOURNAL_RETRY_S 1.0

struct Keeper {
    Save *save;
    Journal *journal;
    Rotation *rotation;
    int wake;
    pthread_t journal_thread, snapshot_thread;

    pthread_mutex_t lock; /* Guards the rest, and is never held across disk work. */
    pthread_cond_t commands_came, snapshot_came;
    atomic_bool stopping;
    KeeperStatus status;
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
static void wait_until(Keeper *keeper, pthread_cond_t *news, double time_s)
{
    if (isinf(time_s)) {
        pthread_cond_wait(news, &keeper->lock);
        return;
    }
    struct timespec until = stopwatch_moment(time_s);
    pthread_cond_clockwait(news, &keeper->lock, CLOCK_MONOTONIC, &until);
}

/* Whatever queued up during one commit goes into the next. */
static void *write_journal(void *context)
{
    Keeper *keeper = context;
    JournalBatch batch = {0};
    pthread_mutex_lock(&keeper->lock);
    for (uint64_t taken = 0; !keeper->stopping || taken < keeper->entries;) {
        FOR_EACH (command, &keeper->queue.commands)
            vec_push(&batch.commands, *command);
        keeper->queue.commands.count = 0;
        move_changes(&batch.changes, &keeper->queue.changes);
        taken = keeper->entries;
        if (taken == keeper->status.journalled) {
            pthread_cond_wait(&keeper->commands_came, &keeper->lock);
            continue;
        }

        Error error = {""};
        pthread_mutex_unlock(&keeper->lock);
        bool ok = journal_append(keeper->journal, &batch, &error);
        pthread_mutex_lock(&keeper->lock);
        keeper->status.journal_error = error;
        eventfd_write(keeper->wake, 1);
        if (ok) {
            keeper->status.journalled = taken;
            batch_free(&batch);
        } else if (!keeper->stopping) {
            wait_until(keeper, &keeper->commands_came, stopwatch_s() + JOURNAL_RETRY_S);
        }
    }
    pthread_mutex_unlock(&keeper->lock);
    batch_free(&batch);
    return NULL;
}

/* This and the next two are called with the lock held, and let go of it while they work. */
static void make_room(Keeper *keeper)
{
    pthread_mutex_unlock(&keeper->lock);
    double began_s = stopwatch_thread_s();
    World *room = world_make_room(&keeper->room_size);
    pthread_mutex_lock(&keeper->lock);
    keeper->room = room;
    keeper->copy_cost_s = stopwatch_thread_s() - began_s;
}

static void write_snapshot(Keeper *keeper)
{
    World *copy = keeper->copy;
    SnapshotResult result = {.entries = keeper->copy_entries, .cost_s = keeper->copy_cost_s};
    keeper->copy = NULL;
    pthread_mutex_unlock(&keeper->lock);

    double began_s = stopwatch_thread_s();
    int64_t token = save_new_token();
    result.ok = save_has_room(keeper->save, &result.error) &&
                journal_expect(keeper->journal, token, &result.error) &&
                save_write(keeper->save, copy, token, &result.written, &result.error);
    if (result.ok) {
        journal_trim(keeper->journal, token, copy->command_log.rows.next_id - 1);
        journal_trim_access(keeper->journal, copy);
    }
    world_free(copy);
    result.cost_s += stopwatch_thread_s() - began_s;

    pthread_mutex_lock(&keeper->lock);
    keeper->result = result;
    keeper->has_result = true;
}

static void make_backup(Keeper *keeper)
{
    pthread_mutex_unlock(&keeper->lock);
    Error error;
    bool ok = rotation_add(keeper->rotation, &keeper->stopping, &error);
    pthread_mutex_lock(&keeper->lock);
    if (ok || !keeper->stopping)
        error_set(&keeper->status.backup_error, "%s", ok ? "" : error.text);
}

/* A backup is made between snapshots, so the two never need their memory at once. */
static void *write_snapshots(void *context)
{
    Keeper *keeper = context;
    pthread_mutex_lock(&keeper->lock);
    while (!keeper->stopping || keeper->copy) {
        double backup_s = keeper->room ? INFINITY : rotation_due_s(keeper->rotation);
        if (keeper->copy) {
            write_snapshot(keeper);
        } else if (stopwatch_s() >= backup_s) {
            make_backup(keeper);
        } else if (keeper->room_wanted && !keeper->room) {
            make_room(keeper);
        } else {
            wait_until(keeper, &keeper->snapshot_came, backup_s);
            continue;
        }
        eventfd_write(keeper->wake, 1);
    }
    pthread_mutex_unlock(&keeper->lock);
    return NULL;
}

Keeper *keeper_start(Save *save, Journal *journal, BackupPlan backups, int wake)
{
    Keeper *keeper = memory_new(1, sizeof *keeper);
    keeper->save = save;
    keeper->journal = journal;
    keeper->rotation = rotation_new(save, backups);
    keeper->wake = wake;
    pthread_mutex_init(&keeper->lock, NULL);
    pthread_cond_init(&keeper->commands_came, NULL);
    pthread_cond_init(&keeper->snapshot_came, NULL);
    int failure = pthread_create(&keeper->journal_thread, NULL, write_journal, keeper) ||
                  pthread_create(&keeper->snapshot_thread, NULL, write_snapshots, keeper);
    assert(!failure);
    return keeper;
}

void keeper_stop(Keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    keeper->stopping = true;
    pthread_cond_signal(&keeper->commands_came);
    pthread_cond_signal(&keeper->snapshot_came);
    pthread_mutex_unlock(&keeper->lock);
    pthread_join(keeper->journal_thread, NULL);
    pthread_join(keeper->snapshot_thread, NULL);
}

void keeper_free(Keeper *keeper)
{
    assert(keeper->stopping && !keeper->has_result);
    batch_free(&keeper->queue);
    world_free(keeper->room);
    rotation_free(keeper->rotation);
    pthread_cond_destroy(&keeper->snapshot_came);
    pthread_cond_destroy(&keeper->commands_came);
    pthread_mutex_destroy(&keeper->lock);
    free(keeper);
}

static void queue_command(Keeper *keeper, LoggedCommand command)
{
    vec_push(&keeper->queue.commands,
             (LoggedCommand){command.seq, command.tick, text_format("%s", command.player),
                             text_format("%s", command.command), text_format("%s", command.args)});
}

uint64_t keeper_record(Keeper *keeper, const World *world, Id first_seq, AccessChanges *changes)
{
    const Table *log = &world->command_log.rows;
    pthread_mutex_lock(&keeper->lock);
    for (Id seq = first_seq; seq < log->next_id; seq++)
        queue_command(keeper, command_logged(world, table_row(log, seq)));
    if (first_seq < log->next_id || changes->count) {
        keeper->entries++;
        move_changes(&keeper->queue.changes, changes);
        pthread_cond_signal(&keeper->commands_came);
    }
    uint64_t entries = keeper->entries;
    pthread_mutex_unlock(&keeper->lock);
    return entries;
}

bool keeper_snapshot(Keeper *keeper, const World *world)
{
    pthread_mutex_lock(&keeper->lock);
    assert(!keeper->status.snapshot_busy);
    World *room = keeper->room;
    if (!keeper->room_wanted) {
        keeper->room_wanted = true;
        keeper->room_size = world_size(world);
        pthread_cond_signal(&keeper->snapshot_came);
    }
    pthread_mutex_unlock(&keeper->lock);
    if (!room)
        return false;

    double began_s = stopwatch_thread_s();
    world_copy_into(room, world);
    pthread_mutex_lock(&keeper->lock);
    keeper->status.snapshot_busy = true;
    keeper->room_wanted = false;
    keeper->room = NULL;
    keeper->copy = room;
    keeper->copy_entries = keeper->entries;
    keeper->copy_cost_s += stopwatch_thread_s() - began_s;
    pthread_cond_signal(&keeper->snapshot_came);
    pthread_mutex_unlock(&keeper->lock);
    return true;
}

KeeperStatus keeper_status(Keeper *keeper)
{
    pthread_mutex_lock(&keeper->lock);
    KeeperStatus status = keeper->status;
    pthread_mutex_unlock(&keeper->lock);
    return status;
}

bool keeper_take_result(Keeper *keeper, SnapshotResult *result)
{
    pthread_mutex_lock(&keeper->lock);
    bool has_result = keeper->has_result;
    if (has_result) {
        *result = keeper->result;
        keeper->has_result = keeper->status.snapshot_busy = false;
    }
    pthread_mutex_unlock(&keeper->lock);
    return has_result;
}

/* When to write snapshots, and when a command may be acknowledged. */
#include "host/persistence/saving.h"
#include "common/log.h"
#include "host/absences.h"
#include "host/replies.h"
#include <string.h>

/* Timed snapshots take at most this share of a core. */
#define SNAPSHOT_SHARE 0.1
#define SNAPSHOT_RETRY_S 2.0
#define HEAVY_ROUND_S 0.05

enum {
    PUT_OFF_MAX = 8 /* Rounds in a row. */
};

const char *saving_warning(const Server *server)
{
    if (*server->disk.journal_error.text)
        return "The server cannot write to its disk, and refuses commands.";
    return *server->snapshot_error.text
               ? "The server cannot save the town. Commands are still kept."
               : "";
}

bool saving_has_room(const Server *server, Error *error)
{
    if (*server->disk.journal_error.text)
        return error_set(error, "the server cannot write its journal, so it takes no commands");
    return server->pending_acks.count < PENDING_ACKS_MAX ||
           error_set(error, "the server has too many commands waiting; try again");
}

uint64_t saving_record(Server *server)
{
    const World *world = server->town->world;
    Id first_seq = server->unrecorded_seq;
    server->unrecorded_seq = world->command_log.rows.next_id;
    bool has_commands = first_seq < server->unrecorded_seq;
    server->changed |= has_commands || server->access.changes.count;
    server->town->unsaved |= has_commands;
    return disk_writer_record(server->disk_writer, world, first_seq, &server->access.changes);
}

/* Answers for the commands that are in the journal, and for the first `entries` if a snapshot of
 * them has just ended. */
static void send_acks(Server *server, uint64_t entries, bool saved)
{
    size_t kept = 0;
    FOR_EACH (ack, &server->pending_acks) {
        bool tried = entries > 0 && ack->entry <= entries;
        bool safe =
            (tried && saved) || (!ack->needs_snapshot && ack->entry <= server->disk.journalled);
        if ((!safe && !(tried && ack->needs_snapshot)) ||
            (ack->needs_stop && server->controls.advancing)) {
            server->pending_acks.items[kept++] = *ack;
            continue;
        }
        if (ack->exchange)
            net_respond(server->net, ack->exchange);
        if (ack->session)
            session_reply(server, ack->session, ack->request, safe,
                          safe ? ack->summary : "the snapshot failed; the server's log says why");
        free(ack->summary);
    }
    server->pending_acks.count = kept;
}

/* Logs a trouble when it starts or changes, and when it ends. */
static void report(Error *known, const char *now, const char *mended)
{
    if (strcmp(known->text, now) != 0)
        log_line("%s", *now ? now : mended);
    error_set(known, "%s", now);
}

void saving_collect(Server *server)
{
    SnapshotResult result = {0};
    if (disk_writer_take_result(server->disk_writer, &result)) {
        town_note_written(server->town, &result.written);
        report(&server->snapshot_error, result.ok ? "" : result.error.text, "saving works again");
        server->changed |= !result.ok;
        if (result.ok)
            server->saved_s = server->snapshot_began_s;
        double rest_s = result.ok ? server->snapshot_every_s : SNAPSHOT_RETRY_S;
        server->next_snapshot_s =
            server->snapshot_began_s + most(rest_s, result.cost_s / SNAPSHOT_SHARE);
    }
    DiskWriterStatus disk = disk_writer_status(server->disk_writer);
    report(&server->disk.journal_error, disk.journal_error.text, "the journal works again");
    report(&server->disk.backup_error, disk.backup_error.text, "backups work again");
    server->disk = disk;
    send_acks(server, result.entries, result.ok);
}

double saving_schedule(Server *server, double round_began_s, double now_s)
{
    if (server->disk.snapshot_busy || !server->changed)
        return INFINITY;
    if (!server->controls.save_wanted && now_s < server->next_snapshot_s)
        return server->next_snapshot_s;
    /* Copying a city takes as long as a heavy tick, and players should not wait for both. */
    bool crowded = now_s > round_began_s + HEAVY_ROUND_S && server->snapshots_put_off < PUT_OFF_MAX;
    server->snapshots_put_off = crowded ? server->snapshots_put_off + 1 : 0;
    if (crowded)
        return now_s;
    absences_note_present(server);
    if (!disk_writer_snapshot(server->disk_writer, server->town->world))
        return INFINITY;
    server->snapshot_began_s = now_s;
    server->disk.snapshot_busy = true;
    server->changed = server->controls.save_wanted = false;
    return INFINITY;
}

bool saving_finish(Server *server, Error *error)
{
    disk_writer_stop(server->disk_writer);
    /* A run that was cut short is not acknowledged. */
    FOR_EACH (ack, &server->pending_acks)
        ack->session = ack->needs_stop && server->controls.advancing ? NULL : ack->session;
    server->controls.advancing = false;
    saving_collect(server);
    disk_writer_free(server->disk_writer);
    absences_note_present(server);
    bool ok = access_list_save(&server->access, error);
    send_acks(server, UINT64_MAX, ok);
    return ok;
}

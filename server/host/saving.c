/* When to write snapshots, and when a command may be acknowledged. */
#include "host/log.h"
#include "host/state.h"
#include <string.h>

/* Timed snapshots take at most this share of a core. */
#define SNAPSHOT_SHARE 0.1
#define SNAPSHOT_RETRY_S 2.0

enum {
    RECEIPTS_MAX = 4096
};

void saving_run_command(Server *server, Session *session, int64_t request, const Command *command)
{
    World *world = server->town->world;
    Outcome outcome;
    if (*server->disk.journal_error.text) {
        error_set(&outcome.error, "the server cannot write its journal, so it takes no commands");
    } else if (server->receipts.count >= RECEIPTS_MAX) {
        error_set(&outcome.error, "the server has too many commands waiting; try again");
    } else if (command_run(world, &server->controls, (Player){session->name, session->role},
                           command, &outcome)) {
        LoggedCommand logged = command_logged(world, world->command_log.rows.end - 1);
        keeper_record(server->keeper, &logged);
        Receipt receipt = {session, request, logged.seq, command->kind == COMMAND_save, ""};
        memcpy(receipt.summary, outcome.summary, sizeof receipt.summary);
        vec_push(&server->receipts, receipt);
        server->changed = server->town->unsaved = true;
        return;
    }
    session_reply(server, session, (ResultMessage){request, false, outcome.error.text, ""});
}

/* Answers for the commands that are in the journal, and for those up to `seq` if a snapshot of
 * them has just ended. */
static void settle_receipts(Server *server, Id seq, bool saved)
{
    size_t kept = 0;
    FOR_EACH (receipt, &server->receipts) {
        bool tried = receipt->seq <= seq;
        bool safe = (tried && saved) ||
                    (!receipt->needs_snapshot && receipt->seq <= server->disk.journalled_seq);
        if (!safe && !(tried && receipt->needs_snapshot))
            server->receipts.items[kept++] = *receipt;
        else if (receipt->session)
            session_reply(
                server, receipt->session,
                (ResultMessage){receipt->request, safe,
                                safe ? "" : "the snapshot failed; the server's log says why",
                                receipt->summary});
    }
    server->receipts.count = kept;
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
    if (keeper_take_result(server->keeper, &result)) {
        town_note_written(server->town, &result.written);
        report(&server->snapshot_error, result.ok ? "" : result.error.text, "saving works again");
        server->changed |= !result.ok;
        double rest_s = result.ok ? server->snapshot_every_s : SNAPSHOT_RETRY_S;
        server->next_snapshot_s =
            server->snapshot_began_s + most(rest_s, result.cost_s / SNAPSHOT_SHARE);
    }
    KeeperStatus disk = keeper_status(server->keeper);
    report(&server->disk.journal_error, disk.journal_error.text, "the journal works again");
    server->disk = disk;
    settle_receipts(server, result.seq, result.ok);
}

double saving_schedule(Server *server, double now_s)
{
    if (server->disk.snapshot_busy || !server->changed)
        return INFINITY;
    if (!server->controls.save_wanted && now_s < server->next_snapshot_s)
        return server->next_snapshot_s;
    keeper_snapshot(server->keeper, server->town->world);
    server->snapshot_began_s = now_s;
    server->disk.snapshot_busy = true;
    server->changed = server->controls.save_wanted = false;
    return INFINITY;
}

bool saving_finish(Server *server, Error *error)
{
    keeper_stop(server->keeper);
    saving_collect(server);
    keeper_free(server->keeper);
    bool ok = town_save(server->town, error);
    settle_receipts(server, UINT32_MAX, ok);
    return ok;
}

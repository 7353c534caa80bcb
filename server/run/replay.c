#include "run/replay.h"
#include "run/orders.h"
#include "world/hash.h"
#include <string.h>

static bool report_difference(const Replay *replay, const char *tables, Error *error)
{
    return error_set(error,
                     "the replay first differs from the save at tick %lld (day %u), in %s; the two "
                     "agreed at tick %lld",
                     (long long)world_tick(replay->runner.world), world_day(replay->runner.world),
                     tables, (long long)replay->matched_tick);
}

static bool check_fingerprint(const Replay *replay, const char *recorded, Error *error)
{
    Text tables = {0};
    bool same =
        !fingerprint_differences(world_fingerprint(replay->runner.world).text, recorded, &tables);
    if (!same)
        report_difference(replay, tables.items, error);
    vec_free(&tables);
    return same;
}

static bool check_day(Replay *replay, Error *error)
{
    const World *world = replay->runner.world;
    const FingerprintTable *recorded = &replay->original->fingerprint;
    Row row = table_find(&recorded->rows, world->fingerprint.rows.next_id - 1);
    if (row != NO_ROW &&
        !check_fingerprint(replay, table_text(&recorded->rows, recorded->hashes[row]), error))
        return false;

    const DailyTable *ours = &world->daily, *theirs = &replay->original->daily;
    Row day = table_find(&theirs->rows, ours->rows.next_id - 1);
    if (day != NO_ROW && strcmp(table_text(&ours->rows, ours->hash[ours->rows.end - 1]),
                                table_text(&theirs->rows, theirs->hash[day])) != 0)
        return report_difference(replay, "the hash in table daily", error);
    if (row != NO_ROW || day != NO_ROW) {
        replay->matched_tick = world_tick(world);
        replay->days_checked++;
    }
    return true;
}

bool replay_tick_to(Replay *replay, int64_t tick, Error *error)
{
    const World *world = replay->runner.world;
    for (int64_t first = world_tick(world); world_tick(world) < tick;) {
        int64_t now = world_tick(world);
        if (now % 64 == 0 && replay->last_tick)
            progress_report(replay->progress, "Replaying", (double)now / (double)replay->last_tick);
        else if (now % 64 == 0)
            progress_report(replay->progress, "Recovering",
                            (double)(now - first) / (double)(tick - first));
        runner_replay_tick(&replay->runner);
        if (replay->original && world->world.day_tick[0] == 0 && !check_day(replay, error))
            return false;
    }
    return true;
}

bool replay_log(Replay *replay, const World *town, Error *error)
{
    World *world = replay->runner.world;
    replay->matched_tick = world_tick(world);
    Id first = world->command_log.rows.next_id;
    FOR_ROWS (row, &town->command_log) {
        LoggedCommand command = command_logged(town, row);
        if (command.tick > replay->last_tick)
            break;
        if (command.seq >= first && !(replay_tick_to(replay, command.tick, error) &&
                                      command_repeat(world, &command, error)))
            return false;
    }
    return replay_tick_to(replay, replay->last_tick, error) &&
           (!replay->original || replay->last_tick < world_tick(town) ||
            check_fingerprint(replay, world_fingerprint(town).text, error));
}

uint32_t replay_log_loosely(Replay *replay, const World *town, Id seq)
{
    assert(!replay->original);
    Error error;
    uint32_t refused = 0;
    FOR_ROWS (row, &town->command_log) {
        LoggedCommand logged = command_logged(town, row);
        if (logged.seq < seq || logged.tick > replay->last_tick)
            continue;
        replay_tick_to(replay, logged.tick, &error);
        Command command;
        refused +=
            !*logged.player || !command_from_json(&command, logged.command, logged.args, &error) ||
            !order_run(replay->runner.world, (Player){logged.player, ROLE_HOST}, &command, &error);
    }
    replay_tick_to(replay, replay->last_tick, &error);
    return refused;
}

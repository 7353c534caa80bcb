#include "run/replay.h"
#include "game/game.h"
#include "run/orders.h"
#include "world/hash.h"
#include <string.h>

static bool day_begins(const World *world)
{
    return world->world.day_tick[0] == 0;
}

void recorded_tick(Sim *sim, World *world)
{
    game_tick(sim, world);
    if (!day_begins(world))
        return;
    uint64_t hashes[TABLES];
    world_hash_tables(world, hashes);
    DailyTable *daily = &world->daily;
    daily->hash[daily->rows.end - 1] = table_store_text(&daily->rows, state_hash_of(hashes).hex);
    FingerprintTable *fingerprint = &world->fingerprint;
    Row row = table_add(&fingerprint->rows);
    fingerprint->tick[row] = world_tick(world);
    fingerprint->hashes[row] = table_store_text(&fingerprint->rows, fingerprint_of(hashes).text);
}

static bool report_difference(const Playback *playback, const char *tables, Error *error)
{
    return error_set(error,
                     "the replay first differs from the save at tick %lld (day %u), in %s; the two "
                     "agreed at tick %lld",
                     (long long)world_tick(playback->world), world_day(playback->world), tables,
                     (long long)playback->matched_tick);
}

static bool check_fingerprint(const Playback *playback, const char *recorded, Error *error)
{
    Text tables = {0};
    bool same =
        !fingerprint_differences(world_fingerprint(playback->world).text, recorded, &tables);
    if (!same)
        report_difference(playback, tables.items, error);
    vec_free(&tables);
    return same;
}

static bool check_day(Playback *playback, Error *error)
{
    const World *world = playback->world;
    const FingerprintTable *recorded = &playback->original->fingerprint;
    Row row = table_find(&recorded->rows, world->fingerprint.rows.next_id - 1);
    if (row != NO_ROW &&
        !check_fingerprint(playback, table_text(&recorded->rows, recorded->hashes[row]), error))
        return false;

    const DailyTable *ours = &world->daily, *theirs = &playback->original->daily;
    Row day = table_find(&theirs->rows, ours->rows.next_id - 1);
    if (day != NO_ROW && strcmp(table_text(&ours->rows, ours->hash[ours->rows.end - 1]),
                                table_text(&theirs->rows, theirs->hash[day])) != 0)
        return report_difference(playback, "the hash in table daily", error);
    if (row != NO_ROW || day != NO_ROW) {
        playback->matched_tick = world_tick(world);
        playback->days_checked++;
    }
    return true;
}

bool playback_tick_to(Playback *playback, int64_t tick, Error *error)
{
    for (int64_t first = world_tick(playback->world); world_tick(playback->world) < tick;) {
        int64_t now = world_tick(playback->world);
        if (now % 64 == 0 && playback->last_tick)
            progress_report(playback->progress, "Replaying",
                            (double)now / (double)playback->last_tick);
        else if (now % 64 == 0)
            progress_report(playback->progress, "Recovering",
                            (double)(now - first) / (double)(tick - first));
        recorded_tick(playback->sim, playback->world);
        if (playback->original && day_begins(playback->world) && !check_day(playback, error))
            return false;
    }
    return true;
}

bool playback_log(Playback *playback, const World *town, Error *error)
{
    playback->matched_tick = world_tick(playback->world);
    Id first = playback->world->command_log.rows.next_id;
    FOR_ROWS (row, &town->command_log) {
        LoggedCommand command = command_logged(town, row);
        if (command.tick > playback->last_tick)
            break;
        if (command.seq >= first && !(playback_tick_to(playback, command.tick, error) &&
                                      command_repeat(playback->world, &command, error)))
            return false;
    }
    return playback_tick_to(playback, playback->last_tick, error) &&
           (!playback->original || playback->last_tick < world_tick(town) ||
            check_fingerprint(playback, world_fingerprint(town).text, error));
}

uint32_t playback_log_loosely(Playback *playback, const World *town, Id seq)
{
    assert(!playback->original);
    Error error;
    uint32_t refused = 0;
    FOR_ROWS (row, &town->command_log) {
        LoggedCommand logged = command_logged(town, row);
        if (logged.seq < seq || logged.tick > playback->last_tick)
            continue;
        playback_tick_to(playback, logged.tick, &error);
        Command command;
        refused +=
            !*logged.player || !command_from_json(&command, logged.command, logged.args, &error) ||
            !order_run(playback->world, (Player){logged.player, ROLE_HOST}, &command, &error);
    }
    playback_tick_to(playback, playback->last_tick, &error);
    return refused;
}

int64_t day_first_tick(const World *world, int64_t day)
{
    FOR_ROWS (row, &world->daily) {
        if (world->daily.day[row] + INT64_C(1) == day)
            return world->daily.tick[row];
    }
    return day == 0 ? 0 : -1;
}

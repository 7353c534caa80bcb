#include "run/runner.h"
#include "game/game.h"
#include "world/hash.h"

Runner runner_new(World *world, int threads)
{
    return (Runner){world, sim_new(threads), director_new()};
}

void runner_free(Runner *runner)
{
    director_free(runner->director);
    sim_free(runner->sim);
}

static void record_fingerprint(World *world)
{
    uint64_t hashes[TABLES];
    world_hash_tables(world, hashes);
    DailyTable *daily = &world->daily;
    daily->hash[daily->rows.end - 1] = table_store_text(&daily->rows, state_hash_of(hashes).hex);
    FingerprintTable *fingerprint = &world->fingerprint;
    Row row = table_add(&fingerprint->rows);
    fingerprint->tick[row] = world_tick(world);
    fingerprint->hashes[row] = table_store_text(&fingerprint->rows, fingerprint_of(hashes).text);
}

void runner_replay_tick(Runner *runner)
{
    game_tick(runner->sim, runner->world);
    if (runner->world->world.day_tick[0] == 0)
        record_fingerprint(runner->world);
}

bool runner_start_tick(Runner *runner)
{
    runner_replay_tick(runner);
    return director_note_tick(runner->director, runner->world);
}

bool runner_tick(Runner *runner, Error *error)
{
    return !runner_start_tick(runner) || director_finish(runner->director, runner->world, error);
}

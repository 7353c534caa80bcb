#include "lab/study/future.h"
#include "common/log.h"
#include "common/stopwatch.h"
#include "world/reload.h"
#include "world/rule_table.h"

static void drop_travel(World *world)
{
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        if (!table->info->retention.day_offset)
            continue;
        for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1))
            table_remove(table, row);
    }
    world_settle(world);
}

static void set_rules(World *world, const RuleBook *rules)
{
    RuleBook book = {0};
    world_read_rules(world, &book);
    for (size_t i = 0; rules && i < rules->lines.count; i++) {
        const RuleLine *line = &rules->lines.items[i];
        rulebook_set(&book, line->section, line->key, line->value, line->origin);
    }
    rulebook_set(&book, "history", "whole", "yes", "a copy that is watched");
    world_change_rules(world, &book);
    rulebook_free(&book);
}

bool future_begin(Future *future, const World *town, int64_t run, const RuleBook *rules,
                  int threads, Error *error)
{
    /* With its history, since a scenario's queries may read `daily`. */
    World *world = world_reload_tables(town, true);
    if (run > 0) {
        Luck luck = luck_for(world_seed(town), "paired run", (uint64_t)run, 0);
        world->world.seed[0] = (int64_t)(luck_bits(&luck) >> 1);
    }
    if (!world_open(world, error)) {
        world_free(world);
        return false;
    }
    set_rules(world, rules);
    drop_travel(world);
    *future = (Future){.runner = runner_new(world, threads)};
    return true;
}

void future_free(Future *future)
{
    World *world = future->runner.world;
    if (world)
        runner_free(&future->runner);
    world_free(world);
    *future = (Future){0};
}

bool future_reach_midnight(Future *future, double deadline_s, DayProgress progress)
{
    World *world = future->runner.world;
    for (uint32_t day = world_day(world); world_day(world) == day;) {
        if (world_tick(world) % 64 == 0) {
            if (stopwatch_s() > deadline_s)
                return false;
            double share = (double)world->world.day_tick[0] / world->world.day_ticks[0];
            progress_report(progress.progress, progress.stage,
                            progress.from + (progress.to - progress.from) * share);
        }
        Error error;
        if (!runner_tick(&future->runner, &error))
            log_line("%s", error.text);
        if (!world_hour_begins(world))
            continue;
        if (future->watch)
            future->watch(future->context, world);
        drop_travel(world);
    }
    return true;
}

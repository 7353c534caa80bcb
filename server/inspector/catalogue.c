/* What a town is made of: its tables, and the systems that run on them. */
#include "inspector/cells.h"

json_t *inspect_components(const World *world)
{
    json_t *list = json_array();
    for (TableId id = 0; id < TABLES; id++) {
        const Table *table = world_table(world, id);
        const TableInfo *info = table->info;
        if (info->kind == TABLE_ACCESS)
            continue;
        json_t *fields = json_array();
        FOR_EACH (column, info)
            json_array_append_new(fields, column_json(column));
        json_array_append_new(list, json_pack("{ss ss ss sI so}", "name", info->name, "kind",
                                              info->kind == TABLE_STATE ? "state" : "history",
                                              "help", info->help, "rows", (json_int_t)table->count,
                                              "fields", fields));
    }
    return json_pack("{sI so}", "tick", (json_int_t)world_tick(world), "components", list);
}

json_t *inspect_systems(const World *world, const Sim *sim)
{
    uint64_t ticks = sim_tally(sim).ticks;
    json_t *list = json_array();
    double total_us = 0;
    SystemReport system;
    for (size_t i = 0; (system = sim_system(sim, i)).name; i++) {
        double mean_us = ticks ? system.spent_s * 1e6 / (double)ticks : 0;
        total_us += mean_us;
        json_array_append_new(list,
                              json_pack("{sI ss ss sf}", "order", (json_int_t)i + 1, "name",
                                        system.name, "help", system.help, "us_per_tick", mean_us));
    }
    return json_pack("{sI sI sf so}", "tick", (json_int_t)world_tick(world), "ticks_timed",
                     (json_int_t)ticks, "us_per_tick", total_us, "systems", list);
}

#include "world/walks.h"

void walk_halt_index(World *world, Row row)
{
    const WalkHaltTable *halt = &world->walk_halt;
    Id *first = &world->walk.first_halt[table_row(&world->walk.rows, halt->walk[row])];
    *first = *first ? *first : halt->rows.id[row];
    int64_t seen = halt->leave_tick[row] - CROSSING_NOTICE_TICKS;
    if (halt->node[row])
        heap_push(&world->crossings_due, (uint64_t)(seen > 0 ? seen : 0), halt->rows.id[row]);
    if (halt->level_crossing[row])
        heap_push(&world->railway.walkers_due, (uint64_t)halt->leave_tick[row], halt->rows.id[row]);
}

void walk_delete(World *world, Row walk)
{
    Row halt;
    for (Id id = world->walk.first_halt[walk]; (halt = walk_halt_from(world, walk, id)) != NO_ROW;
         id++)
        table_remove(&world->walk_halt.rows, halt);
    map_set(&world->walk_ids, world->walk.person[walk], 0);
    table_remove(&world->walk.rows, walk);
}

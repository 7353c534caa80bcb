/* tests/unit/railways.h
 *
 * Works trains that belong to no line.
 */
#pragma once
#include "sim/rail/trains.h"

typedef struct {
    int dwell_ticks; /* At most, at each stop. */
    int calls, finished, stranded;
} Working;

/* After a tick: sends on or removes those that stand at a stop, and those that are stranded. */
static inline void trains_serve(World *world, Working *working)
{
    const TrainTable *train = &world->train;
    working->calls += (int)world->railway.reported.count;
    FOR_ROWS (row, train) {
        bool due = train->state[row] == TRAIN_AT_STOP &&
                   world_tick(world) % (working->dwell_ticks + 1) == 0;
        bool last = train->call[row] + 1 == table_ring(&train->rows, train->stops[row]).count;
        working->finished += due && last;
        working->stranded += train->state[row] == TRAIN_STRANDED;
        if (train->state[row] == TRAIN_STRANDED || (due && last))
            train_remove(world, row);
        else if (due)
            train_depart(world, row);
    }
}

/* A tick of the trains alone, for land with no roads. */
static inline void trains_tick(World *world, Working *working)
{
    world->world.tick[0]++;
    trains_advance(world);
    trains_serve(world, working);
    world_settle(world);
}

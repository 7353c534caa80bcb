/* server/sim/slice.h
 *
 * A city is too large to visit in one tick, so work that touches everyone takes one slice of each
 * table a tick. Slices go by id, so a save made between two of them carries on alike. A town is a
 * city of one slice, whose work is allowed no tick beyond its first.
 */
#pragma once
#include "world/world.h"

typedef struct {
    uint32_t index, count; /* The count is a power of two. */
} Slice;

#define WHOLE ((Slice){0, 1})

enum {
    SLICE_RUN_IDS = 64, /* Neighbours in memory stay together. */
    DAY_TICKS_PER_SLICE = 256,
};

static inline bool slice_has(Slice slice, Id id)
{
    return (id / SLICE_RUN_IDS & (slice.count - 1)) == slice.index;
}

static inline Row slice_next(Slice slice, const Table *table, Row row)
{
    while (row < table->end && !(table->id[row] && slice_has(slice, table->id[row])))
        row++;
    return row;
}

#define FOR_SLICE(row, table, slice)                                                               \
    for (Row row = slice_next(slice, &(table)->rows, 0); row < (table)->rows.end;                  \
         row = slice_next(slice, &(table)->rows, row + 1))

/* As many as the town needs, or its day has time for. */
static inline uint32_t slices_needed(const World *world)
{
    uint32_t count = 1;
    while ((uint64_t)count * (uint32_t)world->rules->clock.residents_per_tick <
               world->person.rows.count &&
           2 * count * DAY_TICKS_PER_SLICE <= world->world.day_ticks[0])
        count *= 2;
    return count;
}

/* How many ticks a piece of work may run on for. It is less than a quarter of the day. */
static inline int64_t ticks_allowed(uint32_t slices)
{
    return (int64_t)(slices - 1) * DAY_TICKS_PER_SLICE / 4;
}

/* Empty unless `first` is below `beyond`. */
typedef struct {
    int64_t first, beyond;
} Steps;

/* Step N of `count` is due in tick N, or in the last tick if that is sooner. */
static inline Steps steps_due(int64_t count, int64_t tick, int64_t last_tick)
{
    if (tick > last_tick)
        return (Steps){0, 0};
    return (Steps){tick > 0 ? tick : 0, tick == last_tick || tick >= count ? count : tick + 1};
}

/* One step for the whole town, or one for each slice of it. */
typedef struct {
    void (*whole)(World *);
    void (*sliced)(World *, Slice);
    bool unless_steady;
} Stage;

typedef struct {
    const Stage *items;
    size_t count;
} Stages;

#define STAGES(...)                                                                                \
    ((Stages){(const Stage[]){__VA_ARGS__}, COUNT_OF(((const Stage[]){__VA_ARGS__}))})
#define ONCE(function)                                                                             \
    {                                                                                              \
        function, NULL, false                                                                      \
    }
#define SLICED(function)                                                                           \
    {                                                                                              \
        NULL, function, false                                                                      \
    }
/* These two are for the changes that clock.steady stops. */
#define ONCE_UNSTEADY(function)                                                                    \
    {                                                                                              \
        function, NULL, true                                                                       \
    }
#define SLICED_UNSTEADY(function)                                                                  \
    {                                                                                              \
        NULL, function, true                                                                       \
    }

/* All at once. */
void stages_run(World *world, Stages stages);
int64_t stages_steps(Stages stages, uint32_t slices);
void stages_run_steps(World *world, Stages stages, uint32_t slices, Steps steps);

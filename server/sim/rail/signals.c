#include "sim/rail/signals.h"
#include <string.h>

static void mark(IdList *holders, const TrainPath *path, BlockRange range, Id train)
{
    for (size_t i = range.first; i < range.end; i++)
        holders->items[path->blocks.items[i].index] = train;
}

static BlockRange held_by(const World *world, Row train)
{
    return train_path_blocks(train_path(world, train), world->train.offset_m[train],
                             world->train.authority_m[train]);
}

void signals_hold(World *world, Row train)
{
    TrainPath *path = train_path(world, train);
    mark(&world->railway.holders, path, path->held, 0);
    path->held = held_by(world, train);
    mark(&world->railway.holders, path, path->held, world->train.rows.id[train]);
}

void signals_release(World *world, Row train)
{
    TrainPath *path = train_path(world, train);
    mark(&world->railway.holders, path, path->held, 0);
    path->held = (BlockRange){0};
}

static void make_empty(IdList *list, size_t count)
{
    vec_resize(list, count + 1);
    memset(list->items, 0, list->count * sizeof *list->items);
}

void signals_occupy(World *world)
{
    Railway *railway = &world->railway;
    if (railway->occupied)
        return;
    size_t blocks = 2 * (size_t)world->track.rows.end + world->track_node.rows.end;
    make_empty(&railway->holders, blocks);
    make_empty(&railway->foreseen, blocks);
    FOR_EACH (path, &railway->paths)
        train_path_free(path);
    railway->paths.count = 0;
    while (railway->paths.count < world->train.rows.end)
        vec_push(&railway->paths, (TrainPath){0});
    FOR_ROWS (row, &world->train) {
        bool built = world->train.state[row] == TRAIN_STRANDED ||
                     train_path_of(world, row, train_path(world, row));
        assert(built);
        if (train_is_on_track(world, row))
            signals_hold(world, row);
    }
    railway->occupied = true;
}

/* The authority of a train that may have the blocks before this one. */
static double authority_before(const TrainPath *path, size_t block)
{
    return block < path->blocks.count ? path->blocks.items[block].from_m
                                      : path->stops_m.items[path->stops_m.count - 1];
}

/* Its holder, unless that is the train itself. */
static Id other_holder(const IdList *holders, const TrainPath *path, size_t block, Id train)
{
    Id holder = block < path->blocks.count ? holders->items[path->blocks.items[block].index] : 0;
    return holder == train ? 0 : holder;
}

static size_t first_taken(const IdList *holders, const TrainPath *path, size_t block, Id train)
{
    while (block < path->blocks.count && !other_holder(holders, path, block, train))
        block++;
    return block;
}

static bool ends_authority(const TrainPath *path, size_t block)
{
    return block == path->blocks.count || path->blocks.items[block].after_berth;
}

/* The last block up to `taken` that follows a berth, or else `floor`. */
static size_t last_berth(const TrainPath *path, size_t floor, size_t taken)
{
    while (taken > floor && !ends_authority(path, taken))
        taken--;
    return taken;
}

/* A train in the play, which stands at the end of its authority. */
typedef struct {
    Id id; /* 0 once it has finished. */
    const TrainPath *path;
    BlockRange held;
    size_t waits_for; /* A block. */
} Mover;

static void put(IdList *holders, Mover *mover, size_t block)
{
    double at_m = authority_before(mover->path, block);
    mark(holders, mover->path, mover->held, 0);
    mover->held = train_path_blocks(mover->path, at_m, at_m);
    if (block == mover->path->blocks.count)
        mover->id = 0;
    else
        mark(holders, mover->path, mover->held, mover->id);
}

static bool move(IdList *holders, Mover *mover)
{
    if (!mover->id || other_holder(holders, mover->path, mover->waits_for, mover->id))
        return false;
    mover->waits_for = first_taken(holders, mover->path, mover->held.end, mover->id);
    size_t block = last_berth(mover->path, mover->held.end, mover->waits_for);
    if (block == mover->held.end)
        return false;
    put(holders, mover, block);
    return true;
}

/* Whether all could finish if this train had the blocks before that one. If not, `blocker` is
 * another that could not. */
static bool is_safe(World *world, Row train, size_t block, Id *blocker)
{
    IdList *holders = &world->railway.foreseen;
    VEC(Mover) movers = {0};
    FOR_ROWS (row, &world->train) {
        if (row != train && !train_is_on_track(world, row))
            continue;
        const TrainPath *path = train_path(world, row);
        Mover mover = {world->train.rows.id[row], path, .waits_for = path->blocks.count};
        put(holders, &mover, row == train ? block : path->held.end);
        vec_push(&movers, mover);
    }
    for (size_t i = 0, unfinished = 0; i < movers.count;) {
        i = move(holders, &movers.items[i]) ? unfinished : i + 1;
        while (unfinished < movers.count && !movers.items[unfinished].id)
            unfinished++;
    }
    bool safe = true;
    FOR_EACH (mover, &movers) {
        if (!mover->id)
            continue;
        safe = false;
        mark(holders, mover->path, mover->held, 0);
        if (mover->id != world->train.rows.id[train])
            *blocker = mover->id;
    }
    vec_free(&movers);
    return safe;
}

double signals_offer(World *world, Row train, double wanted_m, Id *blocker)
{
    const IdList *holders = &world->railway.holders;
    const TrainPath *path = train_path(world, train);
    Id id = world->train.rows.id[train];
    BlockRange wanted = train_path_blocks(path, world->train.offset_m[train], wanted_m);
    bool entering = !train_is_on_track(world, train);
    size_t least_block = entering ? wanted.end : path->held.end + 1;
    size_t taken = first_taken(holders, path, entering ? wanted.first : path->held.end, id);
    *blocker = other_holder(holders, path, taken, id);
    size_t furthest = last_berth(path, 0, taken), block = wanted.end;
    if (furthest < least_block)
        return -1;
    while (block < furthest && !ends_authority(path, block))
        block++;
    block = block < furthest ? block : furthest;
    if (is_safe(world, train, block, blocker))
        return authority_before(path, block);
    /* One that has come to a stand may take the play's own move. */
    bool standing = entering || world->train.speed_m_per_s[train] == 0;
    return standing && block < furthest && is_safe(world, train, furthest, blocker)
               ? authority_before(path, furthest)
               : -1;
}

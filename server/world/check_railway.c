#include "world/check.h"
#include "world/train_path.h"

static const char *track_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    Segment segment = track_segment(world, row);
    if (world->track.from_node[row] == world->track.to_node[row])
        return "ends where it starts";
    return fabs(point_distance(segment.a, segment.b) - world->track.length_m[row]) > 0.02
               ? "has a length that is not the distance between its nodes"
               : NULL;
}

bool railway_check_tracks(const World *world, Error *error)
{
    return check_rows(world, &world->track.rows, track_fault, error);
}

static const char *place_fault(const World *world, Row row, const TrainPath *path, Map *held)
{
    const TrainTable *train = &world->train;
    if (train->call[row] >= path->stops_m.count)
        return "makes for a stop that it does not have";
    if (train->offset_m[row] > path->stops_m.items[train->call[row]])
        return "has passed its stop";
    if (train->state[row] == TRAIN_DUE)
        return NULL;
    if (train->offset_m[row] > train->authority_m[row])
        return "has passed a signal";
    BlockRange range = train_path_blocks(path, train->offset_m[row], train->authority_m[row]);
    for (size_t i = range.first; i < range.end; i++) {
        Id holder = map_get(held, path->blocks.items[i].index);
        if (holder && holder != train->rows.id[row])
            return "is on a track that another holds";
        map_set(held, path->blocks.items[i].index, train->rows.id[row]);
    }
    return NULL;
}

static const char *train_fault(const World *world, Row row, Map *held)
{
    if (world->train.state[row] == TRAIN_STRANDED)
        return NULL;
    TrainPath path;
    const char *fault = train_path_of(world, row, &path)
                            ? place_fault(world, row, &path, held)
                            : "has a route that is broken, or misses a stop";
    train_path_free(&path);
    return fault;
}

bool railway_check_trains(const World *world, Error *error)
{
    return check_rows(world, &world->train.rows, train_fault, error);
}

/* server/world/train_path.h
 *
 * A train's route laid out by distance from its start: its speeds, stops, blocks and crossings.
 *
 * A *block* is what one train holds at a time: a single track, one side of a double one, or a node
 * where three tracks or more meet. Each reaches half the safe gap beyond its ends. A *berth* is a
 * place before a block at which a train can wait wholly on track that is meant for its direction,
 * clear of every switch.
 */
#pragma once
#include "world/tracks.h"

typedef struct {
    Point at;
    double along_m;
    /* Of the curves and limits from here on, that for which a train must brake first. */
    double slow_m, slow_m_per_s;
    /* Of the track that leads on from here: */
    double limit_m_per_s;
    double side_m; /* How far to the right of its middle the train runs. */
    TrackLevel level;
} PathPoint;

typedef struct {
    uint32_t index; /* In Railway.holders. */
    bool directed;  /* It is meant for this direction alone. */
    bool after_berth;
    double from_m, to_m;
} PathBlock;

typedef struct {
    Id id;
    double from_m, to_m;
} PathCrossing;

typedef struct {
    size_t first, end;
} BlockRange;

typedef struct TrainPath {
    TrainRules rules;
    VEC(PathPoint) points;
    VEC(double) stops_m;   /* Where its front is at each. */
    VEC(PathBlock) blocks; /* As far as the last stop. */
    VEC(PathCrossing) crossings;
    BlockRange held; /* While Railway.occupied. */
} TrainPath;

/* False if the route is broken or misses a stop. Free the path in either case. */
bool train_path_build(const World *world, TrainKind kind, Route route, Points stops,
                      TrainPath *path);
bool train_path_of(const World *world, Row train, TrainPath *path);
void train_path_free(TrainPath *path);

/* The position of the last point, other than the end, that is not beyond a distance. */
size_t train_path_point(const TrainPath *path, double along_m);
/* On the middle of the track. */
Pose train_path_pose(const TrainPath *path, double along_m);

/* Those that a train holds with its front here and that authority. */
BlockRange train_path_blocks(const TrainPath *path, double front_m, double authority_m);

/* protocol/replica.h
 *
 * A client's copy of its view: for each layer some parts, each holding rows in order of id.
 * A road or an area may lie in several parts. Applying a frame frees the rows that it replaces,
 * so keep ids across frames, not pointers. A zeroed Replica is empty.
 */
#pragma once
#include "protocol/wire.h"

typedef struct {
    char *name;
    VEC(void *) rows; /* Each points at the layer's struct, such as a RoadRow. */
} ReplicaPart;

typedef struct {
    int64_t tick;
    VEC(ReplicaPart) layers[LAYERS];
    uint64_t revisions[LAYERS]; /* Rise with every change to the layer. */
} Replica;

/* Takes a received frame. After a failure the replica is only fit to be freed. */
bool replica_apply(Replica *replica, const FrameMessage *frame, Error *error);
void replica_free(Replica *replica);

/* Walks a layer: `for (const RoadRow *road; (road = replica_next(&cursor));)`. */
typedef struct {
    const Replica *replica;
    Layer layer;
    size_t part, row;
} ReplicaCursor;

static inline ReplicaCursor replica_rows(const Replica *replica, Layer layer)
{
    return (ReplicaCursor){.replica = replica, .layer = layer};
}

const void *replica_next(ReplicaCursor *cursor);
/* Each gives NULL if there is no such row. */
const void *replica_first(const Replica *replica, Layer layer);
const void *replica_find(const Replica *replica, Layer layer, int64_t id);
/* A row that lies in several parts counts for each. */
size_t replica_count(const Replica *replica, Layer layer);

/* Where a vehicle, a walker or an agent is at a tick, which may be a fraction. */
Point vehicle_position(const VehicleRow *vehicle, double tick);
/* So far behind its front. */
Point train_position(const TrainRow *train, double tick, double behind_m);
Point walker_position(const WalkerRow *walker, double tick);
Point agent_position(const AgentRow *agent, double tick);

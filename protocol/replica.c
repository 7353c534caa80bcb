#include "protocol/replica.h"
#include "protocol/decode.h"
#include "protocol/encode.h"
#include <math.h>
#include <msgpack.h>

static int64_t id_of(const void *row)
{
    return *(const int64_t *)row;
}

static void clear_rows(ReplicaPart *part)
{
    FOR_EACH (row, &part->rows)
        free(*row);
    vec_free(&part->rows);
}

static ReplicaPart *open_part(Replica *replica, Layer layer, const msgpack_object *name)
{
    FOR_EACH (part, &replica->layers[layer]) {
        if (decode_is_text(name, part->name))
            return part;
    }
    char *copy = text_format("%.*s", (int)name->via.str.size, name->via.str.ptr);
    vec_push(&replica->layers[layer], (ReplicaPart){.name = copy});
    return &replica->layers[layer].items[replica->layers[layer].count - 1];
}

/* All three lists are in order of id, so one pass merges them. */
static bool merge_rows(ReplicaPart *part, Layer layer, const msgpack_object_array *put,
                       const msgpack_object_array *dropped, Error *error)
{
    ReplicaPart old = {.rows = part->rows};
    part->rows = (ReplicaPart){0}.rows;
    size_t next_old = 0, next_dropped = 0;
    bool ok = true;
    for (size_t i = 0; ok && i <= put->size; i++) {
        void *row = i < put->size ? decode_row(layer, &put->ptr[i], error) : NULL;
        ok = row || i == put->size;
        for (; next_old < old.rows.count; next_old++) {
            void *kept = old.rows.items[next_old];
            if (row && id_of(kept) > id_of(row))
                break;
            while (next_dropped < dropped->size && dropped->ptr[next_dropped].via.i64 < id_of(kept))
                next_dropped++;
            bool gone =
                next_dropped < dropped->size && dropped->ptr[next_dropped].via.i64 == id_of(kept);
            if (gone || (row && id_of(kept) == id_of(row)))
                free(kept);
            else
                vec_push(&part->rows, kept);
        }
        if (row)
            vec_push(&part->rows, row);
    }
    vec_free(&old.rows);
    return ok;
}

static bool apply_patch(Replica *replica, const msgpack_object *patch, Error *error)
{
    static const msgpack_object_type types[] = {MSGPACK_OBJECT_STR, MSGPACK_OBJECT_STR,
                                                MSGPACK_OBJECT_POSITIVE_INTEGER,
                                                MSGPACK_OBJECT_ARRAY, MSGPACK_OBJECT_ARRAY};
    if (patch->type != MSGPACK_OBJECT_ARRAY || patch->via.array.size < COUNT_OF(types))
        return error_set(error, "a patch is too short");
    const msgpack_object *item = patch->via.array.ptr;
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (item[i].type != types[i])
            return error_set(error, "a patch is not valid");
    }

    Layer layer = 0;
    while (layer < LAYERS && !decode_is_text(&item[0], layer_shape(layer)->name))
        layer++;
    if (layer == LAYERS)
        return true; /* A later server may have more layers. */

    replica->revisions[layer]++;
    ReplicaPart *part = open_part(replica, layer, &item[1]);
    if (item[2].via.u64 != PATCH_CHANGE)
        clear_rows(part);
    if (item[2].via.u64 != PATCH_FORGET)
        return merge_rows(part, layer, &item[3].via.array, &item[4].via.array, error);
    free(part->name);
    *part = replica->layers[layer].items[--replica->layers[layer].count];
    return true;
}

bool replica_apply(Replica *replica, const FrameMessage *frame, Error *error)
{
    replica->tick = frame->tick;
    for (size_t i = 0; i < frame->patches.count; i++) {
        if (!apply_patch(replica, &frame->patches.objects[i], error))
            return false;
    }
    return true;
}

void replica_free(Replica *replica)
{
    for (Layer layer = 0; layer < LAYERS; layer++) {
        FOR_EACH (part, &replica->layers[layer]) {
            clear_rows(part);
            free(part->name);
        }
        vec_free(&replica->layers[layer]);
        replica->revisions[layer]++;
    }
}

const void *replica_next(ReplicaCursor *cursor)
{
    for (; cursor->part < cursor->replica->layers[cursor->layer].count; cursor->part++) {
        const ReplicaPart *part = &cursor->replica->layers[cursor->layer].items[cursor->part];
        if (cursor->row < part->rows.count)
            return part->rows.items[cursor->row++];
        cursor->row = 0;
    }
    return NULL;
}

const void *replica_first(const Replica *replica, Layer layer)
{
    ReplicaCursor rows = replica_rows(replica, layer);
    return replica_next(&rows);
}

static int compare_id_to_row(const void *id, const void *row)
{
    return COMPARE(id_of(id), id_of(*(void *const *)row));
}

const void *replica_find(const Replica *replica, Layer layer, int64_t id)
{
    FOR_EACH (part, &replica->layers[layer]) {
        void **row = part->rows.count ? bsearch(&id, part->rows.items, part->rows.count,
                                                sizeof *row, compare_id_to_row)
                                      : NULL;
        if (row)
            return *row;
    }
    return NULL;
}

size_t replica_count(const Replica *replica, Layer layer)
{
    size_t count = 0;
    FOR_EACH (part, &replica->layers[layer])
        count += part->rows.count;
    return count;
}

static double step_length_m(Point from, Point to)
{
    double dx = to.x - from.x, dy = to.y - from.y;
    return sqrt(dx * dx + dy * dy);
}

static Point point_along(Points path, double left_m)
{
    Point at = path.count ? path.items[0] : (Point){0, 0};
    FOR_EACH (next, &path) {
        double step_m = step_length_m(at, *next);
        if (left_m < step_m)
            return (Point){at.x + (next->x - at.x) * left_m / step_m,
                           at.y + (next->y - at.y) * left_m / step_m};
        left_m -= step_m;
        at = *next;
    }
    return at;
}

Point vehicle_position(const VehicleRow *vehicle, double tick)
{
    double seconds = fmax(0, tick - (double)vehicle->tick) * WIRE_TICK_S;
    return point_along(vehicle->path, seconds * (double)vehicle->speed_dm_per_s / 10);
}

Point train_position(const TrainRow *train, double tick, double behind_m)
{
    double seconds = fmax(0, tick - (double)train->tick) * WIRE_TICK_S;
    double front_m = ((double)train->length_dm + seconds * (double)train->speed_dm_per_s) / 10;
    double end_m = train->heights.count ? train->heights.items[train->heights.count - 1].x : 0;
    return point_along(train->path, fmax(0, fmin(front_m, end_m) - behind_m));
}

Point walker_position(const WalkerRow *walker, double tick)
{
    double length_m = 0, since = (double)walker->since_tick;
    for (size_t i = 1; i < walker->path.count; i++)
        length_m += step_length_m(walker->path.items[i - 1], walker->path.items[i]);
    Point from = {0, 0}, to = {(double)walker->until_tick - since, length_m};
    FOR_EACH (change, &walker->timing) {
        if (change->x > tick - since) {
            to = *change;
            break;
        }
        from = *change;
    }
    double share = fmax(0, tick - since - from.x) / fmax(to.x - from.x, 1);
    return point_along(walker->path, from.y + share * (to.y - from.y));
}

Point agent_position(const AgentRow *agent, double tick)
{
    double seconds = (tick - (double)agent->tick) * WIRE_TICK_S;
    return (Point){agent->x_m + seconds * agent->vx_m_per_s,
                   agent->y_m + seconds * agent->vy_m_per_s};
}

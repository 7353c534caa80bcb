/* The vehicle and crowd layers. */
#include "protocol/replica.h"
#include "view/hub.h"
#include "world/course.h"

/* Under the protocol's promise of 2 m by what rounding to decimetres can add. */
#define STRAY_M 1.8
#define PATH_AHEAD_S 16.0
#define PATH_LEAST_M 8.0
#define STANDING_M_PER_S 0.3

enum {
    CROWD_SQUARES = 64 /* Across a tile. */
};

static VehicleRow row_of(const Track *track)
{
    VehicleRow row = track->row;
    row.path.items = track->path;
    return row;
}

static void lay_path(Track *track, const World *world, Row row)
{
    const VehicleTable *vehicle = &world->vehicle;
    double speed = track->standing ? 0 : vehicle->speed_m_per_s[row];
    double wanted_m = most(speed * PATH_AHEAD_S, PATH_LEAST_M), length_m = 0;

    size_t count = 1;
    track->path[0] = track->at;
    for (; count < TRACK_POINTS; count++) {
        track->path[count] =
            vehicle_pose(world, row, wanted_m * (double)count / (TRACK_POINTS - 1)).at;
        length_m += point_distance(track->path[count - 1], track->path[count]);
    }
    track->row = (VehicleRow){vehicle->rows.id[row],
                              vehicle->person[row],
                              world_tick(world),
                              llround(speed * 10),
                              {NULL, count}};
    track->renew_tick =
        speed == 0 ? INFINITY : (double)world_tick(world) + 0.75 * length_m / speed / WIRE_TICK_S;
}

static bool still_holds(const Track *told, const Track *now, int64_t tick)
{
    VehicleRow row = row_of(told);
    return told->standing == now->standing && (double)tick <= told->renew_tick &&
           point_distance(vehicle_position(&row, (double)tick), now->at) <= STRAY_M;
}

/* Lists the next track in every watched tile that holds the point. Returns the layers that did,
 * as bits. `watched` has the levels of each layer, as bits. */
static unsigned enlist(Views *views, const unsigned watched[LAYERS], Point at, size_t track)
{
    static const Layer layers[] = {LAYER_vehicle, LAYER_crowd};
    unsigned found = 0;
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        for (int level = 0; watched[layers[i]] >> level; level++) {
            Channel *channel = views_find(views, tile_at(layers[i], level, at));
            if (channel) {
                vec_push(&channel->members, (uint32_t)track);
                found |= 1u << layers[i];
            }
        }
    }
    return found;
}

void tracks_update(Views *views)
{
    const World *world = views->world;
    unsigned watched[LAYERS] = {0};
    FOR_EACH (channel, &views->channels) {
        (*channel)->members.count = 0;
        watched[(*channel)->key.layer] |= 1u << (*channel)->key.level;
    }

    Tracks told = views->tracks;
    views->tracks = (Tracks){0};
    size_t next = 0;
    FOR_ROWS (row, &world->vehicle) {
        if (!world->vehicle.entered_tick[row])
            continue;
        Track track = {.at = vehicle_point(world, row),
                       .standing = world->vehicle.speed_m_per_s[row] < STANDING_M_PER_S};
        unsigned layers = enlist(views, watched, track.at, views->tracks.count);
        while (next < told.count && told.items[next].row.id < world->vehicle.rows.id[row])
            next++;
        if (next < told.count && told.items[next].row.id == world->vehicle.rows.id[row] &&
            still_holds(&told.items[next], &track, world_tick(world))) {
            told.items[next].at = track.at;
            track = told.items[next];
        } else if (layers & 1u << LAYER_vehicle) {
            lay_path(&track, world, row);
        }
        if (layers)
            vec_push(&views->tracks, track);
    }
    vec_free(&told);
}

void list_vehicle(const Views *views, const Channel *channel, RowSet *rows)
{
    FOR_EACH (member, &channel->members) {
        VehicleRow row = row_of(&views->tracks.items[*member]);
        rows_add(rows, &row);
    }
}

void list_crowd(const Views *views, const Channel *channel, RowSet *rows)
{
    Point corner = tile_box(channel->key).min;
    double square_m = tile_size_m(channel->key.level) / CROWD_SQUARES;
    Heap by_square = {0};
    FOR_EACH (member, &channel->members) {
        Point within = point_sub(views->tracks.items[*member].at, corner);
        heap_push(&by_square,
                  (uint64_t)(within.y / square_m) * CROWD_SQUARES + (uint64_t)(within.x / square_m),
                  *member);
    }
    while (by_square.count) {
        HeapItem first = by_square.items[0];
        CrowdRow crowd = {.id = (int64_t)first.key + 1,
                          .at = {&views->tracks.items[first.value].at, 1}};
        int64_t standing = 0;
        for (; by_square.count && by_square.items[0].key == first.key; crowd.vehicles++)
            standing += views->tracks.items[heap_pop(&by_square).value].standing;
        crowd.jammed = standing * 2 > crowd.vehicles;
        rows_add(rows, &crowd);
    }
    vec_free(&by_square);
}

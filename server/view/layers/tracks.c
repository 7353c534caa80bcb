/* The vehicle and crowd layers. */
#include "view/layers/layers.h"

/* Twice what the highest speed limit allows. */
#define FASTEST_M_PER_TICK 56.0

enum {
    CROWD_SQUARES = 64, /* Across a tile. */
    /* Each costs about 20 bytes, so this bounds the crowd layer in a town of any size. */
    SIGHTINGS_PER_FRAME = 35,
    FRAMES_PER_S = 10,
    HALTED_AFTER_TICKS = 5, /* Overdue. */
};

static Point locate(Track *track, const World *world, Row row)
{
    if (track->pose_tick != world_tick(world))
        track->pose = vehicle_pose(world, row, 0);
    track->pose_tick = world_tick(world);
    return track->pose.at;
}

static bool may_be_within(const Track *track, int64_t tick, Box box)
{
    double reach_m = (double)(tick - track->pose_tick) * FASTEST_M_PER_TICK;
    return track->pose_tick < 0 || boxes_touch(box, box_around(track->pose.at, reach_m));
}

/* Lists the next track in every watched tile of a layer that holds the point, and says whether
 * there was one. `levels` has those that are watched, as bits. */
static bool enlist(Views *views, Layer layer, unsigned levels, Point at)
{
    bool found = false;
    for (int level = 0; levels >> level; level++) {
        Channel *channel = views_find(views, tile_at(layer, level, at));
        if (channel) {
            vec_push(&channel->members, (uint32_t)views->tracks.count);
            found = true;
        }
    }
    return found;
}

/* Vehicles take turns by id to be seen afresh, but a town that has halted is counted exactly. */
static Point sight(const Views *views, Track *track, Row row)
{
    const World *world = views->world;
    Sighting *seen = &track->sighting;
    if (seen->tick != world_tick(world)) {
        seen->tick = world_tick(world);
        seen->tick_frame = views->frame;
    }
    uint64_t speed = (uint64_t)views->status->ticks_per_s;
    bool halted =
        !speed || (views->frame - seen->tick_frame) * speed / FRAMES_PER_S >= HALTED_AFTER_TICKS;
    if (halted || views->frame >= seen->until_frame) {
        uint64_t round = 1 + world->vehicle.rows.count / SIGHTINGS_PER_FRAME;
        seen->at = locate(track, world, row);
        seen->standing = vehicle_is_standing(world, row);
        seen->until_frame = views->frame + round - (views->frame + track->id) % round;
    }
    return seen->at;
}

/* Takes the vehicle's track from the old ones, which it goes through in order. */
static Track take_track(Tracks *old, size_t *next, Id id)
{
    while (*next < old->count && old->items[*next].id < id)
        ++*next;
    if (*next == old->count || old->items[*next].id != id)
        return (Track){id, .pose_tick = -1, .sighting.tick = -1};
    Track track = old->items[*next];
    old->items[*next].forecast = NULL;
    return track;
}

void tracks_update(Views *views)
{
    const World *world = views->world;
    unsigned levels[LAYERS] = {0};
    Box watched = EMPTY_BOX;
    FOR_EACH (channel, &views->channels) {
        ChannelKey key = (*channel)->key;
        if (key.layer == LAYER_vehicle || key.layer == LAYER_crowd)
            levels[key.layer] |= 1u << key.level;
        if (key.layer == LAYER_vehicle)
            watched = box_join(watched, tile_box(key));
    }

    Tracks old = views->tracks;
    views->tracks = (Tracks){0};
    vec_reserve(&views->tracks, world->vehicle.rows.count);
    size_t next = 0;
    FOR_ROWS (row, &world->vehicle) {
        if (!world->vehicle.entered_tick[row])
            continue;
        Track track = take_track(&old, &next, world->vehicle.rows.id[row]);
        /* A command can move a vehicle without a tick. */
        if (views->reshaped || (views->commanded_frames && track.pose_tick == world_tick(world)))
            track.pose_tick = -1;
        if (levels[LAYER_crowd])
            enlist(views, LAYER_crowd, levels[LAYER_crowd], sight(views, &track, row));
        if (levels[LAYER_vehicle] && may_be_within(&track, world_tick(world), watched) &&
            enlist(views, LAYER_vehicle, levels[LAYER_vehicle], locate(&track, world, row))) {
            forecast_renew(&track, world, row);
        } else {
            free(track.forecast);
            track.forecast = NULL;
        }
        vec_push(&views->tracks, track);
    }
    views->reshaped = false;
    tracks_free(&old);
}

void tracks_free(Tracks *tracks)
{
    FOR_EACH (track, tracks)
        free(track->forecast);
    vec_free(tracks);
}

void list_vehicle(const Views *views, const Channel *channel, RowSet *rows)
{
    FOR_EACH (member, &channel->members)
        rows_add(rows, &views->tracks.items[*member].forecast->row);
}

void list_crowd(const Views *views, const Channel *channel, RowSet *rows)
{
    Point corner = tile_box(channel->key).min;
    double square_m = tile_size_m(channel->key.level) / CROWD_SQUARES;
    Heap by_square = {0};
    FOR_EACH (member, &channel->members) {
        Point within = point_sub(views->tracks.items[*member].sighting.at, corner);
        heap_push(&by_square,
                  (uint64_t)(within.y / square_m) * CROWD_SQUARES + (uint64_t)(within.x / square_m),
                  *member);
    }
    while (by_square.count) {
        HeapItem first = by_square.items[0];
        CrowdRow crowd = {.id = (int64_t)first.key + 1,
                          .at = {&views->tracks.items[first.value].sighting.at, 1}};
        int64_t standing = 0;
        for (; by_square.count && by_square.items[0].key == first.key; crowd.vehicles++)
            standing += views->tracks.items[heap_pop(&by_square).value].sighting.standing;
        crowd.jammed = standing * 2 > crowd.vehicles;
        rows_add(rows, &crowd);
    }
    vec_free(&by_square);
}

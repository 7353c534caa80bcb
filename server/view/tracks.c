/* The vehicle and crowd layers. */
#include "protocol/replica.h"
#include "view/hub.h"
#include "world/course.h"
#include "world/roads.h"

/* Under the protocol's promise of 2 m by what rounding to decimetres can add. */
#define STRAY_M 1.8
#define PATH_AHEAD_S 10.0
#define PATH_LEAST_M 8.0
/* A chord of an arc is about a quarter of this from it. */
#define SWERVE_M 0.8
#define STEP_LEAST_M 2.0
#define STANDING_M_PER_S 0.3

enum {
    CROWD_SQUARES = 64, /* Across a tile. */
    /* Each costs about 20 bytes, so this bounds the crowd layer in a town of any size. */
    SIGHTINGS_PER_FRAME = 35,
    FRAMES_PER_S = 10,
    HALTED_AFTER_TICKS = 5, /* Overdue. */
};

static VehicleRow row_of(const Track *track)
{
    VehicleRow row = track->row;
    row.path.items = track->path;
    return row;
}

Row vehicle_link(const World *world, Row vehicle)
{
    uint32_t road =
        network_road(world, vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]]);
    return road_link_spot(world, &world->network.roads.items[road],
                          world->vehicle.offset_m[vehicle])
        .link;
}

static int level_of(const World *world, Row vehicle)
{
    Row link = vehicle_link(world, vehicle);
    return world->link.bridge[link] - world->link.tunnel[link];
}

/* Whether a line will do for the way between two poses that are `step_m` apart along it. */
static bool is_straight(Pose from, Pose to, double step_m)
{
    Point chord = point_sub(to.at, from.at);
    return fabs(point_cross(from.heading, chord)) < SWERVE_M &&
           fabs(point_cross(to.heading, chord)) < SWERVE_M &&
           fabs(point_dot(from.heading, chord) - step_m) < SWERVE_M;
}

/* Halves each step until it is straight. Returns the path's length. */
static double trace_ahead(Track *track, const World *world, Row row, Pose from, double wanted_m)
{
    size_t *count = &track->row.path.count;
    double done_m = 0, length_m = 0, step_m = wanted_m;
    while (done_m < wanted_m && *count < TRACK_POINTS) {
        Pose to = vehicle_pose(world, row, done_m + step_m);
        if (step_m > STEP_LEAST_M && !is_straight(from, to, step_m)) {
            step_m /= 2;
            continue;
        }
        double chord_m = point_distance(from.at, to.at);
        if (chord_m == 0) /* Its route ends here. */
            break;
        track->path[(*count)++] = to.at;
        length_m += chord_m;
        done_m += step_m;
        step_m = most(least(step_m * 8, wanted_m - done_m), STEP_LEAST_M);
        from = to;
    }
    return length_m;
}

static void lay_path(Track *track, const World *world, Row row, Pose pose)
{
    const VehicleTable *vehicle = &world->vehicle;
    double speed = track->standing ? 0 : vehicle->speed_m_per_s[row];
    track->row = (VehicleRow){
        .id = vehicle->rows.id[row],
        .person = vehicle->person[row],
        .tick = world_tick(world),
        .speed_dm_per_s = llround(speed * 10),
        .path.count = 1,
        .kind = vehicle->kind[row],
        .length_dm = llround(world->rules->vehicle[vehicle->kind[row]].length_m * 10),
        .level = track->row.level,
    };
    track->path[0] = pose.at;
    track->renew_tick = INFINITY;
    if (speed > 0) {
        double length_m =
            trace_ahead(track, world, row, pose, most(speed * PATH_AHEAD_S, PATH_LEAST_M));
        track->renew_tick = (double)world_tick(world) + 0.75 * length_m / speed / WIRE_TICK_S;
    }
    /* Only to say which way it faces. */
    if (track->row.path.count == 1)
        track->path[track->row.path.count++] =
            point_add(pose.at, point_scale(pose.heading, PATH_LEAST_M));
}

static bool still_holds(const Track *told, const Track *now, int64_t tick)
{
    VehicleRow row = row_of(told);
    return row.path.count && told->standing == now->standing && told->row.level == now->row.level &&
           (double)tick <= told->renew_tick &&
           point_distance(vehicle_position(&row, (double)tick), now->at) <= STRAY_M;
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
static Sighting sight(const Views *views, const Track *told, const Track *now)
{
    Sighting seen = told ? told->sighting : (Sighting){.tick = -1};
    if (seen.tick != world_tick(views->world)) {
        seen.tick = world_tick(views->world);
        seen.tick_frame = views->frame;
    }
    uint64_t speed = (uint64_t)views->status->ticks_per_s;
    bool halted =
        !speed || (views->frame - seen.tick_frame) * speed / FRAMES_PER_S >= HALTED_AFTER_TICKS;
    if (halted || views->frame >= seen.until_frame) {
        uint64_t round = 1 + views->world->vehicle.rows.count / SIGHTINGS_PER_FRAME;
        seen.at = now->at;
        seen.standing = now->standing;
        seen.until_frame = views->frame + round - (views->frame + (uint64_t)now->row.id) % round;
    }
    return seen;
}

void tracks_update(Views *views)
{
    const World *world = views->world;
    unsigned watched[LAYERS] = {0};
    FOR_EACH (channel, &views->channels)
        watched[(*channel)->key.layer] |= 1u << (*channel)->key.level;

    Tracks old = views->tracks;
    views->tracks = (Tracks){0};
    size_t next = 0;
    FOR_ROWS (row, &world->vehicle) {
        if (!world->vehicle.entered_tick[row])
            continue;
        Pose pose = vehicle_pose(world, row, 0);
        Track track = {.row.id = world->vehicle.rows.id[row],
                       .at = pose.at,
                       .standing = world->vehicle.speed_m_per_s[row] < STANDING_M_PER_S};
        while (next < old.count && old.items[next].row.id < track.row.id)
            next++;
        const Track *told =
            next < old.count && old.items[next].row.id == track.row.id ? &old.items[next] : NULL;
        Sighting sighting = sight(views, told, &track);
        bool counted = enlist(views, LAYER_crowd, watched[LAYER_crowd], sighting.at);
        if (enlist(views, LAYER_vehicle, watched[LAYER_vehicle], pose.at)) {
            track.row.level = level_of(world, row);
            if (told && still_holds(told, &track, world_tick(world)))
                track = *told;
            else
                lay_path(&track, world, row, pose);
        } else if (!counted) {
            continue;
        }
        track.sighting = sighting;
        vec_push(&views->tracks, track);
    }
    vec_free(&old);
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

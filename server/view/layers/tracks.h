/* server/view/layers/tracks.h
 *
 * What clients have been told of each vehicle: a path and a speed, from which they work out where
 * it is. A forecast stands until the vehicle strays from it. Private to view/.
 */
#pragma once
#include "protocol/encode.h"
#include "world/course.h"

enum {
    TRACK_POINTS = 16
};

/* Where the crowd layer counts a vehicle. */
typedef struct {
    Point at;
    bool standing;
    uint64_t until_frame;
    int64_t tick;        /* The latest that the views have had, */
    uint64_t tick_frame; /* and the frame in which it came. */
} Sighting;

/* What the vehicle layer says of one. */
typedef struct {
    VehicleRow row;
    Point path[TRACK_POINTS];
    int64_t seen_tick; /* When it was last looked at, and its speed then. */
    double seen_m_per_s;
    double renew_tick; /* When the path is about to run out. */
    bool standing;
} Forecast;

typedef struct {
    Id id;
    Pose pose;         /* Found only when somebody may need it, */
    int64_t pose_tick; /* and last at this tick; -1 if it is not to be trusted. */
    Sighting sighting;
    Forecast *forecast; /* NULL unless it is in a watched tile of the vehicle layer. */
} Track;

/* In order of vehicle id. */
typedef VEC(Track) Tracks;

bool vehicle_is_standing(const World *world, Row vehicle);
/* Gives the track a new forecast unless its last one still holds. Its pose must be up to date. */
void forecast_renew(Track *track, const World *world, Row row);

void tracks_free(Tracks *tracks);

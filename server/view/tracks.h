/* server/view/tracks.h
 *
 * What clients have been told of each watched vehicle: a path and a speed, from which they work
 * out where it is. A track stands until the vehicle strays from it. Private to view/.
 */
#pragma once
#include "view/views.h"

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

typedef struct {
    VehicleRow row; /* Its path has only a count until it is used. */
    Point path[TRACK_POINTS];
    double renew_tick; /* When the path is about to run out. */
    Point at;          /* Where it was when the track was made. */
    bool standing;
    Sighting sighting;
} Track;

/* In order of vehicle id. */
typedef VEC(Track) Tracks;

/* The link that it is on or, in a junction, has just left. */
Row vehicle_link(const World *world, Row vehicle);

/* Renews the tracks, and lists in each vehicle and crowd channel those that are in its tile. */
void tracks_update(Views *views);

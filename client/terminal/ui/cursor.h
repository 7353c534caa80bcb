/* client/terminal/ui/cursor.h
 *
 * The place that the player points at, and the camera that keeps it in sight. The cursor can
 * ride along with a vehicle or with the open card's subject, until the player moves it.
 */
#pragma once
#include "client/terminal/draw/camera.h"
#include "client/terminal/town/pick.h"

typedef struct {
    Camera camera;
    Point at;
    int64_t vehicle;     /* The last one jumped to. */
    uint64_t stale_card; /* While the card layer has this revision, it is of an earlier subject. */
    enum {
        RIDING_NOTHING,
        RIDING_VEHICLE,
        RIDING_CARD,
    } riding;
} Cursor;

/* In cells. A pan takes the camera along. */
void cursor_move(Cursor *cursor, int columns, int rows);
void cursor_pan(Cursor *cursor, int columns, int rows);
/* Centres on the place. */
void cursor_jump(Cursor *cursor, Point place);
/* Likewise, unless the place is well in sight. */
void cursor_show(Cursor *cursor, Point place);
/* Rides the vehicle with the next id or, among crowds, zooms in on the largest. Fails if the
 * replica has no traffic. */
bool cursor_next_vehicle(Cursor *cursor, const Replica *replica, double tick);
/* Catches up with what it rides, and brings the camera after it. */
void cursor_update(Cursor *cursor, const Replica *replica, double tick, Target card);
/* What Enter would inspect. */
Pick cursor_pick(const Cursor *cursor, const Replica *replica, double tick);
/* Where it is, in the whole metres that are shown and sent. */
Point cursor_rounded(const Cursor *cursor);

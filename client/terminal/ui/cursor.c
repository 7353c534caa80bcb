#include "client/terminal/ui/cursor.h"
#include <math.h>

void cursor_move(Cursor *cursor, int columns, int rows)
{
    cursor->riding = RIDING_NOTHING;
    cursor->at = camera_step(&cursor->camera, cursor->at, columns, rows);
    camera_reveal(&cursor->camera, cursor->at);
}

void cursor_pan(Cursor *cursor, int columns, int rows)
{
    cursor->camera.centre = camera_step(&cursor->camera, cursor->camera.centre, columns, rows);
    cursor_move(cursor, columns, rows);
}

void cursor_jump(Cursor *cursor, Point place)
{
    cursor->riding = RIDING_NOTHING;
    cursor->at = cursor->camera.centre = camera_step(&cursor->camera, place, 0, 0);
}

void cursor_show(Cursor *cursor, Point place)
{
    cursor->riding = RIDING_NOTHING;
    cursor->at = camera_step(&cursor->camera, place, 0, 0);
    Camera revealed = cursor->camera;
    camera_reveal(&revealed, cursor->at);
    if (!camera_equal(&revealed, &cursor->camera))
        cursor->camera.centre = cursor->at;
}

static bool jump_to_crowd(Cursor *cursor, const Replica *replica)
{
    const CrowdRow *largest = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_crowd);
    for (const CrowdRow *crowd; (crowd = replica_next(&rows));) {
        if (crowd->at.count && (!largest || crowd->vehicles > largest->vehicles))
            largest = crowd;
    }
    if (!largest)
        return false;
    cursor->camera.m_per_dot = STREET_M_PER_DOT;
    cursor_jump(cursor, largest->at.items[0]);
    return true;
}

bool cursor_next_vehicle(Cursor *cursor, const Replica *replica, double tick)
{
    const VehicleRow *first = NULL, *next = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&rows));) {
        if (!first || vehicle->id < first->id)
            first = vehicle;
        if (vehicle->id > cursor->vehicle && (!next || vehicle->id < next->id))
            next = vehicle;
    }
    if (!first)
        return jump_to_crowd(cursor, replica);
    next = next ? next : first;
    cursor->at = vehicle_position(next, tick);
    cursor->vehicle = next->id;
    cursor->riding = RIDING_VEHICLE;
    return true;
}

static const VehicleRow *ridden_vehicle(const Cursor *cursor, const Replica *replica, Target card)
{
    bool by_person = cursor->riding == RIDING_CARD && card.subject == SUBJECT_PERSON;
    bool by_card = cursor->riding == RIDING_CARD && card.subject == SUBJECT_VEHICLE;
    if (!by_person && !by_card && cursor->riding != RIDING_VEHICLE)
        return NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&rows));) {
        if (by_person ? vehicle->person == card.id
                      : vehicle->id == (by_card ? card.id : cursor->vehicle))
            return vehicle;
    }
    return NULL;
}

void cursor_update(Cursor *cursor, const Replica *replica, double tick, Target card)
{
    const VehicleRow *vehicle = ridden_vehicle(cursor, replica, card);
    const CardRow *title = replica_first(replica, LAYER_card);
    if (vehicle)
        cursor->at = vehicle_position(vehicle, tick);
    else if (cursor->riding != RIDING_CARD || card.subject == SUBJECT_NONE)
        cursor->riding = RIDING_NOTHING;
    else if (title && title->at.count && replica->revisions[LAYER_card] != cursor->stale_card)
        cursor->at = title->at.items[0];

    /* Centring now and then is calmer to watch than scrolling at every step. */
    Spot spot = camera_spot(&cursor->camera, cursor->at);
    Camera revealed = cursor->camera;
    if (cursor->riding != RIDING_NOTHING)
        camera_reveal(&revealed, cursor->at);
    if (!camera_shows(&cursor->camera, spot) || !camera_equal(&revealed, &cursor->camera))
        cursor->camera.centre = cursor->at;
}

Pick cursor_pick(const Cursor *cursor, const Replica *replica, double tick)
{
    const VehicleRow *vehicle = ridden_vehicle(cursor, replica, (Target){SUBJECT_NONE, 0});
    return vehicle ? (Pick){.vehicle = vehicle}
                   : pick_anything(replica, cursor->at, cursor->camera.m_per_dot, tick);
}

Point cursor_rounded(const Cursor *cursor)
{
    /* Adding 0 turns -0 into 0. */
    return (Point){round(cursor->at.x) + 0.0, round(cursor->at.y) + 0.0};
}

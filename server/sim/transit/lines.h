/* server/sim/transit/lines.h
 *
 * Adds to the model of public transport. Nothing here fails: the caller has checked what it gives.
 * Text may be NULL, and ids 0, wherever the column is optional. Each returns the new row's id.
 */
#pragma once
#include "world/transit.h"

typedef struct {
    const char *name, *url, *timezone, *date;
    int64_t last_day;
} NewFeed;

typedef struct {
    Id feed;
    const char *gtfs_id;
    uint8_t weekdays;
    int64_t first_day, last_day;
} NewCalendar;

typedef struct {
    const char *name;
    Point at;
    bool is_station, edge;
    Id station, feed;
    const char *gtfs_id;
} NewStop;

typedef struct {
    const char *name; /* If empty, its short name or a number. */
    const char *short_name;
    TransitMode mode;
    uint32_t colour; /* 0 for one of the town's choosing. */
    const char *player;
    uint16_t vehicles;
    Id feed;
    const char *gtfs_id, *agency;
    uint16_t gtfs_type;
} NewLine;

typedef struct {
    Id stop;
    uint32_t arrive_s, leave_s; /* Never falling; the first call's are 0. */
    Pickup pickup, drop_off;
    /* It halts where this passes nearest to the stop. With 0, on either side of the nearest street.
     */
    Leg link;
    Route route; /* To the next call: an Itinerary's legs from `link` on, or tracks. It may be
                    empty. */
    Points path; /* Or a ferry's way, if that is not straight. */
} NewCall;

typedef struct {
    Id line;
    uint8_t direction;
    const char *headsign;
    Guideway guideway;
    const NewCall *items; /* Two or more. */
    size_t count;
} NewCourse;

typedef struct {
    Id course, calendar;
    uint32_t start_s, headway_s, until_s;
    const char *gtfs_id;
} NewDeparture;

typedef struct {
    Id from_stop, to_stop, from_line, to_line;
    uint32_t least_s;
    bool forbidden;
} NewTransfer;

Id feed_add(World *world, const NewFeed *given);
Id calendar_add(World *world, const NewCalendar *given);
Id calendar_add_exception(World *world, Id calendar, int64_t day, bool runs);
Id stop_add(World *world, const NewStop *given);
/* It asks the rules' fare. In the next tick its vehicles appear where its timetable has them. */
Id line_add(World *world, const NewLine *given);
Id course_add(World *world, const NewCourse *given);
Id departure_add(World *world, const NewDeparture *given);
Id transfer_add(World *world, const NewTransfer *given);

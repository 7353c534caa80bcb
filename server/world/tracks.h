/* server/world/tracks.h
 *
 * Tracks, their nodes and stations. These calls know nothing of the trains on a track;
 * sim/rail/track_works.h is for tracks that are in use. Whatever searches needs a settled world.
 */
#pragma once
#include "world/world.h"

/* A stop or a station is served by the tracks within this distance. */
#define PLATFORM_REACH_M 80.0
/* A stop this near a station is at it, and no two stations are built nearer each other. */
#define STATION_REACH_M (2 * PLATFORM_REACH_M)
/* No track is longer, so that trains can follow each other closely. */
#define TRACK_LONGEST_M 150.0
/* From the middle of double track to that of each of its two. */
#define TRACK_SIDE_M 2.0

typedef struct {
    TrainKind kind;
    TrackLevel level;
    TrackWay way;
    uint8_t speed_limit_kmh; /* 0 for the top speed of its kind. */
    bool siding;
    const char *name, *player; /* May be NULL, and must not point into the track table. */
    int64_t osm_id, deed;
} TrackPlan;

/* Returns its id. Every node needs a track before the world is settled. */
Id track_node_add(World *world, Point at);
/* Joins two nodes by as many tracks as their distance takes. */
void tracks_add(World *world, Id from_node, Id to_node, const TrackPlan *plan);
/* Ends a track at a new node there, and adds a like one that goes on. Returns the node's id. */
Id track_split(World *world, Row row, Point at);
/* Leaves its nodes. */
void track_remove(World *world, Row track);
/* For whoever writes a track's row themselves. */
void track_note_edit(World *world, Row track);

/* Gives a link rails for trams, or takes them away. */
void link_set_rails(World *world, Row link, bool rails);

Row station_add(World *world, Point at, const char *name);
void station_remove(World *world, Row station);
void station_note_edit(World *world, Row station);
/* The nearest within a reach, or NO_ROW. */
Row station_near(const World *world, Point point, double reach_m);
/* Likewise. */
Row track_near(const World *world, Point point, double reach_m);

static inline Point track_node_point(const World *world, Id node)
{
    Row row = table_row(&world->track_node.rows, node);
    return (Point){world->track_node.x_m[row], world->track_node.y_m[row]};
}

static inline Segment track_segment(const World *world, Row track)
{
    return (Segment){track_node_point(world, world->track.from_node[track]),
                     track_node_point(world, world->track.to_node[track])};
}

static inline Point track_point_near(const World *world, Row track, Point point)
{
    Segment segment = track_segment(world, track);
    return segment_at(segment, segment_nearest(segment, point));
}

static inline Point station_point(const World *world, Row station)
{
    return (Point){world->station.x_m[station], world->station.y_m[station]};
}

/* Of its bed. */
static inline double track_way_width_m(TrackWay way)
{
    return (way == TRACK_DOUBLE ? 4 : 2) * TRACK_SIDE_M;
}

static inline double track_width_m(const World *world, Row track)
{
    return track_way_width_m(world->track.way[track]);
}

/* A leg is a track's id, negative where it is run from to_node. */
static inline Row leg_track(const World *world, Leg leg)
{
    return table_row(&world->track.rows, (Id)(leg < 0 ? -leg : leg));
}

static inline Id track_leg_end(const World *world, Leg leg)
{
    return (leg > 0 ? world->track.to_node : world->track.from_node)[leg_track(world, leg)];
}

static inline Segment track_leg_segment(const World *world, Leg leg)
{
    return (Segment){track_node_point(world, track_leg_end(world, -leg)),
                     track_node_point(world, track_leg_end(world, leg))};
}

/* The legs that leave a node. */
static inline Route track_node_legs(const World *world, Id node)
{
    const Railway *railway = &world->railway;
    const uint32_t *first = railway->first_legs.items + table_row(&world->track_node.rows, node);
    return (Route){railway->legs.items + first[0], first[1] - first[0]};
}

/* The leg that follows another where there is no choice, or 0. */
static inline Leg track_only_onward(const World *world, Leg leg)
{
    Route legs = track_node_legs(world, track_leg_end(world, leg));
    return legs.count == 2 ? legs.items[legs.items[0] == -leg] : 0;
}

/* The cosine of the angle by which a train turns from one leg to another. */
static inline double track_turn_cosine(const World *world, Leg from, Leg to)
{
    return point_dot(segment_direction(track_leg_segment(world, from)),
                     segment_direction(track_leg_segment(world, to)));
}

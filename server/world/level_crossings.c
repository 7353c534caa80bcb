#include "world/level_crossings.h"
#include "base/union_find.h"
#include "world/course.h"
#include "world/roads.h"

/* A barrier stands this far from the track's bed, and a train waits as far from the road. */
#define CLEARANCE_M 1.5
/* A crossing at a sharper angle is taken to be no longer than at this one's sine. */
#define SHARPEST_SINE 0.35

typedef struct {
    Row link, track;
    Point at;
    CrossingSpot on_link, on_track;
} Meeting;

typedef VEC(Meeting) Meetings;

static void meet(const World *world, Row link, Row track, Meetings *meetings)
{
    Segment road = link_segment(world, link), rails = track_segment(world, track);
    double share;
    if (!link_is_on_ground(world, link) || !segments_cross(road, rails, &share))
        return;
    Point at = segment_at(road, share), along = segment_direction(road);
    double sine = most(fabs(point_cross(along, segment_direction(rails))), SHARPEST_SINE);
    double cosine = fabs(point_dot(along, segment_direction(rails)));
    double road_m = link_width_m(world, link) / 2, rails_m = track_width_m(world, track) / 2;
    vec_push(meetings, (Meeting){link,
                                 track,
                                 point_round_cm(at),
                                 {world->link.rows.id[link], 0, point_distance(road.a, at),
                                  (rails_m + road_m * cosine) / sine + CLEARANCE_M},
                                 {world->track.rows.id[track], 0, point_distance(rails.a, at),
                                  (road_m + rails_m * cosine) / sine + CLEARANCE_M}});
}

static Meetings find_meetings(const World *world)
{
    Meetings meetings = {0};
    IdList near = {0};
    FOR_ROWS (track, &world->track) {
        if (world->track.level[track] != TRACK_GROUND)
            continue;
        grid_find(&world->link_grid, segment_box(track_segment(world, track)), &near);
        FOR_EACH (id, &near)
            meet(world, table_row(&world->link.rows, *id), track, &meetings);
    }
    vec_free(&near);
    return meetings;
}

/* For each meeting, one of its crossing's that stands for them all. The caller frees it. */
static uint32_t *group(const Meetings *meetings)
{
    uint32_t *parents = memory_new(meetings->count + 1, sizeof *parents);
    Grid grid = {0};
    IdList near = {0};
    for (uint32_t i = 0; i < meetings->count; i++) {
        parents[i] = i;
        grid_find(&grid, box_around(meetings->items[i].at, CROSSING_SHARED_M), &near);
        FOR_EACH (id, &near) {
            if (point_distance(meetings->items[*id - 1].at, meetings->items[i].at) <=
                CROSSING_SHARED_M)
                parents[union_find_root(parents, i)] = union_find_root(parents, *id - 1);
        }
        grid_insert(&grid, i + 1, box_around(meetings->items[i].at, 0));
    }
    vec_free(&near);
    grid_free(&grid);
    return parents;
}

static Row row_at(World *world, const Grid *old, Point at, Map *kept)
{
    LevelCrossingTable *crossing = &world->level_crossing;
    Row row = table_find(&crossing->rows, grid_nearest(old, at, CROSSING_SHARED_M / 2, NULL, NULL));
    if (row == NO_ROW || map_get(kept, crossing->rows.id[row]))
        row = table_add(&crossing->rows);
    map_add(kept, crossing->rows.id[row]);
    crossing->x_m[row] = at.x;
    crossing->y_m[row] = at.y;
    return row;
}

static void give_rows(World *world, Meetings *meetings)
{
    LevelCrossingTable *crossing = &world->level_crossing;
    Grid old = {0};
    FOR_ROWS (row, crossing)
        grid_insert(&old, crossing->rows.id[row], box_around(level_crossing_point(world, row), 0));
    uint32_t *parents = group(meetings);
    Map kept = {0};
    for (uint32_t i = 0; i < meetings->count; i++) {
        Meeting *meeting = &meetings->items[i],
                *root = &meetings->items[union_find_root(parents, i)];
        if (!root->on_link.crossing) {
            Row row = row_at(world, &old, meeting->at, &kept);
            root->on_link.crossing = crossing->rows.id[row];
        }
        meeting->on_link.crossing = meeting->on_track.crossing = root->on_link.crossing;
    }
    FOR_ROWS (row, crossing) {
        if (!map_get(&kept, crossing->rows.id[row]))
            table_remove(&crossing->rows, row);
    }
    map_free(&kept);
    free(parents);
    grid_free(&old);
}

/* All of a junction is on a crossing that reaches into it. */
static void cross_junction(World *world, uint32_t index, float half_m)
{
    const Network *network = &world->network;
    const Junction *junction = &network->junctions.items[index];
    for (uint32_t i = 0; i < junction->entry_count; i++) {
        const Road *road = junction_entry(network, junction, i);
        vec_push(&world->railway.crossed_roads,
                 (CrossedRoad){(uint32_t)(road - network->roads.items),
                               (float)most(road->length_m - half_m, 1), INFINITY});
    }
    for (uint32_t i = 0; i < junction->exit_count; i++)
        vec_push(&world->railway.crossed_roads,
                 (CrossedRoad){junction->first_exit + i, -INFINITY, half_m});
}

static void cross_roads(World *world, const Meeting *meeting)
{
    const Network *network = &world->network;
    float half_m = (float)meeting->on_link.half_m;
    uint32_t step = world->link.step[meeting->link];
    if (world->graph.stale || network->stale || step == NO_INDEX)
        return;
    const Chain *chain = &network->chains.items[network->steps.items[step].chain];
    if (chain->inner)
        cross_junction(world, chain->junctions[0], half_m);
    for (int heading = -1; heading <= 1; heading += 2) {
        RoadSpot on;
        if (!link_road_spot(world, (LinkSpot){meeting->link, meeting->on_link.along_m}, heading,
                            &on))
            continue;
        const Road *road = &network->roads.items[on.road];
        float from_m = on.offset_m - half_m, to_m = on.offset_m + half_m;
        if (from_m < 1)
            cross_junction(world, road->from, half_m);
        if (to_m > road->length_m)
            cross_junction(world, road->to, half_m);
        vec_push(&world->railway.crossed_roads,
                 (CrossedRoad){on.road, from_m < 1 ? -INFINITY : from_m, to_m});
    }
}

static int by_crossing(const void *a, const void *b)
{
    return COMPARE(((const Meeting *)a)->on_link.crossing, ((const Meeting *)b)->on_link.crossing);
}

static int by_way(const void *first, const void *second)
{
    const CrossingSpot *a = first, *b = second;
    return a->way != b->way           ? COMPARE(a->way, b->way)
           : a->along_m != b->along_m ? COMPARE(a->along_m, b->along_m)
                                      : COMPARE(a->half_m, b->half_m);
}

static void finish_index(CrossingIndex *index)
{
    vec_sort(&index->spots, by_way);
    for (size_t i = index->spots.count; i > 0; i--)
        map_set(&index->firsts, index->spots.items[i - 1].way, (uint32_t)i);
}

void crossing_index_free(CrossingIndex *index)
{
    vec_free(&index->spots);
    map_free(&index->firsts);
    *index = (CrossingIndex){0};
}

CrossingSpots crossings_on(const CrossingIndex *index, Id way)
{
    size_t first = index->spots.count ? map_get(&index->firsts, way) : 0, end = first;
    if (!first)
        return (CrossingSpots){0};
    while (end < index->spots.count && index->spots.items[end].way == way)
        end++;
    return (CrossingSpots){index->spots.items + first - 1, end - first + 1};
}

void level_crossings_find(World *world)
{
    Railway *railway = &world->railway;
    LevelCrossingTable *crossing = &world->level_crossing;
    Meetings meetings = find_meetings(world);
    give_rows(world, &meetings);
    vec_sort(&meetings, by_crossing);

    crossing_index_free(&railway->on_links);
    crossing_index_free(&railway->on_tracks);
    railway->crossed_roads.count = 0;
    FOR_EACH (meeting, &meetings) {
        Row row = table_row(&crossing->rows, meeting->on_link.crossing);
        if (meeting == meetings.items || by_crossing(meeting - 1, meeting))
            crossing->first_road[row] = (uint32_t)railway->crossed_roads.count;
        cross_roads(world, meeting);
        crossing->road_count[row] =
            (uint32_t)railway->crossed_roads.count - crossing->first_road[row];
        vec_push(&railway->on_links.spots, meeting->on_link);
        vec_push(&railway->on_tracks.spots, meeting->on_track);
    }
    finish_index(&railway->on_links);
    finish_index(&railway->on_tracks);
    vec_free(&meetings);
}

#include "world/tracks.h"
#include "common/text.h"
#include "world/roads.h"

Id track_node_add(World *world, Point at)
{
    Row row = table_add(&world->track_node.rows);
    world->track_node.x_m[row] = round_cm(at.x);
    world->track_node.y_m[row] = round_cm(at.y);
    world->railway.stale = true;
    return world->track_node.rows.id[row];
}

void track_note_edit(World *world, Row track)
{
    /* It may change how the ramps and the platforms nearby are drawn. */
    world_note_edit(world, box_grow(segment_box(track_segment(world, track)), TRACK_LONGEST_M));
    world->railway.stale = true;
}

static void set_ends(World *world, Row row, Id from_node, Id to_node)
{
    world->track.from_node[row] = from_node;
    world->track.to_node[row] = to_node;
    Segment segment = track_segment(world, row);
    world->track.length_m[row] = round_cm(point_distance(segment.a, segment.b));
    track_note_edit(world, row);
}

static void add_one(World *world, Id from_node, Id to_node, const TrackPlan *plan)
{
    TrackTable *track = &world->track;
    Row row = table_add(&track->rows);
    track->kind[row] = (uint8_t)plan->kind;
    track->level[row] = (uint8_t)plan->level;
    track->way[row] = (uint8_t)plan->way;
    track->speed_limit_kmh[row] = plan->speed_limit_kmh
                                      ? plan->speed_limit_kmh
                                      : (uint8_t)world->rules->train[plan->kind].top_kmh;
    track->siding[row] = plan->siding;
    track->name[row] = table_store_text(&track->rows, plan->name);
    track->player[row] = table_store_text(&track->rows, plan->player);
    track->osm_id[row] = plan->osm_id;
    track->deed[row] = plan->deed;
    set_ends(world, row, from_node, to_node);
}

void tracks_add(World *world, Id from_node, Id to_node, const TrackPlan *plan)
{
    Segment whole = {track_node_point(world, from_node), track_node_point(world, to_node)};
    int count = (int)ceil(point_distance(whole.a, whole.b) / TRACK_LONGEST_M);
    for (int i = 1; i < count; i++) {
        Id next = track_node_add(world, segment_at(whole, (double)i / count));
        add_one(world, from_node, next, plan);
        from_node = next;
    }
    add_one(world, from_node, to_node, plan);
}

Id track_split(World *world, Row row, Point at)
{
    TrackTable *track = &world->track;
    char *name = text_format("%s", table_text(&track->rows, track->name[row]));
    char *player = text_format("%s", table_text(&track->rows, track->player[row]));
    Id node = track_node_add(world, at);
    add_one(world, node, track->to_node[row],
            &(TrackPlan){track->kind[row], track->level[row], track->way[row],
                         track->speed_limit_kmh[row], track->siding[row], name, player,
                         track->osm_id[row], track->deed[row]});
    set_ends(world, row, track->from_node[row], node);
    free(name);
    free(player);
    return node;
}

void track_remove(World *world, Row track)
{
    track_note_edit(world, track);
    table_remove(&world->track.rows, track);
}

void link_set_rails(World *world, Row link, bool rails)
{
    link_lift(world, link);
    world->link.rails[link] = rails;
    link_lay(world, link);
}

Row station_add(World *world, Point at, const char *name)
{
    StationTable *station = &world->station;
    Row row = table_add(&station->rows);
    station->name[row] = table_store_text(&station->rows, name);
    station->x_m[row] = round_cm(at.x);
    station->y_m[row] = round_cm(at.y);
    station_note_edit(world, row);
    return row;
}

void station_remove(World *world, Row station)
{
    station_note_edit(world, station);
    table_remove(&world->station.rows, station);
}

void station_note_edit(World *world, Row station)
{
    world_note_edit(world, box_around(station_point(world, station), 0));
}

Row station_near(const World *world, Point point, double reach_m)
{
    Row nearest = NO_ROW;
    FOR_ROWS (row, &world->station) {
        double distance_m = point_distance(station_point(world, row), point);
        if (distance_m < reach_m) {
            reach_m = distance_m;
            nearest = row;
        }
    }
    return nearest;
}

static double track_distance(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    return segment_distance(track_segment(world, table_row(&world->track.rows, id)), from);
}

Row track_near(const World *world, Point point, double reach_m)
{
    return table_find(&world->track.rows,
                      grid_nearest(&world->railway.grid, point, reach_m, track_distance, world));
}

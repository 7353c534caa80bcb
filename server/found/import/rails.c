/* The map's railways, metros and tramways, and their stations. */
#include "found/import/road_tags.h"
#include "found/import/stages.h"
#include "found/import/tags.h"
#include "world/carriageways.h"
#include "world/level_crossings.h"
#include "world/tracks.h"

/* The two tracks of a pair lie so far apart, with a platform between them or none. */
#define PAIR_LEAST_M 2.5
#define PAIR_MOST_M 14.0
#define PARALLEL_COSINE 0.95
/* A tramway is a street's if this much of it runs along one. */
#define STREET_SHARE 0.3
#define KERB_M 1.5
/* From where a map puts a station. */
#define TO_TRACK_M 200.0
#define RIM_M 1000.0

enum {
    SIDING_KMH = 40,
    /* For a main line that gives no limit. */
    USUAL_KMH = 100
};

static const TagRule kinds[] = {
    {KEY_RAILWAY, TRAIN_MAIN_LINE, "rail narrow_gauge"},
    {KEY_RAILWAY, TRAIN_METRO, "subway light_rail monorail funicular"},
    {KEY_RAILWAY, TRAIN_TRAM, "tram"},
};

static const TagRule ways[] = {
    {KEY_PREFERRED_DIRECTION, TRACK_FORWARD, "forward"},
    {KEY_PREFERRED_DIRECTION, TRACK_BACK, "backward"},
};

typedef struct {
    Import *import;
    Map nodes;   /* By the map's ids. */
    Map buffers; /* Track nodes at which the map says that a line ends. */
} RailImport;

static TrackPlan read_plan(const Import *import, const OsmObject *way, TrainKind kind)
{
    const OsmData *data = import->data;
    OsmKey oneway = qualified_key((KeyParts){.topic = TOPIC_ONEWAY});
    int meant = tag_meaning(data, way, ways, COUNT_OF(ways));
    bool siding = tag_is(data, way, KEY_SERVICE, "*");
    int usual_kmh =
        siding ? SIDING_KMH : (int)least(import->world->rules->train[kind].top_kmh, USUAL_KMH);
    return (TrackPlan){
        .kind = kind,
        .level = tag_is(data, way, KEY_TUNNEL, "*")   ? TRACK_TUNNEL
                 : tag_is(data, way, KEY_BRIDGE, "*") ? TRACK_BRIDGE
                                                      : TRACK_GROUND,
        .way = meant != NO_MEANING                               ? (TrackWay)meant
               : tag_is(data, way, oneway, "yes")                ? TRACK_FORWARD
               : tag_is(data, way, oneway, "-1")                 ? TRACK_BACK
               : value_count(osm_tag(data, way, KEY_TRACKS)) > 1 ? TRACK_DOUBLE
                                                                 : TRACK_SINGLE,
        .speed_limit_kmh = speed_tags_limit_kmh(&(Tagged){import->world->rules, data, way},
                                                OSM_FORWARD, (uint8_t)usual_kmh),
        .siding = siding,
        .osm_id = way->id,
    };
}

static bool is_in(Box frame, Point point)
{
    return boxes_touch(frame, box_around(point, 0));
}

/* Where the way from a point within the frame to one beyond it leaves. */
static Point exit_point(Box frame, Point inside, Point outside)
{
    Point step = point_sub(outside, inside);
    double x = clamp(outside.x, frame.min.x, frame.max.x),
           y = clamp(outside.y, frame.min.y, frame.max.y);
    return point_step(inside, step,
                      least(x == outside.x ? 1 : (x - inside.x) / step.x,
                            y == outside.y ? 1 : (y - inside.y) / step.y));
}

static Id node_for(RailImport *rails, const OsmObject *node, Point at, Point other)
{
    World *world = rails->import->world;
    if (!is_in(rails->import->frame, at)) {
        Id edge = track_node_add(world, exit_point(rails->import->frame, other, at));
        world->track_node.edge[table_row(&world->track_node.rows, edge)] = true;
        return edge;
    }
    Id id = map_get(&rails->nodes, (uint64_t)node->id);
    if (!id) {
        map_set(&rails->nodes, (uint64_t)node->id, id = track_node_add(world, at));
        if (tag_is(rails->import->data, node, KEY_RAILWAY, "buffer_stop"))
            map_add(&rails->buffers, id);
    }
    return id;
}

static void add_way(RailImport *rails, const OsmObject *way, const TrackPlan *plan)
{
    const Import *import = rails->import;
    OsmRefs refs = osm_refs(import->data, way);
    for (size_t i = 1; i < refs.count; i++) {
        const OsmObject *from = osm_find(import->data, OSM_NODE, refs.items[i - 1].id);
        const OsmObject *to = osm_find(import->data, OSM_NODE, refs.items[i].id);
        if (!from || !to || from == to)
            continue;
        Point a = projection_apply(&import->projection, from),
              b = projection_apply(&import->projection, to);
        if (!is_in(import->frame, a) && !is_in(import->frame, b))
            continue;
        Id from_node = node_for(rails, from, a, b), to_node = node_for(rails, to, b, a);
        tracks_add(import->world, from_node, to_node, plan);
    }
}

static bool are_parallel(Segment a, Segment b)
{
    return fabs(point_dot(segment_direction(a), segment_direction(b))) > PARALLEL_COSINE;
}

static bool is_on_road(const World *world, Row link, Point point)
{
    return link_is_carriageway(world, link) && !world->link.tunnel[link] &&
           segment_distance(link_segment(world, link), point) <
               link_width_m(world, link) / 2 + KERB_M;
}

/* How a piece of tramway lies among the streets. */
typedef struct {
    bool within, along;
} Lie;

/* With `lay`, the links that it runs along get rails. */
static Lie lie_of(World *world, Row track, bool lay)
{
    Segment rails = track_segment(world, track);
    Point middle = segment_at(rails, 0.5);
    Lie lie = {0};
    IdList near = {0};
    grid_find(&world->link_grid, box_grow(segment_box(rails), LINK_REACH_M), &near);
    FOR_EACH (id, &near) {
        Row link = table_row(&world->link.rows, *id);
        Segment road = link_segment(world, link);
        Point beside = segment_at(rails, segment_nearest(rails, segment_at(road, 0.5)));
        bool within = is_on_road(world, link, middle), parallel = are_parallel(road, rails);
        lie.within |= within;
        lie.along |= within && parallel;
        if (lay && parallel && !world->link.rails[link] &&
            point_distance(beside, segment_at(road, 0.5)) <
                link_width_m(world, link) / 2 + KERB_M &&
            is_on_road(world, link, beside))
            link_set_rails(world, link, true);
    }
    vec_free(&near);
    return lie;
}

/* For the tracks of one way, from this row on. */
static void set_in_streets(World *world, Row first)
{
    TrackTable *track = &world->track;
    double all_m = 0, along_m = 0;
    for (Row row = first; row < track->rows.end; row++) {
        all_m += track->length_m[row];
        along_m += track->length_m[row] * lie_of(world, row, false).along;
    }
    for (Row row = first; along_m > STREET_SHARE * all_m && row < track->rows.end; row++) {
        if (lie_of(world, row, true).within)
            track->level[row] = TRACK_STREET;
    }
}

/* Maps draw each track by itself. The outer ones of several are each meant for one direction. */
static TrackWay way_by_neighbours(const World *world, Row row)
{
    const TrackTable *track = &world->track;
    Segment own = track_segment(world, row);
    Point middle = segment_at(own, 0.5), right = point_right(segment_direction(own));
    bool sides[2] = {0};
    IdList near = {0};
    grid_find(&world->railway.grid, box_around(middle, PAIR_MOST_M), &near);
    FOR_EACH (id, &near) {
        Row other = table_row(&track->rows, *id);
        Segment its = track_segment(world, other);
        Point step = point_sub(segment_at(its, segment_nearest(its, middle)), middle);
        double side_m = point_dot(step, right);
        if (!track->siding[other] && track->kind[other] == track->kind[row] &&
            are_parallel(own, its) && fabs(side_m) > PAIR_LEAST_M &&
            point_dot(step, step) < PAIR_MOST_M * PAIR_MOST_M)
            sides[side_m > 0] = true;
    }
    vec_free(&near);
    return sides[0] == sides[1]                         ? TRACK_SINGLE
           : sides[world->rules->traffic.drive_on_left] ? TRACK_FORWARD
                                                        : TRACK_BACK;
}

static void add_station(const Import *import, const OsmObject *object, OsmType type)
{
    World *world = import->world;
    Box box =
        type == OSM_NODE ? box_around(projection_apply(&import->projection, object), 0) : EMPTY_BOX;
    OsmRefs refs = osm_refs(import->data, object);
    FOR_EACH (ref, &refs) {
        const OsmObject *node = osm_find(import->data, OSM_NODE, ref->id);
        if (node)
            box = box_join(box, box_around(projection_apply(&import->projection, node), 0));
    }
    Row track =
        boxes_touch(box, import->frame) ? track_near(world, box_centre(box), TO_TRACK_M) : NO_ROW;
    if (track == NO_ROW)
        return;
    Point at = track_point_near(world, track, box_centre(box));
    CleanName name = value_name(osm_tag(import->data, object, KEY_NAME));
    if (station_near(world, at, PLATFORM_REACH_M) == NO_ROW) {
        Row row = station_add(world, at, *name.text ? name.text : "Station");
        world->station.osm_id[row] = object->id;
    }
}

/* An extract cuts its lines off where it ends, so a running line that ends at no buffer stop goes
 * on, unless that is at a station well within the map. */
static void find_edges(const RailImport *rails)
{
    World *world = rails->import->world;
    Box inland = box_grow(rails->import->frame, -RIM_M);
    FOR_ROWS (row, &world->track_node) {
        Id id = world->track_node.rows.id[row];
        Point at = track_node_point(world, id);
        Route legs = track_node_legs(world, id);
        if (legs.count == 1 && !world->track.siding[leg_track(world, legs.items[0])] &&
            !map_get(&rails->buffers, id) &&
            (!is_in(inland, at) || station_near(world, at, 2 * TO_TRACK_M) == NO_ROW))
            world->track_node.edge[row] = true;
    }
}

void import_rails(Import *import)
{
    World *world = import->world;
    const OsmData *data = import->data;
    RailImport rails = {.import = import};
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        int kind = tag_meaning(data, way, kinds, COUNT_OF(kinds));
        if (kind == NO_MEANING || tag_is(data, way, KEY_AREA, "*"))
            continue;
        TrackPlan plan = read_plan(import, way, kind);
        CleanName name = value_name(osm_tag(data, way, KEY_NAME));
        plan.name = name.text;
        Row first = world->track.rows.end;
        add_way(&rails, way, &plan);
        if (kind == TRAIN_TRAM && plan.level != TRACK_TUNNEL)
            set_in_streets(world, first);
    }
    railway_index_tracks(world);
    FOR_ROWS (row, &world->track) {
        if (world->track.way[row] == TRACK_SINGLE && !world->track.siding[row])
            world->track.way[row] = (uint8_t)way_by_neighbours(world, row);
    }
    for (OsmType type = OSM_NODE; world->track.rows.count && type <= OSM_WAY; type++) {
        FOR_EACH (object, &data->objects[type]) {
            if (object->tag_count && tag_is(data, object, KEY_RAILWAY, "station halt"))
                add_station(import, object, type);
        }
    }
    find_edges(&rails);
    level_crossings_find(world);
    map_free(&rails.nodes);
    map_free(&rails.buffers);
}

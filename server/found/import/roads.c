/* A link for each stretch of a way, and a node for each of their ends. */
#include "found/import/road_tags.h"
#include "found/import/stretches.h"

enum {
    LINKS_PER_REPORT = 4096
};

typedef struct {
    VEC(const OsmObject *) all; /* Position N becomes node N + 1. */
    size_t on_roads; /* The first so many are on public roads, or all if there are none. */
} Nodes;

static Nodes number_nodes(Import *import, const Stretches *stretches, const uint32_t *same_as)
{
    const OsmData *data = import->data;
    Nodes nodes = {0};
    Id *ids = import->node_ids = memory_new(data->objects[OSM_NODE].count, sizeof(Id));
    FOR_EACH (stretch, stretches) {
        for (int end = 0; end < 2; end++) {
            uint32_t node = end ? stretch->to : stretch->from;
            if (ids[node])
                continue;
            vec_push(&nodes.all, &data->objects[OSM_NODE].items[node]);
            ids[node] = (Id)nodes.all.count;
        }
        if (road_kind_is_public(stretch->kind) || !road_kind_is_public(stretches->items[0].kind))
            nodes.on_roads = nodes.all.count;
    }
    for (size_t node = 0; node < data->objects[OSM_NODE].count; node++)
        ids[node] = ids[same_as[node]];
    return nodes;
}

static Projection project_from_middle(const Nodes *nodes)
{
    assert(nodes->all.items);
    /* Longitudes count from one of the nodes, in case the roads cross the antimeridian. */
    double base_deg = nodes->all.items[0]->lon / OSM_UNITS_PER_DEGREE;
    Box degrees = EMPTY_BOX;
    for (size_t i = 0; i < nodes->on_roads; i++) {
        const OsmObject *node = nodes->all.items[i];
        Point at = {longitude_wrap(node->lon / OSM_UNITS_PER_DEGREE - base_deg),
                    node->lat / OSM_UNITS_PER_DEGREE};
        degrees = box_join(degrees, box_around(at, 0));
    }
    return projection_at(box_centre(degrees).y, longitude_wrap(base_deg + box_centre(degrees).x));
}

static bool add_nodes(Import *import, const Nodes *nodes, Error *error)
{
    World *world = import->world;
    import->projection = project_from_middle(nodes);
    Point *points = memory_new(nodes->all.count, sizeof *points);
    Box bounds = EMPTY_BOX;
    Point origin = {0, 0};
    for (size_t i = 0; i < nodes->all.count; i++) {
        points[i] = projection_apply(&import->projection, nodes->all.items[i]);
        bounds = box_join(bounds, box_around(points[i], 0));
        if (i + 1 == nodes->on_roads)
            origin = box_centre(bounds);
    }
    import->projection.origin = origin;
    bounds = (Box){point_sub(bounds.min, origin), point_sub(bounds.max, origin)};
    bool fits = box_is_on_map(bounds);

    table_make_room(&world->node.rows, (TableSize){.rows = (Row)nodes->all.count});
    for (size_t i = 0; fits && i < nodes->all.count; i++) {
        Row row = node_add(world, point_sub(points[i], origin));
        world->node.osm_id[row] = nodes->all.items[i]->id;
    }
    free(points);

    bounds = box_grow(bounds, FRAME_MARGIN_M);
    import->frame = (Box){point_on_map(bounds.min), point_on_map(bounds.max)};
    return fits || error_set(error,
                             "its roads span over %.0f km; cut the town out of it with "
                             "`osmium extract`",
                             2 * MAP_LIMIT_M / 1000);
}

/* The arrows are those before the junction at which the way ends. */
static void paint_arrows(World *world, const Carriageway *road, Row link, OsmDirection direction)
{
    Text arrows = {0};
    lane_tags_arrows(&arrows, road, direction);
    bool along = road->reversed == (direction == OSM_BACKWARD);
    if (arrows.count)
        (along ? world->link.turn_lanes : world->link.turn_lanes_back)[link] =
            table_store_text(&world->link.rows, arrows.items);
    vec_free(&arrows);
}

/* Most ways are tagged like some other, so each set of tags is read once. */
typedef struct {
    VEC(RoadTags) all;
    Map by_hash; /* Each one's index, plus one. */
} TagCache;

static RoadTags read_tags(Import *import, TagCache *cache, const Stretch *first, const Stretch *end)
{
    World *world = import->world;
    const Id *ids = import->node_ids;
    uint64_t hash = way_tags_hash(import->data, first->way);
    uint32_t known = map_get(&cache->by_hash, hash);
    if (known && first->kind != ROAD_FERRY)
        return cache->all.items[known - 1];
    double length_m = 0;
    for (const Stretch *each = first; first->kind == ROAD_FERRY && each < end; each++)
        length_m += point_distance(node_point(world, ids[each->from] - 1),
                                   node_point(world, ids[each->to] - 1));
    RoadTags road =
        road_tags(world, &(Tagged){world->rules, import->data, first->way}, first->kind, length_m);
    vec_push(&cache->all, road);
    map_set(&cache->by_hash, hash, (uint32_t)cache->all.count);
    return road;
}

static void add_way(Import *import, TagCache *cache, const Stretch *first, const Stretch *end)
{
    World *world = import->world;
    const Id *ids = import->node_ids;
    RoadTags road = read_tags(import, cache, first, end);
    CleanName name = way_name(import->data, first->way);
    road.plan.name = name.text;
    road.plan.osm_id = first->way->id;
    bool reversed = road.lanes.reversed;
    for (const Stretch *each = first; each < end; each++) {
        Row link = link_add(world, ids[reversed ? each->to : each->from],
                            ids[reversed ? each->from : each->to], &road.plan);
        if (each == first)
            paint_arrows(world, &road.lanes, link, OSM_BACKWARD);
        if (each + 1 == end)
            paint_arrows(world, &road.lanes, link, OSM_FORWARD);
        if (link % LINKS_PER_REPORT == 0)
            progress_report(import->progress, "Laying roads",
                            least((double)link / world->node.rows.count, 1));
    }
}

bool import_roads(Import *import, Error *error)
{
    uint32_t *same_as = memory_new(import->data->objects[OSM_NODE].count, sizeof *same_as);
    Stretches stretches = stretches_find(import, same_as);
    squares_cross(import->data, same_as, &stretches);
    Nodes nodes = number_nodes(import, &stretches, same_as);
    bool ok = false;
    if (import->roads.all && import->roads.all == import->roads.shapeless)
        error_set(error, "the map has no roads: the nodes of its highway ways are missing");
    else if (stretches.count)
        ok = add_nodes(import, &nodes, error);
    else
        error_set(error, "the map has no roads or paths");
    table_make_room(&import->world->link.rows, (TableSize){.rows = (Row)stretches.count});
    TagCache cache = {0};
    for (size_t first = 0, end = 0; ok && first < stretches.count; first = end) {
        while (end < stretches.count && stretches.items[end].way == stretches.items[first].way)
            end++;
        add_way(import, &cache, stretches.items + first, stretches.items + end);
    }
    vec_free(&cache.all);
    map_free(&cache.by_hash);
    vec_free(&nodes.all);
    vec_free(&stretches);
    free(same_as);
    return ok;
}

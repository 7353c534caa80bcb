/* A link for each segment of a road whose two nodes are in the file. */
#include "found/import/road_tags.h"
#include "found/import/stages.h"

#define FRAME_MARGIN_M 500.0

enum {
    LINKS_PER_REPORT = 4096,
    SEAM_UNITS = 10, /* About 10 cm. */
};

typedef struct {
    const OsmObject *way;
    Id from, to;
} Stretch;

typedef struct {
    VEC(const OsmObject *) nodes; /* Position N becomes node N + 1. */
    Id *node_ids;                 /* By position among the map's nodes. */
    VEC(Stretch) stretches;
    ShapeCount ways;
    Map seam_ids[2]; /* Of the nodes on the antimeridian, on each side, by latitude. */
} RoadScan;

/* OpenStreetMap cuts a road at the antimeridian, where it has a node at 180 E and another at 180 W.
 * Returns the number of the other, if that has come already. */
static Id find_across_seam(RoadScan *scan, const OsmObject *node, Id number)
{
    for (int32_t lat = node->lat - SEAM_UNITS; lat <= node->lat + SEAM_UNITS; lat++) {
        Id twin = map_get(&scan->seam_ids[node->lon < 0], (uint32_t)lat);
        if (twin)
            return twin;
    }
    map_set(&scan->seam_ids[node->lon > 0], (uint32_t)node->lat, number);
    return number;
}

static Id number_node(RoadScan *scan, const OsmData *data, const OsmObject *node)
{
    Id *id = &scan->node_ids[node - data->objects[OSM_NODE].items];
    if (*id)
        return *id;
    Id next = (Id)scan->nodes.count + 1;
    bool on_seam = abs(node->lon) >= 180 * (int32_t)OSM_UNITS_PER_DEGREE - SEAM_UNITS;
    *id = on_seam ? find_across_seam(scan, node, next) : next;
    if (*id == next)
        vec_push(&scan->nodes, node);
    return *id;
}

static RoadScan scan_roads(const OsmData *data)
{
    RoadScan scan = {.node_ids = memory_new(data->objects[OSM_NODE].count, sizeof(Id))};
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        if (!way_is_road(data, way))
            continue;
        size_t before = scan.stretches.count;
        const OsmObject *last = NULL;
        OsmRefs refs = osm_refs(data, way);
        FOR_EACH (ref, &refs) {
            const OsmObject *node = osm_find(data, OSM_NODE, ref->id);
            if (node && last && node != last) {
                Id from = number_node(&scan, data, last), to = number_node(&scan, data, node);
                if (from != to)
                    vec_push(&scan.stretches, (Stretch){way, from, to});
            }
            last = node;
        }
        count_shape(&scan.ways, scan.stretches.count > before);
    }
    return scan;
}

static Projection project_from_middle(const RoadScan *scan)
{
    /* Longitudes count from one of the nodes, in case the roads cross the antimeridian. */
    double base_deg = scan->nodes.items[0]->lon / OSM_UNITS_PER_DEGREE;
    Box degrees = EMPTY_BOX;
    FOR_EACH (node, &scan->nodes) {
        Point at = {longitude_wrap((*node)->lon / OSM_UNITS_PER_DEGREE - base_deg),
                    (*node)->lat / OSM_UNITS_PER_DEGREE};
        degrees = box_join(degrees, box_around(at, 0));
    }
    return projection_at(box_centre(degrees).y, longitude_wrap(base_deg + box_centre(degrees).x));
}

static bool add_nodes(Import *import, const RoadScan *scan, Error *error)
{
    World *world = import->world;
    import->projection = project_from_middle(scan);
    Point *points = memory_new(scan->nodes.count, sizeof *points);
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < scan->nodes.count; i++) {
        points[i] = projection_apply(&import->projection, scan->nodes.items[i]);
        bounds = box_join(bounds, box_around(points[i], 0));
    }
    import->projection.origin = box_centre(bounds);
    Point half = point_sub(bounds.max, import->projection.origin);
    bool fits = most(half.x, half.y) <= MAP_LIMIT_M;

    for (size_t i = 0; fits && i < scan->nodes.count; i++) {
        const OsmObject *node = scan->nodes.items[i];
        Row row = node_add(world, point_sub(points[i], import->projection.origin));
        world->node.osm_id[row] = node->id;
        if (tag_is(import->data, node, KEY_HIGHWAY, "traffic_signals"))
            world->node.control[row] = CONTROL_SIGNALS;
        if (tag_is(import->data, node, KEY_HIGHWAY, "stop"))
            vec_push(&import->stop_signs, row);
    }
    free(points);

    Point corner = {least(half.x + FRAME_MARGIN_M, MAP_LIMIT_M),
                    least(half.y + FRAME_MARGIN_M, MAP_LIMIT_M)};
    import->frame = (Box){point_scale(corner, -1), corner};
    return fits || error_set(error,
                             "its roads span over %.0f km; cut the town out of it with "
                             "`osmium extract`",
                             2 * MAP_LIMIT_M / 1000);
}

static void add_links(Import *import, const RoadScan *scan)
{
    RoadTags road = {0};
    for (size_t i = 0; i < scan->stretches.count; i++) {
        const Stretch *stretch = &scan->stretches.items[i];
        if (i % LINKS_PER_REPORT == 0)
            progress_report(import->progress, "Laying roads",
                            (double)i / (double)scan->stretches.count);
        if (i == 0 || stretch->way != stretch[-1].way) {
            road = road_tags(import->world, import->data, stretch->way);
            road.plan.name = road.name.text;
        }
        link_add(import->world, road.reversed ? stretch->to : stretch->from,
                 road.reversed ? stretch->from : stretch->to, &road.plan);
    }
}

bool import_roads(Import *import, Error *error)
{
    RoadScan scan = scan_roads(import->data);
    bool ok = false;
    import->roads = scan.ways;
    if (scan.stretches.count)
        ok = add_nodes(import, &scan, error);
    else if (scan.ways.all)
        error_set(error, "the map has no roads: the nodes of its highway ways are missing");
    else
        error_set(error, "the map has no roads that cars can use");
    if (ok)
        add_links(import, &scan);
    vec_free(&scan.nodes);
    vec_free(&scan.stretches);
    map_free(&scan.seam_ids[0]);
    map_free(&scan.seam_ids[1]);
    free(scan.node_ids);
    return ok;
}

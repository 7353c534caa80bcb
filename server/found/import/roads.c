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
} Survey;

/* OpenStreetMap cuts a road at the antimeridian, where it has a node at 180 E and another at 180 W.
 * Returns the number of the other, if that has come already. */
static Id find_across_seam(Survey *survey, const OsmObject *node, Id number)
{
    for (int32_t lat = node->lat - SEAM_UNITS; lat <= node->lat + SEAM_UNITS; lat++) {
        Id twin = map_get(&survey->seam_ids[node->lon < 0], (uint32_t)lat);
        if (twin)
            return twin;
    }
    map_set(&survey->seam_ids[node->lon > 0], (uint32_t)node->lat, number);
    return number;
}

static Id number_node(Survey *survey, const OsmData *data, const OsmObject *node)
{
    Id *id = &survey->node_ids[node - data->objects[OSM_NODE].items];
    if (*id)
        return *id;
    Id next = (Id)survey->nodes.count + 1;
    bool on_seam = abs(node->lon) >= 180 * (int32_t)OSM_UNITS_PER_DEGREE - SEAM_UNITS;
    *id = on_seam ? find_across_seam(survey, node, next) : next;
    if (*id == next)
        vec_push(&survey->nodes, node);
    return *id;
}

static Survey survey_roads(const OsmData *data)
{
    Survey survey = {.node_ids = memory_new(data->objects[OSM_NODE].count, sizeof(Id))};
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        if (!way_is_road(data, way))
            continue;
        size_t before = survey.stretches.count;
        const OsmObject *last = NULL;
        OsmRefs refs = osm_refs(data, way);
        FOR_EACH (ref, &refs) {
            const OsmObject *node = osm_find(data, OSM_NODE, ref->id);
            if (node && last && node != last) {
                Id from = number_node(&survey, data, last), to = number_node(&survey, data, node);
                if (from != to)
                    vec_push(&survey.stretches, (Stretch){way, from, to});
            }
            last = node;
        }
        count_shape(&survey.ways, survey.stretches.count > before);
    }
    return survey;
}

static Projection project_from_middle(const Survey *survey)
{
    /* Longitudes count from one of the nodes, in case the roads cross the antimeridian. */
    double base_deg = survey->nodes.items[0]->lon / OSM_UNITS_PER_DEGREE;
    Box degrees = EMPTY_BOX;
    FOR_EACH (node, &survey->nodes) {
        Point at = {longitude_wrap((*node)->lon / OSM_UNITS_PER_DEGREE - base_deg),
                    (*node)->lat / OSM_UNITS_PER_DEGREE};
        degrees = box_join(degrees, box_around(at, 0));
    }
    return projection_at(box_centre(degrees).y, longitude_wrap(base_deg + box_centre(degrees).x));
}

static bool add_nodes(Import *import, const Survey *survey, Error *error)
{
    World *world = import->world;
    import->projection = project_from_middle(survey);
    Point *points = memory_new(survey->nodes.count, sizeof *points);
    Box bounds = EMPTY_BOX;
    for (size_t i = 0; i < survey->nodes.count; i++) {
        points[i] = projection_apply(&import->projection, survey->nodes.items[i]);
        bounds = box_join(bounds, box_around(points[i], 0));
    }
    import->projection.origin = box_centre(bounds);
    Point half = point_sub(bounds.max, import->projection.origin);
    bool fits = most(half.x, half.y) <= MAP_LIMIT_M;

    for (size_t i = 0; fits && i < survey->nodes.count; i++) {
        const OsmObject *node = survey->nodes.items[i];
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

static void add_links(Import *import, const Survey *survey)
{
    RoadTags road = {0};
    for (size_t i = 0; i < survey->stretches.count; i++) {
        const Stretch *stretch = &survey->stretches.items[i];
        if (i % LINKS_PER_REPORT == 0)
            progress_report(import->progress, "Laying roads",
                            (double)i / (double)survey->stretches.count);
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
    Survey survey = survey_roads(import->data);
    bool ok = false;
    import->roads = survey.ways;
    if (survey.stretches.count)
        ok = add_nodes(import, &survey, error);
    else if (survey.ways.all)
        error_set(error, "the map has no roads: the nodes of its highway ways are missing");
    else
        error_set(error, "the map has no roads that cars can use");
    if (ok)
        add_links(import, &survey);
    vec_free(&survey.nodes);
    vec_free(&survey.stretches);
    map_free(&survey.seam_ids[0]);
    map_free(&survey.seam_ids[1]);
    free(survey.node_ids);
    return ok;
}

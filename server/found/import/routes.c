#include "found/import/routes.h"
#include "common/colour.h"
#include "found/import/strands.h"
#include "world/roads.h"

/* A stop position and a platform that are listed together, and this near, are one stop. */
#define BUS_PAIR_M 60.0
#define RAIL_PAIR_M 400.0
/* A route that lists no stops calls at those this near its kerb. */
#define KERB_M 20.0

enum {
    /* Untagged coaches and expresses are known by how seldom they stop. */
    LONG_DISTANCE_WAYS_PER_STOP = 80,
    REUSE_MAX = 64, /* As in strands.c; a main street may carry dozens of routes. */
};

typedef struct {
    Import *import;
    MappedStops bus_stops;
    size_t points; /* In all shapes so far. */
} Reading;

static double seconds_between_runs(const char *interval)
{
    return value_is(interval, "daily weekly") ? 86400 : value_seconds(interval);
}

static MappedStop stop_of(const Import *import, const OsmObject *object, OsmType type, Point at)
{
    return (MappedStop){(uint64_t)object->id * OSM_TYPES + type, point_round_cm(at),
                        value_name(osm_tag(import->data, object, KEY_NAME)), true, true};
}

static bool find_stop(const Import *import, OsmRef member, MappedStop *stop)
{
    OsmType type = member.role == MEMBER_PLATFORM_WAY ? OSM_WAY : OSM_NODE;
    const OsmObject *object = osm_find(import->data, type, member.id);
    if (!object)
        return false;
    Strand strand = {0};
    if (type == OSM_WAY)
        strand = strands_of_way(import, object);
    else
        vec_push(&strand.line, projection_apply(&import->projection, object));
    bool found = strand.line.count > 0;
    if (found) {
        *stop = stop_of(import, object, type, box_centre(ring_box(points_of(&strand.line))));
        stop->picks_up = !member.exit_only;
        stop->sets_down = !member.entry_only;
    }
    vec_free(&strand.line);
    return found;
}

/* Riders wait at a bus's platform, and a train halts at its stop position. */
static void pair_stops(MappedStop *first, MappedStop second, bool second_counts)
{
    MappedStop kept = second_counts ? second : *first, other = second_counts ? *first : second;
    kept.name = *kept.name.text ? kept.name : other.name;
    kept.picks_up &= other.picks_up;
    kept.sets_down &= other.sets_down;
    *first = kept;
}

/* Returns how many it lists, on the map or off it. */
static size_t read_stops(const Import *import, OsmRefs members, MappedRoute *route)
{
    bool on_street = route->mode == TRANSIT_BUS || route->mode == TRANSIT_TRAM;
    size_t listed[2] = {0};
    int unpaired = -1; /* Whether the last stop is only a platform, or only a position. */
    FOR_EACH (member, &members) {
        bool platform = member->role == MEMBER_PLATFORM_WAY || member->role == MEMBER_PLATFORM_NODE;
        MappedStop stop;
        if (!platform && member->role != MEMBER_STOP)
            continue;
        listed[platform]++;
        if (!find_stop(import, *member, &stop))
            continue;
        MappedStop *last = route->stops.count ? &route->stops.items[route->stops.count - 1] : NULL;
        if (last && (last->key == stop.key ||
                     (unpaired == !platform && point_distance(last->at, stop.at) <
                                                   (on_street ? BUS_PAIR_M : RAIL_PAIR_M)))) {
            pair_stops(last, stop, platform == on_street);
            unpaired = -1;
        } else {
            vec_push(&route->stops, stop);
            unpaired = platform;
        }
    }
    return listed[0] > listed[1] ? listed[0] : listed[1];
}

/* Where a node is among a way's, or -1. */
static ptrdiff_t position_in(OsmRefs way, int64_t node)
{
    for (size_t i = 0; i < way.count; i++) {
        if (way.items[i].id == node)
            return (ptrdiff_t)i;
    }
    return -1;
}

static bool is_ring(OsmRefs way)
{
    return way.count > 2 && way.items[0].id == way.items[way.count - 1].id;
}

static bool meets(OsmRefs way, int64_t node)
{
    return way.count &&
           (is_ring(way) ? position_in(way, node) >= 0
                         : way.items[0].id == node || way.items[way.count - 1].id == node);
}

typedef struct {
    const Import *import;
    Pattern *pattern;
    int64_t node; /* The last so far, if `joined`. */
    bool joined, gap;
    size_t breaks;
} Tracer;

static void pass_node(Tracer *tracer, int64_t id)
{
    const OsmObject *node = osm_find(tracer->import->data, OSM_NODE, id);
    tracer->node = id;
    if (node) {
        Point at = projection_apply(&tracer->import->projection, node);
        if (tracer->gap && !tracer->pattern->shape.count)
            vec_push(&tracer->pattern->shape, (ShapePoint){at, false});
        vec_push(&tracer->pattern->shape, (ShapePoint){at, tracer->gap});
    }
    tracer->gap = !node;
}

/* A roundabout is listed whole, and driven from where it is entered to where the next way leaves.
 */
static void pass_way(Tracer *tracer, OsmRefs way, OsmRefs next)
{
    bool joins = tracer->joined && meets(way, tracer->node);
    tracer->breaks += tracer->joined && !joins;
    if (is_ring(way) && joins) {
        size_t at = (size_t)position_in(way, tracer->node), size = way.count - 1;
        for (size_t i = 1; i <= size && (i == 1 || !meets(next, tracer->node)); i++)
            pass_node(tracer, way.items[(at + i) % size].id);
    } else if (!is_ring(way)) {
        bool backward =
            joins ? way.items[0].id != tracer->node
                  : meets(next, way.items[0].id) && !meets(next, way.items[way.count - 1].id);
        for (size_t i = joins; i < way.count; i++)
            pass_node(tracer, way.items[backward ? way.count - 1 - i : i].id);
    }
    tracer->joined = joins || !is_ring(way);
}

/* Returns how many ways it lists. Ways that are in no order give no shape. */
static size_t read_shape(Reading *reading, OsmRefs members, Pattern *pattern)
{
    const OsmData *data = reading->import->data;
    VEC(OsmRefs) ways = {0};
    size_t present = 0;
    FOR_EACH (member, &members) {
        if (member->role != MEMBER_OUTER)
            continue;
        const OsmObject *way = osm_find(data, OSM_WAY, member->id);
        reading->points += way ? way->ref_count : 0;
        bool usable = way && way->ref_count > 1 && reading->points <= data->refs.count * REUSE_MAX;
        vec_push(&ways, usable ? osm_refs(data, way) : (OsmRefs){0});
        present += usable;
    }
    Tracer tracer = {.import = reading->import, .pattern = pattern};
    for (size_t i = 0; i < ways.count; i++) {
        if (ways.items[i].count) {
            pass_way(&tracer, ways.items[i], i + 1 < ways.count ? ways.items[i + 1] : (OsmRefs){0});
        } else {
            tracer.gap = true;
            tracer.joined = false;
        }
    }
    if (tracer.gap && pattern->shape.count)
        vec_push(&pattern->shape,
                 (ShapePoint){pattern->shape.items[pattern->shape.count - 1].at, true});
    if (tracer.breaks > 2 + present / 5)
        pattern->shape.count = 0;
    size_t listed = ways.count;
    vec_free(&ways);
    return listed;
}

static void pick_up_stops(const Reading *reading, MappedRoute *route)
{
    const Pattern *pattern = &route->pattern;
    Heap beside = {0};
    for (uint32_t i = 1; i < pattern->shape.count; i++) {
        Segment segment = {pattern->shape.items[i - 1].at, pattern->shape.items[i].at};
        Point kerb = kerb_side(reading->import->world, segment_direction(segment));
        for (uint32_t n = 0; !pattern->shape.items[i].after_gap && n < reading->bus_stops.count;
             n++) {
            Point at = reading->bus_stops.items[n].at;
            double share = segment_nearest(segment, at);
            if (share > 0 && share < 1 && segment_distance(segment, at) < KERB_M &&
                point_dot(point_sub(at, segment.a), kerb) > -1)
                heap_push(&beside, map_key(i, (uint32_t)(share * 1e9)), n);
        }
    }
    for (uint32_t last = UINT32_MAX; beside.count;) {
        uint32_t next = heap_pop(&beside).value;
        if (next != last)
            vec_push(&route->stops, reading->bus_stops.items[last = next]);
    }
    vec_free(&beside);
}

static void read_route(Reading *reading, const OsmObject *relation, MappedRoutes *routes)
{
    static const TagRule modes[] = {
        {KEY_ROUTE, TRANSIT_BUS, "bus trolleybus coach minibus share_taxi"},
        {KEY_ROUTE, TRANSIT_TRAM, "tram light_rail"},
        {KEY_ROUTE, TRANSIT_METRO, "subway monorail"},
        {KEY_ROUTE, TRANSIT_TRAIN, "train"},
        {KEY_ROUTE, TRANSIT_FERRY, "ferry"},
    };
    const OsmData *data = reading->import->data;
    int mode = tag_meaning(data, relation, modes, COUNT_OF(modes));
    if (mode == NO_MEANING || !tag_is(data, relation, KEY_TYPE, "route"))
        return;
    MappedRoute route = {
        .mode = (TransitMode)mode,
        .ref = value_name(osm_tag(data, relation, KEY_REF)),
        .name = value_name(osm_tag(data, relation, KEY_NAME)),
        .network = value_name(osm_tag(data, relation, KEY_NETWORK)),
        .to = value_name(osm_tag(data, relation, KEY_TO)),
        .colour = colour_parse(osm_tag(data, relation, KEY_COLOUR)),
        .headway_s = seconds_between_runs(osm_tag(data, relation, KEY_INTERVAL)),
        .both_ways = !tag_is(data, relation, KEY_PUBLIC_TRANSPORT_VERSION, "2"),
    };
    size_t stops = read_stops(reading->import, osm_refs(data, relation), &route);
    size_t ways = read_shape(reading, osm_refs(data, relation), &route.pattern);
    if (!stops && mode == TRANSIT_BUS)
        pick_up_stops(reading, &route);
    route.long_distance = tag_is(data, relation, KEY_ROUTE, "coach") ||
                          list_has(osm_tag(data, relation, KEY_SERVICE),
                                   "long_distance high_speed international night") ||
                          (stops && ways > stops * LONG_DISTANCE_WAYS_PER_STOP);
    FOR_EACH (stop, &route.stops)
        vec_push(&route.pattern.stops, stop->at);
    vec_push(routes, route);
}

void import_routes(Import *import, MappedRoutes *routes)
{
    const OsmData *data = import->data;
    Reading reading = {.import = import};
    FOR_EACH (node, &data->objects[OSM_NODE]) {
        if (node->tag_count && tag_is(data, node, KEY_HIGHWAY, "bus_stop"))
            vec_push(&reading.bus_stops,
                     stop_of(import, node, OSM_NODE, projection_apply(&import->projection, node)));
    }
    FOR_EACH (relation, &data->objects[OSM_RELATION])
        read_route(&reading, relation, routes);
    vec_free(&reading.bus_stops);
}

void mapped_routes_free(MappedRoutes *routes)
{
    FOR_EACH (route, routes) {
        vec_free(&route->stops);
        pattern_free(&route->pattern);
    }
    vec_free(routes);
}

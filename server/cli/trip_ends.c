#include "cli/trip_ends.h"
#include "common/text.h"
#include "world/beyond.h"
#include "world/roads.h"
#include <string.h>

TripEnds trip_ends_new(const World *world)
{
    TripEnds ends = {.world = world,
                     .projection = projection_at(world->world.origin_lat_deg[0],
                                                 world->world.origin_lon_deg[0])};
    FOR_ROWS (row, &world->node) {
        if (world->node.osm_id[row])
            map_set(&ends.osm_nodes, (uint64_t)world->node.osm_id[row], world->node.rows.id[row]);
    }
    return ends;
}

void trip_ends_free(TripEnds *ends)
{
    map_free(&ends->osm_nodes);
    map_free(&ends->found);
}

bool trip_end_at_node(const TripEnds *ends, const char *column, char *text, Id *node, Error *error)
{
    /* Data frames write whole numbers with a point. */
    char *point = strchr(text, '.');
    if (point && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    int64_t id;
    if (!text_to_int(text, &id))
        return error_set(error, "%s '%.40s' is not a node's id", column, text);
    if (ends->osm_nodes.count)
        *node = map_get(&ends->osm_nodes, (uint64_t)id);
    else
        *node = id > 0 && id <= INT32_MAX && find_of(ends->world, node, id) != NO_ROW ? (Id)id : 0;
    return *node || error_set(error, "%s %s is not on any of the town's roads", column, text);
}

typedef struct {
    const World *world;
    uint8_t user;
    PlaceUse use;
    bool anywhere; /* For a map whose roads make no network, such as one interchange. */
} Search;

static Id nearer_node(const World *world, Row link, Point at)
{
    return segment_nearest(link_segment(world, link), at) < 0.5 ? world->link.from_node[link]
                                                                : world->link.to_node[link];
}

static bool is_main_road(const void *context, uint32_t road)
{
    const Search *search = context;
    const World *world = search->world;
    Row link = row_of(world, link, leg_link(world->network.roads.items[road].key));
    return link_main_users(world, link) & search->user;
}

static double to_usable_link(const void *context, uint32_t id, Point from)
{
    const Search *search = context;
    const World *world = search->world;
    Row link = row_of(world, link, id);
    if (!(link_lawful_users(world, link) & search->user) || world->link.kind[link] == ROAD_FERRY)
        return INFINITY;
    if (!search->anywhere && !(link_main_users(world, link) & search->user)) {
        Place place = place_of_node(world, nearer_node(world, link, from), search->use);
        if (place_find_road(world, &place, search->use, search->user, is_main_road, search) ==
            NO_INDEX)
            return INFINITY;
    }
    return segment_distance(link_segment(world, link), from);
}

static Id node_near(const World *world, TripEnd end, Point at)
{
    if (!(fabs(at.x) <= 2 * MAP_LIMIT_M && fabs(at.y) <= 2 * MAP_LIMIT_M))
        return 0;
    Search search = {world, (uint8_t)(1u << end.kind), end.use, false};
    Id link = grid_nearest(&world->link_grid, at, TRIP_ROAD_REACH_M, to_usable_link, &search);
    search.anywhere = true;
    if (!link)
        link = grid_nearest(&world->link_grid, at, TRIP_ROAD_REACH_M, to_usable_link, &search);
    return link ? nearer_node(world, row_of(world, link, link), at) : 0;
}

/* That from which the rest of the way is quickest, at a pace that goes with the class of road. */
static Id gateway_towards(const World *world, PlaceUse use, Point at)
{
    const GatewayTable *gateway = &world->gateway;
    Id best = 0;
    double best_score = INFINITY;
    FOR_ROWS (row, gateway) {
        Row node =
            find_of(world, node, (use == LEAVING ? gateway->in_node : gateway->out_node)[row]);
        double metres = node == NO_ROW ? INFINITY : point_distance(node_point(world, node), at);
        double score = metres / sqrt(world->rules->road[gateway->kind[row]].speed_limit_kmh);
        if (metres <= TRIP_GATEWAY_REACH_M && score < best_score) {
            best = world->node.rows.id[node];
            best_score = score;
        }
    }
    return best;
}

static Point project(const TripEnds *ends, double lon_deg, double lat_deg)
{
    return fabs(lat_deg) <= 90 && fabs(lon_deg) <= 360
               ? projection_of_degrees(&ends->projection, lon_deg, lat_deg)
               : (Point){INFINITY, INFINITY};
}

static bool refuse_point(const TripEnds *ends, TripEnd end, bool swapped, Error *error)
{
    const char *side = end.use == LEAVING ? "from" : "to";
    const char *kind = enum_vehicle_kind.values[end.kind];
    if (!end.in_degrees)
        return error_set(error,
                         "%s_x %.9g, %s_y %.9g is over %.0f m from any road for a %s; x and y are "
                         "metres east and north of the middle of the map",
                         side, end.at.x, side, end.at.y, TRIP_ROAD_REACH_M, kind);
    return error_set(error,
                     "%s_lon %.9g, %s_lat %.9g is over %.0f m from any road for a %s; the map's "
                     "middle is at lon %.4f, lat %.4f%s",
                     side, end.at.x, side, end.at.y, TRIP_ROAD_REACH_M, kind,
                     ends->projection.lon_deg, ends->projection.lat_deg,
                     swapped ? ", so lon and lat seem to be swapped" : "");
}

bool trip_end_at_point(TripEnds *ends, TripEnd end, Id *node, Error *error)
{
    const World *world = ends->world;
    if (end.in_degrees && !ends->osm_nodes.count)
        return error_set(error, "a generated town is nowhere on Earth; give from_x, from_y, to_x "
                                "and to_y in metres");
    uint64_t bits[2];
    memcpy(bits, &end.at, sizeof bits);
    uint64_t key =
        luck_mix(luck_mix(luck_mix(2u * end.kind + end.use + 1) ^ bits[0]) ^ bits[1]) | 1;
    if ((*node = map_get(&ends->found, key)))
        return true;
    Point at = end.in_degrees ? project(ends, end.at.x, end.at.y) : end.at;
    *node = node_near(world, end, at);
    bool swapped =
        !*node && end.in_degrees && node_near(world, end, project(ends, end.at.y, end.at.x));
    if (!*node && !swapped)
        *node = gateway_towards(world, end.use, at);
    if (!*node)
        return refuse_point(ends, end, swapped, error);
    map_set(&ends->found, key, *node);
    return true;
}

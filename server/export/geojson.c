/* One FeatureCollection (RFC 7946), written a feature at a time so that a city needs no memory. */
#include "base/maths.h"
#include "export/formats.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/shapes.h"
#include <jansson.h>

#define EARTH_RADIUS_M 6371008.8
#define RADIANS_PER_DEGREE (PI / 180)

typedef struct {
    const World *world;
    const Measure *layer;
    const double *values;
    FILE *out;
    size_t features;
} Writer;

/* Undoes the importer's stereographic projection. A generated town lies at 0 N, 0 E. */
static json_t *position(const World *world, Point at)
{
    double lat = world->world.origin_lat_deg[0] * RADIANS_PER_DEGREE;
    Point flat = point_scale(at, 1 / (2 * EARTH_RADIUS_M));
    double square = point_dot(flat, flat), up = (1 - square) / (1 + square);
    Point side = point_scale(flat, 2 / (1 + square));
    double lat_deg = asin(clamp(up * sin(lat) + side.y * cos(lat), -1, 1)) / RADIANS_PER_DEGREE;
    double lon_deg = world->world.origin_lon_deg[0] +
                     atan2(side.x, up * cos(lat) - side.y * sin(lat)) / RADIANS_PER_DEGREE;
    return json_pack("[ff]", round(remainder(lon_deg, 360) * 1e7) / 1e7,
                     round(lat_deg * 1e7) / 1e7);
}

static json_t *line_string(const World *world, const PointList *line)
{
    json_t *positions = json_array();
    FOR_EACH (point, line)
        json_array_append_new(positions, position(world, *point));
    return json_pack("{ss so}", "type", "LineString", "coordinates", positions);
}

/* Closed and anticlockwise, as the standard asks. */
static json_t *polygon(const World *world, Points ring)
{
    double turning = 0;
    for (size_t i = 0; i < ring.count; i++)
        turning += point_cross(ring_edge(ring, i).a, ring_edge(ring, i).b);
    json_t *positions = json_array();
    for (size_t i = 0; i <= ring.count; i++)
        json_array_append_new(
            positions,
            position(world, ring.items[(turning < 0 ? ring.count - i : i) % ring.count]));
    return json_pack("{ss s[o]}", "type", "Polygon", "coordinates", positions);
}

/* Frees `more` and the geometry. */
static void write_feature(Writer *writer, TableId table, Row row, const char *kind, json_t *more,
                          json_t *geometry)
{
    json_t *properties =
        json_pack("{ss sI ss}", "table", table_info(table)->name, "row_id",
                  (json_int_t)world_table(writer->world, table)->id[row], "kind", kind);
    json_object_update_new(properties, more);
    if (writer->layer && writer->layer->table == table && !isnan(writer->values[row]))
        json_object_set_new(properties, writer->layer->name, json_real(writer->values[row]));
    json_t *feature =
        json_pack("{ss so so}", "type", "Feature", "properties", properties, "geometry", geometry);
    fputs(writer->features++ ? ",\n" : "\n", writer->out);
    json_dumpf(feature, writer->out, JSON_COMPACT | JSON_REAL_PRECISION(10));
    json_decref(feature);
}

static const char *text_or_null(const Table *table, Span span)
{
    return *table_text(table, span) ? table_text(table, span) : NULL;
}

static json_t *id_or_null(int64_t id)
{
    return id ? json_integer(id) : json_null();
}

static void write_links(Writer *writer)
{
    const World *world = writer->world;
    const LinkTable *link = &world->link;
    PointList course = {0};
    FOR_ROWS (row, link) {
        course.count = 0;
        link_course(world, row, &course);
        write_feature(writer, TABLE_link, row, enum_road_kind.values[link->kind[row]],
                      json_pack("{ss? so sf sf si sb sb sb}", "name",
                                text_or_null(&link->rows, link->name[row]), "osm_id",
                                id_or_null(link->osm_id[row]), "length_m", link->length_m[row],
                                "width_m", link_width_m(world, row), "speed_limit_kmh",
                                link->speed_limit_kmh[row], "oneway", link->oneway[row], "bridge",
                                link->bridge[row], "tunnel", link->tunnel[row]),
                      line_string(world, &course));
    }
    vec_free(&course);
}

static void write_buildings(Writer *writer)
{
    const World *world = writer->world;
    const BuildingTable *building = &world->building;
    int *residents = memory_new(building->rows.end, sizeof *residents);
    FOR_ROWS (person, &world->person)
        residents[table_row(&building->rows, world->person.home[person])]++;
    FOR_ROWS (row, building)
        write_feature(writer, TABLE_building, row, enum_building_kind.values[building->kind[row]],
                      json_pack("{ss? so si si}", "name",
                                text_or_null(&building->rows, building->name[row]), "osm_id",
                                id_or_null(building->osm_id[row]), "floors", building->floors[row],
                                "residents", residents[row]),
                      polygon(world, building_footprint(world, row)));
    free(residents);
}

void geojson_write(const Export *export, const World *world, FILE *out)
{
    double *values = export->layer ? measure_take(export->layer, world) : NULL;
    Writer writer = {world, export->layer, values, out, 0};
    json_t *credit = json_pack("s?", text_or_null(&world->world.rows, world->world.credit[0]));
    fputs("{\"type\":\"FeatureCollection\",\"attribution\":", out);
    json_dumpf(credit, out, JSON_ENCODE_ANY);
    json_decref(credit);
    fputs(",\"features\":[", out);
    FOR_ROWS (row, &world->area)
        write_feature(&writer, TABLE_area, row, enum_area_kind.values[world->area.kind[row]],
                      json_object(), polygon(world, area_outline(world, row)));
    write_links(&writer);
    write_buildings(&writer);
    fputs("\n]}\n", out);
    free(values);
}

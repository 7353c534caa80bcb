/* One FeatureCollection (RFC 7946), written a feature at a time so that a city needs no memory. */
#include "export/formats.h"
#include "export/query_features.h"
#include "world/carriageways.h"
#include "world/land.h"
#include "world/level_crossings.h"
#include "world/records.h"
#include "world/shapes.h"

typedef struct {
    const World *world;
    const Measure *layer;
    const double *values, *changes;
    Geometries *geometries;
    FILE *out;
    size_t features;
} Writer;

enum {
    JSON_FLAGS = JSON_COMPACT | JSON_ENCODE_ANY | JSON_REAL_PRECISION(10)
};

/* Frees both. */
static void put_feature(Writer *writer, json_t *properties, json_t *geometry)
{
    json_t *feature =
        json_pack("{ss so so}", "type", "Feature", "properties", properties, "geometry", geometry);
    fputs(writer->features++ ? ",\n" : "\n", writer->out);
    json_dumpf(feature, writer->out, JSON_FLAGS);
    json_decref(feature);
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
    put_feature(writer, properties, geometry);
}

static const char *text_or_null(const Table *table, Span span)
{
    return *table_text(table, span) ? table_text(table, span) : NULL;
}

static json_t *id_or_null(int64_t id)
{
    return id ? json_integer(id) : json_null();
}

/* Where water and an island overlap, the smaller one is on top. */
static json_t *area_geometry(const Writer *writer, Row row)
{
    const World *world = writer->world;
    Points outline = area_outline(world, row);
    double area_m2 = ring_area(outline);
    VEC(Points) islands = {0};
    IdList near = {0};
    if (world->area.kind[row] == AREA_WATER)
        grid_find(&world->area_grid, ring_box(outline), &near);
    FOR_EACH (id, &near) {
        Row other = table_row(&world->area.rows, *id);
        if (world->area.kind[other] == AREA_ISLAND &&
            ring_area(area_outline(world, other)) < area_m2)
            vec_push(&islands, area_outline(world, other));
    }
    json_t *geometry =
        geometry_of_polygon(writer->geometries, outline, (Holes){islands.items, islands.count});
    vec_free(&near);
    vec_free(&islands);
    return geometry;
}

/* Who may use a link towards its to_node, or back. */
static void add_users(json_t *properties, Access access, const char *suffix)
{
    for (int user = 0; user <= VEHICLE_KINDS; user++) {
        unsigned bit = user < VEHICLE_KINDS ? 1u << user : ACCESS_FOOT;
        if (!(bit & ACCESS_ALL))
            continue;
        Permission permission = !(access.may & bit)          ? PERMISSION_NO
                                : access.only_to_reach & bit ? PERMISSION_DESTINATION
                                                             : PERMISSION_YES;
        char *key = text_format(
            "%s%s", user < VEHICLE_KINDS ? enum_vehicle_kind.values[user] : "foot", suffix);
        json_object_set_new(properties, key, json_string(enum_permission.values[permission]));
        free(key);
    }
}

static json_t *point_geometry(const Writer *writer, Point at)
{
    return geometry_of_line(writer->geometries, (Points){&at, 1});
}

static void write_nodes(Writer *writer)
{
    const World *world = writer->world;
    const NodeTable *node = &world->node;
    FOR_ROWS (row, node) {
        const char *barrier = text_or_null(&node->rows, node->barrier[row]);
        if (!barrier && node->crossing[row] == CROSSING_NONE)
            continue;
        write_feature(writer, TABLE_node, row, barrier ? "barrier" : "crossing",
                      json_pack("{so ss ss?}", "osm_id", id_or_null(node->osm_id[row]), "crossing",
                                enum_crossing_kind.values[node->crossing[row]], "barrier", barrier),
                      point_geometry(writer, node_point(world, row)));
    }
}

static void write_links(Writer *writer)
{
    const World *world = writer->world;
    const LinkTable *link = &world->link;
    PointList course = {0};
    FOR_ROWS (row, link) {
        course.count = 0;
        link_course(world, row, &course);
        json_t *properties = json_pack(
            "{ss? so sf sf si sb sb sb si sb}", "name", text_or_null(&link->rows, link->name[row]),
            "osm_id", id_or_null(link->osm_id[row]), "length_m", link->length_m[row], "width_m",
            link_width_m(world, row), "speed_limit_kmh", link->speed_limit_kmh[row], "oneway",
            link->oneway[row], "bridge", link->bridge[row], "tunnel", link->tunnel[row], "layer",
            link_layer(world, row), "closed", link->closed[row] != 0);
        Leg leg = (Leg)link->rows.id[row];
        json_object_set_new(properties, "vehicles", json_integer(leg_volume(world, leg)));
        json_object_set_new(properties, "vehicles_back", json_integer(leg_volume(world, -leg)));
        if (writer->changes)
            json_object_set_new(properties, "vehicles_change", json_real(writer->changes[row]));
        json_object_set_new(properties, "rails", json_boolean(link->rails[row]));
        add_users(properties, leg_access(world, row, 1), "");
        add_users(properties, leg_access(world, row, -1), "_back");
        write_feature(writer, TABLE_link, row, enum_road_kind.values[link->kind[row]], properties,
                      geometry_of_line(writer->geometries, points_of(&course)));
    }
    vec_free(&course);
}

static void write_railway(Writer *writer)
{
    const World *world = writer->world;
    const TrackTable *track = &world->track;
    FOR_ROWS (row, track) {
        Segment line = track_segment(world, row);
        write_feature(writer, TABLE_track, row, enum_train_kind.values[track->kind[row]],
                      json_pack("{ss? so sf ss ss si sb}", "name",
                                text_or_null(&track->rows, track->name[row]), "osm_id",
                                id_or_null(track->osm_id[row]), "length_m", track->length_m[row],
                                "level", enum_track_level.values[track->level[row]], "way",
                                enum_track_way.values[track->way[row]], "speed_limit_kmh",
                                track->speed_limit_kmh[row], "siding", track->siding[row]),
                      geometry_of_line(writer->geometries, (Points){(Point[]){line.a, line.b}, 2}));
    }
    FOR_ROWS (row, &world->station)
        write_feature(writer, TABLE_station, row, "station",
                      json_pack("{ss? so}", "name",
                                text_or_null(&world->station.rows, world->station.name[row]),
                                "osm_id", id_or_null(world->station.osm_id[row])),
                      point_geometry(writer, station_point(world, row)));
    FOR_ROWS (row, &world->level_crossing)
        write_feature(writer, TABLE_level_crossing, row, "level_crossing", json_object(),
                      point_geometry(writer, level_crossing_point(world, row)));
}

static void write_buildings(Writer *writer)
{
    const World *world = writer->world;
    const BuildingTable *building = &world->building;
    int *residents = memory_new(building->rows.end, sizeof *residents);
    FOR_ROWS (person, &world->person)
        residents[table_row(&building->rows, world->person.home[person])]++;
    FOR_ROWS (row, building)
        write_feature(
            writer, TABLE_building, row, enum_building_kind.values[building->kind[row]],
            json_pack("{ss? so si si so ss?}", "name",
                      text_or_null(&building->rows, building->name[row]), "osm_id",
                      id_or_null(building->osm_id[row]), "floors", building->floors[row],
                      "residents", residents[row], "part_of", id_or_null(building->part_of[row]),
                      "mapped_as", text_or_null(&building->rows, building->mapped_as[row])),
            geometry_of_polygon(writer->geometries, building_footprint(world, row), (Holes){0}));
    free(residents);
}

/* Frees the value, and writes nothing without one. */
static void write_member(FILE *out, const char *name, json_t *value)
{
    if (!value)
        return;
    fprintf(out, ",\"%s\":", name);
    json_dumpf(value, out, JSON_FLAGS);
    json_decref(value);
}

static void write_map(Writer *writer)
{
    const World *world = writer->world;
    FOR_ROWS (row, &world->area)
        write_feature(writer, TABLE_area, row, enum_area_kind.values[world->area.kind[row]],
                      json_object(), area_geometry(writer, row));
    write_links(writer);
    write_buildings(writer);
    write_nodes(writer);
    write_railway(writer);
}

static bool write_rows(Writer *writer, const ExportRows *rows, Error *error)
{
    for (json_t *row; (row = rows->next(rows->context));) {
        json_t *geometry = geometry_of_row(writer->geometries, writer->world, row);
        if (!geometry) {
            json_decref(row);
            return error_set(error, "the query needs a column that says where each row is: route; "
                                    "from_x_m, from_y_m, to_x_m and to_y_m; link; x_m and y_m; "
                                    "building; or district");
        }
        put_feature(writer, row, geometry);
    }
    return rows->is_whole(rows->context, error);
}

bool geojson_write(const Export *export, const World *world, FILE *out, Error *error)
{
    double *values = export->layer ? measure_take(export->layer, world, export->focus) : NULL;
    Writer writer = {world, export->layer, values, export->changes, geometries_new(world), out, 0};
    fputs("{\"type\":\"FeatureCollection\"", out);
    write_member(out, "attribution",
                 json_pack("s?", text_or_null(&world->world.rows, world->world.credit[0])));
    fputs(",\"features\":[", out);
    if (!export->rows)
        write_map(&writer);
    bool ok = !export->rows || write_rows(&writer, export->rows, error);
    fputs("\n]", out);
    write_member(out, "bbox", geometries_bbox(writer.geometries));
    fputs("}\n", out);
    free(values);
    return geometries_end(writer.geometries, error) && ok;
}

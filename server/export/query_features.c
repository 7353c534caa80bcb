#include "export/query_features.h"
#include "common/json_each.h"
#include "world/land.h"
#include "world/roads.h"
#include "world/shapes.h"
#include "world/society.h"
#include <string.h>

/* Leaves out a link that is gone. */
static void append_leg(const World *world, int64_t leg, PointList *line)
{
    Row link = leg >= -INT32_MAX && leg <= INT32_MAX
                   ? table_find(&world->link.rows, leg_link((Leg)leg))
                   : NO_ROW;
    if (link == NO_ROW)
        return;
    PointList course = {0};
    link_course(world, link, &course);
    for (size_t i = 0; i < course.count; i++)
        vec_push(line, course.items[leg > 0 ? i : course.count - 1 - i]);
    vec_free(&course);
}

static void append_route(const World *world, const char *text, PointList *line)
{
    json_t *legs = json_loads(text ? text : "", 0, NULL);
    JSON_EACH (leg, legs)
        append_leg(world, json_integer_value(leg), line);
    json_decref(legs);
}

static void append_point(const json_t *row, const char *x_name, const char *y_name, PointList *line)
{
    const json_t *x = json_object_get(row, x_name), *y = json_object_get(row, y_name);
    if (json_is_number(x) && json_is_number(y))
        vec_push(line, point_on_map((Point){json_number_value(x), json_number_value(y)}));
}

static Row row_named(const Table *table, const json_t *row)
{
    json_int_t id = json_integer_value(json_object_get(row, table->info->name));
    return id > 0 && id <= INT32_MAX ? table_find(table, (Id)id) : NO_ROW;
}

/* False if its columns give none. */
static bool find_line(const World *world, const json_t *row, PointList *line)
{
    if (json_object_get(row, "route")) {
        append_route(world, json_string_value(json_object_get(row, "route")), line);
    } else if (json_object_get(row, "from_x_m")) {
        append_point(row, "from_x_m", "from_y_m", line);
        append_point(row, "to_x_m", "to_y_m", line);
    } else if (json_object_get(row, "link")) {
        const char *direction = json_string_value(json_object_get(row, "direction"));
        bool back = direction && strcmp(direction, enum_direction.values[DIRECTION_BACK]) == 0;
        json_int_t link = json_integer_value(json_object_get(row, "link"));
        append_leg(world, back && link > 0 ? -link : link, line);
    } else if (json_object_get(row, "x_m")) {
        append_point(row, "x_m", "y_m", line);
    } else {
        return false;
    }
    return true;
}

static bool find_ring(const World *world, const json_t *row, PointList *ring)
{
    Row building = row_named(&world->building.rows, row);
    Row district = row_named(&world->district.rows, row);
    if (building != NO_ROW) {
        Points footprint = building_footprint(world, building);
        FOR_EACH (point, &footprint)
            vec_push(ring, *point);
    } else if (district != NO_ROW && !json_object_get(row, "building")) {
        district_outline(world, district, world->graph.bounds, ring);
    }
    return json_object_get(row, "building") || json_object_get(row, "district");
}

json_t *geometry_of_row(Geometries *geometries, const World *world, const json_t *row)
{
    PointList points = {0};
    json_t *geometry = NULL;
    if (find_line(world, row, &points))
        geometry = points.count ? geometry_of_line(geometries, points_of(&points)) : json_null();
    else if (find_ring(world, row, &points))
        geometry = points.count > 2
                       ? geometry_of_polygon(geometries, points_of(&points), (Holes){0})
                       : json_null();
    vec_free(&points);
    return geometry;
}

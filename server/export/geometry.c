#include "export/geometry.h"
#include "export/degrees.h"
#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

#define STEPS_PER_DEGREE 1e7

/* Until they are written, longitudes run on past 180 degrees from the town's own. */
struct Geometries {
    GEOSContextHandle_t geos;
    GEOSMakeValidParams *repair;
    const World *world;
    Box bounds_deg;
    Error failure; /* Empty if there has been none. */
};

static void on_failure(const char *message, void *context)
{
    Geometries *geometries = context;
    error_set(&geometries->failure, "a shape cannot be made valid: %.200s", message);
}

Geometries *geometries_new(const World *world)
{
    Geometries *geometries = memory_new(1, sizeof *geometries);
    GEOSContextHandle_t geos = geometries->geos = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(geos, on_failure, geometries);
    geometries->repair = GEOSMakeValidParams_create_r(geos);
    GEOSMakeValidParams_setMethod_r(geos, geometries->repair, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos, geometries->repair, false);
    geometries->world = world;
    geometries->bounds_deg = EMPTY_BOX;
    return geometries;
}

bool geometries_end(Geometries *geometries, Error *error)
{
    bool ok = !*geometries->failure.text || error_set(error, "%s", geometries->failure.text);
    GEOSMakeValidParams_destroy_r(geometries->geos, geometries->repair);
    GEOS_finish_r(geometries->geos);
    free(geometries);
    return ok;
}

static double on_grid(double degrees)
{
    return round(degrees * STEPS_PER_DEGREE) / STEPS_PER_DEGREE;
}

static int to_degrees(double *x, double *y, void *context)
{
    Point degrees = degrees_of(((const Geometries *)context)->world, (Point){*x, *y});
    *x = on_grid(degrees.x);
    *y = on_grid(degrees.y);
    return true;
}

/* Takes the result of an operation on `shape`, which is NULL after a failure. */
static void replace(const Geometries *geometries, GEOSGeometry **shape, GEOSGeometry *result)
{
    if (!result)
        return;
    GEOSGeom_destroy_r(geometries->geos, *shape);
    *shape = result;
}

/* Returns whether it had to. */
static bool make_valid(const Geometries *geometries, GEOSGeometry **shape)
{
    if (GEOSisValid_r(geometries->geos, *shape) == 1)
        return false;
    replace(geometries, shape,
            GEOSMakeValidWithParams_r(geometries->geos, *shape, geometries->repair));
    return true;
}

/* Too few points are made up for with the first. */
static GEOSCoordSequence *sequence_of(GEOSContextHandle_t geos, Points points, size_t count)
{
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, (unsigned)count, 2);
    for (unsigned i = 0; i < count; i++) {
        Point point = points.items[i < points.count ? i : 0];
        GEOSCoordSeq_setXY_r(geos, sequence, i, point.x, point.y);
    }
    return sequence;
}

static GEOSGeometry *valid_polygon(const Geometries *geometries, Points ring)
{
    GEOSContextHandle_t geos = geometries->geos;
    GEOSCoordSequence *closed = sequence_of(geos, ring, ring.count < 3 ? 4 : ring.count + 1);
    GEOSGeometry *polygon =
        GEOSGeom_createPolygon_r(geos, GEOSGeom_createLinearRing_r(geos, closed), NULL, 0);
    make_valid(geometries, &polygon);
    return polygon;
}

static json_t *position(Geometries *geometries, Point at_deg, double shift_deg)
{
    geometries->bounds_deg = box_join(geometries->bounds_deg, box_around(at_deg, 0));
    return json_pack("[ff]", on_grid(at_deg.x - shift_deg), on_grid(at_deg.y));
}

static json_t *positions(Geometries *geometries, const GEOSGeometry *line, bool backwards,
                         double shift_deg)
{
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(geometries->geos, line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(geometries->geos, sequence, &count);
    json_t *list = json_array();
    for (unsigned i = 0; i < count; i++) {
        Point at;
        GEOSCoordSeq_getXY_r(geometries->geos, sequence, backwards ? count - 1 - i : i, &at.x,
                             &at.y);
        json_array_append_new(list, position(geometries, at, shift_deg));
    }
    return list;
}

/* The outline runs anticlockwise, and holes clockwise. */
static json_t *rings(Geometries *geometries, const GEOSGeometry *polygon, double shift_deg)
{
    GEOSContextHandle_t geos = geometries->geos;
    json_t *list = json_array();
    for (int hole = -1; hole < GEOSGetNumInteriorRings_r(geos, polygon); hole++) {
        const GEOSGeometry *ring = hole < 0 ? GEOSGetExteriorRing_r(geos, polygon)
                                            : GEOSGetInteriorRingN_r(geos, polygon, hole);
        char anticlockwise = 0;
        GEOSCoordSeq_isCCW_r(geos, GEOSGeom_getCoordSeq_r(geos, ring), &anticlockwise);
        json_array_append_new(list,
                              positions(geometries, ring, anticlockwise != (hole < 0), shift_deg));
    }
    return list;
}

/* Appends the coordinates of those of its parts that are of this type. */
static void add_parts(Geometries *geometries, const GEOSGeometry *shape, int type, double shift_deg,
                      json_t *parts)
{
    GEOSContextHandle_t geos = geometries->geos;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, shape); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, shape, i);
        if (GEOSGeomTypeId_r(geos, part) == type && !GEOSisEmpty_r(geos, part))
            json_array_append_new(parts, type == GEOS_POLYGON
                                             ? rings(geometries, part, shift_deg)
                                             : positions(geometries, part, false, shift_deg));
    }
}

/* How far a longitude is to be moved to lie from -180 to 180, in whole turns. */
static int turns_of(double lon_deg)
{
    return (lon_deg > 180) - (lon_deg < -180);
}

static json_t *parts_in_degrees(Geometries *geometries, GEOSGeometry **shape, int type)
{
    GEOSContextHandle_t geos = geometries->geos;
    json_t *parts = json_array();
    replace(geometries, shape, GEOSGeom_transformXY_r(geos, *shape, to_degrees, geometries));
    /* Rounding may make a shape invalid, and a repair may put new points between the steps. */
    bool repaired = make_valid(geometries, shape);
    Box box;
    if (GEOSisEmpty_r(geos, *shape) ||
        !GEOSGeom_getExtent_r(geos, *shape, &box.min.x, &box.min.y, &box.max.x, &box.max.y))
        return parts;
    int first = turns_of(box.min.x), last = turns_of(box.max.x);
    if (first == last && !repaired) {
        add_parts(geometries, *shape, type, first * 360.0, parts);
        return parts;
    }
    for (int turns = first; turns <= last; turns++) {
        double shift_deg = turns * 360.0;
        GEOSGeometry *side =
            GEOSGeom_createRectangle_r(geos, shift_deg - 180, -90, shift_deg + 180, 90);
        replace(geometries, &side,
                GEOSIntersectionPrec_r(geos, *shape, side, 1 / STEPS_PER_DEGREE));
        add_parts(geometries, side, type, shift_deg, parts);
        GEOSGeom_destroy_r(geos, side);
    }
    return parts;
}

/* Frees the shape, which is in metres. */
static json_t *to_json(Geometries *geometries, GEOSGeometry *shape, int type, Point anchor)
{
    json_t *parts = parts_in_degrees(geometries, &shape, type);
    GEOSGeom_destroy_r(geometries->geos, shape);
    const char *name = type == GEOS_POLYGON ? "Polygon" : "LineString";
    if (json_array_size(parts) > 1)
        return json_pack("{ss+ so}", "type", "Multi", name, "coordinates", parts);
    json_t *coordinates = json_incref(json_array_get(parts, 0));
    json_decref(parts);
    if (!coordinates) {
        name = "Point";
        to_degrees(&anchor.x, &anchor.y, geometries);
        coordinates = position(geometries, anchor, turns_of(anchor.x) * 360.0);
    }
    return json_pack("{ss so}", "type", name, "coordinates", coordinates);
}

json_t *geometry_of_line(Geometries *geometries, Points line)
{
    GEOSCoordSequence *sequence =
        sequence_of(geometries->geos, line, line.count < 2 ? 2 : line.count);
    return to_json(geometries, GEOSGeom_createLineString_r(geometries->geos, sequence),
                   GEOS_LINESTRING, line.items[0]);
}

json_t *geometry_of_polygon(Geometries *geometries, Points outline, Holes holes)
{
    /* Repaired in metres, where the edges that lie on each other at the map's rim still do. */
    GEOSGeometry *shape = valid_polygon(geometries, outline);
    FOR_EACH (ring, &holes) {
        GEOSGeometry *hole = valid_polygon(geometries, *ring);
        replace(geometries, &shape, GEOSDifference_r(geometries->geos, shape, hole));
        GEOSGeom_destroy_r(geometries->geos, hole);
    }
    return to_json(geometries, shape, GEOS_POLYGON, outline.items[0]);
}

/* Across the antimeridian, its west is greater than its east. */
json_t *geometries_bbox(const Geometries *geometries)
{
    Box box = geometries->bounds_deg;
    if (box.min.x > box.max.x)
        return NULL;
    bool whole = box.max.x - box.min.x >= 360;
    return json_pack("[ffff]", whole ? -180 : on_grid(box.min.x - turns_of(box.min.x) * 360.0),
                     on_grid(box.min.y),
                     whole ? 180 : on_grid(box.max.x - turns_of(box.max.x) * 360.0),
                     on_grid(box.max.y));
}

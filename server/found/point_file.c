#include "found/point_file.h"
#include "common/text.h"
#include "found/import/projection.h"
#include "world/roads.h"
#include <string.h>

#define SWAPPED "lon and lat seem to be swapped"

typedef struct {
    const PointFile *file;
    Projection projection;
    Box map;
    size_t on_map, off_map;
    size_t swapped;  /* Those off the map that would be on it the other way round. */
    Error first_off; /* Where the first of them all is. */
} Reader;

static bool read_degrees(const char *column, const char *text, double *degrees, Error *error)
{
    if (!*text)
        return error_set(error, "%s is empty", column);
    return (text_to_real(text, degrees) && fabs(*degrees) <= 360) ||
           error_set(error, "%s '%.40s' is not in decimal degrees, such as -51.2278", column, text);
}

/* INFINITY if there is no such place. */
static double off_map_m(const Reader *reader, double lon_deg, double lat_deg)
{
    if (fabs(lat_deg) > 90)
        return INFINITY;
    Point at = projection_of_degrees(&reader->projection, lon_deg, lat_deg);
    return point_distance(at, (Point){clamp(at.x, reader->map.min.x, reader->map.max.x),
                                      clamp(at.y, reader->map.min.y, reader->map.max.y)});
}

static bool read_point(void *context, char **cells, Error *error)
{
    Reader *reader = context;
    const Projection *projection = &reader->projection;
    double lon = 0, lat = 0;
    if (!read_degrees("lon", cells[0], &lon, error) || !read_degrees("lat", cells[1], &lat, error))
        return false;
    if (off_map_m(reader, lon, lat) <= POINT_MARGIN_M) {
        reader->on_map++;
        Point at = point_on_map(point_round_cm(projection_of_degrees(projection, lon, lat)));
        return reader->file->take(reader->file->context, at, cells + 2, error);
    }
    bool swapped = off_map_m(reader, lat, lon) <= POINT_MARGIN_M;
    reader->swapped += swapped;
    if (reader->off_map++ == 0)
        error_set(&reader->first_off,
                  "lon %.9g, lat %.9g is off the map, whose middle is at lon %.4f, lat %.4f%s", lon,
                  lat, projection->lon_deg, projection->lat_deg, swapped ? "; " SWAPPED : "");
    return reader->file->may_overhang || error_set(error, "%s", reader->first_off.text);
}

static bool check_counts(const Reader *reader, const char *path, Progress *progress, Error *error)
{
    if (reader->swapped > reader->on_map)
        return error_set(error, "%s: " SWAPPED ": %zu of its %zu points are on the map only so",
                         path, reader->swapped, reader->on_map + reader->off_map);
    if (!reader->on_map && !reader->off_map)
        return error_set(error, "%s has no points below its header", path);
    if (!reader->on_map)
        return error_set(error, "%s has no point on the map: %s", path, reader->first_off.text);
    if (reader->off_map) {
        Error warning;
        error_set(&warning, "%s: left out %zu of its %zu points; the first, %s", path,
                  reader->off_map, reader->on_map + reader->off_map, reader->first_off.text);
        progress_warn(progress, warning.text);
    }
    return true;
}

bool point_file_read(const PointFile *file, const char *path, const World *world,
                     Progress *progress, Error *error)
{
    Reader reader = {
        .file = file,
        .projection = projection_at(world->world.origin_lat_deg[0], world->world.origin_lon_deg[0]),
        .map = box_around((Point){0, 0}, 0)};
    FOR_ROWS (row, &world->node)
        reader.map = box_join(reader.map, box_around(node_point(world, row), 0));
    Sheet sheet = {{"lon", "lat"},
                   2 + file->required,
                   2 + file->numbers,
                   .take = read_point,
                   .context = &reader};
    memcpy(sheet.columns + 2, file->columns, sizeof file->columns);
    return sheet_read(&sheet, path, error) && check_counts(&reader, path, progress, error);
}

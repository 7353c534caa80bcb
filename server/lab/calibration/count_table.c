#include "lab/calibration/count_table.h"
#include "base/compass.h"
#include "found/import/projection.h"
#include "schema/sheet.h"
#include "world/roads.h"
#include "world/society.h"
#include <string.h>

#define ROAD_REACH_M 60.0
/* A service road must be this much nearer than a public one to take a count. */
#define SERVICE_PENALTY_M 25.0
/* The cosine of the widest angle between a road and the direction given for it. */
#define LEAST_ALIGNED 0.3
#define PEAK_HOUR_SHARE 0.1

enum {
    COLUMN_VEHICLES,
    COLUMN_LON,
    COLUMN_LAT,
    COLUMN_X,
    COLUMN_Y,
    COLUMN_LINK,
    COLUMN_DIRECTION,
    COLUMN_HOUR,
    HELD_OUT_ONE_IN = 4,
};

typedef struct {
    CountTable *table;
    const World *world;
    Map positions; /* In the table, plus one. */
    IdList near;
    size_t off_road;
    Error first_off;
} Reader;

typedef struct {
    int heading;   /* As a count's, */
    Point towards; /* or else a point of the compass. */
} Bearing;

static bool is_header(void *context, bool *present)
{
    (void)context;
    return present[COLUMN_VEHICLES] &&
           (present[COLUMN_LINK] || (present[COLUMN_LON] && present[COLUMN_LAT]) ||
            (present[COLUMN_X] && present[COLUMN_Y]));
}

/* "North-east", "northeastbound", "NE" and "NEB" are all one. */
static bool names_compass_point(const char *text, const char *name)
{
    const char *dash = strchr(name, '-'), *second = dash ? dash + 1 : "";
    int first = (int)strcspn(name, "-");
    char *forms[] = {text_format("%s", name), text_format("%.*s%s", first, name, second),
                     text_format("%.*s %s", first, name, second),
                     text_format("%.1s%.1s", name, second)};
    bool same = false;
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        size_t length = strlen(forms[i]);
        const char *rest = strncasecmp(text, forms[i], length) == 0 ? text + length : NULL;
        same |= rest && (!*rest || strcasecmp(rest, "b") == 0 || strcasecmp(rest, "bound") == 0);
        free(forms[i]);
    }
    return same;
}

static bool read_bearing(const char *text, Bearing *bearing, Error *error)
{
    *bearing = (Bearing){
        .heading = strcasecmp(text, "forward") == 0                                     ? 1
                   : strcasecmp(text, "back") == 0 || strcasecmp(text, "backward") == 0 ? -1
                                                                                        : 0};
    if (bearing->heading || !*text || strcasecmp(text, "both") == 0)
        return true;
    for (int eighth = 0; eighth < 8; eighth++) {
        bearing->towards = (Point){cos(eighth * M_PI / 4), sin(eighth * M_PI / 4)};
        if (names_compass_point(text, compass_name(bearing->towards)))
            return true;
    }
    return error_set(error, "direction '%.40s' is not forward, back, both, or such as north or NE",
                     text);
}

/* False if no traffic goes that way on it. */
static bool heading_on(const World *world, Row link, Bearing bearing, int *heading)
{
    double aligned = point_dot(segment_direction(link_segment(world, link)), bearing.towards);
    bool by_compass = bearing.towards.x != 0 || bearing.towards.y != 0;
    *heading = by_compass ? (aligned > 0 ? 1 : -1) : bearing.heading;
    return !by_compass || (world->link.oneway[link] ? aligned : fabs(aligned)) >= LEAST_ALIGNED;
}

static Row nearest_road(Reader *reader, Point at, Bearing bearing)
{
    const World *world = reader->world;
    Row best = NO_ROW;
    double best_m = INFINITY;
    reader->near.count = 0;
    grid_find(&world->link_grid, box_around(at, ROAD_REACH_M), &reader->near);
    FOR_EACH (id, &reader->near) {
        Row link = table_row(&world->link.rows, *id);
        Segment line = link_segment(world, link);
        bool is_public = road_kind_is_public(world->link.kind[link]);
        double off_m = point_distance(at, segment_at(line, segment_nearest(line, at)));
        if (off_m > ROAD_REACH_M || (!is_public && world->link.kind[link] != ROAD_SERVICE) ||
            !heading_on(world, link, bearing, &(int){0}))
            continue;
        off_m += is_public ? 0 : SERVICE_PENALTY_M;
        if (off_m < best_m) {
            best = link;
            best_m = off_m;
        }
    }
    return best;
}

static bool read_point(const World *world, char **cells, Point *at, Error *error)
{
    if (*cells[COLUMN_X] && *cells[COLUMN_Y])
        return (text_to_real(cells[COLUMN_X], &at->x) && text_to_real(cells[COLUMN_Y], &at->y)) ||
               error_set(error, "x and y are not in metres");
    double lon = 0, lat = 0;
    if (!text_to_real(cells[COLUMN_LON], &lon) || !text_to_real(cells[COLUMN_LAT], &lat) ||
        fabs(lon) > 360 || fabs(lat) > 90)
        return error_set(error, "it has no link, nor lon and lat in decimal degrees");
    Projection projection =
        projection_at(world->world.origin_lat_deg[0], world->world.origin_lon_deg[0]);
    *at = projection_of_degrees(&projection, lon, lat);
    return true;
}

/* It leaves the link 0 for a point that is near no road. */
static bool read_place(Reader *reader, char **cells, TrafficCount *count, Error *error)
{
    const World *world = reader->world;
    Bearing bearing;
    Row link = NO_ROW;
    int64_t id = 0;
    Point at = {0, 0};
    if (!read_bearing(cells[COLUMN_DIRECTION], &bearing, error))
        return false;
    if (*cells[COLUMN_LINK]) {
        if (text_to_int(cells[COLUMN_LINK], &id) && id > 0 && id <= INT32_MAX)
            link = find_of(world, link, (Id)id);
        if (link == NO_ROW)
            return error_set(error, "the town has no link '%.40s'", cells[COLUMN_LINK]);
    } else if (read_point(world, cells, &at, error)) {
        link = nearest_road(reader, point_on_map(at), bearing);
    } else {
        return false;
    }
    if (link == NO_ROW) {
        if (reader->off_road++ == 0)
            error_set(&reader->first_off, "%.20s,%.20s",
                      cells[*cells[COLUMN_X] ? COLUMN_X : COLUMN_LON],
                      cells[*cells[COLUMN_X] ? COLUMN_Y : COLUMN_LAT]);
        return true;
    }
    count->link = world->link.rows.id[link];
    return heading_on(world, link, bearing, &count->heading) ||
           error_set(error, "link %u does not run %.40s", count->link, cells[COLUMN_DIRECTION]);
}

/* Such as "8", "08:00" or "08:00-09:00". */
static bool read_hour(const char *text, uint8_t *hour, Error *error)
{
    char *rest = NULL;
    long first = *text ? strtol(text, &rest, 10) : WHOLE_DAY;
    *hour = (uint8_t)first;
    if (!*text)
        return true;
    bool ok = rest != text && first >= 0 && first < DAY_HOURS;
    while (strncmp(rest, ":00", 3) == 0)
        rest += 3;
    rest += strspn(rest, " -–");
    if (*rest)
        ok = ok && strtol(rest, &rest, 10) % DAY_HOURS == (first + 1) % DAY_HOURS &&
             (!*rest || strcmp(rest, ":00") == 0);
    return ok || error_set(error, "hour '%.40s' is not a whole hour, such as 8 or 08:00", text);
}

static bool read_row(void *context, char **cells, Error *error)
{
    Reader *reader = context;
    TrafficCount count = {0};
    double vehicles = 0;
    /* A counter that was out of order. */
    if (!*cells[COLUMN_VEHICLES])
        return true;
    if (!text_to_real(cells[COLUMN_VEHICLES], &vehicles) || vehicles < 0 || vehicles > 1e7)
        return error_set(error, "vehicles '%.40s' is not a number from 0 to 10,000,000",
                         cells[COLUMN_VEHICLES]);
    if (!read_hour(cells[COLUMN_HOUR], &count.hour, error) ||
        !read_place(reader, cells, &count, error))
        return false;
    if (!count.link)
        return true;
    uint64_t key = map_key(count.link, (uint32_t)(count.heading + 1) << 8 | count.hour);
    if (!map_get(&reader->positions, key)) {
        vec_push(reader->table, count);
        map_set(&reader->positions, key, (uint32_t)reader->table->count);
    }
    TrafficCount *kept = &reader->table->items[map_get(&reader->positions, key) - 1];
    kept->vehicles += (vehicles - kept->vehicles) / ++kept->rows;
    return true;
}

/* Links are shuffled, so that those held out lie all over the map. */
static int by_link(const void *first, const void *second)
{
    const TrafficCount *a = first, *b = second;
    if (a->link != b->link)
        return COMPARE(luck_mix(a->link), luck_mix(b->link));
    return a->heading != b->heading ? COMPARE(b->heading, a->heading) : COMPARE(a->hour, b->hour);
}

static void hold_out(CountTable *table)
{
    vec_sort(table, by_link);
    size_t links = 0;
    FOR_EACH (count, table) {
        links += count == table->items || count->link != count[-1].link;
        count->held_out = links % HELD_OUT_ONE_IN == 0;
    }
}

bool count_table_read(CountTable *table, const char *path, const World *world, Progress *progress,
                      Error *error)
{
    *table = (CountTable){0};
    Reader reader = {table, .world = world};
    Sheet sheet = {{"vehicles", "lon", "lat", "x", "y", "link", "direction", "hour"},
                   .numbers = COLUMN_LINK,
                   .take = read_row,
                   .context = &reader,
                   .is_header = is_header,
                   .wanted = "vehicles, and with link, or lon and lat, or x and y"};
    bool ok = sheet_read(&sheet, path, error);
    map_free(&reader.positions);
    vec_free(&reader.near);
    if (!ok)
        return false;
    if (reader.off_road) {
        error_set(error,
                  "%s: %zu of its rows have no road within %.0f m that runs their way, "
                  "and are left out; the first is at %s",
                  path, reader.off_road, ROAD_REACH_M, reader.first_off.text);
        if (table->count == 0)
            return false;
        progress_warn(progress, error->text);
    }
    hold_out(table);
    return table->count > 0 || error_set(error, "%s has no counts below its header", path);
}

double count_signed_geh(const TrafficCount *count, double modelled)
{
    double scale = count->hour == WHOLE_DAY ? PEAK_HOUR_SHARE : 1, sum = modelled + count->vehicles;
    return sum > 0 ? (modelled - count->vehicles) * sqrt(2 * scale / sum) : 0;
}

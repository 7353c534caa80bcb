/* Lines, stops and ferries, on the plain map and on the network map. */
#include "client/terminal/draw/map.h"

enum {
    NAME_COLUMNS = 16,
    NUMBER_COLUMNS = 5,
};

void map_draw_line(Canvas *canvas, const Replica *replica, int64_t line, Brush brush)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_bus_leg);
    for (const BusLegRow *leg; (leg = replica_next(&rows));) {
        if (leg->line == line)
            canvas_path(canvas, leg->path, brush);
    }
}

static bool shows_network(const Map *map)
{
    return map->look.measure == MEASURE_NETWORK;
}

void map_draw_lines(Map *map, const Replica *replica)
{
    bool network = shows_network(map);
    ReplicaCursor rows = replica_rows(replica, LAYER_bus_leg);
    /* They would hide a layer's colours, and a railway has its own. */
    for (const BusLegRow *leg; (network || !map->look.measure) && (leg = replica_next(&rows));) {
        const BusLineRow *line = replica_find(replica, LAYER_bus_line, leg->line);
        if (line && (network || (line->mode != TRANSIT_TRAIN && line->mode != TRANSIT_METRO)))
            canvas_path(&map->picture, leg->path,
                        (Brush){network ? palette_line(line->colour) : COLOUR_LINK, DEPTH_MEASURE});
    }
}

typedef VEC(Spot) Spots;

/* Takes the place for a label, unless it is out of sight or another is so near. */
static bool take_room(const Map *map, Spots *taken, Point at, int columns, int rows)
{
    Spot spot = camera_spot(&map->picture.camera, at);
    if (!camera_shows(&map->picture.camera, spot))
        return false;
    FOR_EACH (other, taken) {
        if (abs(other->row - spot.row) <= rows && abs(other->column - spot.column) <= columns)
            return false;
    }
    vec_push(taken, spot);
    return true;
}

/* Under the stops, wherever no other name is in the way. Those where riders can change come first.
 */
static void paint_names(const Map *map, const Replica *replica)
{
    const Camera *camera = &map->picture.camera;
    Spots taken = {0};
    for (int changes = 1; changes >= 0; changes--) {
        ReplicaCursor rows = replica_rows(replica, LAYER_stop);
        for (const StopRow *stop; (stop = replica_next(&rows));) {
            if ((stop->lines > 1) != changes || !stop->at.count ||
                !take_room(map, &taken, stop->at.items[0], NAME_COLUMNS + 4, 2))
                continue;
            char name[NAME_COLUMNS + 1];
            text_clean(name, sizeof name, stop->name);
            map_label(map, camera_step(camera, stop->at.items[0], 0, 1), 1, name,
                      STYLE(COLOUR_TEXT, COLOUR_PANEL));
        }
    }
    vec_free(&taken);
}

static void paint_numbers(const Map *map, const Replica *replica)
{
    Spots taken = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_bus_line);
    for (const BusLineRow *line; (line = replica_next(&rows));) {
        for (size_t end = 0; line->stops.count && end < 2; end++) {
            Point at = camera_step(&map->picture.camera,
                                   line->stops.items[end * (line->stops.count - 1)], 0, -1);
            if (take_room(map, &taken, at, NUMBER_COLUMNS, 0))
                map_label(
                    map, at, 0, line->number,
                    STYLE(palette_line(line->colour), COLOUR_LAND, .bold = true, .reverse = true));
        }
    }
    vec_free(&taken);
}

void map_paint_stops(const Map *map, const Replica *replica)
{
    bool network = shows_network(map);
    if (network) {
        paint_names(map, replica);
        paint_numbers(map, replica);
    }
    ReplicaCursor rows = replica_rows(replica, LAYER_stop);
    for (const StopRow *stop; (stop = replica_next(&rows));) {
        FOR_EACH (at, &stop->at)
            map_glyph(map, *at,
                      !network          ? L'S'
                      : stop->lines > 1 ? L'◉'
                                        : L'o',
                      network ? COLOUR_TEXT : COLOUR_LINK);
    }
    rows = replica_rows(replica, LAYER_ferry);
    for (const FerryRow *ferry; (ferry = replica_next(&rows));) {
        FOR_EACH (at, &ferry->at)
            map_glyph(map, *at, L'F', COLOUR_VEHICLE);
    }
}

#include "client/terminal/draw/map.h"
#include <math.h>

#define BRAILLE 0x2800
#define LARGE_CROWD 6
/* Closer than this, buildings are walls and roads have a surface. */
#define DETAIL_M_PER_DOT 1.5

static void draw_areas(Canvas *canvas, const Replica *replica)
{
    for (int kind = 0; kind < AREA_KINDS; kind++) {
        ReplicaCursor rows = replica_rows(replica, LAYER_area);
        for (const AreaRow *area; (area = replica_next(&rows));) {
            if (area->kind == kind)
                canvas_cover(canvas, area->outline, COLOUR_AREA + kind);
        }
    }
}

static void draw_buildings(Canvas *canvas, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_building);
    for (const BuildingRow *building; (building = replica_next(&rows));) {
        Brush brush = {COLOUR_BUILDING + building->kind, DEPTH_BUILDING};
        if (canvas->camera.m_per_dot < DETAIL_M_PER_DOT)
            canvas_outline(canvas, building->footprint, brush);
        else
            canvas_fill(canvas, building->footprint, brush);
    }
}

static void draw_surface(Canvas *canvas, const RoadRow *road, Point a, Point b)
{
    double share = (double)road->width_dm / 20 / fmax(hypot(b.x - a.x, b.y - a.y), 0.1);
    Point side = {(a.y - b.y) * share, (b.x - a.x) * share};
    Point corners[] = {{a.x + side.x, a.y + side.y},
                       {b.x + side.x, b.y + side.y},
                       {b.x - side.x, b.y - side.y},
                       {a.x - side.x, a.y - side.y}};
    canvas_cover(canvas, (Points){corners, COUNT_OF(corners)}, COLOUR_ASPHALT);
}

static void draw_course(Canvas *canvas, Points course, Brush brush)
{
    for (size_t i = 1; i < course.count; i++)
        canvas_line(canvas, course.items[i - 1], course.items[i], brush);
}

/* The greater road comes later, and so gives a shared cell its colour. */
static void draw_roads(Canvas *canvas, const Replica *replica)
{
    for (int kind = ROAD_KINDS - 1; kind >= 0; kind--) {
        ReplicaCursor rows = replica_rows(replica, LAYER_road);
        for (const RoadRow *road; (road = replica_next(&rows));) {
            if (road->kind != kind)
                continue;
            bool surfaced = canvas->camera.m_per_dot < DETAIL_M_PER_DOT && !road->tunnel;
            for (size_t i = 1; surfaced && i < road->course.count; i++)
                draw_surface(canvas, road, road->course.items[i - 1], road->course.items[i]);
            draw_course(canvas, road->course,
                        (Brush){road->tunnel ? COLOUR_TUNNEL : COLOUR_ROAD + kind, DEPTH_ROAD});
        }
    }
}

void map_begin(Map *map, const Camera *camera, const Replica *replica)
{
    uint64_t revision = replica->revisions[LAYER_area] + replica->revisions[LAYER_building] +
                        replica->revisions[LAYER_road];
    if (revision != map->scenery_revision || !camera_equal(camera, &map->scenery.camera)) {
        map->scenery_revision = revision;
        canvas_reset(&map->scenery, camera);
        draw_areas(&map->scenery, replica);
        draw_buildings(&map->scenery, replica);
        draw_roads(&map->scenery, replica);
    }
    canvas_copy(&map->picture, &map->scenery);
}

static const void *find_row(const Replica *replica, Layer layer, int64_t id)
{
    ReplicaCursor rows = replica_rows(replica, layer);
    const int64_t *row = replica_next(&rows);
    while (row && *row != id)
        row = replica_next(&rows);
    return row;
}

void map_highlight(Map *map, const Replica *replica, Subject subject, int64_t id, Colour ink)
{
    Brush brush = {ink, DEPTH_MARK};
    if (subject == SUBJECT_BUILDING) {
        const BuildingRow *building = find_row(replica, LAYER_building, id);
        if (building)
            canvas_fill(&map->picture, building->footprint, brush);
    } else if (subject == SUBJECT_LINK) {
        const RoadRow *road = find_row(replica, LAYER_road, id);
        if (road)
            draw_course(&map->picture, road->course, brush);
    }
}

/* Open ground has a sparse pattern, which tells the areas apart where there is no colour. */
static void paint_cell(const Canvas *canvas, Spot spot, Spot origin)
{
    static const wchar_t textures[AREA_KINDS] = {
        [AREA_FIELD] = L'.', [AREA_FOREST] = L'^', [AREA_PARK] = L'"', [AREA_WATER] = L'~'};
    const Cell *cell = canvas_cell(canvas, spot);
    Style style = STYLE(COLOUR_TEXT, cell->ground);
    wchar_t glyph = L' ';
    int area = cell->ground - COLOUR_AREA;
    if (cell->dots) {
        glyph = BRAILLE + cell->dots;
        style = STYLE(cell->ink, cell->ground, .bold = cell->depth == DEPTH_MARK);
    } else if (area >= 0 && textures[area] &&
               (spot.column - origin.column + 2 * (spot.row - origin.row)) % 4 == 0) {
        glyph = textures[area];
        style.ink = COLOUR_TEXTURE + area;
    }
    paint_glyph(canvas->camera.box.x + spot.column, canvas->camera.box.y + spot.row, glyph, style);
}

void map_glyph(const Map *map, Point place, wchar_t glyph, Colour ink)
{
    const Camera *camera = &map->picture.camera;
    Spot spot = camera_spot(camera, place);
    if (camera_shows(camera, spot))
        paint_glyph(camera->box.x + spot.column, camera->box.y + spot.row, glyph,
                    STYLE(ink, canvas_cell(&map->picture, spot)->ground, .bold = true));
}

static wchar_t heading_glyph(const VehicleRow *vehicle, double tick)
{
    Point before = vehicle_position(vehicle, tick - 1), after = vehicle_position(vehicle, tick + 1);
    double east = after.x - before.x, north = after.y - before.y;
    if (east == 0 && north == 0)
        return L'●';
    if (fabs(east) > fabs(north))
        return east > 0 ? L'►' : L'◄';
    return north > 0 ? L'▲' : L'▼';
}

static void paint_vehicles(const Map *map, const Replica *replica, double tick)
{
    static const wchar_t letters[VEHICLE_KINDS] = {
        [VEHICLE_LORRY] = L'L', [VEHICLE_BUS] = L'B', [VEHICLE_BICYCLE] = L'c'};
    ReplicaCursor rows = replica_rows(replica, LAYER_vehicle);
    for (const VehicleRow *vehicle; (vehicle = replica_next(&rows));) {
        bool moving = vehicle->speed_dm_per_s > 0;
        wchar_t glyph = letters[vehicle->kind];
        if (!glyph)
            glyph = moving ? heading_glyph(vehicle, tick) : L'■';
        map_glyph(map, vehicle_position(vehicle, tick), glyph,
                  moving ? COLOUR_VEHICLE : COLOUR_BAD);
    }
}

static void paint_stops(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_bus_line);
    for (const BusLineRow *line; (line = replica_next(&rows));) {
        FOR_EACH (stop, &line->stops)
            map_glyph(map, *stop, L'S', COLOUR_LINK);
    }
}

static void paint_details(const Map *map, const Replica *replica, double tick)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_walker);
    for (const WalkerRow *walker; (walker = replica_next(&rows));)
        map_glyph(map, walker_position(walker, tick), L'•', COLOUR_TEXT);
    rows = replica_rows(replica, LAYER_signal);
    for (const SignalRow *signal; (signal = replica_next(&rows));) {
        if (signal->line.count)
            map_glyph(map, signal->line.items[0], signal->green ? L'○' : L'×',
                      signal->green ? COLOUR_GOOD : COLOUR_BAD);
    }
}

/* A few vehicles only light up their road, or a rush hour would hide the street plan. */
static void paint_crowd(const Map *map, const CrowdRow *crowd, Point at)
{
    Spot spot = camera_spot(&map->picture.camera, at);
    if (!camera_shows(&map->picture.camera, spot))
        return;
    uint8_t dots = canvas_cell(&map->picture, spot)->dots;
    wchar_t glyph = dots ? BRAILLE + dots : L'•';
    if (crowd->vehicles >= LARGE_CROWD)
        glyph = crowd->jammed ? L'■' : L'●';
    map_glyph(map, at, glyph, crowd->jammed ? COLOUR_BAD : COLOUR_VEHICLE);
}

/* The large come last, so that they win a shared cell. */
static void paint_crowds(const Map *map, const Replica *replica)
{
    for (int large = 0; large <= 1; large++) {
        ReplicaCursor rows = replica_rows(replica, LAYER_crowd);
        for (const CrowdRow *crowd; (crowd = replica_next(&rows));) {
            if (crowd->at.count && (crowd->vehicles >= LARGE_CROWD) == large)
                paint_crowd(map, crowd, crowd->at.items[0]);
        }
    }
}

void map_paint(Map *map, const Replica *replica, double tick)
{
    const Camera *camera = &map->picture.camera;
    Spot origin = camera_spot(camera, (Point){0, 0});
    for (int row = 0; row < camera->box.height; row++) {
        for (int column = 0; column < camera->box.width; column++)
            paint_cell(&map->picture, (Spot){column, row}, origin);
    }
    if (camera->m_per_dot <= STREET_M_PER_DOT)
        paint_details(map, replica, tick);
    paint_stops(map, replica);
    paint_crowds(map, replica);
    paint_vehicles(map, replica, tick);
}

void map_cursor(const Map *map, Point place)
{
    const Camera *camera = &map->picture.camera;
    map_glyph(map, camera_step(camera, place, -1, 0), L'[', COLOUR_GOOD);
    map_glyph(map, camera_step(camera, place, 1, 0), L']', COLOUR_GOOD);
    Spot spot = camera_spot(camera, place);
    if (camera_shows(camera, spot))
        paint_restyle(camera->box.x + spot.column, camera->box.y + spot.row,
                      STYLE(COLOUR_GOOD, COLOUR_LAND, .reverse = true));
}

void map_free(Map *map)
{
    canvas_free(&map->scenery);
    canvas_free(&map->picture);
}

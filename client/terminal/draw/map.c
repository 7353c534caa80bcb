#include "client/terminal/draw/map.h"
#include <math.h>

/* The outlines are cut from one box, whose own sides part no districts. */
static void draw_borders(Canvas *canvas, const Replica *replica)
{
    Point least = {INFINITY, INFINITY}, most = {-INFINITY, -INFINITY};
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        FOR_EACH (corner, &district->outline) {
            least = (Point){fmin(least.x, corner->x), fmin(least.y, corner->y)};
            most = (Point){fmax(most.x, corner->x), fmax(most.y, corner->y)};
        }
    }
    rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        Points ring = district->outline;
        for (size_t i = 0; i < ring.count; i++) {
            Point a = ring.items[i], b = ring.items[(i + 1) % ring.count];
            bool outer = (a.x == b.x && (a.x == least.x || a.x == most.x)) ||
                         (a.y == b.y && (a.y == least.y || a.y == most.y));
            if (!outer)
                canvas_line(canvas, a, b, (Brush){COLOUR_BORDER, DEPTH_BORDER});
        }
    }
}

void map_begin(Map *map, const Camera *camera, const Replica *replica, Look look)
{
    static const Layer layers[] = {LAYER_area, LAYER_plot,  LAYER_building,
                                   LAYER_road, LAYER_track, LAYER_paint};
    uint64_t revision = look.painting->revision;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        revision += replica->revisions[layers[i]];
    if (revision != map->scenery_revision || !camera_equal(camera, &map->scenery.camera) ||
        look.measure != map->look.measure || look.all_zones != map->look.all_zones) {
        map->scenery_revision = revision;
        map->look = look;
        canvas_reset(&map->scenery, camera);
        scenery_draw(&map->scenery, replica, look);
    }
    canvas_copy(&map->picture, &map->scenery);
    draw_borders(&map->picture, replica);
    map_draw_lines(map, replica);
}

void map_highlight(Map *map, const Replica *replica, Subject subject, int64_t id, Colour ink)
{
    Brush brush = {ink, DEPTH_MARK};
    if (subject == SUBJECT_BUILDING) {
        const BuildingRow *building = replica_find(replica, LAYER_building, id);
        if (building)
            canvas_fill(&map->picture, building->footprint, brush);
    } else if (subject == SUBJECT_LINK) {
        const RoadRow *road = replica_find(replica, LAYER_road, id);
        if (road)
            canvas_path(&map->picture, road->course, brush);
    } else if (subject == SUBJECT_TRACK) {
        const TrackRow *track = replica_find(replica, LAYER_track, id);
        if (track)
            canvas_path(&map->picture, track->course, brush);
    } else if (subject == SUBJECT_BUS_LINE) {
        map_draw_line(&map->picture, replica, id, brush);
    }
}

wchar_t map_ramp_glyph(int step)
{
    return L"·░▒▓█"[step];
}

/* What colour alone would say has a glyph of its own. */
static wchar_t inked_glyph(const Cell *cell)
{
    int step = cell->ink - COLOUR_RAMP;
    if (cell->ink == COLOUR_RAIL && !paint_is_rich())
        return L'┼';
    if (step >= 0 && step < RAMP_STEPS && !paint_is_rich())
        return map_ramp_glyph(step);
    return cell->ink == COLOUR_SITE ? L'#' : cell->ink == COLOUR_RUIN ? L'░' : BRAILLE + cell->dots;
}

/* Open ground has a sparse pattern, which tells areas and zones apart where there is no colour. */
static void paint_cell(const Canvas *canvas, Spot spot, Spot origin)
{
    static const wchar_t textures[AREA_KINDS] = {
        [AREA_FIELD] = L'.', [AREA_FOREST] = L'^', [AREA_PARK] = L'"',
        [AREA_WATER] = L'~', [AREA_SQUARE] = L':', [AREA_CAR_PARK] = L'p'};
    const Cell *cell = canvas_cell(canvas, spot);
    Style style = STYLE(COLOUR_TEXT, cell->ground);
    wchar_t glyph = L' ';
    int area = cell->ground - COLOUR_AREA, zone = cell->ground - COLOUR_ZONE;
    bool patterned = (spot.column - origin.column + 2 * (spot.row - origin.row)) % 4 == 0;
    if (cell->dots) {
        glyph = inked_glyph(cell);
        style = STYLE(cell->ink, cell->ground, .bold = cell->depth == DEPTH_MARK);
    } else if (patterned && area >= 0 && textures[area]) {
        glyph = textures[area];
        style.ink = COLOUR_TEXTURE + area;
    } else if (patterned && zone >= 0 && zone < ZONES) {
        glyph = (unsigned char)enum_zone.values[zone][0];
        style.ink = COLOUR_ZONE_INK + zone;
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

void map_label(const Map *map, Point place, int columns, const char *text, Style style)
{
    const Camera *camera = &map->picture.camera;
    Spot spot = camera_spot(camera, place);
    if (!camera_shows(camera, spot))
        return;
    Pen pen = box_pen(camera->box, spot.row);
    int last = camera->box.width - printed_width(text), start = spot.column + columns;
    start = start < last ? start : last;
    pen.x += start > 0 ? start : 0;
    pen_print(&pen, style, "%s", text);
}

void map_paint(const Map *map)
{
    const Camera *camera = &map->picture.camera;
    Spot origin = camera_spot(camera, (Point){0, 0});
    for (int row = 0; row < camera->box.height; row++) {
        for (int column = 0; column < camera->box.width; column++)
            paint_cell(&map->picture, (Spot){column, row}, origin);
    }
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

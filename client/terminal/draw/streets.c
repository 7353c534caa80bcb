/* Crossings, barriers, car parks and the names of places. */
#include "client/terminal/draw/map.h"
#include "client/terminal/town/pick.h"

#define MARKS_M_PER_DOT 3.0
/* A screen has room for fewer names than a page, so they need this much more prominence. */
#define CROWDING 2.0

enum {
    NAME_COLUMNS_MAX = 24,
    NAME_GAP_COLUMNS = 4,
    NAME_GAP_ROWS = 2,
};

static void paint_marks(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_road_mark);
    for (const RoadMarkRow *mark; (mark = replica_next(&rows));) {
        if (mark->line.count < 2)
            continue;
        Point a = mark->line.items[0], b = mark->line.items[1];
        Point at = {(a.x + b.x) / 2, (a.y + b.y) / 2};
        if (*mark->barrier)
            map_glyph(map, at, L'¦', COLOUR_BAD);
        else
            map_glyph(map, at, mark->crossing == CROSSING_ZEBRA ? L'≡' : L'‡', COLOUR_TEXT);
    }
}

static void paint_car_parks(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_car_park);
    for (const CarParkRow *car_park; (car_park = replica_next(&rows));) {
        if (car_park_has_sign(car_park, map->picture.camera.m_per_dot))
            map_glyph(map, car_park->at.items[0], L'P',
                      car_park->taken >= car_park->places ? COLOUR_BAD : COLOUR_LINK);
    }
}

static int most_prominent_first(const void *a, const void *b)
{
    const PlaceRow *first = *(const PlaceRow *const *)a, *second = *(const PlaceRow *const *)b;
    return first->prominence != second->prominence ? COMPARE(second->prominence, first->prominence)
                                                   : COMPARE(first->id, second->id);
}

static bool crowds(Box a, Box b)
{
    return abs(a.y - b.y) < NAME_GAP_ROWS && a.x < b.x + b.width + NAME_GAP_COLUMNS &&
           b.x < a.x + a.width + NAME_GAP_COLUMNS;
}

static void paint_names(const Map *map, const Replica *replica)
{
    const Camera *camera = &map->picture.camera;
    double view_m = camera->m_per_dot * CELL_DOTS_X * camera->box.width;
    VEC(const PlaceRow *) places = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_place);
    for (const PlaceRow *place; (place = replica_next(&rows));) {
        if (place->at.count && (double)place->prominence >= view_m * CROWDING)
            vec_push(&places, place);
    }
    vec_sort(&places, most_prominent_first);

    VEC(Box) taken = {0};
    FOR_EACH (each, &places) {
        const PlaceRow *place = *each;
        Spot spot = camera_spot(camera, place->at.items[0]);
        int width = printed_width(place->name);
        width = width < NAME_COLUMNS_MAX ? width : NAME_COLUMNS_MAX;
        Box box = {spot.column - width / 2, spot.row, width, 1};
        bool fits = camera_shows(camera, spot) && box.x >= 0 && box.x + width <= camera->box.width;
        FOR_EACH (other, &taken)
            fits = fits && !crowds(box, *other);
        if (!fits)
            continue;
        vec_push(&taken, box);
        Pen pen = box_pen((Box){camera->box.x + box.x, camera->box.y + box.y, width, 1}, 0);
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), "%s", place->name);
    }
    vec_free(&taken);
    vec_free(&places);
}

void map_paint_streets(const Map *map, const Replica *replica)
{
    if (map->picture.camera.m_per_dot <= MARKS_M_PER_DOT)
        paint_marks(map, replica);
    paint_names(map, replica);
    paint_car_parks(map, replica);
}

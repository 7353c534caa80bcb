/* What is written over the map: names, petitions, other players and the legend. */
#include "client/terminal/draw/map.h"

enum {
    NAME_TRIES = 3
};

static bool touch(Box a, Box b)
{
    return a.y == b.y && a.x <= b.x + b.width && b.x <= a.x + a.width;
}

/* A name that would run into another steps out from the town, towards the middle of its land. */
static void paint_district_names(const Map *map, const Replica *replica)
{
    const Camera *camera = &map->picture.camera;
    VEC(Box) taken = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_district);
    for (const DistrictRow *district; (district = replica_next(&rows));) {
        Point middle = {0, 0};
        FOR_EACH (corner, &district->outline) {
            middle.x += corner->x / (double)district->outline.count;
            middle.y += corner->y / (double)district->outline.count;
        }
        int width = printed_width(district->name);
        bool clear = false;
        for (int step = 0; !clear && district->at.count && step < NAME_TRIES; step++) {
            Point centre = district->at.items[0];
            Point place =
                camera_step(camera, centre, 0, (middle.y > centre.y ? -1 : 1) * (step + 1));
            int columns = middle.x < centre.x ? -width * 3 / 4 : -width / 4;
            Spot spot = camera_spot(camera, place);
            Box box = {spot.column + columns, spot.row, width, 1};
            clear = true;
            FOR_EACH (other, &taken)
                clear &= !touch(box, *other);
            if (clear) {
                vec_push(&taken, box);
                map_label(map, place, columns, district->name,
                          STYLE(COLOUR_BORDER, COLOUR_LAND, .bold = true));
            }
        }
    }
    vec_free(&taken);
}

static void paint_near_misses(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_junction_risk);
    for (const JunctionRiskRow *risk; (risk = replica_next(&rows));) {
        int count = risk->near_misses < 1 ? 1 : risk->near_misses < 9 ? (int)risk->near_misses : 9;
        FOR_EACH (at, &risk->at)
            map_glyph(map, *at, L'0' + count, COLOUR_RAMP + RAMP_STEPS / 2 + count / 4);
    }
}

static void paint_great_works(const Map *map, const Replica *replica)
{
    static const char *const signs[GREAT_WORKS] = {"∩", "+", "≈", "▤", "Ħ"};
    ReplicaCursor rows = replica_rows(replica, LAYER_great_work);
    for (const GreatWorkRow *work; (work = replica_next(&rows));) {
        bool open = work->state == WORK_OPEN;
        char *label = text_format("%s %s", signs[work->kind], work->title);
        FOR_EACH (at, &work->at)
            map_label(map, *at, 0, label,
                      STYLE(open ? COLOUR_BUILDING + (work->kind == WORK_STATION
                                                          ? BUILDING_STATION
                                                          : BUILDING_UNIVERSITY + work->kind)
                                 : COLOUR_SITE,
                            COLOUR_LAND, .bold = true, .reverse = open));
        free(label);
    }
}

void map_paint_petitions(const Map *map, const Replica *replica)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_petition);
    for (const PetitionRow *petition; (petition = replica_next(&rows));) {
        FOR_EACH (at, &petition->at)
            map_label(map, *at, 0, petition->people ? "!" : "?",
                      STYLE(petition->people ? COLOUR_BAD : COLOUR_ACCENT, COLOUR_LAND,
                            .bold = true, .reverse = true));
    }
}

/* A cursor stands aside, so that it hides nothing of what it points at. */
static void paint_pointer(const Map *map, Points at, const char *name, bool is_ping)
{
    char *text = text_format("%s%s", is_ping ? "◎ " : "◂", name);
    FOR_EACH (place, &at)
        map_label(map, *place, is_ping ? 0 : 2, text,
                  STYLE(COLOUR_PLAYER, COLOUR_LAND, .bold = true, .reverse = is_ping));
    free(text);
}

static void paint_players(const Map *map, const Replica *replica, int64_t own_id)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_cursor);
    for (const CursorRow *cursor; (cursor = replica_next(&rows));) {
        const PlayerRow *player = replica_find(replica, LAYER_player, cursor->id);
        if (!player || player->id == own_id)
            continue;
        paint_pointer(map, cursor->at, player->name, false);
        const HeldRow *held = map_held_by(replica, player->name);
        if (held && cursor->at.count)
            map_paint_held(map, held, cursor->at.items[0]);
    }
    rows = replica_rows(replica, LAYER_ping);
    for (const PingRow *ping; (ping = replica_next(&rows));)
        paint_pointer(map, ping->at, ping->player, true);
}

void map_paint_markers(const Map *map, const Replica *replica, int64_t own_id)
{
    /* Up close a name would hide the houses, and the cursor's bar gives it. */
    if (map->picture.camera.m_per_dot > STREET_M_PER_DOT && map->look.measure != MEASURE_NETWORK)
        paint_district_names(map, replica);
    if (map->look.measure == MEASURE_NEAR_MISSES)
        paint_near_misses(map, replica);
    paint_great_works(map, replica);
    paint_players(map, replica, own_id);
}

/* What has no room on the pen's row goes on the next. */
static void make_room(Pen *pen, Box box, int width)
{
    if (pen->x > box.x && pen->x + width > pen->end)
        *pen = box_pen(box, pen->y - box.y + 1);
}

static void print_ramp(Pen *pen, Box box, const MeasureRow *measure)
{
    Style plain = STYLE(COLOUR_TEXT, COLOUR_PANEL);
    char *low = text_format("%g ", measure->low), *high = text_format(" %g ", measure->high);
    pen_print(pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), " %s ", measure->title);
    make_room(pen, box, printed_width(low) + RAMP_STEPS + printed_width(high));
    pen_print(pen, plain, "%s", low);
    for (int i = 0; i < RAMP_STEPS; i++) {
        int step = scenery_step(measure, i * UINT8_MAX / (RAMP_STEPS - 1));
        pen_print(pen, STYLE(COLOUR_RAMP + step, COLOUR_PANEL), "%lc",
                  (wint_t)(paint_is_rich() ? L'█' : map_ramp_glyph(step)));
    }
    pen_print(pen, plain, "%s", high);
    if (*measure->unit) {
        make_room(pen, box, printed_width(measure->unit) + 1);
        pen_print(pen, plain, "%s ", measure->unit);
    }
    free(low);
    free(high);
}

void map_paint_legend(const Map *map, const Replica *replica)
{
    const Camera *camera = &map->picture.camera;
    Pen pen = box_pen(camera->box, 0);
    const MeasureRow *measure = scenery_measure(replica, map->look);
    if (measure && measure->focus && !replica_count(replica, LAYER_paint))
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), " %s: open the card of a %s ",
                  measure->title, measure->focus == FOCUS_ROAD ? "road with traffic" : "place");
    else if (measure)
        print_ramp(&pen, camera->box, measure);
    else if (map->look.measure == MEASURE_NEAR_MISSES)
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), " Near misses lately: 1 to 9 ");
    else if (map->look.measure == MEASURE_NETWORK)
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL),
                  " Transit network: o a stop, ◉ a change ");

    double ten_columns_m = camera->m_per_dot * CELL_DOTS_X * 10;
    bool km = ten_columns_m >= 1000;
    char *scale = text_format(" %g %s ├─────────┤", km ? ten_columns_m / 1000 : ten_columns_m,
                              km ? "km" : "m");
    if (pen.x + printed_width(scale) <= pen.end)
        pen_print_right(&pen, STYLE(COLOUR_MUTED, COLOUR_LAND), scale);
    free(scale);
}

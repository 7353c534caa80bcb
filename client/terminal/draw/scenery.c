#include "client/terminal/draw/scenery.h"
#include <math.h>

/* Closer than this, buildings are walls and roads have a surface. */
#define DETAIL_M_PER_DOT 1.5
#define HALF_PLOT_M 12.0

typedef struct {
    Canvas *canvas;
    const Replica *replica;
    Look look;
    const MeasureRow *measure;
} Scene;

int scenery_step(const MeasureRow *measure, int64_t level)
{
    int step = (int)((uint8_t)level * RAMP_STEPS / (UINT8_MAX + 1));
    return measure->high_is_good ? RAMP_STEPS - 1 - step : step;
}

const MeasureRow *scenery_measure(const Replica *replica, Look look)
{
    return look.measure == MEASURE_OF_QUERY ? &look.painting->measure
                                            : replica_find(replica, LAYER_measure, look.measure);
}

static int compare_id_to_paint(const void *id, const void *paint)
{
    return COMPARE(*(const int64_t *)id, ((const PaintRow *)paint)->id);
}

static const PaintRow *find_paint(const Scene *scene, int64_t id)
{
    const Painting *own = scene->look.painting;
    if (scene->look.measure != MEASURE_OF_QUERY)
        return replica_find(scene->replica, LAYER_paint, id);
    return own->rows.count ? bsearch(&id, own->rows.items, own->rows.count, sizeof(PaintRow),
                                     compare_id_to_paint)
                           : NULL;
}

/* Under a layer, what has a value wins its cell and the rest recedes. */
static Brush brush_for(const Scene *scene, int64_t id, Brush plain)
{
    if (!scene->look.measure)
        return plain;
    const PaintRow *paint = NULL;
    if (scene->measure && scene->measure->of_roads == (plain.depth != DEPTH_BUILDING))
        paint = find_paint(scene, id);
    return paint ? (Brush){COLOUR_RAMP + scenery_step(scene->measure, paint->level), DEPTH_MEASURE}
                 : (Brush){COLOUR_FAINT, plain.depth};
}

static void draw_areas(const Scene *scene)
{
    for (int kind = 0; kind < AREA_KINDS; kind++) {
        ReplicaCursor rows = replica_rows(scene->replica, LAYER_area);
        for (const AreaRow *area; (area = replica_next(&rows));) {
            if (area->kind == kind)
                canvas_cover(scene->canvas, area->outline, COLOUR_AREA + kind);
        }
    }
}

static void draw_plots(const Scene *scene)
{
    ReplicaCursor rows = replica_rows(scene->replica, LAYER_plot);
    for (const PlotRow *plot; (plot = replica_next(&rows));) {
        bool shown = scene->look.all_zones || (!plot->full && !scene->look.measure);
        if (!shown || !plot->zone || !plot->at.count)
            continue;
        Point at = plot->at.items[0];
        Point corners[] = {{at.x - HALF_PLOT_M, at.y - HALF_PLOT_M},
                           {at.x + HALF_PLOT_M, at.y - HALF_PLOT_M},
                           {at.x + HALF_PLOT_M, at.y + HALF_PLOT_M},
                           {at.x - HALF_PLOT_M, at.y + HALF_PLOT_M}};
        canvas_cover(scene->canvas, (Points){corners, COUNT_OF(corners)}, COLOUR_ZONE + plot->zone);
    }
}

static void draw_buildings(const Scene *scene)
{
    ReplicaCursor rows = replica_rows(scene->replica, LAYER_building);
    for (const BuildingRow *building; (building = replica_next(&rows));) {
        Colour ink = building->state == STATE_SITE ? COLOUR_SITE
                     : building->state >= STATE_ABANDONED || building->wear
                         ? COLOUR_RUIN
                         : COLOUR_BUILDING + building->kind;
        Brush brush = brush_for(scene, building->id, (Brush){ink, DEPTH_BUILDING});
        if (scene->canvas->camera.m_per_dot < DETAIL_M_PER_DOT && brush.depth != DEPTH_MEASURE)
            canvas_outline(scene->canvas, building->footprint, brush);
        else
            canvas_fill(scene->canvas, building->footprint, brush);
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

bool scenery_is_dotted(RoadKind kind)
{
    return kind == ROAD_TRACK || kind >= ROAD_PATH;
}

/* Minor ways go as the view widens, or they would bury the street plan. */
static bool is_shown(RoadKind kind, double m_per_dot)
{
    static const double last_m_per_dot[ROAD_KINDS] = {
        [ROAD_SERVICE] = 5, [ROAD_TRACK] = 10,  [ROAD_CYCLEWAY] = 10,
        [ROAD_PATH] = 5,    [ROAD_FOOTWAY] = 4, [ROAD_STEPS] = 4};
    return last_m_per_dot[kind] == 0 || m_per_dot <= last_m_per_dot[kind];
}

/* The ways across a square are only where people walk, and are not seen. */
static bool lies_on_square(const Canvas *canvas, const RoadRow *road)
{
    if (road->kind != ROAD_PEDESTRIAN || road->layer || !road->course.count)
        return false;
    Point a = road->course.items[0], b = road->course.items[road->course.count - 1];
    Spot spot = camera_spot(&canvas->camera, (Point){(a.x + b.x) / 2, (a.y + b.y) / 2});
    return camera_shows(&canvas->camera, spot) &&
           canvas_cell(canvas, spot)->ground == COLOUR_AREA + AREA_SQUARE;
}

static void draw_road(const Scene *scene, const RoadRow *road)
{
    Canvas *canvas = scene->canvas;
    bool dotted = scenery_is_dotted(road->kind) || road->tunnel;
    bool surfaced = canvas->camera.m_per_dot < DETAIL_M_PER_DOT && !dotted;
    for (size_t i = 1; surfaced && i < road->course.count; i++)
        draw_surface(canvas, road, road->course.items[i - 1], road->course.items[i]);
    Brush plain = {road->closed   ? COLOUR_BAD
                   : road->tunnel ? COLOUR_TUNNEL
                   : road->rails  ? COLOUR_RAIL
                   : road->wear   ? COLOUR_RUIN
                                  : COLOUR_ROAD + road->kind,
                   road->tunnel                 ? DEPTH_TUNNEL
                   : road->bridge               ? DEPTH_BRIDGE
                   : road->kind >= ROAD_SERVICE ? DEPTH_PATH
                                                : DEPTH_ROAD};
    (dotted || road->closed ? canvas_dotted_path : canvas_path)(canvas, road->course,
                                                                brush_for(scene, road->id, plain));
}

static int lowest_and_least_first(const void *a, const void *b)
{
    const RoadRow *first = *(const RoadRow *const *)a, *second = *(const RoadRow *const *)b;
    return first->layer != second->layer ? COMPARE(first->layer, second->layer)
           : first->kind != second->kind ? COMPARE(second->kind, first->kind)
                                         : COMPARE(first->id, second->id);
}

/* A later road gives a shared cell its colour. */
static void draw_roads(const Scene *scene)
{
    VEC(const RoadRow *) roads = {0};
    ReplicaCursor rows = replica_rows(scene->replica, LAYER_road);
    for (const RoadRow *road; (road = replica_next(&rows));) {
        if (is_shown(road->kind, scene->canvas->camera.m_per_dot) &&
            !lies_on_square(scene->canvas, road))
            vec_push(&roads, road);
    }
    vec_sort(&roads, lowest_and_least_first);
    FOR_EACH (road, &roads)
        draw_road(scene, *road);
    vec_free(&roads);
}

static void draw_tracks(const Scene *scene)
{
    ReplicaCursor rows = replica_rows(scene->replica, LAYER_track);
    for (const TrackRow *track; (track = replica_next(&rows));) {
        bool tunnel = track->level == TRACK_TUNNEL;
        Brush brush = {scene->look.measure ? COLOUR_FAINT : COLOUR_RAIL,
                       tunnel                         ? DEPTH_PATH
                       : track->level == TRACK_BRIDGE ? DEPTH_BRIDGE
                                                      : DEPTH_ROAD};
        if (track->level != TRACK_STREET &&
            (!track->siding || is_shown(ROAD_SERVICE, scene->canvas->camera.m_per_dot)))
            (tunnel ? canvas_dotted_path : canvas_path)(scene->canvas, track->course, brush);
    }
}

void scenery_draw(Canvas *canvas, const Replica *replica, Look look)
{
    Scene scene = {canvas, replica, look, scenery_measure(replica, look)};
    draw_areas(&scene);
    draw_plots(&scene);
    if (look.measure != MEASURE_NETWORK)
        draw_buildings(&scene);
    draw_roads(&scene);
    draw_tracks(&scene);
}

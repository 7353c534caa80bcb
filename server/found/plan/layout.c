#include "found/plan/layout.h"
#include "base/luck.h"
#include "base/maths.h"

/* What a built cell adds on average, parks and the river allowed for. */
#define STREET_PER_CELL_M 22.0

enum {
    DISTRICT_MIN_CELLS = 10,
    DISTRICT_MAX_CELLS = 16,
    PRIMARY_EVERY = 3,
    BLOCK_DEPTH_CELLS = 2,
    COUNTRY_CELLS = 14,
};

/* A line right across the lattice: a main road, a river bank or the rim. */
typedef struct {
    int at;
    RoadKind kind;
} Divide;

typedef VEC(Divide) Divides;

static Axis across(Axis axis)
{
    return axis == AXIS_X ? AXIS_Y : AXIS_X;
}

static int plot_size(Plot plot, Axis axis)
{
    return plot.max.at[axis] - plot.min.at[axis];
}

static int plot_cells(Plot plot)
{
    return plot_size(plot, AXIS_X) * plot_size(plot, AXIS_Y);
}

static Point plot_centre(Plot plot)
{
    return box_centre((Box){spot_point(plot.min), spot_point(plot.max)});
}

/* Distance from the centre, stretched by direction so that the town grows in lobes. */
static double remoteness(const Layout *layout, Point at)
{
    Luck luck = luck_for(layout->seed, "town outline", 0, 0);
    Point way = segment_direction((Segment){{0, 0}, at});
    double stretch = 1;
    for (int waves = 2; waves <= 4; waves++) {
        Point wave;
        wave.x = luck_between(&luck, -waves, waves);
        wave.y = luck_between(&luck, -waves, waves);
        stretch += 0.11 * maths_sin(point_dot(way, wave) + luck_between(&luck, 0, 2 * PI));
    }
    return sqrt(point_dot(at, at)) * stretch;
}

static void name_line(Layout *layout, Spot from, Axis axis, int cells, RoadKind kind)
{
    layout->streets++;
    for (int i = 0; i < cells; i++)
        *layout_edge(layout, spot_step(from, axis, i), axis) =
            (Edge){.street = layout->streets, .kind = (uint8_t)kind};
}

static void pave_around(Layout *layout, Plot plot)
{
    for (Axis axis = 0; axis < AXES; axis++) {
        for (int i = 0; i < plot_size(plot, axis); i++) {
            layout_edge(layout, spot_step(plot.min, axis, i), axis)->paved = true;
            layout_edge(layout, spot_step(plot.max, axis, -1 - i), axis)->paved = true;
        }
    }
}

static void add_country(Layout *layout, Plot plot, Luck *luck)
{
    Point centre = plot_centre(plot);
    double away = remoteness(layout, centre);
    if (away > layout->land_radius)
        return;
    /* Neighbours share most of their luck, so that woods span several plots. */
    Luck wood = luck_for(layout->seed, "woods", (uint64_t)(int64_t)floor(centre.x / 13),
                         (uint64_t)(int64_t)floor(centre.y / 13));
    bool wooded =
        away > layout->town_radius + 4 && luck_chance(luck, luck_chance(&wood, 0.3) ? 0.85 : 0.06);
    if (wooded || luck_chance(luck, 0.85))
        vec_push(&layout->greens, (Green){plot, wooded ? AREA_FOREST : AREA_FIELD});
}

static void divide_plot(Layout *layout, Plot plot)
{
    Luck luck = luck_for(layout->seed, "plot", layout_index(layout, plot.min),
                         layout_index(layout, plot.max));
    Axis longer = plot_size(plot, AXIS_X) >= plot_size(plot, AXIS_Y) ? AXIS_X : AXIS_Y;
    int length = plot_size(plot, longer), depth = plot_size(plot, across(longer));
    int cells = plot_cells(plot);
    double away = remoteness(layout, plot_centre(plot));

    if (away - length * 0.5 > layout->town_radius && length <= 5 + (int)luck_below(&luck, 4)) {
        add_country(layout, plot, &luck);
        return;
    }
    if (away < layout->town_radius && away > 3 && depth >= 3 && cells <= 24 &&
        luck_chance(&luck, 0.09)) {
        pave_around(layout, plot);
        bool pond = cells >= 16 && luck_chance(&luck, 0.4);
        vec_push(&layout->greens, (Green){plot, pond ? AREA_WATER : AREA_PARK});
        return;
    }
    if (depth < 2 * BLOCK_DEPTH_CELLS && length <= (depth == BLOCK_DEPTH_CELLS ? 6 : 3)) {
        if (away < layout->town_radius)
            pave_around(layout, plot);
        else
            add_country(layout, plot, &luck);
        return;
    }

    /* Cutting lengthways now and then gives runs of parallel streets. */
    Axis cut = length <= 6 && depth >= 2 * BLOCK_DEPTH_CELLS && luck_chance(&luck, 0.5)
                   ? across(longer)
                   : longer;
    int size = plot_size(plot, cut);
    int margin = size >= 9 ? size / 3 : BLOCK_DEPTH_CELLS;
    int offset = margin + (int)luck_below(&luck, (uint32_t)(size - 2 * margin + 1));
    if (size % 2 == 0)
        offset += offset % 2; /* Leaves no strip of three, whose middle no street would reach. */

    Plot first = plot, second = plot;
    first.max.at[cut] = second.min.at[cut] = plot.min.at[cut] + offset;
    name_line(layout, second.min, across(cut), plot_size(plot, across(cut)),
              cells >= 90 ? ROAD_TERTIARY : ROAD_STREET);
    divide_plot(layout, first);
    divide_plot(layout, second);
}

static int compare_divides(const void *a, const void *b)
{
    return COMPARE(((const Divide *)a)->at, ((const Divide *)b)->at);
}

static Divides choose_divides(const Layout *layout, Axis axis)
{
    Luck luck = luck_for(layout->seed, "main roads", axis, 0);
    Divides divides = {0};
    vec_push(&divides, (Divide){0, ROAD_PRIMARY});
    for (int side = -1; side <= 1; side += 2) {
        int at = 0;
        if (axis == AXIS_Y && side > 0) {
            at = layout->river_y + RIVER_CELLS;
            vec_push(&divides, (Divide){layout->river_y, ROAD_STREET});
            vec_push(&divides, (Divide){at, ROAD_TERTIARY});
        }
        for (int count = 1;; count++) {
            at += DISTRICT_MIN_CELLS +
                  (int)luck_below(&luck, DISTRICT_MAX_CELLS - DISTRICT_MIN_CELLS + 1);
            if (at > layout->half - DISTRICT_MIN_CELLS / 2)
                break;
            vec_push(&divides,
                     (Divide){side * at, count % PRIMARY_EVERY ? ROAD_SECONDARY : ROAD_PRIMARY});
        }
        vec_push(&divides, (Divide){side * layout->half, ROAD_STREET});
    }
    vec_sort(&divides, compare_divides);
    return divides;
}

/* Primary roads run on into the country, and secondary ones a little way, for the farms. */
static void lay_divide(Layout *layout, Divide divide, Axis along)
{
    Spot start = spot_step(spot_step((Spot){0}, across(along), divide.at), along, -layout->half);
    name_line(layout, start, along, 2 * layout->half, divide.kind);
    if (divide.kind > ROAD_SECONDARY)
        return;
    bool leaves_town = divide.kind == ROAD_PRIMARY && abs(divide.at) < layout->town_radius;
    double reach = leaves_town ? layout->land_radius : layout->town_radius * 1.2;
    for (int i = 1; i < 2 * layout->half - 1; i++) {
        Spot spot = spot_step(start, along, i);
        Edge *edge = layout_edge(layout, spot, along);
        int from_bank = spot.at[AXIS_Y] - layout->river_y;
        edge->bridge = along == AXIS_Y && from_bank >= 0 && from_bank < RIVER_CELLS;
        /* A bridge is built whole, and only if the road goes on beyond it. */
        if (edge->bridge)
            spot.at[AXIS_Y] = layout->river_y + RIVER_CELLS;
        edge->paved = remoteness(layout, spot_point(spot)) < reach;
    }
}

/* The river runs a little beyond the last field, and so under every bridge. */
static void measure_river(Layout *layout)
{
    for (int x = -layout->half; x <= layout->half; x++) {
        if (remoteness(layout, (Point){x, layout->river_y + RIVER_CELLS}) <
            layout->land_radius + 3) {
            layout->river_from_x = (int)least(layout->river_from_x, x - 2);
            layout->river_to_x = x + 2;
        }
    }
}

Layout layout_new(int64_t seed, double street_m)
{
    Luck luck = luck_for(seed, "river bank", 0, 0);
    Layout layout = {.seed = seed, .town_radius = most(sqrt(street_m / STREET_PER_CELL_M / PI), 4)};
    layout.land_radius = layout.town_radius * 1.25 + COUNTRY_CELLS;
    layout.half = (int)(layout.land_radius * 1.5) + DISTRICT_MIN_CELLS;
    layout.river_y = 4 + (int)luck_below(&luck, 5);
    layout.edges = memory_new(layout_spots(&layout) * AXES, sizeof(Edge));

    measure_river(&layout);

    Divides divides[AXES];
    for (Axis axis = 0; axis < AXES; axis++) {
        divides[axis] = choose_divides(&layout, axis);
        FOR_EACH (divide, &divides[axis])
            lay_divide(&layout, *divide, across(axis));
    }
    const Divide *xs = divides[AXIS_X].items, *ys = divides[AXIS_Y].items;
    for (size_t y = 1; y < divides[AXIS_Y].count; y++) {
        for (size_t x = 1; x < divides[AXIS_X].count && ys[y - 1].at != layout.river_y; x++)
            divide_plot(&layout, (Plot){{{xs[x - 1].at, ys[y - 1].at}}, {{xs[x].at, ys[y].at}}});
    }
    vec_free(&divides[AXIS_X]);
    vec_free(&divides[AXIS_Y]);
    return layout;
}

void layout_free(Layout *layout)
{
    free(layout->edges);
    vec_free(&layout->greens);
}

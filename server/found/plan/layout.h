/* server/found/plan/layout.h
 *
 * A generated town on a square lattice, before it is bent into shape. Main roads and a river cut
 * the lattice into districts, and each district is halved again and again into blocks or fields.
 * Roads run only along the lattice's edges, so they meet only at its points. Places are in cells
 * from the crossroads at the centre.
 */
#pragma once
#include "base/geometry.h"
#include "schema/tables.h"

#define CELL_M 34.0

enum {
    RIVER_CELLS = 3, /* From bank to bank. */
};

typedef enum {
    AXIS_X,
    AXIS_Y,
    AXES
} Axis;

typedef struct {
    int at[AXES];
} Spot;

/* The cells from `min` up to, but not including, `max`. */
typedef struct {
    Spot min, max;
} Plot;

typedef struct {
    uint32_t street; /* Shared by the edges of one street; never 0. */
    uint8_t kind;    /* A RoadKind. */
    bool paved, bridge;
} Edge;

typedef struct {
    Plot plot;
    AreaKind kind; /* AREA_WATER is a park with a pond. */
} Green;

typedef struct {
    int64_t seed;
    int half;    /* The lattice runs from -half to half on both axes. */
    int river_y; /* The southern bank. */
    int river_from_x, river_to_x;
    double town_radius, land_radius;
    uint32_t streets;
    Edge *edges;
    VEC(Green) greens;
} Layout;

/* Lays out about this length of street. A few paved edges may be cut off from the centre. */
Layout layout_new(int64_t seed, double street_m);
void layout_free(Layout *layout);

static inline size_t layout_spots(const Layout *layout)
{
    size_t side = (size_t)layout->half * 2 + 1;
    return side * side;
}

static inline size_t layout_index(const Layout *layout, Spot spot)
{
    return (size_t)(spot.at[AXIS_Y] + layout->half) * ((size_t)layout->half * 2 + 1) +
           (size_t)(spot.at[AXIS_X] + layout->half);
}

/* The edge that leaves a spot in the rising direction. None on the lattice's rim is paved. */
static inline Edge *layout_edge(const Layout *layout, Spot spot, Axis axis)
{
    return &layout->edges[layout_index(layout, spot) * AXES + axis];
}

static inline Spot spot_step(Spot spot, Axis axis, int cells)
{
    spot.at[axis] += cells;
    return spot;
}

static inline Point spot_point(Spot spot)
{
    return (Point){spot.at[AXIS_X], spot.at[AXIS_Y]};
}

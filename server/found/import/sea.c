/* The sea, from natural=coastline, which has the land on its left. An extract holds only parts of
 * the coast, so each is carried straight on to the rim of a box, and the sea is closed clockwise
 * along that rim. If the result would drown anything but a pier, there is no sea at all. */
#include "found/import/cover.h"
#include "found/import/regions.h"
#include "found/import/strands.h"
#include "found/import/tags.h"

#define PIER_M 40.0

/* Places on the rim run clockwise from 0 at the north-west corner, one to a side. */
typedef struct {
    const PointList *line;
    double enters, leaves;
    bool used;
} Shore;

typedef struct {
    Box rim;
    VEC(Shore) shores;
    Strands waters; /* Rings of sea. */
    Regions wet;
    VEC(Segment) edges; /* Of the mapped coast. */
    Grid edge_grid;
} Sea;

static Point rim_corner(Box rim, int corner)
{
    Point corners[] = {{rim.min.x, rim.max.y}, rim.max, {rim.max.x, rim.min.y}, rim.min};
    return corners[corner % 4];
}

static Segment rim_side(Box rim, int side)
{
    return (Segment){rim_corner(rim, side), rim_corner(rim, side + 1)};
}

static Point rim_point(Box rim, double place)
{
    return segment_at(rim_side(rim, (int)place), place - floor(place));
}

static double rim_nearest(Box rim, Point point)
{
    int best = 0;
    for (int side = 1; side < 4; side++) {
        if (segment_distance(rim_side(rim, side), point) <
            segment_distance(rim_side(rim, best), point))
            best = side;
    }
    return best + segment_nearest(rim_side(rim, best), point);
}

static int compare_entries(const void *a, const void *b)
{
    const Shore *first = a, *second = b;
    return first->enters != second->enters ? COMPARE(first->enters, second->enters)
                                           : COMPARE(first->line, second->line);
}

/* The first to enter clockwise of this place. */
static Shore *next_shore(const Sea *sea, double place)
{
    size_t low = 0, high = sea->shores.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (sea->shores.items[middle].enters < place)
            low = middle + 1;
        else
            high = middle;
    }
    return &sea->shores.items[low < sea->shores.count ? low : 0];
}

/* Fails if two shores lead to the same one, as they do when part of the coast is missing. */
static bool close_water(Sea *sea, Shore *first)
{
    Strand water = {0};
    Shore *shore = first;
    while (!shore->used) {
        shore->used = true;
        vec_push(&water.line, rim_point(sea->rim, shore->enters));
        FOR_EACH (point, shore->line)
            vec_push(&water.line, *point);
        vec_push(&water.line, rim_point(sea->rim, shore->leaves));

        Shore *next = next_shore(sea, shore->leaves);
        double until = next->enters < shore->leaves ? next->enters + 4 : next->enters;
        for (int corner = (int)shore->leaves + 1; corner <= until; corner++)
            vec_push(&water.line, rim_corner(sea->rim, corner));
        shore = next;
    }
    vec_push(&sea->waters, water);
    return shore == first;
}

static bool close_waters(Sea *sea)
{
    vec_sort(&sea->shores, compare_entries);
    FOR_EACH (shore, &sea->shores) {
        if (!shore->used && !close_water(sea, shore))
            return false;
    }
    /* With only islands, the sea is all around. */
    if (sea->shores.count == 0) {
        Strand water = {0};
        for (int corner = 0; corner < 4; corner++)
            vec_push(&water.line, rim_corner(sea->rim, corner));
        vec_push(&sea->waters, water);
    }
    FOR_EACH (water, &sea->waters)
        regions_add(&sea->wet, points_of(&water->line), true);
    return true;
}

static void survey_coast(Sea *sea, const Strands *coast)
{
    FOR_EACH (strand, coast) {
        Points points = points_of(&strand->line);
        sea->rim = box_join(sea->rim, box_grow(ring_box(points), 1));
        for (size_t i = 0; i + !strand->closed < points.count; i++) {
            vec_push(&sea->edges, ring_edge(points, i));
            grid_insert(&sea->edge_grid, (uint32_t)sea->edges.count,
                        segment_box(ring_edge(points, i)));
        }
    }
    FOR_EACH (strand, coast) {
        const PointList *line = &strand->line;
        if (strand->closed)
            regions_add(&sea->wet, points_of(line), false);
        else
            vec_push(&sea->shores,
                     (Shore){.line = line,
                             .enters = rim_nearest(sea->rim, line->items[0]),
                             .leaves = rim_nearest(sea->rim, line->items[line->count - 1])});
    }
}

static double to_coast(const void *context, uint32_t id, Point from)
{
    return segment_distance(((const Sea *)context)->edges.items[id - 1], from);
}

static bool is_offshore(void *context, Point point)
{
    Sea *sea = context;
    return regions_label(&sea->wet, point, false) &&
           !grid_nearest(&sea->edge_grid, point, PIER_M, to_coast, sea);
}

static void add_sea(Import *import, const Strands *coast)
{
    Sea sea = {.rim = import->frame};
    survey_coast(&sea, coast);
    if (close_waters(&sea) && !cover_drowns(import->world, sea.rim, is_offshore, &sea)) {
        FOR_EACH (water, &sea.waters)
            cover_add(import, AREA_WATER, points_of(&water->line));
        FOR_EACH (strand, coast) {
            if (strand->closed)
                cover_add(import, AREA_ISLAND, points_of(&strand->line));
        }
    }
    vec_free(&sea.shores);
    strands_free(&sea.waters);
    regions_free(&sea.wet);
    vec_free(&sea.edges);
    grid_free(&sea.edge_grid);
}

void import_sea(Import *import)
{
    Ways ways = {0};
    FOR_EACH (way, &import->data->objects[OSM_WAY]) {
        if (tag_is(import->data, way, KEY_NATURAL, "coastline"))
            vec_push(&ways, way);
    }
    Strands coast = strands_join(import, &ways);
    if (coast.count)
        add_sea(import, &coast);
    strands_free(&coast);
    vec_free(&ways);
}

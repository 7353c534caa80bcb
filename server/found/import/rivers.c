/* Rivers and canals that are mapped as lines become ribbons of water, broken wherever one would
 * drown something. Where the banks are mapped too, the ribbon lies unseen between them. */
#include "found/import/cover.h"
#include "found/import/strands.h"
#include "found/import/tags.h"

#define USUAL_WIDTH_M 12.0
#define WIDTH_MAX_M 500.0

/* A line across the river, from its left bank to its right. */
typedef VEC(Segment) Rungs;

static void add_ribbon(Import *import, Rungs *rungs)
{
    PointList ring = {0};
    FOR_EACH (rung, rungs)
        vec_push(&ring, rung->a);
    while (rungs->count)
        vec_push(&ring, rungs->items[--rungs->count].b);
    cover_add(import, AREA_WATER, points_of(&ring));
    vec_free(&ring);
}

static Segment rung_at(Points line, size_t index, double width_m)
{
    Segment through = {line.items[index ? index - 1 : 0],
                       line.items[index + 1 < line.count ? index + 1 : index]};
    Point half = point_scale(point_right(segment_direction(through)), width_m / 2);
    return (Segment){point_sub(line.items[index], half), point_add(line.items[index], half)};
}

static void add_river(Import *import, Points line, double width_m)
{
    Rungs rungs = {0};
    for (size_t i = 0; i < line.count; i++) {
        Segment rung = rung_at(line, i, width_m);
        if (rungs.count) {
            Segment last = rungs.items[rungs.count - 1];
            Points reach = {(Point[]){last.a, rung.a, rung.b, last.b}, 4};
            if (cover_ring_drowns(import->world, reach))
                add_ribbon(import, &rungs);
        }
        vec_push(&rungs, rung);
    }
    add_ribbon(import, &rungs);
    vec_free(&rungs);
}

void import_rivers(Import *import)
{
    const OsmData *data = import->data;
    FOR_EACH (way, &data->objects[OSM_WAY]) {
        if (!tag_is(data, way, KEY_WATERWAY, "river canal") || tag_is(data, way, KEY_TUNNEL, "*"))
            continue;
        double width_m = value_metres(osm_tag(data, way, KEY_WIDTH));
        Strand strand = strands_of_way(import, way);
        add_river(import, points_of(&strand.line),
                  width_m > 0 ? least(width_m, WIDTH_MAX_M) : USUAL_WIDTH_M);
        vec_free(&strand.line);
    }
}

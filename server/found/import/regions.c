#include "found/import/regions.h"

enum {
    EDGES_PER_BAND = 16,
    BANDS_MAX = 128, /* Bounds the copies of an edge that spans them all. */
};

static size_t band_of(const Region *region, double y)
{
    double share = (y - region->box.min.y) / (region->box.max.y - region->box.min.y + 1);
    return (size_t)least(share * (double)region->band_count, (double)region->band_count - 1);
}

void regions_add(Regions *regions, Points ring, int label)
{
    if (ring.count < 3)
        return;
    Region region = {.label = label, .area_m2 = ring_area(ring), .box = ring_box(ring)};
    region.band_count = (size_t)clamp((double)ring.count / EDGES_PER_BAND, 1, BANDS_MAX);
    region.bands = memory_new(region.band_count, sizeof *region.bands);
    for (size_t i = 0; i < ring.count; i++) {
        Segment edge = ring_edge(ring, i);
        size_t last = band_of(&region, most(edge.a.y, edge.b.y));
        for (size_t band = band_of(&region, least(edge.a.y, edge.b.y)); band <= last; band++)
            vec_push(&region.bands[band], edge);
    }
    vec_push(&regions->all, region);
    grid_insert(&regions->grid, (uint32_t)regions->all.count, region.box);
}

static bool region_holds(const Region *region, Point point)
{
    bool inside = false;
    FOR_EACH (edge, &region->bands[band_of(region, point.y)]) {
        if ((edge->a.y > point.y) != (edge->b.y > point.y) &&
            point.x < segment_at(*edge, (point.y - edge->a.y) / (edge->b.y - edge->a.y)).x)
            inside = !inside;
    }
    return inside;
}

int regions_label(Regions *regions, Point point, int otherwise)
{
    const Region *smallest = NULL;
    grid_find(&regions->grid, box_around(point, 0), &regions->near);
    FOR_EACH (id, &regions->near) {
        const Region *region = &regions->all.items[*id - 1];
        if ((!smallest || region->area_m2 < smallest->area_m2) && region_holds(region, point))
            smallest = region;
    }
    return smallest ? smallest->label : otherwise;
}

void regions_free(Regions *regions)
{
    FOR_EACH (region, &regions->all) {
        for (size_t band = 0; band < region->band_count; band++)
            vec_free(&region->bands[band]);
        free(region->bands);
    }
    vec_free(&regions->all);
    grid_free(&regions->grid);
    vec_free(&regions->near);
}

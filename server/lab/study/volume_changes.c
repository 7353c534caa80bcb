#include "lab/study/volume_changes.h"
#include "lab/study/effects.h"
#include "world/roads.h"
#include "world/society.h"

/* A link that has been cut leaves pieces that lie on it, but for rounding. */
#define ON_LINK_M 0.1

enum {
    LISTED_MAX = 20000
};

static bool lies_on(Segment piece, Segment whole)
{
    return point_distance(piece.a, segment_at(whole, segment_nearest(whole, piece.a))) <
               ON_LINK_M &&
           point_distance(piece.b, segment_at(whole, segment_nearest(whole, piece.b))) < ON_LINK_M;
}

static Row find_twin(const World *first, const World *second, Row link, IdList *near)
{
    Segment piece = link_segment(second, link);
    Row same = find_of(first, link, second->link.rows.id[link]);
    if (same != NO_ROW && lies_on(piece, link_segment(first, same)))
        return same;
    near->count = 0;
    grid_find(&first->link_grid, box_around(segment_at(piece, 0.5), ON_LINK_M), near);
    FOR_EACH (id, near) {
        Row other = table_row(&first->link.rows, *id);
        if (lies_on(piece, link_segment(first, other)))
            return other;
    }
    return NO_ROW;
}

VolumeChanges volume_changes_new(const World *const towns[2])
{
    size_t count = towns[1]->link.rows.end;
    VolumeChanges volumes = {towns[1], memory_new(count, sizeof(Row)),
                             memory_new(count, sizeof(Sample))};
    IdList near = {0};
    FOR_ROWS (row, &towns[1]->link)
        volumes.twins[row] = find_twin(towns[0], towns[1], row, &near);
    vec_free(&near);
    return volumes;
}

void volume_changes_free(VolumeChanges *volumes)
{
    free(volumes->twins);
    free(volumes->changes);
}

void volume_changes_add_pair(VolumeChanges *volumes, double *const pair[2])
{
    FOR_ROWS (row, &volumes->town->link) {
        Row twin = volumes->twins[row];
        sample_add(&volumes->changes[row], pair[1][row] - (twin == NO_ROW ? 0 : pair[0][twin]));
    }
}

static double clear_change(const VolumeChanges *volumes, Row link)
{
    return change_is_clear(&volumes->changes[link]) ? round(volumes->changes[link].mean * 10) / 10
                                                    : 0;
}

typedef struct {
    Id link;
    double vehicles;
} LinkChange;

static int greatest_first(const void *first, const void *second)
{
    const LinkChange *a = first, *b = second;
    return fabs(a->vehicles) != fabs(b->vehicles) ? COMPARE(fabs(b->vehicles), fabs(a->vehicles))
                                                  : COMPARE(a->link, b->link);
}

json_t *volume_changes_list(const VolumeChanges *volumes)
{
    VEC(LinkChange) changes = {0};
    FOR_ROWS (row, &volumes->town->link) {
        if (clear_change(volumes, row) != 0)
            vec_push(&changes,
                     (LinkChange){volumes->town->link.rows.id[row], clear_change(volumes, row)});
    }
    vec_sort(&changes, greatest_first);
    json_t *list = json_array();
    for (size_t i = 0; i < changes.count && i < LISTED_MAX; i++)
        json_array_append_new(
            list, json_pack("[If]", (json_int_t)changes.items[i].link, changes.items[i].vehicles));
    vec_free(&changes);
    return list;
}

void volume_changes_map(const VolumeChanges *volumes, Export *export)
{
    export->changes = memory_new(volumes->town->link.rows.end, sizeof(double));
    FOR_ROWS (row, &volumes->town->link)
        export->changes[row] = clear_change(volumes, row);
    export->title = "Where traffic changes";
    export->frame = export_town_frame(volumes->town);
    export->width_px = 1600;
    export->height_px = 1200;
}

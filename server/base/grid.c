#include "base/grid.h"
#include <assert.h>

#define FINEST_CELL_M 128.0

typedef void Visit(void *context, const GridEntry *entry);

static double cell_size(int level)
{
    return FINEST_CELL_M * (1 << 2 * level);
}

static int32_t cell_of(double metres, int level)
{
    return (int32_t)floor(clamp(metres, -1e9, 1e9) / cell_size(level));
}

/* A thing is filed under the cell of its box's least corner. */
static GridLevel *file_of(Grid *grid, Box box, uint64_t *key)
{
    double extent = most(box.max.x - box.min.x, box.max.y - box.min.y);
    int level = 0;
    while (level < GRID_LEVELS - 1 && extent > cell_size(level))
        level++;
    *key = map_key((uint32_t)cell_of(box.min.x, level), (uint32_t)cell_of(box.min.y, level));
    return &grid->levels[level];
}

void grid_insert(Grid *grid, uint32_t id, Box box)
{
    uint64_t key;
    GridLevel *level = file_of(grid, box, &key);
    GridEntry entry = {box, id, map_get(&level->cells, key)};
    uint32_t place = level->first_free;
    if (place) {
        level->first_free = level->entries.items[place - 1].next;
        level->entries.items[place - 1] = entry;
    } else {
        vec_push(&level->entries, entry);
        place = (uint32_t)level->entries.count;
    }
    map_set(&level->cells, key, place);
    grid->count++;
    grid->widest_m = most(grid->widest_m, point_distance(box.min, box.max));
}

void grid_remove(Grid *grid, uint32_t id, Box box)
{
    uint64_t key;
    GridLevel *level = file_of(grid, box, &key);
    uint32_t first = map_get(&level->cells, key), *link = &first;
    while (*link && level->entries.items[*link - 1].id != id)
        link = &level->entries.items[*link - 1].next;
    assert(*link);

    uint32_t place = *link;
    GridEntry *entry = &level->entries.items[place - 1];
    *link = entry->next;
    *entry = (GridEntry){.next = level->first_free};
    level->first_free = place;
    map_set(&level->cells, key, first);
    grid->count--;
}

void grid_free(Grid *grid)
{
    for (int i = 0; i < GRID_LEVELS; i++) {
        vec_free(&grid->levels[i].entries);
        map_free(&grid->levels[i].cells);
    }
    *grid = (Grid){0};
}

static void visit_level(const GridLevel *level, int depth, Box box, Visit *visit, void *context)
{
    int32_t west = cell_of(box.min.x, depth) - 1, east = cell_of(box.max.x, depth);
    int32_t south = cell_of(box.min.y, depth) - 1, north = cell_of(box.max.y, depth);
    if ((int64_t)(east - west + 1) * (north - south + 1) > (int64_t)level->entries.count) {
        FOR_EACH (entry, &level->entries) {
            if (entry->id && boxes_touch(entry->box, box))
                visit(context, entry);
        }
        return;
    }
    for (int32_t x = west; x <= east; x++) {
        for (int32_t y = south; y <= north; y++) {
            uint32_t place = map_get(&level->cells, map_key((uint32_t)x, (uint32_t)y));
            for (; place; place = level->entries.items[place - 1].next) {
                if (boxes_touch(level->entries.items[place - 1].box, box))
                    visit(context, &level->entries.items[place - 1]);
            }
        }
    }
}

static void visit_box(const Grid *grid, Box box, Visit *visit, void *context)
{
    for (int depth = 0; depth < GRID_LEVELS; depth++) {
        if (grid->levels[depth].cells.count)
            visit_level(&grid->levels[depth], depth, box, visit, context);
    }
}

static void collect(void *found, const GridEntry *entry)
{
    vec_push((IdList *)found, entry->id);
}

static int compare_ids(const void *a, const void *b)
{
    return COMPARE(*(const uint32_t *)a, *(const uint32_t *)b);
}

void grid_find(const Grid *grid, Box box, IdList *found)
{
    found->count = 0;
    visit_box(grid, box, collect, found);
    vec_sort(found, compare_ids);
}

typedef struct {
    Point from;
    GridMeasure *measure;
    const void *context;
    uint32_t best;
    double distance;
} Search;

static void consider(void *context, const GridEntry *entry)
{
    Search *search = context;
    double distance = search->measure ? search->measure(search->context, entry->id, search->from)
                                      : point_distance(search->from, box_centre(entry->box));
    if (distance < search->distance ||
        (distance == search->distance && (!search->best || entry->id < search->best))) {
        search->best = entry->id;
        search->distance = distance;
    }
}

uint32_t grid_nearest(const Grid *grid, Point from, double reach, GridMeasure *measure,
                      const void *context)
{
    Search search = {from, measure, context, 0, 0};
    while (grid->count && !search.best && search.distance < reach) {
        search.distance = least(most(search.distance * 2, FINEST_CELL_M / 4), reach);
        visit_box(grid, box_around(from, search.distance), consider, &search);
    }
    return search.best;
}

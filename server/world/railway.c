#include "world/level_crossings.h"
#include "world/train_path.h"
#include <string.h>

static void list_legs(World *world)
{
    Railway *railway = &world->railway;
    const TrackTable *track = &world->track;
    const Table *nodes = &world->track_node.rows;
    vec_resize(&railway->first_legs, (size_t)nodes->end + 2);
    vec_resize(&railway->legs, 2 * (size_t)track->rows.count + 1);
    uint32_t *first = memset(railway->first_legs.items, 0, (nodes->end + 2) * sizeof *first);
    FOR_ROWS (row, track) {
        first[table_row(nodes, track->from_node[row]) + 2]++;
        first[table_row(nodes, track->to_node[row]) + 2]++;
    }
    for (Row node = 0; node < nodes->end; node++)
        first[node + 2] += first[node + 1];
    FOR_ROWS (row, track) {
        Leg leg = (Leg)track->rows.id[row];
        railway->legs.items[first[table_row(nodes, track->from_node[row]) + 1]++] = leg;
        railway->legs.items[first[table_row(nodes, track->to_node[row]) + 1]++] = -leg;
    }
}

void railway_index_tracks(World *world)
{
    Railway *railway = &world->railway;
    grid_free(&railway->grid);
    railway->grid = (Grid){0};
    FOR_ROWS (row, &world->track)
        grid_insert(&railway->grid, world->track.rows.id[row],
                    segment_box(track_segment(world, row)));
    list_legs(world);
}

void railway_build(World *world)
{
    railway_index_tracks(world);
    level_crossings_find(world);
    world->railway.stale = world->railway.occupied = false;
}

void railway_free(Railway *railway)
{
    grid_free(&railway->grid);
    vec_free(&railway->first_legs);
    vec_free(&railway->legs);
    crossing_index_free(&railway->on_links);
    crossing_index_free(&railway->on_tracks);
    vec_free(&railway->crossed_roads);
    vec_free(&railway->barred);
    vec_free(&railway->walkers_due);
    FOR_EACH (path, &railway->paths)
        train_path_free(path);
    vec_free(&railway->paths);
    vec_free(&railway->holders);
    vec_free(&railway->foreseen);
    vec_free(&railway->reported);
}

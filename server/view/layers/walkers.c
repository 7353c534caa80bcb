/* The walker layer. A walk's row never changes, so it is sent only on entering a tile. */
#include "sim/travel/walking.h"
#include "view/layers/layers.h"

enum {
    WALKERS_PER_TILE = 200
};

static Points walk_path(const World *world, Row walk)
{
    return table_ring(&world->walk.rows, world->walk.path[walk]);
}

void walkers_enlist(Views *views)
{
    const World *world = views->world;
    Box watched = EMPTY_BOX;
    FOR_EACH (channel, &views->channels) {
        if ((*channel)->key.layer == LAYER_walker)
            watched = box_join(watched, tile_box((*channel)->key));
    }
    FOR_ROWS (walk, &world->walk) {
        Points path = walk_path(world, walk);
        if (!boxes_touch(watched, ring_box(path)))
            continue;
        Point at = path_point(path, walk_progress_m(world, walk));
        Channel *channel = views_find(views, tile_at(LAYER_walker, 0, at));
        if (channel && channel->members.count < WALKERS_PER_TILE)
            vec_push(&channel->members, walk);
    }
}

void list_walker(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    FOR_EACH (walk, &channel->members) {
        Id id = world->walk.person[*walk];
        Row person = table_row(&world->person.rows, id);
        rows_add(rows,
                 &(WalkerRow){world->walk.rows.id[*walk], id, world->person.since_tick[person],
                              world->person.until_tick[person], walk_path(world, *walk)});
    }
}

/* The walker layer. A walk's row never changes, so it is sent only on entering a tile. */
#include "sim/travel/walking.h"
#include "view/layers/layers.h"

enum {
    WALKERS_PER_TILE = 200
};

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
    const WalkHaltTable *halts = &world->walk_halt;
    PointList timing = {0};
    FOR_EACH (walk, &channel->members) {
        Id id = world->walk.person[*walk];
        Row person = table_row(&world->person.rows, id);
        int64_t since = world->person.since_tick[person];
        timing.count = 0;
        FOR_HALTS (halt, world, *walk) {
            double along_m = halts->along_m[halt];
            vec_push(&timing, (Point){(double)(halts->reach_tick[halt] - since), along_m});
            vec_push(&timing, (Point){(double)(halts->leave_tick[halt] - since), along_m});
        }
        rows_add(rows, &(WalkerRow){world->walk.rows.id[*walk], id, since,
                                    world->person.until_tick[person], walk_path(world, *walk),
                                    points_of(&timing)});
    }
    vec_free(&timing);
}

#include "sim/roads/cut_offs.h"
#include "schema/users.h"
#include "world/closures.h"
#include "world/land.h"
#include "world/transit.h"

static void drop_mended(World *world, const Reachability *now)
{
    CutOffTable *cut_off = &world->cut_off;
    FOR_ROWS (row, cut_off) {
        Id building = (Id)cut_off->building[row], line = (Id)cut_off->bus_line[row];
        bool gone =
            find_of(world, building, building) == NO_ROW && find_of(world, line, line) == NO_ROW;
        uint8_t had = users_read(text_of(world, cut_off, users, row)),
                served = gone || map_get(&now->lines, line) ? ACCESS_ALL
                                                            : building_users_in(now, building);
        if (!(had & ~served))
            table_remove(&cut_off->rows, row);
        else if (had & served)
            cut_off->users[row] =
                table_store_text(&cut_off->rows, users_list(had & (uint8_t)~served).text);
    }
}

/* A closure that is in force. */
typedef struct {
    Point at;
    Id deed;
    bool brief;
} Closed;

typedef struct {
    World *world;
    VEC(Closed) closed; /* Those that may be to blame. */
    Id deed;
} Blame;

static Blame blame_of(World *world, Id deed)
{
    const ClosureTable *closure = &world->closure;
    Blame blame = {.world = world, .deed = deed};
    FOR_ROWS (row, closure) {
        if (closure->in_force[row] && (!deed || closure->deed[row] == deed))
            vec_push(&blame.closed,
                     (Closed){link_point(world, row_of(world, link, closure->link[row]), 0),
                              (Id)closure->deed[row], closure->minutes[row] < DAY_MINUTES});
    }
    return blame;
}

static Row add(const Blame *blame, Point at, uint8_t users)
{
    Closed nearest = {.deed = blame->deed};
    FOR_EACH (closed, &blame->closed) {
        if (closed == blame->closed.items ||
            point_distance(closed->at, at) < point_distance(nearest.at, at))
            nearest = *closed;
    }
    CutOffTable *cut_off = &blame->world->cut_off;
    Row row = table_add(&cut_off->rows);
    cut_off->users[row] = table_store_text(&cut_off->rows, users_list(users).text);
    cut_off->deed[row] = nearest.deed;
    cut_off->brief[row] = nearest.brief;
    return row;
}

void cut_offs_update(World *world, Reachability *before, Id deed)
{
    if (!before->buildings.count && !world->cut_off.rows.count)
        return;
    Reachability now = reachability_find(world, NULL);
    Blame blame = blame_of(world, deed);
    drop_mended(world, &now);
    FOR_ROWS (row, &world->building) {
        Id id = world->building.rows.id[row];
        uint8_t lost = users_lost(before, &now, id);
        if (!lost)
            continue;
        Row added = add(&blame, building_point(world, row), lost);
        world->cut_off.building[added] = id;
    }
    FOR_ROWS (row, &world->line) {
        Id id = world->line.rows.id[row];
        if (!line_is_lost(before, &now, id))
            continue;
        Row added = add(&blame, line_point(world, row), ACCESS_BUS);
        world->cut_off.bus_line[added] = id;
    }
    vec_free(&blame.closed);
    reachability_free(&now);
    reachability_free(before);
}

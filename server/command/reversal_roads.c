/* Puts nodes, links and bans back exactly as they were. Where others have since changed them, a
 * road that the deed built can still be taken away, link by link. A series of deeds shares one set
 * of road works, so nothing here may read the graph or the network. */
#include "command/deeds.h"
#include "command/relics.h"
#include "command/reversal.h"
#include "sim/land/lots.h"
#include "sim/land/reach.h"
#include "sim/roads/cut_offs.h"
#include "sim/roads/edit.h"
#include "sim/roads/strip.h"
#include "world/closures.h"
#include "world/row_image.h"

/* A link's ends are road already for about this far. */
#define JOINED_M 8.0

/* What the deed built itself goes however it has changed. */
static bool is_as_left(const Reversal *reversal, const World *world, const Relic *relic)
{
    const Table *table = world_table(world, relic->table);
    Row row = table_find(table, relic->id);
    if (row == NO_ROW || relic->change == CHANGE_REMOVED)
        return row == NO_ROW && relic->change == CHANGE_REMOVED;
    bool own = relic->change == CHANGE_ADDED &&
               (relic->table == TABLE_node ||
                (relic->table == TABLE_link && world->link.deed[row] == reversal->deed));
    return own || row_matches_image_beside(table, row, relic->after,
                                           world_table(reversal->old, relic->table), relic->was);
}

/* Where a node will be, if it will exist. */
static bool old_place(const Reversal *reversal, const World *world, Id node, Point *at)
{
    const Relic *relic = reversal_find(reversal, TABLE_node, node);
    Row row = relic ? relic->was : find_of(world, node, node);
    if (row != NO_ROW)
        *at = node_point(relic ? reversal->old : world, row);
    return row != NO_ROW;
}

static bool check_plan(const Reversal *reversal, Row was, Error *error)
{
    return !reversal->old->node.signal_plan[was].size ||
           signal_plan_parse(text_of(reversal->old, node, signal_plan, was), &(SignalPlan){0},
                             error);
}

/* A node that the deed added can go only with all its links. Ids rise, so few need a look. */
static bool check_added_nodes(const Reversal *reversal, const World *world, Error *error)
{
    Id first = UINT32_MAX, last = 0;
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_node && relic->change == CHANGE_ADDED) {
            first = relic->id < first ? relic->id : first;
            last = relic->id > last ? relic->id : last;
        }
    }
    const LinkTable *link = &world->link;
    for (Row row = 0; last && row < link->rows.end; row++) {
        Id from = link->from_node[row], to = link->to_node[row], id = link->rows.id[row];
        if (((from >= first && from <= last) || (to >= first && to <= last)) && id &&
            !reversal_find(reversal, TABLE_link, id))
            return error_set(error, "link %u has since been joined to it", id);
    }
    return true;
}

static Id crossed_by(const Reversal *reversal, const World *world, Segment line)
{
    IdList near = {0};
    grid_find(&world->link_grid, segment_box(line), &near);
    Id found = 0;
    FOR_EACH (id, &near) {
        Row link = row_of(world, link, *id);
        double share;
        if (world->link.deed[link] > reversal->deed && link_is_on_ground(world, link) &&
            segments_cross(line, link_segment(world, link), &share) && share > 0.001 &&
            share < 0.999)
            found = *id;
    }
    vec_free(&near);
    return found;
}

static bool check_link(const Reversal *reversal, const Relic *relic, const World *world,
                       Error *error)
{
    const LinkTable *old = &reversal->old->link;
    Row was = relic->was;
    Strip strip = {.width_m = old->right_of_way_m[was], .joined_m = {JOINED_M, JOINED_M}};
    if (!old_place(reversal, world, old->from_node[was], &strip.line.a) ||
        !old_place(reversal, world, old->to_node[was], &strip.line.b) ||
        old->from_node[was] == old->to_node[was])
        return error_set(error, "a road that it joined has since gone");
    if (find_of(world, style, old->style[was]) == NO_ROW)
        return error_set(error, "the style that link %u had has since been removed", relic->id);
    if (old->bridge[was] || old->tunnel[was])
        return true;
    Id other = crossed_by(reversal, world, strip.line);
    IdList found = {0};
    strip_find_buildings(world, strip, (Strips){0}, &found);
    Id building = 0;
    FOR_EACH (id, &found)
        building = building_is_mapped(world, row_of(world, building, *id)) ? building : *id;
    vec_free(&found);
    return !(other || building) || error_set(error, "%s %u has since been built there",
                                             other ? "link" : "building", other ? other : building);
}

static bool can_restore(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        if (table_is_of_roads(relic->table) && !is_as_left(reversal, world, relic))
            return error_set(error, "%s %u has since been changed", table_info(relic->table)->name,
                             relic->id);
        if ((relic->table == TABLE_node && relic->was != NO_ROW &&
             !check_plan(reversal, relic->was, error)) ||
            (relic->table == TABLE_link && relic->was != NO_ROW &&
             !check_link(reversal, relic, world, error)))
            return false;
    }
    return check_added_nodes(reversal, world, error);
}

static bool check_doors(const Reversal *reversal, const World *world, Error *error)
{
    FOR_ROWS (row, &world->building) {
        Row link = find_of(world, link, world->building.link[row]);
        if (link != NO_ROW && world->link.deed[link] == reversal->deed &&
            !building_is_mapped(world, row))
            return error_set(error, "building %u now has its door on it",
                             world->building.rows.id[row]);
    }
    return true;
}

bool roads_can_reverse(Reversal *reversal, const World *world, Error *error)
{
    if (!reversal->forced && !check_doors(reversal, world, error))
        return false;
    reversal->roads_as_left = can_restore(reversal, world, error);
    if (reversal->roads_as_left)
        return true;
    FOR_ROWS (link, &world->link) {
        if (world->link.deed[link] == reversal->deed)
            return true;
    }
    /* A closure can be lifted though its links stay cut. */
    FOR_ROWS (row, &world->closure) {
        if (world->closure.deed[row] == reversal->deed)
            return true;
    }
    return false;
}

/* The ids of the links that the deed touched, and of those at nodes that it altered. */
static IdList links_affected(const Reversal *reversal, const World *world)
{
    IdList ids = {0};
    Map listed = {0};
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == TABLE_link)
            vec_push(&ids, relic->id);
        if (relic->table != TABLE_node || relic->change != CHANGE_ALTERED)
            continue;
        IdList arms = node_links(world, row_of(world, node, relic->id));
        FOR_EACH (id, &arms) {
            if (!reversal_find(reversal, TABLE_link, *id) && map_add(&listed, *id))
                vec_push(&ids, *id);
        }
        vec_free(&arms);
    }
    map_free(&listed);
    return ids;
}

static int lowest_first(const void *a, const void *b)
{
    return COMPARE(*(const Id *)a, *(const Id *)b);
}

static void restore_rows(const Reversal *reversal, World *world, TableId id)
{
    Table *table = world_table(world, id);
    IdList gone = {0};
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == id && relic->change == CHANGE_REMOVED)
            vec_push(&gone, relic->id);
    }
    vec_sort(&gone, lowest_first);
    table_restore_all(table, gone.items, gone.count);
    vec_free(&gone);
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table == id && relic->was == NO_ROW)
            table_remove(table, table_row(table, relic->id));
        else if (relic->table == id)
            table_copy_row(table, table_row(table, relic->id), world_table(reversal->old, id),
                           relic->was);
    }
}

static void restore(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    IdList links = links_affected(reversal, world);
    FOR_EACH (id, &links) {
        if (find_of(world, link, *id) == NO_ROW)
            vec_push(&rollback->reopened, *id);
        else
            link_lift(world, row_of(world, link, *id));
        map_set(&rollback->relaid, *id, 1);
    }
    for (TableId table = 0; table < TABLES; table++) {
        if (table_is_of_roads(table))
            restore_rows(reversal, world, table);
    }
    FOR_EACH (id, &links) {
        Row link = find_of(world, link, *id);
        if (link == NO_ROW)
            continue;
        link_lay(world, link);
        rollback->relaid_box =
            box_join(rollback->relaid_box, segment_box(link_segment(world, link)));
    }
    vec_free(&links);
}

/* Closures also come and go with the clock, so each is taken back if it can be. */
static void restore_closures(const Reversal *reversal, World *world)
{
    FOR_EACH (relic, &reversal->relics) {
        if (relic->table != TABLE_closure)
            continue;
        Row now = find_of(world, closure, relic->id);
        if (relic->was != NO_ROW)
            relic_put_back(relic, world);
        else if (now != NO_ROW)
            table_remove(&world->closure.rows, now);
    }
    FOR_ROWS (row, &world->closure) {
        if (world->closure.deed[row] == reversal->deed)
            table_remove(&world->closure.rows, row);
    }
}

void roads_reverse(const Reversal *reversal, Rollback *rollback)
{
    World *world = rollback->world;
    if (!rollback->road_deed) {
        rollback->before = reachability_find(world, NULL);
        rollback->works = road_works_begin(world);
        rollback->relaid_box = EMPTY_BOX;
    }
    rollback->road_deed = reversal->deed;
    vec_push(&rollback->surroundings,
             deed_surroundings(world, row_of(world, deed, reversal->deed)));
    if (reversal->roads_as_left)
        restore(reversal, rollback);
    restore_closures(reversal, world);
    FOR_ROWS (row, &world->link) {
        if (world->link.deed[row] == reversal->deed)
            link_remove(world, row);
    }
}

static void sweep(World *world)
{
    bool *linked = memory_new(world->node.rows.end, sizeof *linked);
    FOR_ROWS (row, &world->link)
        linked[row_of(world, node, world->link.from_node[row])] =
            linked[row_of(world, node, world->link.to_node[row])] = true;
    FOR_ROWS (row, &world->node) {
        if (!linked[row])
            table_remove(&world->node.rows, row);
    }
    const TurnBanTable *ban = &world->turn_ban;
    FOR_ROWS (row, ban) {
        if (find_of(world, link, ban->from_link[row]) == NO_ROW ||
            find_of(world, link, ban->to_link[row]) == NO_ROW ||
            find_of(world, node, ban->node[row]) == NO_ROW)
            table_remove(&world->turn_ban.rows, row);
    }
    free(linked);
}

/* Buildings that lost their door with a link have it there again. */
static void return_doors(World *world, Row link)
{
    IdList near = {0};
    grid_find(&world->building_grid, box_grow(segment_box(link_segment(world, link)), DOOR_REACH_M),
              &near);
    FOR_EACH (id, &near) {
        Row building = row_of(world, building, *id),
            door = find_of(world, link, world->building.link[building]);
        Point centre = building_point(world, building);
        if (door != NO_ROW &&
            segment_distance(link_segment(world, link), centre) <
                segment_distance(link_segment(world, door), centre) &&
            land_nearest_street(world, centre) == link)
            building_find_door(world, building);
    }
    vec_free(&near);
}

void roads_end_works(Rollback *rollback)
{
    World *world = rollback->world;
    sweep(world);
    closures_enforce(world, &(Map){0});
    doors_forget(world, &rollback->relaid);
    FOR_EACH (id, &rollback->reopened) {
        if (find_of(world, link, *id) != NO_ROW)
            return_doors(world, row_of(world, link, *id));
    }
    road_works_end(world, &rollback->works);
    cut_offs_update(world, &rollback->before, rollback->road_deed);
    reach_update(world, rollback->road_deed);
    plots_refresh(world, rollback->relaid_box);
    FOR_EACH (box, &rollback->surroundings)
        plots_refresh(world, *box);
    map_free(&rollback->relaid);
    vec_free(&rollback->reopened);
    vec_free(&rollback->surroundings);
    rollback->road_deed = 0;
}

/* Puts nodes, links and bans back exactly as they were. Where others have since changed them, a
 * road that the deed built can still be taken away, link by link. */
#include "command/reversal.h"
#include "sim/roads/edit.h"
#include "sim/roads/reseat.h"
#include "sim/roads/strip.h"
#include "world/row_image.h"
#include <string.h>

/* A link's ends are road already for about this far. */
#define JOINED_M 8.0

static bool is_of_roads(const Relic *relic)
{
    return relic->table == TABLE_node || relic->table == TABLE_link ||
           relic->table == TABLE_turn_ban;
}

static bool is_as_left(const World *world, const Relic *relic)
{
    const Table *table = world_table(world, relic->table);
    Row row = table_find(table, relic->id);
    char *image = row == NO_ROW ? NULL : row_image(table, row);
    bool same = strcmp(image ? image : "", relic->became) == 0 &&
                (row == NO_ROW) == (relic->change == CHANGE_REMOVED);
    free(image);
    return same;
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

static bool check_node(const Reversal *reversal, const Relic *relic, const World *world,
                       Error *error)
{
    SignalPlan plan;
    if (relic->was != NO_ROW && reversal->old->node.signal_plan[relic->was].size &&
        !signal_plan_parse(text_of(reversal->old, node, signal_plan, relic->was), &plan, error))
        return false;
    Row row = find_of(world, node, relic->id);
    if (row == NO_ROW ||
        (relic->was != NO_ROW &&
         point_distance(node_point(world, row), node_point(reversal->old, relic->was)) == 0))
        return true;
    Arms arms = graph_arms(&world->graph, row);
    FOR_EACH (arm, &arms) {
        if (!reversal_find(reversal, TABLE_link, leg_link(arm->leg)) && relic->was == NO_ROW)
            return error_set(error, "link %u has since been joined to it", leg_link(arm->leg));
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
        old->from_node[was] == old->to_node[was] ||
        find_of(world, style, old->style[was]) == NO_ROW)
        return error_set(error, "a road that it joined has since gone");
    if (old->bridge[was] || old->tunnel[was])
        return true;
    Id other = crossed_by(reversal, world, strip.line);
    IdList found = {0};
    strip_find_buildings(world, strip, (Strips){0}, &found);
    Id building = 0;
    FOR_EACH (id, &found)
        building = world->building.osm_id[row_of(world, building, *id)] ? building : *id;
    vec_free(&found);
    return !(other || building) || error_set(error, "%s %u has since been built there",
                                             other ? "link" : "building", other ? other : building);
}

static bool can_restore(const Reversal *reversal, const World *world, Error *error)
{
    FOR_EACH (relic, &reversal->relics) {
        if (is_of_roads(relic) && !is_as_left(world, relic))
            return error_set(error, "%s %u has since been changed", table_info(relic->table)->name,
                             relic->id);
        if ((relic->table == TABLE_node && !check_node(reversal, relic, world, error)) ||
            (relic->table == TABLE_link && relic->was != NO_ROW &&
             !check_link(reversal, relic, world, error)))
            return false;
    }
    return true;
}

bool roads_can_reverse(const Reversal *reversal, const World *world, bool forced, Error *error)
{
    FOR_ROWS (row, &world->building) {
        Row link = find_of(world, link, world->building.link[row]);
        if (!forced && link != NO_ROW && world->link.deed[link] == reversal->deed &&
            !world->building.osm_id[row])
            return error_set(error, "building %u now has its door on it",
                             world->building.rows.id[row]);
    }
    FOR_ROWS (link, &world->link) {
        if (world->link.deed[link] == reversal->deed)
            return true;
    }
    return can_restore(reversal, world, error);
}

static void put_back(const Reversal *reversal, const Relic *relic, World *world)
{
    Table *table = world_table(world, relic->table);
    Row row = table_find(table, relic->id);
    if (relic->was == NO_ROW) {
        table_remove(table, row);
        return;
    }
    char *image = row_image(world_table(reversal->old, relic->table), relic->was);
    row_from_image(table, row == NO_ROW ? table_restore(table, relic->id) : row, image);
    free(image);
}

/* `links` gets the id of every link that is lifted and laid again. */
static void restore(const Reversal *reversal, World *world, Map *links)
{
    FOR_ROWS (row, &world->link) {
        Id id = world->link.rows.id[row];
        if (reversal_find(reversal, TABLE_link, id) ||
            reversal_find(reversal, TABLE_node, world->link.from_node[row]) ||
            reversal_find(reversal, TABLE_node, world->link.to_node[row])) {
            link_lift(world, row);
            map_set(links, id, 1);
        }
    }
    FOR_EACH (relic, &reversal->relics) {
        if (is_of_roads(relic))
            put_back(reversal, relic, world);
    }
    FOR_ROWS (row, &world->link) {
        Id id = world->link.rows.id[row];
        if (map_get(links, id) || reversal_find(reversal, TABLE_link, id))
            link_lay(world, row);
    }
}

static void sweep(World *world)
{
    Map linked = {0};
    FOR_ROWS (row, &world->link) {
        map_set(&linked, world->link.from_node[row], 1);
        map_set(&linked, world->link.to_node[row], 1);
    }
    FOR_ROWS (row, &world->node) {
        if (!map_get(&linked, world->node.rows.id[row]))
            table_remove(&world->node.rows, row);
    }
    const TurnBanTable *ban = &world->turn_ban;
    FOR_ROWS (row, ban) {
        if (find_of(world, link, ban->from_link[row]) == NO_ROW ||
            find_of(world, link, ban->to_link[row]) == NO_ROW || !map_get(&linked, ban->node[row]))
            table_remove(&world->turn_ban.rows, row);
    }
    map_free(&linked);
}

void roads_reverse(const Reversal *reversal, World *world)
{
    Error error;
    bool exact = can_restore(reversal, world, &error);
    RoadWorks works = road_works_begin(world);
    Map links = {0};
    if (exact)
        restore(reversal, world, &links);
    FOR_ROWS (row, &world->link) {
        if (world->link.deed[row] == reversal->deed)
            link_remove(world, row);
    }
    sweep(world);
    doors_renew(world, &links);
    map_free(&links);
    road_works_end(world, &works);
}

#include "sim/roads/edit.h"
#include "common/text.h"
#include "sim/roads/sections.h"
#include "world/land.h"
#include "world/roads.h"

static Row add_second_half(World *world, Row whole, Id node)
{
    const LinkTable *link = &world->link;
    char *name = text_format("%s", table_text(&link->rows, link->name[whole]));
    char *highway = text_format("%s", table_text(&link->rows, link->osm_highway[whole]));
    LinkPlan plan = {
        .kind = link->kind[whole],
        .style = link->style[whole],
        .oneway = link->oneway[whole],
        .right_of_way_m = link->right_of_way_m[whole],
        .roundabout = link->roundabout[whole],
        .speed_limit_kmh = link->speed_limit_kmh[whole],
        .bridge = link->bridge[whole],
        .tunnel = link->tunnel[whole],
        .name = name,
        .osm_highway = highway,
        .osm_id = link->osm_id[whole],
        .deed = link->deed[whole],
    };
    Row half = link_add(world, node, link->to_node[whole], &plan);
    free(name);
    free(highway);
    return half;
}

Id road_split(World *world, Id link, Id node)
{
    Row first = table_row(&world->link.rows, link);
    Row second = add_second_half(world, first, node);
    Id second_id = world->link.rows.id[second];
    link_lift(world, first);
    world->link.to_node[first] = node;
    link_lay(world, first);

    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        double beyond_m = building->door_m[row] - world->link.length_m[first];
        if (building->link[row] == link && beyond_m > 0) {
            building->link[row] = second_id;
            building->door_m[row] = least(round_cm(beyond_m), world->link.length_m[second]);
        }
    }
    TurnBanTable *ban = &world->turn_ban;
    Id far_node = world->link.to_node[second];
    FOR_ROWS (row, ban) {
        if (ban->from_link[row] == link && ban->node[row] == far_node)
            ban->from_link[row] = second_id;
        /* A ban is of the half that is nearer to where it starts. */
        Point at = node_point(world, table_row(&world->node.rows, ban->node[row]));
        if (ban->to_link[row] == link && point_distance(at, link_segment(world, second).b) <
                                             point_distance(at, link_segment(world, first).a))
            ban->to_link[row] = second_id;
    }
    return second_id;
}

void road_demolish(World *world, Id link)
{
    Row doomed = table_row(&world->link.rows, link);
    const Id ends[] = {world->link.from_node[doomed], world->link.to_node[doomed]};
    link_remove(world, doomed);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Row node = table_row(&world->node.rows, ends[i]);
        if (graph_arms(&world->graph, node).count == 1)
            table_remove(&world->node.rows, node);
    }
}

void road_turn_round(World *world, Row link)
{
    LinkTable *links = &world->link;
    Id from_node = links->from_node[link];
    link_lift(world, link);
    links->from_node[link] = links->to_node[link];
    links->to_node[link] = from_node;
    links->style[link] = style_turned_round(world, links->style[link]);
    link_lay(world, link);

    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        if (building->link[row] == links->rows.id[link])
            building->door_m[row] = round_cm(links->length_m[link] - building->door_m[row]);
    }
}

void road_move_node(World *world, Row node, Point to)
{
    Arms arms = graph_arms(&world->graph, node);
    Map moved = {0};
    FOR_EACH (arm, &arms)
        link_lift(world, arm->link);
    world->node.x_m[node] = round_cm(to.x);
    world->node.y_m[node] = round_cm(to.y);
    FOR_EACH (arm, &arms) {
        link_lay(world, arm->link);
        map_set(&moved, leg_link(arm->leg), 1);
    }
    doors_renew(world, &moved);
    map_free(&moved);
}

void doors_renew(World *world, const Map *links)
{
    FOR_ROWS (row, &world->building) {
        if (map_get(links, world->building.link[row]))
            building_find_door(world, row);
    }
}

#include "sim/roads/edit.h"
#include "sim/roads/sections.h"
#include "sim/roads/strip.h"
#include "world/land.h"
#include "world/roads.h"

Id road_split(World *world, Id link, Id node)
{
    Row first = row_of(world, link, link), second = link_split(world, first, node);
    Id second_id = world->link.rows.id[second];
    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        if (building->link[row] != link || building->door_m[row] <= world->link.length_m[first])
            continue;
        building->link[row] = second_id;
        building->door_m[row] = least(round_cm(building->door_m[row] - world->link.length_m[first]),
                                      world->link.length_m[second]);
    }
    return second_id;
}

Row road_cut(World *world, Row link, double along_m)
{
    Row node = node_add(world, link_point(world, link, along_m));
    return row_of(world, link,
                  road_split(world, world->link.rows.id[link], world->node.rows.id[node]));
}

Row road_cut_out(World *world, const Part *part)
{
    if (part->to_m < world->link.length_m[part->link])
        road_cut(world, part->link, part->to_m);
    return part->from_m > 0 ? road_cut(world, part->link, part->from_m) : part->link;
}

IdList node_links(const World *world, Row node)
{
    IdList ids = {0};
    grid_find(&world->link_grid, box_around(node_point(world, node), 0), &ids);
    size_t kept = 0;
    FOR_EACH (id, &ids) {
        if (link_ends_at(world, row_of(world, link, *id), world->node.rows.id[node]))
            ids.items[kept++] = *id;
    }
    ids.count = kept;
    return ids;
}

void road_demolish(World *world, Row link)
{
    const Id ends[] = {world->link.from_node[link], world->link.to_node[link]};
    link_remove(world, link);
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        Row node = row_of(world, node, ends[i]);
        IdList left = node_links(world, node);
        if (!left.count)
            table_remove(&world->node.rows, node);
        vec_free(&left);
    }
}

void link_turn_round(World *world, Row link)
{
    link_swap_ends(world, link);
    world->link.style[link] = style_turned_round(world, world->link.style[link]);
}

void doors_turn_round(World *world, const Map *links)
{
    BuildingTable *building = &world->building;
    FOR_ROWS (row, building) {
        if (map_get(links, building->link[row]))
            building->door_m[row] =
                round_cm(world->link.length_m[row_of(world, link, building->link[row])] -
                         building->door_m[row]);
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
    doors_forget(world, &moved);
    map_free(&moved);
}

void doors_renew(World *world, const Map *links)
{
    FOR_ROWS (row, &world->building) {
        if (map_get(links, world->building.link[row]))
            building_find_door(world, row);
    }
}

void doors_forget(World *world, const Map *links)
{
    FOR_ROWS (row, &world->building) {
        if (map_get(links, world->building.link[row]))
            world->building.link[row] = 0;
    }
}

Map traffic_by_link(const World *world, const RoadWorks *works)
{
    Map traffic = {0};
    FOR_EACH (placement, &works->placements) {
        Id link = leg_link(placement->leg);
        VehicleKind kind = world->vehicle.kind[row_of(world, vehicle, placement->vehicle)];
        map_set(&traffic, link, map_get(&traffic, link) | 1u << kind);
    }
    return traffic;
}

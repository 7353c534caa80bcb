#include "world/roads.h"

LinkPlan link_plan(const World *world, RoadKind kind, bool oneway)
{
    const RoadRules *rules = &world->rules->road[kind];
    return (LinkPlan){
        .kind = kind,
        .lanes_forward = (uint8_t)rules->lanes,
        .lanes_back = oneway ? 0 : (uint8_t)rules->lanes,
        .speed_limit_kmh = (uint8_t)rules->speed_limit_kmh,
    };
}

Row node_add(World *world, Point at)
{
    Row row = table_add(&world->node.rows);
    world->node.x_m[row] = round_cm(at.x);
    world->node.y_m[row] = round_cm(at.y);
    world->graph.stale = true;
    return row;
}

static void file_link(World *world, Row link)
{
    Segment segment = link_segment(world, link);
    world->link.length_m[link] = round_cm(point_distance(segment.a, segment.b));
    grid_insert(&world->link_grid, world->link.rows.id[link], segment_box(segment));
    world_note_edit(world, segment_box(segment));
    world->graph.stale = true;
}

static void unfile_link(World *world, Row link)
{
    Box box = segment_box(link_segment(world, link));
    grid_remove(&world->link_grid, world->link.rows.id[link], box);
    world_note_edit(world, box);
    world->graph.stale = true;
}

Row link_add(World *world, Id from_node, Id to_node, const LinkPlan *plan)
{
    assert(from_node != to_node);
    LinkTable *link = &world->link;
    Row row = table_add(&link->rows);
    link->from_node[row] = from_node;
    link->to_node[row] = to_node;
    link->kind[row] = (uint8_t)plan->kind;
    link->oneway[row] = plan->lanes_back == 0;
    link->lanes_forward[row] = plan->lanes_forward;
    link->lanes_back[row] = plan->lanes_back;
    link->speed_limit_kmh[row] = plan->speed_limit_kmh;
    link->bridge[row] = plan->bridge;
    link->tunnel[row] = plan->tunnel;
    link->name[row] = table_store_text(&link->rows, plan->name);
    link->osm_highway[row] = table_store_text(&link->rows, plan->osm_highway);
    link->osm_id[row] = plan->osm_id;
    file_link(world, row);
    return row;
}

void link_remove(World *world, Row link)
{
    unfile_link(world, link);
    table_remove(&world->link.rows, link);
}

void link_set_to_node(World *world, Row link, Id to_node)
{
    unfile_link(world, link);
    world->link.to_node[link] = to_node;
    file_link(world, link);
}

static double share_of(const World *world, Row link, double along_m)
{
    return world->link.length_m[link] > 0 ? along_m / world->link.length_m[link] : 0;
}

Point link_point(const World *world, Row link, double along_m)
{
    return segment_at(link_segment(world, link), share_of(world, link, along_m));
}

bool link_is_in_main_piece(const World *world, Row link)
{
    assert(!world->graph.stale);
    Row node = table_row(&world->node.rows, world->link.from_node[link]);
    return world->graph.piece_of.items[node] == world->graph.main_piece;
}

Segment lane_segment(const World *world, Leg leg, uint8_t lane)
{
    Row link = table_row(&world->link.rows, leg_link(leg));
    Segment middle = link_segment(world, link);
    if (leg < 0)
        middle = (Segment){middle.b, middle.a};
    double right_m =
        link_width_m(world, link) / 2 - (lane + 0.5) * world->rules->traffic.lane_width_m;
    Point shift = point_scale(point_right(segment_direction(middle)), right_m);
    return (Segment){point_add(middle.a, shift), point_add(middle.b, shift)};
}

Point vehicle_point(const World *world, Row vehicle)
{
    Leg leg = vehicle_route(world, vehicle).items[world->vehicle.leg[vehicle]];
    Row link = table_row(&world->link.rows, leg_link(leg));
    return segment_at(lane_segment(world, leg, world->vehicle.lane[vehicle]),
                      share_of(world, link, world->vehicle.offset_m[vehicle]));
}

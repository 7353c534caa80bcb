#include "world/roads.h"
#include "common/text.h"
#include "world/closures.h"
#include "world/turn_bans.h"
#include <string.h>

LinkPlan link_plan(World *world, RoadKind kind, int lanes_forward, int lanes_back)
{
    const RoadRules *rules = &world->rules->road[kind];
    Id style = style_for(world, kind, lanes_forward, lanes_back);
    return (LinkPlan){
        .kind = kind,
        .style = style,
        .oneway = lanes_back == 0,
        .right_of_way_m = style_layout(world, style)->width_m + rules->reserve_m,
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

/* Returns its box. */
static Box disturb(World *world, Row link)
{
    Row from = table_row(&world->node.rows, world->link.from_node[link]);
    Row to = table_row(&world->node.rows, world->link.to_node[link]);
    world->node.shaped[from] = world->node.shaped[to] = false;
    world->graph.stale = true;
    Box box = segment_box((Segment){node_point(world, from), node_point(world, to)});
    world_note_edit(world, box);
    return box;
}

void link_lift(World *world, Row link)
{
    grid_remove(&world->link_grid, world->link.rows.id[link], disturb(world, link));
}

void link_lay(World *world, Row row)
{
    LinkTable *link = &world->link;
    const Style *style = link_style(world, row);
    Box box = disturb(world, row);
    assert(link->from_node[row] != link->to_node[row]);
    link->length_m[row] = round_cm(point_distance(box.min, box.max));
    link->oneway[row] = (style->up.count && link->oneway[row]) || style_is_oneway(style);
    link->right_of_way_m[row] =
        round_cm(clamp(link->right_of_way_m[row], style->width_m, RIGHT_OF_WAY_MAX_M));
    grid_insert(&world->link_grid, link->rows.id[row], box);
}

/* The links of one way are added one after another, and share their text. */
static void set_text(Table *links, Span *column, Row row, const char *text)
{
    bool repeats = text && row > 0 && strcmp(table_text(links, column[row - 1]), text) == 0;
    column[row] = repeats ? column[row - 1] : table_store_text(links, text);
}

Row link_add(World *world, Id from_node, Id to_node, const LinkPlan *plan)
{
    LinkTable *link = &world->link;
    Row row = table_add(&link->rows);
    link->from_node[row] = from_node;
    link->to_node[row] = to_node;
    link->kind[row] = (uint8_t)plan->kind;
    link->style[row] = plan->style;
    link->oneway[row] = plan->oneway;
    link->right_of_way_m[row] = plan->right_of_way_m;
    link->speed_limit_kmh[row] = plan->speed_limit_kmh;
    link->speed_limit_back_kmh[row] = plan->speed_limit_back_kmh;
    leg_set_rights(world, row, 1, plan->rights);
    leg_set_rights(world, row, -1, plan->rights_back);
    link->max_height_m[row] = plan->max_height_m;
    link->max_weight_t[row] = plan->max_weight_t;
    link->layer[row] = plan->layer;
    if (plan->kind == ROAD_FERRY)
        link->headway_s[row] =
            plan->headway_s ? plan->headway_s : (uint16_t)world->rules->traffic.ferry_headway_s;
    link->bridge[row] = plan->bridge;
    link->tunnel[row] = plan->tunnel;
    link->roundabout[row] = plan->roundabout;
    link->no_parking[row] = plan->no_parking;
    link->parking_fee_cents[row] = plan->parking_fee_cents;
    set_text(&link->rows, link->name, row, plan->name);
    set_text(&link->rows, link->osm_highway, row, plan->osm_highway);
    link->osm_id[row] = plan->osm_id;
    link->deed[row] = plan->deed;
    link_lay(world, row);
    return row;
}

void link_set_lanes(World *world, Row link, Id style, bool oneway)
{
    const uint8_t had[] = {leg_lane_users(world, link, 1), leg_lane_users(world, link, -1)};
    const Rights rights[] = {leg_rights(world, link, 1), leg_rights(world, link, -1)};
    world->link.style[link] = style;
    world->link.oneway[link] = oneway;
    for (int back = 0; back < 2; back++) {
        Leg leg = back ? -1 : 1;
        uint8_t gained = leg_lane_users(world, link, leg) & (uint8_t)~had[back];
        uint8_t copied = gained & had[!back];
        leg_set_rights(world, link, leg,
                       (Rights){(rights[back].barred & ~gained) | (rights[!back].barred & copied),
                                (rights[back].only_to_reach & ~gained) |
                                    (rights[!back].only_to_reach & copied)});
    }
}

Row link_split(World *world, Row link, Id node)
{
    LinkTable *links = &world->link;
    link_lift(world, link);
    Row second = table_add(&links->rows);
    FOR_EACH (column, links->rows.info) {
        void *cell = table_cell(&links->rows, column, second);
        memcpy(cell, table_cell(&links->rows, column, link), column->size);
        if (column->type == COLUMN_TEXT) {
            char *text = text_format("%s", table_text(&links->rows, *(Span *)cell));
            *(Span *)cell = table_store_text(&links->rows, text);
            free(text);
        }
    }
    links->to_node[link] = links->from_node[second] = node;
    closures_split(world, link, second);
    links->sign[link] = links->sign_back[second] = SIGN_NONE;
    links->turn_lanes[link] = links->turn_lanes_back[second] = (Span){0};
    link_lay(world, second);
    link_lay(world, link);
    turn_bans_split(world, link, second);
    return second;
}

#define SWAP(Type, a, b)                                                                           \
    do {                                                                                           \
        Type swapped = (a);                                                                        \
        (a) = (b);                                                                                 \
        (b) = swapped;                                                                             \
    } while (0)

void link_swap_ends(World *world, Row link)
{
    LinkTable *links = &world->link;
    SWAP(Id, links->from_node[link], links->to_node[link]);
    SWAP(uint8_t, links->sign[link], links->sign_back[link]);
    SWAP(Span, links->turn_lanes[link], links->turn_lanes_back[link]);
    if (links->speed_limit_back_kmh[link])
        SWAP(uint8_t, links->speed_limit_kmh[link], links->speed_limit_back_kmh[link]);
    if (!style_is_oneway(link_style(world, link))) {
        Rights along = leg_rights(world, link, 1);
        leg_set_rights(world, link, 1, leg_rights(world, link, -1));
        leg_set_rights(world, link, -1, along);
    }
    turn_bans_swap_ends(world, links->rows.id[link]);
}

void link_remove(World *world, Row link)
{
    Id id = world->link.rows.id[link];
    turn_bans_drop(world, id);
    FOR_ROWS (closure, &world->closure) {
        if (world->closure.link[closure] == id)
            table_remove(&world->closure.rows, closure);
    }
    link_lift(world, link);
    table_remove(&world->link.rows, link);
}

Point link_point(const World *world, Row link, double along_m)
{
    double length_m = world->link.length_m[link];
    return segment_at(link_segment(world, link), length_m > 0 ? along_m / length_m : 0);
}

double link_distance(const void *context, uint32_t id, Point from)
{
    const World *world = context;
    return segment_distance(link_segment(world, table_row(&world->link.rows, id)), from);
}

bool link_is_in_main_piece(const World *world, Row link)
{
    assert(!world->graph.stale);
    Row node = table_row(&world->node.rows, world->link.from_node[link]);
    return world->graph.piece_of.items[node] == world->graph.main_piece;
}

bool link_is_town_road(const World *world, Row link)
{
    return road_kind_is_public(world->link.kind[link]) && link_is_in_main_piece(world, link) &&
           !(~link_users(world, link) & (ACCESS_CAR | ACCESS_LORRY));
}

const DriveLanes *leg_lanes(const World *world, Row link, Leg leg)
{
    static const DriveLanes none;
    const Style *style = link_style(world, link);
    if (world->link.oneway[link] && !style->contraflow)
        return leg > 0 ? &style->oneway : &none;
    return leg > 0 ? &style->up : &style->down;
}

char *junction_name(const World *world, Row node)
{
    const char *names[2] = {"", ""};
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        const char *name = table_text(&world->link.rows, world->link.name[arm->link]);
        if (*name && strcmp(name, names[0]) != 0)
            names[*names[0] != '\0'] = name;
    }
    if (!*names[0])
        return text_format("junction %u", world->node.rows.id[node]);
    return *names[1] ? text_format("the junction of %s and %s", names[0], names[1])
                     : text_format("a junction on %s", names[0]);
}

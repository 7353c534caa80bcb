/* The cards of links and nodes. */
#include "world/roads.h"
#include "base/compass.h"
#include "schema/users.h"
#include "view/cards/card.h"
#include "view/cards/records.h"
#include "world/closures.h"
#include "world/course.h"
#include <ctype.h>

static void describe_style(Card card, Row row)
{
    const World *world = card.world;
    const LinkTable *link = &world->link;
    Id id = link->rows.id[row];
    Row style = row_of(world, style, link->style[row]);
    const char *name = text_of(world, style, name, style);
    card_setting(card, "Style", text_format("restyle_road link=%u style=%s", id, name), "%s", name);
    card_line(card, "Lanes", "%s", text_of(world, style, lanes, style));
    card_setting(
        card, "Right of way",
        text_format("set_right_of_way link=%u width_m=%.0f", id, ceil(link->right_of_way_m[row])),
        "%.1f m, %.1f m used", link->right_of_way_m[row], link_width_m(world, row));
}

static uint32_t count_vehicles(const World *world, Row link, uint32_t index)
{
    const Road *road = &world->network.roads.items[index];
    const VehicleTable *vehicle = &world->vehicle;
    uint32_t count = 0;
    FOR_ROWS (row, vehicle) {
        count += vehicle->link[row] == leg_link(road->key) && vehicle->entered_tick[row] &&
                 vehicle_route(world, row).items[vehicle->leg[row]] == road->key &&
                 road_link_spot(world, road, vehicle->offset_m[row]).link == link;
    }
    return count;
}

static void describe_traffic(Card card, Row row)
{
    const World *world = card.world;
    uint32_t vehicles = 0;
    double delay_s = 0;
    for (int heading = -1; heading <= 1; heading += 2) {
        RoadSpot spot;
        if (link_road_spot(world, (LinkSpot){row, 0}, heading, &spot)) {
            vehicles += count_vehicles(world, row, spot.road);
            delay_s = most(delay_s, world->network.roads.items[spot.road].delay_ms / 1000.0);
        }
    }
    card_line(card, "Vehicles", "%u", vehicles);
    card_line(card, "Delay", "%.0f s, as drivers have learnt", delay_s);
}

static void describe_closures(Card card, Id link)
{
    const World *world = card.world;
    FOR_ROWS (row, &world->closure) {
        if (world->closure.link[row] != link)
            continue;
        Closure closure = closure_at(world, row);
        Text times = {0};
        closure_times_text(&times, &closure);
        card_setting(card, world->closure.in_force[row] ? "Closed now" : "Closure",
                     text_format("reopen_road link=%u", link), "To %s, %s",
                     users_in_words(closure.users).text, times.items);
        vec_free(&times);
    }
}

void describe_link(Card card, Row row)
{
    const World *world = card.world;
    const LinkTable *link = &world->link;
    Id id = link->rows.id[row];
    card_line(card, "Class", "%s%s%s%s", enum_road_kind.values[link->kind[row]],
              link->roundabout[row] ? ", roundabout" : "", link->bridge[row] ? ", bridge" : "",
              link->tunnel[row] ? ", tunnel" : "");
    card_line(card, "Length", "%.0f m", link->length_m[row]);
    describe_style(card, row);
    card_setting(card, "One-way",
                 text_format("set_oneway link=%u flow=%s", id,
                             enum_flow.values[link->oneway[row] ? FLOW_FORWARD : FLOW_BOTH]),
                 "%s", link->oneway[row] ? "yes" : "no");
    card_setting(card, "Limit",
                 text_format("set_limit link=%u kmh=%d", id, link->speed_limit_kmh[row]), "%d km/h",
                 link->speed_limit_kmh[row]);
    Point middle = link_point(world, row, link->length_m[row] / 2);
    if (link->rails[row])
        card_setting(card, "Tram rails",
                     text_format("remove_track street=yes at=%.1f,%.1f", middle.x, middle.y),
                     "Take them up, as far as they run without a branch");
    describe_link_use(card, row);
    describe_kerb(card, row);
    describe_closures(card, id);
    describe_traffic(card, row);
    card_link(card, "From", SUBJECT_NODE, link->from_node[row]);
    card_link(card, "To", SUBJECT_NODE, link->to_node[row]);
    if (!link_is_in_main_piece(world, row))
        card_line(card, "Trouble", "Cut off from the town's roads");
    describe_link_counts(card, row);
}

/* NULL for a node that vehicles only pass, or never reach. */
static const Junction *junction_of(const World *world, Row node)
{
    uint32_t index = world->node.junction[node];
    return index == NO_INDEX ? NULL : &world->network.junctions.items[index];
}

char *node_name(const World *world, Row row)
{
    const Junction *junction = junction_of(world, row);
    size_t arms = graph_arms(&world->graph, row).count;
    return text_format("%s", junction && junction->control == CONTROL_SIGNALS ? "Signals"
                             : arms > 2                                       ? "Junction"
                             : arms == 2                                      ? "Bend"
                                                                              : "Dead end");
}

static void list_arms(Card card, Row node)
{
    const World *world = card.world;
    ArmList arms = {0};
    node_ordered_arms(world, node, &arms);
    FOR_EACH (arm, &arms) {
        uint32_t step = world->link.step[arm->link];
        if (step != NO_INDEX &&
            world->network.chains.items[world->network.steps.items[step].chain].inner &&
            junction_of(world, node))
            continue;
        Point direction = point_sub(node_point(world, arm->far_node), node_point(world, node));
        char *label = text_format("%s", compass_name(direction));
        *label = (char)toupper(*label);
        card_link(card, label, SUBJECT_LINK, world->link.rows.id[arm->link]);
        free(label);
    }
    vec_free(&arms);
}

static void describe_control(Card card, Row row)
{
    const World *world = card.world;
    const Junction *junction = junction_of(world, row);
    Id id = world->node.rows.id[row];
    const char *control =
        enum_control.values[junction ? junction->control : world->node.control[row]];
    card_setting(card, "Control", text_format("set_junction node=%u control=%s", id, control), "%s",
                 control);
    if (!junction || junction->control != CONTROL_SIGNALS)
        return;
    Text plan = {0};
    text_append(&plan, "%s", "");
    signal_plan_format(&plan, &world->network.plans.items[junction->plan]);
    card_setting(card, "Plan",
                 text_format("set_junction node=%u control=signals plan=\"%s\"", id, plan.items),
                 "%s", plan.count ? plan.items : "None");
    vec_free(&plan);
}

static void describe_risk(Card card, Row node)
{
    const World *world = card.world;
    const JunctionRiskTable *risk = &world->junction_risk;
    const Junction *junction = junction_of(world, node);
    FOR_ROWS (row, risk) {
        Row at = find_of(world, node, risk->node[row]);
        if (junction && at != NO_ROW && junction_of(world, at) == junction)
            card_line(card, "Near misses", "%.0f lately, the last at %.0f km/h",
                      most(round(risk->near_misses[row]), 1), risk->closing_kmh[row]);
    }
}

static void describe_barrier(Card card, Row node)
{
    const World *world = card.world;
    Point at = node_point(world, node);
    uint8_t stopped = ACCESS_ALL & ~node_passers(world, node);
    if (world->node.barrier[node].size)
        card_setting(
            card, "Barrier",
            text_format("set_filter at=%.1f,%.1f stops=%s", at.x, at.y, users_list(stopped).text),
            "%s, which stops %s", in_words(text_of(world, node, barrier, node)).text,
            users_in_words(stopped).text);
}

static void describe_crossing(Card card, Row node)
{
    const char *kind = enum_crossing_kind.values[card.world->node.crossing[node]];
    Point at = node_point(card.world, node);
    if (card.world->node.crossing[node] != CROSSING_NONE)
        card_setting(card, "Crossing",
                     text_format("set_crossing at=%.1f,%.1f kind=%s", at.x, at.y, kind), "%s",
                     kind);
}

void describe_node(Card card, Row row)
{
    const World *world = card.world;
    Id id = world->node.rows.id[row];
    Point at = node_point(world, row);
    Curve curve;
    if (node_curve(world, row, &curve))
        card_setting(card, "Radius",
                     text_format("set_curve node=%u radius_m=%.0f", id, ceil(curve.radius_m)),
                     "%.1f m", curve.radius_m);
    describe_control(card, row);
    describe_crossing(card, row);
    describe_barrier(card, row);
    describe_risk(card, row);
    card_setting(card, "Place", text_format("move_node node=%u to=%.1f,%.1f", id, at.x, at.y),
                 "%.0f, %.0f", at.x, at.y);
    if (graph_arms(&world->graph, row).count > 2)
        card_setting(card, "Roundabout", text_format("build_roundabout node=%u", id),
                     "Build one here");

    card_heading(card, "Arms");
    const Junction *junction = junction_of(world, row);
    FOR_ROWS (node, &world->node) {
        if (node == row || (junction && junction_of(world, node) == junction))
            list_arms(card, node);
    }
}

/* Changes to roads' lanes, land, flow and limits, which leave their course as it is. */
#include "command/link_edit.h"
#include "sim/roads/edit.h"
#include "sim/roads/sections.h"
#include "sim/roads/strip.h"
#include <string.h>

/* Painting a lane costs this share of paving it. */
#define PAINT_SHARE 0.1

/* Whether each part can have a right of way this wide. Adds up the land that they would take. */
static bool check_land(const World *world, const Selection *parts, double width_m, double *taken_m2,
                       Error *error)
{
    IdList buildings = {0};
    Id road = 0;
    *taken_m2 = 0;
    FOR_EACH (part, parts) {
        Strip strip = link_strip(world, part->link);
        if (width_m <= strip.width_m || world->link.tunnel[part->link])
            continue;
        *taken_m2 += (width_m - strip.width_m) * part_length_m(part);
        strip.width_m = width_m;
        strip.line = part_segment(world, part);
        strip.joined_m[0] = most(strip.joined_m[0] - part->from_m, 0);
        strip.joined_m[1] =
            most(strip.joined_m[1] - (world->link.length_m[part->link] - part->to_m), 0);
        strip_find_buildings(world, strip, (Strips){0}, &buildings);
        road = road ? road : strip_neighbour(world, strip, part->link).link;
    }
    return (buildings_allow(world, &buildings, error) &&
            (!road || error_set(error, "the right of way of link %u is in the way", road))) ||
           error_context(error, "no room for %g m", width_m);
}

static bool accept_paving(Outcome *outcome, const char *what, double taken_m2)
{
    const Selection *selection = outcome->selection;
    outcome_accept(outcome, "%.0f m of %s", selection->length_m, what);
    if (strcmp(selection->name, "road") != 0)
        outcome_accept(outcome, "%s along %s", outcome->summary, selection->name);
    if (taken_m2 > 0)
        return outcome_accept(outcome, "%s, taking %.0f square metres of land", outcome->summary,
                              taken_m2);
    return outcome_accept(outcome, "%s, on no new land", outcome->summary);
}

/* What is there is repaved at half the price of new. */
static Cost repaving_cost(const World *world, const Part *part, double width_m)
{
    return road_cost(world, part_length_m(part),
                     most(width_m - link_width_m(world, part->link) / 2, width_m / 2),
                     world->link.bridge[part->link]);
}

/* Whether a link is turned round before it gets a style, so that `up` runs forward. */
static bool turns_for(const World *world, Row link, Leg forward, const Style *layout)
{
    return forward < 0 &&
           !(layout->up.count && (world->link.oneway[link] || world->link.roundabout[link]));
}

static void restyle(World *world, Row link, Leg forward, const void *style_id)
{
    Id style = *(const Id *)style_id;
    const Style *layout = style_layout(world, style);
    if (turns_for(world, link, forward, layout)) {
        Style turned = lanes_turned_round(link_style(world, link));
        if (world->link.style[link] == style && style_has_lanes_of(&turned, layout) &&
            !world->link.oneway[link])
            return;
        link_turn_round(world, link);
    }
    /* A ring that has been a footpath is one-way again. */
    link_set_lanes(world, link, style, world->link.oneway[link] || world->link.roundabout[link]);
}

/* Only links whose lanes change are repaved. One that just takes the style's name is surveyed. */
static Cost restyling_cost(const World *world, const Selection *changed, const Style *layout)
{
    Cost cost = {0};
    FOR_EACH (part, changed) {
        Style present = *link_style(world, part->link);
        if (turns_for(world, part->link, part->ahead, layout))
            present = lanes_turned_round(&present);
        if (!style_has_lanes_of(&present, layout))
            cost = cost_sum(cost, repaving_cost(world, part, layout->width_m));
    }
    cost.labour_days =
        most(cost.labour_days, (double)changed->count * world->rules->price.zoning_labour_days);
    return cost;
}

bool check_restyle_road(const World *world, const RestyleRoadCommand *command, Outcome *outcome)
{
    Id style;
    double taken_m2;
    if (!find_style(world, command->style, &style, &outcome->error))
        return false;
    const Style *layout = style_layout(world, style);
    if (!check_land(world, outcome->selection, layout->width_m, &taken_m2, &outcome->error))
        return false;
    Selection changed = link_edit_check(world, (LinkEdit){restyle, &style, true}, outcome);
    outcome->cost = restyling_cost(world, &changed, layout);
    bool oneway = style_is_oneway(layout) ||
                  (layout->up.count && world->link.oneway[outcome->selection->items[0].link]);
    char *what = text_format("%s%s", oneway ? "one-way " : "", command->style);
    if (changed.count)
        accept_paving(outcome, what, taken_m2);
    else
        outcome_unchanged(outcome, "the road is %s already", command->style);
    free(what);
    vec_free(&changed);
    return true;
}

void apply_restyle_road(const Scene *scene, const RestyleRoadCommand *command)
{
    Id style = style_named(scene->world, command->style);
    link_edit_apply(scene, (LinkEdit){restyle, &style, true});
}

static LaneChange lane_change(const ConvertLaneCommand *command)
{
    static const LaneKind kinds[SPARE_LANES] = {[SPARE_ANY] = LANE_TRAFFIC,
                                                [SPARE_BUS] = LANE_BUS,
                                                [SPARE_CYCLE] = LANE_CYCLE,
                                                [SPARE_PARKING] = LANE_PARKING};
    return (LaneChange){kinds[command->from], (LaneKind)command->to,
                        command->direction != FLOW_BOTH};
}

static void convert(World *world, Row link, Leg forward, const void *context)
{
    const ConvertLaneCommand *command = context;
    Style layout = *link_style(world, link);
    bool changed = false, all_up = world->link.oneway[link] && !layout.contraflow;
    FOR_EACH (lane, &layout)
        lane->direction = (int8_t)(all_up ? abs(lane->direction) : lane->direction);
    for (Leg leg = 1; leg >= -1; leg -= 2) {
        bool opens_ring = leg < 0 && world->link.roundabout[link];
        if (flow_includes(command->direction, forward, leg) && !opens_ring &&
            !(leg < 0 && all_up && command->direction == FLOW_BOTH))
            changed |= lanes_convert(&layout, leg, lane_change(command));
    }
    if (!changed)
        return;
    const char *old = style_name(world, world->link.style[link]);
    char *name =
        text_format("%.*s+%s", (int)strcspn(old, "+"), old, enum_driven_lane.values[command->to]);
    link_set_lanes(world, link, style_with_lanes(world, &layout, name), style_is_oneway(&layout));
    free(name);
    /* Whoever a lane is made for may use it, though they were barred from the road. */
    uint8_t users = command->to == DRIVEN_BUS     ? ACCESS_BUS
                    : command->to == DRIVEN_CYCLE ? ACCESS_BICYCLE
                                                  : 0;
    for (Leg leg = 1; leg >= -1; leg -= 2) {
        Rights rights = leg_rights(world, link, leg);
        if (flow_includes(command->direction, forward, leg) && leg_lanes(world, link, leg)->count)
            rights.barred &= (uint8_t)~users;
        leg_set_rights(world, link, leg, rights);
    }
}

bool check_convert_lane(const World *world, const ConvertLaneCommand *command, Outcome *outcome)
{
    Selection changed = link_edit_check(world, (LinkEdit){convert, command, false}, outcome);
    const char *kind = enum_driven_lane.values[command->to];
    double left_m = outcome->selection->length_m - changed.length_m;
    outcome->cost = road_cost(world, changed.length_m * (command->direction == FLOW_BOTH ? 2 : 1),
                              PAINT_SHARE * world->rules->traffic.lane_width_m, false);
    outcome->cost.labour_days += signs_labour_days(world, changed.count);
    describe_extent(outcome, &changed);
    outcome_accept(outcome, "%s with a %s lane%s", outcome->summary, kind,
                   command->direction == FLOW_BOTH ? " in each direction that it runs" : "");
    describe_direction(world, command->direction, outcome);
    if (!changed.count)
        outcome_unchanged(outcome, "the road has its %s lane already, or no lane to make one of",
                          kind);
    else if (left_m >= 1)
        outcome_accept(outcome, "%s (%.0f m more has one, or no lane to make one of)",
                       outcome->summary, left_m);
    vec_free(&changed);
    return true;
}

void apply_convert_lane(const Scene *scene, const ConvertLaneCommand *command)
{
    link_edit_apply(scene, (LinkEdit){convert, command, false});
}

static void keep_land(World *world, Row link, Leg forward, const void *command)
{
    (void)forward;
    world->link.right_of_way_m[link] = (double)((const SetRightOfWayCommand *)command)->width_m;
}

bool check_set_right_of_way(const World *world, const SetRightOfWayCommand *command,
                            Outcome *outcome)
{
    double width_m = (double)command->width_m, widest_m = 0, taken_m2;
    FOR_EACH (part, outcome->selection)
        widest_m = most(widest_m, link_width_m(world, part->link));
    if (width_m > 0 && width_m < widest_m)
        return error_set(&outcome->error, "the road itself is %g m wide", widest_m);
    if (!check_land(world, outcome->selection, width_m, &taken_m2, &outcome->error))
        return false;
    Selection changed = link_edit_check(world, (LinkEdit){keep_land, command, false}, outcome);
    outcome->cost.labour_days = world->rules->price.zoning_labour_days *
                                ((double)changed.count + taken_m2 / (PLOT_M * PLOT_M));
    describe_extent(outcome, &changed);
    outcome_accept(outcome, "%s in a right of way of %g m, %g m spare", outcome->summary,
                   most(width_m, widest_m), most(width_m - widest_m, 0));
    if (!changed.count)
        outcome_unchanged(outcome, "its right of way is %g m already", most(width_m, widest_m));
    vec_free(&changed);
    return true;
}

void apply_set_right_of_way(const Scene *scene, const SetRightOfWayCommand *command)
{
    link_edit_apply(scene, (LinkEdit){keep_land, command, false});
}

static bool has_flow(const World *world, Row link)
{
    return link_style(world, link)->up.count && !world->link.roundabout[link];
}

static void set_flow(World *world, Row link, Leg forward, const void *command)
{
    Flow flow = ((const SetOnewayCommand *)command)->flow;
    RoadKind kind = world->link.kind[link];
    int lanes = world->rules->road[kind].lanes;
    if (!has_flow(world, link))
        return;
    bool widens = flow == FLOW_BOTH && style_is_oneway(link_style(world, link));
    link_set_lanes(world, link,
                   widens ? style_for(world, kind, lanes, lanes) : world->link.style[link],
                   flow != FLOW_BOTH);
    if (!flow_includes(flow, forward, 1))
        link_turn_round(world, link);
}

/* A link with no lane back is repaved in its class's two-way style, and needs the land for that. */
static bool check_two_way(const World *world, const Selection *changed, Outcome *outcome)
{
    double taken_m2 = 0;
    bool ok = true;
    for (RoadKind kind = 0; ok && kind < ROAD_KINDS; kind++) {
        int lanes = world->rules->road[kind].lanes;
        double width_m = style_layout_for(world, kind, lanes, lanes).width_m, more_m2;
        Selection widened = {0};
        FOR_EACH (part, changed) {
            if (world->link.kind[part->link] != kind ||
                !style_is_oneway(link_style(world, part->link)))
                continue;
            selection_add(&widened, *part);
            outcome->cost = cost_sum(outcome->cost, repaving_cost(world, part, width_m));
        }
        ok = check_land(world, &widened, width_m, &more_m2, &outcome->error);
        taken_m2 += more_m2;
        vec_free(&widened);
    }
    return ok && accept_paving(outcome, "two-way road", taken_m2);
}

/* A street or an area passes over its roundabouts and footpaths. */
static bool check_has_flow(const World *world, const Selection *selection, Error *error)
{
    Row first = selection->items[0].link;
    FOR_EACH (part, selection) {
        if (has_flow(world, part->link) && (selection->spreads || part->link == first))
            return true;
    }
    return error_set(error, "link %u %s", world->link.rows.id[first],
                     link_style(world, first)->up.count ? "is part of a roundabout"
                                                        : "has no lanes for vehicles");
}

bool check_set_oneway(const World *world, const SetOnewayCommand *command, Outcome *outcome)
{
    if (!check_has_flow(world, outcome->selection, &outcome->error))
        return false;
    bool ok = true, two_way = command->flow == FLOW_BOTH;
    Selection changed = link_edit_check(world, (LinkEdit){set_flow, command, two_way}, outcome);
    outcome->cost.labour_days = signs_labour_days(world, changed.count);
    if (!changed.count) {
        outcome_unchanged(outcome, "the road is %s already",
                          two_way ? "two-way" : "one-way in that direction");
    } else if (two_way) {
        ok = check_two_way(world, &changed, outcome);
    } else {
        describe_extent(outcome, &changed);
        outcome_accept(outcome, "%s, one-way", outcome->summary);
        describe_direction(world, command->flow, outcome);
    }
    vec_free(&changed);
    return ok;
}

void apply_set_oneway(const Scene *scene, const SetOnewayCommand *command)
{
    link_edit_apply(scene, (LinkEdit){set_flow, command, command->flow == FLOW_BOTH});
}

static void set_limits(World *world, Row link, Leg forward, const void *context)
{
    const SetLimitCommand *command = context;
    uint8_t kmh[2];
    for (int back = 0; back < 2; back++) {
        Leg leg = back ? -1 : 1;
        kmh[back] = leg_limit_kmh(world, link, leg);
        if (flow_includes(command->direction, forward, leg) &&
            (command->raise || command->kmh < kmh[back]))
            kmh[back] = (uint8_t)command->kmh;
    }
    world->link.speed_limit_kmh[link] = kmh[0];
    world->link.speed_limit_back_kmh[link] = kmh[1] == kmh[0] ? 0 : kmh[1];
}

bool check_set_limit(const World *world, const SetLimitCommand *command, Outcome *outcome)
{
    Selection changed = link_edit_check(world, (LinkEdit){set_limits, command, false}, outcome);
    double raised_m = 0;
    FOR_EACH (part, &changed) {
        Leg leg = command->direction == FLOW_BACK ? -part->ahead : part->ahead;
        raised_m += leg_limit_kmh(world, part->link, leg) < command->kmh ? part_length_m(part) : 0;
    }
    outcome->cost.labour_days = signs_labour_days(world, changed.count);
    describe_extent(outcome, command->raise ? outcome->selection : &changed);
    outcome_accept(outcome, "%s at %d km/h", outcome->summary, (int)command->kmh);
    describe_direction(world, command->direction, outcome);
    if (!changed.count)
        outcome_unchanged(outcome, "its limit is %d km/h%s already", (int)command->kmh,
                          command->raise ? "" : " or less");
    else if (command->raise && raised_m > 0 && raised_m < changed.length_m)
        outcome_accept(outcome, "%s, which raises it on %.0f m", outcome->summary, raised_m);
    vec_free(&changed);
    return true;
}

void apply_set_limit(const Scene *scene, const SetLimitCommand *command)
{
    link_edit_apply(scene, (LinkEdit){set_limits, command, false});
}

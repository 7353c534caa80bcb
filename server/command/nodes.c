/* Changes to curves and junctions. */
#include "base/maths.h"
#include "command/handlers.h"
#include "sim/roads/control.h"
#include "sim/roads/edit.h"
#include "sim/roads/reshape.h"
#include "sim/roads/road_works.h"
#include "sim/roads/roundabout.h"
#include <strings.h>

/* Of each link, this much is laid again however little its node moves. */
#define REJOINING_M 10.0

enum {
    MERGERS_MAX = 8
};

static const char *const control_names[CONTROLS] = {
    [CONTROL_PRIORITY] = "priority signs",
    [CONTROL_STOP] = "stop signs",
    [CONTROL_SIGNALS] = "signals",
    [CONTROL_MINI_ROUNDABOUT] = "a mini-roundabout",
};

bool check_move_node(const World *world, const MoveNodeCommand *command, Outcome *outcome)
{
    Row node = row_of(world, node, command->node);
    Point to = command->to.items[0];
    if (!move_check(world, node, to, &outcome->error))
        return false;
    Arms arms = graph_arms(&world->graph, node);
    double moved_m = point_distance(node_point(world, node), point_round_cm(to));
    if (moved_m == 0)
        return outcome_unchanged(outcome, "node %u is there already", (Id)command->node);
    FOR_EACH (arm, &arms)
        outcome->cost = cost_sum(outcome->cost, road_cost(world, REJOINING_M + moved_m,
                                                          link_width_m(world, arm->link),
                                                          world->link.bridge[arm->link]));
    return outcome_accept(outcome, "a move of %.1f m, with %zu link%s", moved_m, arms.count,
                          arms.count == 1 ? "" : "s");
}

void apply_move_node(const Scene *scene, const MoveNodeCommand *command)
{
    World *world = scene->world;
    RoadWorks works = road_works_begin(world);
    road_move_node(world, row_of(world, node, command->node), command->to.items[0]);
    road_works_end(world, &works);
}

bool check_set_curve(const World *world, const SetCurveCommand *command, Outcome *outcome)
{
    Row node = row_of(world, node, command->node);
    Curve curve, present;
    double asked_m = (double)command->radius_m;
    if (!curve_check(world, node, asked_m, &curve, &outcome->error))
        return false;
    const char *note = curve.radius_m < asked_m - 0.05 ? ", the most that fits its links" : "";
    if (node_curve(world, node, &present) &&
        (world->node.radius_m[node] == asked_m || fabs(present.radius_m - curve.radius_m) < 0.005))
        return outcome_unchanged(outcome, "its radius is %.1f m already%s", present.radius_m, note);
    outcome->cost = road_cost(world, 20, 10, false);
    return outcome_accept(outcome, "a radius of %.1f m%s", curve.radius_m, note);
}

void apply_set_curve(const Scene *scene, const SetCurveCommand *command)
{
    World *world = scene->world;
    Row node = row_of(world, node, command->node);
    RoadWorks works = road_works_begin(world);
    world->node.radius_m[node] = (double)command->radius_m;
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms)
        world_note_edit(world, segment_box(link_segment(world, arm->link)));
    road_works_end(world, &works);
}

/* Leaves the text without items if the command has no plan, and empty for the default one. */
static bool normal_plan(const SetJunctionCommand *command, Text *text, Error *error)
{
    SignalPlan plan;
    if (!*command->plan)
        return true;
    if (command->control != CONTROL_SIGNALS)
        return error_set(error, "only signals have a plan");
    text_append(text, "%s", "");
    if (strcasecmp(command->plan, "default") == 0)
        return true;
    if (!signal_plan_parse(command->plan, &plan, error))
        return error_context(error, "plan");
    signal_plan_format(text, &plan);
    return true;
}

static double control_labour_days(const World *world, Control control)
{
    return world->rules->price.signs_labour_days * (control == CONTROL_SIGNALS ? 4 : 1);
}

/* A node of each junction of public roads on some parts, where the control is another. */
static RowList junctions_along(const World *world, const Selection *selection, Control control)
{
    RowList nodes = {0};
    Map seen = {0};
    FOR_EACH (part, selection) {
        for (Leg leg = -1; leg <= 1; leg += 2) {
            Row node = row_of(world, node, leg_end_node(world, part->link, leg));
            uint32_t junction = world->node.junction[node], roads = 0;
            Arms arms = graph_arms(&world->graph, node);
            FOR_EACH (arm, &arms)
                roads += road_kind_is_public(world->link.kind[arm->link]) &&
                         !world->link.roundabout[arm->link];
            bool reached =
                leg > 0 ? part->to_m == world->link.length_m[part->link] : part->from_m == 0;
            if (reached && roads > 2 && junction != NO_INDEX && map_add(&seen, junction) &&
                world->network.junctions.items[junction].control != control)
                vec_push(&nodes, node);
        }
    }
    map_free(&seen);
    return nodes;
}

static bool check_junctions(const World *world, const SetJunctionCommand *command, Outcome *outcome)
{
    if (*command->plan)
        return error_set(&outcome->error, "a plan is for one junction; give its node");
    RowList nodes = junctions_along(world, outcome->selection, command->control);
    size_t count = nodes.count;
    vec_free(&nodes);
    outcome->cost.labour_days = (double)count * control_labour_days(world, command->control);
    return count ? outcome_accept(outcome, "%s at %zu junction%s on %s",
                                  control_names[command->control], count, count == 1 ? "" : "s",
                                  outcome->selection->name)
                 : outcome_unchanged(outcome, "every junction there has %s already",
                                     control_names[command->control]);
}

bool check_set_junction(const World *world, const SetJunctionCommand *command, Outcome *outcome)
{
    if (outcome->selection)
        return check_junctions(world, command, outcome);
    Row node = row_of(world, node, command->node);
    Text plan = {0};
    /* Signs that were left when a junction lost its roads can still be taken down. */
    if (node_driven_arms(world, node).count < 2 && command->control != CONTROL_PRIORITY)
        return error_set(&outcome->error, "no traffic passes through node %u", (Id)command->node);
    if (!normal_plan(command, &plan, &outcome->error)) {
        vec_free(&plan);
        return false;
    }

    outcome->cost.labour_days = control_labour_days(world, command->control);
    Row meant = control_target(world, node, command->control, plan.count),
        guarded = junction_guarded(world, node);
    /* A choice made at a stop line clears it, and is about its junction the second time too. */
    if (guarded != NO_ROW && world->node.control[node] == CONTROL_PRIORITY &&
        control_is_set(world, guarded, command->control, plan.items))
        meant = guarded;
    char *target = junction_name(world, meant);
    if (control_is_set(world, meant, command->control, plan.items))
        outcome_unchanged(outcome, "%.100s has %s already", target,
                          plan.items ? "that plan" : control_names[command->control]);
    else if (command->control == CONTROL_SIGNALS)
        outcome_accept(outcome, "signals at %.100s: %s", target,
                       plan.count ? plan.items : "the default plan");
    else
        outcome_accept(outcome, "%s at %.100s", control_names[command->control], target);
    free(target);
    vec_free(&plan);
    return true;
}

static void set_controls(World *world, const Row *targets, size_t count, Control control,
                         const char *plan)
{
    RoadWorks works = road_works_begin(world);
    controls_set(world, targets, count, control, plan);
    road_works_end(world, &works);
}

void apply_set_junction(const Scene *scene, const SetJunctionCommand *command)
{
    World *world = scene->world;
    if (scene->selection) {
        RowList nodes = junctions_along(world, scene->selection, command->control);
        set_controls(world, nodes.items, nodes.count, command->control, NULL);
        vec_free(&nodes);
        return;
    }
    Text plan = {0};
    Error error;
    bool ok = normal_plan(command, &plan, &error);
    assert(ok);
    Row node = row_of(world, node, command->node);
    Id target = world->node.rows.id[control_target(world, node, command->control, plan.count)];
    /* New signals make one junction with any close by, which then takes the plan as a whole. */
    for (int pass = 0; pass < MERGERS_MAX; pass++) {
        Row row = row_of(world, node, target);
        if (control_is_set(world, row, command->control, plan.items))
            break;
        set_controls(world, &row, 1, command->control, plan.items);
    }
    vec_free(&plan);
}

bool check_build_roundabout(const World *world, const BuildRoundaboutCommand *command,
                            Outcome *outcome)
{
    Row node = row_of(world, node, command->node);
    Roundabout plan = {0};
    bool ok = roundabout_plan(world, node, (double)command->radius_m, &plan, &outcome->error) &&
              outcome_accept(outcome, "a roundabout of radius %.0f m with %zu arms", plan.radius_m,
                             plan.arm_count);
    outcome->cost = road_cost(world, 2 * PI * plan.radius_m, 20, false);
    roundabout_free(&plan);
    return ok;
}

void apply_build_roundabout(const Scene *scene, const BuildRoundaboutCommand *command)
{
    World *world = scene->world;
    Roundabout plan;
    Error error;
    bool ok = roundabout_plan(world, row_of(world, node, command->node), (double)command->radius_m,
                              &plan, &error);
    assert(ok);
    RoadWorks works = road_works_begin(world);
    roundabout_build(world, &plan);
    road_works_end(world, &works);
    roundabout_free(&plan);
}

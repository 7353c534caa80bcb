#include "sim/roads/control.h"
#include "world/approaches.h"
#include <string.h>

/* Whether the node has signals that belong to a junction nearby. */
static bool node_is_stop_line(const World *world, Row node)
{
    return world->node.control[node] == CONTROL_SIGNALS && !world->node.signal_plan[node].size &&
           junction_guarded(world, node) != NO_ROW;
}

static void set_node(World *world, Row node, Control control, const char *plan)
{
    world->node.control[node] = (uint8_t)control;
    world->node.signal_plan[node] = table_store_text(&world->node.rows, plan);
    world_note_edit(world, box_around(node_point(world, node), 0));
}

void stop_lines_clear(World *world, const Map *nodes)
{
    FOR_ROWS (node, &world->node) {
        if (node_is_stop_line(world, node) &&
            map_get(nodes, world->node.rows.id[junction_guarded(world, node)]))
            set_node(world, node, CONTROL_PRIORITY, NULL);
    }
}

Row control_target(const World *world, Row node, Control control, bool has_plan)
{
    Row guarded = junction_guarded(world, node);
    bool moves = node_is_stop_line(world, node) || (control == CONTROL_SIGNALS && !has_plan);
    return moves && guarded != NO_ROW ? guarded : node;
}

static bool is_part_of(const World *world, Row node, Row target)
{
    uint32_t junction = world->node.junction[target];
    return node == target || (junction != NO_INDEX && world->node.junction[node] == junction);
}

static bool has_signs(const World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        if ((arm->leg > 0 ? world->link.sign_back : world->link.sign)[arm->link] != SIGN_NONE)
            return true;
    }
    return false;
}

bool control_is_set(const World *world, Row target, Control control, const char *plan)
{
    bool any_plan = control == CONTROL_SIGNALS && !plan, same = true;
    FOR_ROWS (node, &world->node) {
        bool inside = is_part_of(world, node, target),
             guards = !inside && node_is_stop_line(world, node) &&
                      is_part_of(world, junction_guarded(world, node), target);
        if (any_plan && (inside || guards) && world->node.control[node] == CONTROL_SIGNALS)
            return true;
        same = same && !guards &&
               (!inside || (world->node.control[node] == control && !has_signs(world, node) &&
                            strcmp(table_text(&world->node.rows, world->node.signal_plan[node]),
                                   plan ? plan : "") == 0));
    }
    return same;
}

static void clear_signs(World *world, Row node)
{
    Arms arms = graph_arms(&world->graph, node);
    FOR_EACH (arm, &arms) {
        uint8_t *sign = &(arm->leg > 0 ? world->link.sign_back : world->link.sign)[arm->link];
        if (*sign == SIGN_NONE)
            continue;
        link_lift(world, arm->link);
        *sign = SIGN_NONE;
        link_lay(world, arm->link);
    }
}

void controls_set(World *world, const Row *targets, size_t count, Control control, const char *plan)
{
    Map members = {0}, junctions = {0};
    for (size_t i = 0; i < count; i++) {
        map_set(&members, world->node.rows.id[targets[i]], 1);
        map_set(&junctions, world->node.junction[targets[i]], 1);
    }
    FOR_ROWS (node, &world->node) {
        uint32_t junction = world->node.junction[node];
        if (junction != NO_INDEX && map_get(&junctions, junction))
            map_set(&members, world->node.rows.id[node], 1);
    }
    map_free(&junctions);
    stop_lines_clear(world, &members);
    FOR_ROWS (node, &world->node) {
        if (!map_get(&members, world->node.rows.id[node]))
            continue;
        set_node(world, node, control, plan);
        clear_signs(world, node);
    }
    map_free(&members);
}

/* Keys for the tools. */
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/prompt.h"

void action_tool(Game *game, int which)
{
    Target card = pane_card(&game->pane);
    game->tool.line.line = card.subject == SUBJECT_BUS_LINE ? card.id : 0;
    game->cursor.riding = RIDING_NOTHING;
    pane_close(&game->pane);
    tool_take(&game->tool, (ToolKind)which);
}

void action_use_tool(Game *game, int which)
{
    (void)which;
    Tool *tool = &game->tool;
    if (orders_await(&game->orders, tool->order_id))
        return;
    char *order = tool_order(tool, &game->cursor, &game->session.replica);
    if (order)
        tool->order_id = orders_give(&game->orders, &game->session, "%s", order);
    else if (tool_takes_marks(tool))
        tool_mark(tool, &game->cursor);
    free(order);
}

void action_mark(Game *game, int which)
{
    (void)which;
    if (game->tool.kind == TOOL_ZONE || tool_takes_marks(&game->tool))
        tool_mark(&game->tool, &game->cursor);
}

void action_unmark(Game *game, int which)
{
    (void)which;
    game->tool.marks.count -= game->tool.marks.count > 0;
}

void action_kind(Game *game, int which)
{
    tool_next_kind(&game->tool, which == 0);
}

void action_style(Game *game, int which)
{
    tool_next_style(&game->tool, &game->session.replica, which == 0);
}

void action_extent(Game *game, int which)
{
    tool_next_extent(&game->tool, which == 0);
}

void action_value(Game *game, int which)
{
    road_change_step(&game->tool.change, which == 0, &game->session.replica);
}

void action_direction(Game *game, int which)
{
    (void)which;
    game->tool.change.direction = (game->tool.change.direction + 1) % FLOWS;
}

void action_type_order(Game *game, int which)
{
    (void)which;
    char *order = tool_order(&game->tool, &game->cursor, &game->session.replica);
    if (!order) {
        orders_notify(&game->orders, false, "Choose the road first.");
        return;
    }
    prompt_open(&game->prompt, PROMPT_ORDER);
    editor_set(&game->prompt.editor, order);
    free(order);
}

void action_oneway(Game *game, int which)
{
    (void)which;
    game->tool.oneway = !game->tool.oneway;
}

void action_bridge(Game *game, int which)
{
    (void)which;
    Tool *tool = &game->tool;
    bool on_ground = !tool->bridge && !tool->tunnel;
    tool->tunnel = tool->bridge;
    tool->bridge = on_ground;
}

void action_track(Game *game, int which)
{
    TrackTool *tool = &game->tool.track;
    if (which == 0)
        tool->kind = (tool->kind + 1) % TRAIN_KINDS;
    tool->single ^= which == 1;
    tool->firm ^= which == 2;
}

void action_line(Game *game, int which)
{
    LineTool *tool = &game->tool.line;
    if (which == 0)
        line_tool_next_headway(tool);
    tool->ring ^= which == 1;
    tool->firm ^= which == 2;
}

void action_brush(Game *game, int which)
{
    tool_next_brush(&game->tool, which == 0);
}

void action_undo(Game *game, int which)
{
    orders_give(&game->orders, &game->session, which == 0 ? "undo" : "redo");
}

void action_cancel(Game *game, int which)
{
    (void)which;
    action_tool(game, TOOL_NONE);
}

/* Keys for the tools. */
#include "client/terminal/ui/actions.h"

void action_tool(Game *game, int which)
{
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
    else if (tool->kind == TOOL_ROAD || tool->kind == TOOL_BUS_LINE)
        tool_mark(tool, &game->cursor);
    free(order);
}

void action_mark(Game *game, int which)
{
    (void)which;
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

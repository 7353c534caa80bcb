#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/status.h"

static const Spot directions[] = {{-1, 0}, {0, 1}, {0, -1}, {1, 0}};

void action_move(Game *game, int which)
{
    game->card.page.selected = 0;
    cursor_move(&game->cursor, directions[which].column, directions[which].row);
}

void action_pan(Game *game, int which)
{
    game->card.page.selected = 0;
    cursor_pan(&game->cursor, directions[which].column * 10, directions[which].row * 5);
}

void action_zoom(Game *game, int which)
{
    camera_zoom(&game->cursor.camera, which == 0, game->cursor.at);
}

void action_whole_town(Game *game, int which)
{
    (void)which;
    const Point *corners = session_bounds(&game->session);
    Cursor *cursor = &game->cursor;
    camera_fit(&cursor->camera, corners[0], corners[1]);
    cursor->riding = RIDING_NOTHING;
    if (!camera_shows(&cursor->camera, camera_spot(&cursor->camera, cursor->at)))
        cursor->at = cursor->camera.centre;
}

void action_go_to(Game *game, int which)
{
    (void)which;
    game->card.page.selected = 0;
    prompt_open(&game->prompt, PROMPT_PLACE);
}

void action_inspect(Game *game, int which)
{
    (void)which;
    Session *session = &game->session;
    const CardRow *line = card_selection(&game->card, &session->replica);
    if (line && *line->command) {
        prompt_open(&game->prompt, PROMPT_ORDER);
        editor_set(&game->prompt.editor, line->command);
        return;
    }
    Target target =
        line ? (Target){line->subject, line->subject_id}
             : pick_target(cursor_pick(&game->cursor, &session->replica, session_tick(session)));
    if (target.subject == SUBJECT_NONE)
        orders_notify(&game->orders, false,
                      "Nothing is here. Point at a vehicle, building or road.");
    else
        card_open(&game->card, session, target);
}

void action_next_vehicle(Game *game, int which)
{
    (void)which;
    Session *session = &game->session;
    game->card.page.selected = 0;
    if (cursor_next_vehicle(&game->cursor, &session->replica, session_tick(session)))
        return;
    orders_notify(&game->orders, false,
                  session_town(session)->vehicles ? "No vehicle is near. Press w to look further."
                                                  : "Nobody is driving just now.");
}

void action_incident(Game *game, int which)
{
    (void)which;
    const IncidentRow *incident = status_latest_incident(&game->session.replica);
    if (incident)
        cursor_jump(&game->cursor, incident->at.items[0]);
    else
        orders_notify(&game->orders, true, "Traffic has had no trouble lately.");
}

void action_select_link(Game *game, int which)
{
    card_select(&game->card, &game->session.replica, which == 0);
}

void action_scroll_card(Game *game, int which)
{
    game->card.page.scroll += (which == 0 ? 1 : -1) * (game->cursor.camera.box.height * 2 / 3);
}

void action_follow(Game *game, int which)
{
    (void)which;
    game->cursor.riding = game->cursor.riding == RIDING_CARD ? RIDING_NOTHING : RIDING_CARD;
}

void action_card_back(Game *game, int which)
{
    (void)which;
    card_back(&game->card, &game->session);
}

static void take_tool(Game *game, ToolKind kind)
{
    game->cursor.riding = RIDING_NOTHING;
    card_close(&game->card, &game->session);
    tool_take(&game->tool, kind);
}

void action_road(Game *game, int which)
{
    (void)which;
    take_tool(game, TOOL_ROAD);
}

void action_building(Game *game, int which)
{
    (void)which;
    take_tool(game, TOOL_BUILDING);
}

void action_bus_line(Game *game, int which)
{
    (void)which;
    take_tool(game, TOOL_BUS_LINE);
}

void action_demolish(Game *game, int which)
{
    (void)which;
    take_tool(game, TOOL_DEMOLISH);
}

void action_use_tool(Game *game, int which)
{
    (void)which;
    Tool *tool = &game->tool;
    if (tool->order_id && tool->order_id == game->orders.awaited_id)
        return;
    char *order = tool_order(tool, &game->cursor, &game->session.replica);
    if (order)
        tool->order_id = orders_give(&game->orders, &game->session, order);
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
    game->tool.bridge = !game->tool.bridge;
}

void action_chat(Game *game, int which)
{
    (void)which;
    prompt_open(&game->prompt, PROMPT_CHAT);
}

void action_order(Game *game, int which)
{
    (void)which;
    prompt_open(&game->prompt, PROMPT_ORDER);
}

void action_pause(Game *game, int which)
{
    (void)which;
    bool running = session_town(&game->session)->ticks_per_s > 0;
    orders_give(&game->orders, &game->session, running ? "pause" : "resume");
}

void action_speed(Game *game, int which)
{
    static const int speeds[] = {0, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 5000};
    int64_t now = session_town(&game->session)->ticks_per_s, next = now;
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        if (which == 0 ? speeds[i] > now && next == now : speeds[i] < now)
            next = speeds[i];
    }
    char *order = text_format("set_speed ticks_per_s=%lld", (long long)next);
    orders_give(&game->orders, &game->session, order);
    free(order);
}

void action_cancel(Game *game, int which)
{
    (void)which;
    take_tool(game, TOOL_NONE);
}

void action_help(Game *game, int which)
{
    (void)which;
    game->helping = true;
    game->help_scroll = 0;
}

void action_quit(Game *game, int which)
{
    (void)which;
    game->quitting = true;
}

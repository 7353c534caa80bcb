/* Keys for looking, talking and the clock. */
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/status.h"

static const Spot directions[] = {{-1, 0}, {0, 1}, {0, -1}, {1, 0}};

void action_move(Game *game, int which)
{
    pane_select(&game->pane, 0);
    cursor_move(&game->cursor, directions[which].column, directions[which].row);
}

void action_pan(Game *game, int which)
{
    pane_select(&game->pane, 0);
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
    pane_select(&game->pane, 0);
    prompt_open(&game->prompt, PROMPT_PLACE);
}

void action_prompt(Game *game, int which)
{
    prompt_open(&game->prompt, (PromptKind)which);
}

void action_next_vehicle(Game *game, int which)
{
    (void)which;
    Session *session = &game->session;
    pane_select(&game->pane, 0);
    if (cursor_next_vehicle(&game->cursor, &session->replica, session_tick(session)))
        return;
    orders_notify(&game->orders, false,
                  session_town(session)->vehicles ? "No vehicle is near. Press w to look further."
                                                  : "Nobody is driving just now.");
}

void action_incident(Game *game, int which)
{
    (void)which;
    const PingRow *ping = status_latest_ping(&game->session);
    const IncidentRow *incident = status_latest_incident(&game->session.replica);
    if (ping || incident)
        cursor_jump(&game->cursor, ping ? ping->at.items[0] : incident->at.items[0]);
    else
        orders_notify(&game->orders, true, "There has been no ping or jam lately.");
}

void action_ping(Game *game, int which)
{
    (void)which;
    Point at = cursor_rounded(&game->cursor);
    orders_give(&game->orders, &game->session, "ping at=%.0f,%.0f", at.x, at.y);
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
    orders_give(&game->orders, &game->session, "set_speed ticks_per_s=%lld", (long long)next);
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

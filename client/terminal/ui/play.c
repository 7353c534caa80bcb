#include "client/terminal/ui/play.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/screen.h"
#include "common/stopwatch.h"
#include <math.h>
#include <unistd.h>

#define PICTURE_GAP_S 0.03
#define ANIMATION_GAP_S 0.1
#define FIRST_RETRY_S 0.25
#define LONGEST_RETRY_S 2.0

typedef struct {
    Game game;
    Camera viewed; /* What the server was last asked for. */
    bool changed;  /* Since the last picture. */
    double painted_s;
    double retry_at_s, retry_gap_s;
} Loop;

static void on_joined(Loop *loop)
{
    Game *game = &loop->game;
    loop->viewed = (Camera){0};
    loop->retry_gap_s = FIRST_RETRY_S;
    session_inspect(&game->session, game->card.page.target.subject, game->card.page.target.id);
    if (!*game->orders.notice.words.text || stopwatch_s() > game->orders.notice_until_s)
        orders_notify(&game->orders, true, "Connected again.");
}

static void on_event(Loop *loop, Event event)
{
    Game *game = &loop->game;
    switch (event.kind) {
    case EVENT_NONE:
        break;
    case EVENT_JOINED:
        on_joined(loop);
        break;
    case EVENT_FRAME:
        chat_on_frame(&game->chat, &game->session.replica);
        break;
    case EVENT_RESULT:
        orders_on_result(&game->orders, event.result);
        if (event.result->ok && event.result->id == game->tool.order_id)
            tool_take(&game->tool, game->tool.kind);
        break;
    case EVENT_ENDED:
        orders_on_lost(&game->orders);
        loop->retry_at_s = stopwatch_s() + loop->retry_gap_s;
        loop->retry_gap_s = fmin(loop->retry_gap_s * 2, LONGEST_RETRY_S);
        break;
    }
}

static void take_input(Loop *loop)
{
    Game *game = &loop->game;
    if (game->session.state == SESSION_LOST && stopwatch_s() >= loop->retry_at_s)
        session_reconnect(&game->session);
    for (Event event; (event = session_next(&game->session)).kind != EVENT_NONE;) {
        on_event(loop, event);
        loop->changed = true;
    }
    for (Key key; !game->quitting && (key = terminal_key()) != INPUT_NONE;) {
        keys_handle(game, key);
        loop->changed = true;
    }
}

/* Tells the server what the picture now needs. */
static void subscribe(Loop *loop)
{
    Game *game = &loop->game;
    if (!camera_equal(&loop->viewed, &game->cursor.camera)) {
        loop->viewed = game->cursor.camera;
        session_view(&game->session, camera_view(&loop->viewed));
    }
    char *order = game->prompt.kind == PROMPT_ORDER
                      ? editor_text(&game->prompt.editor)
                      : tool_order(&game->tool, &game->cursor, &game->session.replica);
    orders_preview(&game->orders, &game->session, order);
    free(order);
}

static double next_picture_s(const Loop *loop)
{
    const Game *game = &loop->game;
    if (loop->changed)
        return loop->painted_s + PICTURE_GAP_S;
    ReplicaCursor vehicles = replica_rows(&game->session.replica, LAYER_vehicle);
    if (game->session.state == SESSION_JOINED && session_town(&game->session)->ticks_per_s > 0 &&
        replica_next(&vehicles))
        return loop->painted_s + ANIMATION_GAP_S;
    const double fades_s[] = {game->orders.notice_until_s, game->chat.fades_at_s};
    double next_s = INFINITY;
    for (size_t i = 0; i < COUNT_OF(fades_s); i++) {
        if (fades_s[i] > loop->painted_s)
            next_s = fmin(next_s, fades_s[i]);
    }
    return next_s;
}

static void paint(Loop *loop)
{
    loop->changed = false;
    loop->painted_s = stopwatch_s();
    screen_paint(&loop->game);
    subscribe(loop);
}

static bool run(Loop *loop, Error *error)
{
    Session *session = &loop->game.session;
    paint(loop);
    while (!interrupted() && !hung_up(STDIN_FILENO)) {
        take_input(loop);
        if (loop->game.quitting)
            break;
        if (session->state == SESSION_REFUSED)
            return error_set(error, "%s", session->trouble.text);
        if (stopwatch_s() >= next_picture_s(loop))
            paint(loop);
        double retry_at_s = session->state == SESSION_LOST ? loop->retry_at_s : INFINITY;
        session_wait(session, fmin(next_picture_s(loop), retry_at_s) - stopwatch_s());
    }
    return true;
}

static void game_start(Game *game)
{
    game->cursor.camera.m_per_dot = STREET_M_PER_DOT;
    cursor_jump(&game->cursor, game->session.welcome->as.welcome.centre.items[0]);
    game->tool.road_kind = ROAD_STREET;
    orders_notify(&game->orders, false, game->session.warning.text);
}

static void game_free(Game *game)
{
    prompt_free(&game->prompt);
    card_free(&game->card);
    tool_free(&game->tool);
    map_free(&game->map);
    orders_free(&game->orders);
    session_close(&game->session);
}

bool play(const Link *link, const char *name, Error *error)
{
    Loop loop = {.retry_gap_s = FIRST_RETRY_S};
    if (!terminal_check(error) || !session_open(&loop.game.session, link, name, error))
        return false;
    game_start(&loop.game);
    bool ok = connection_wake_on(loop.game.session.connection, STDIN_FILENO, error) &&
              terminal_open(error);
    if (ok) {
        ok = run(&loop, error);
        terminal_close();
    }
    game_free(&loop.game);
    return ok;
}

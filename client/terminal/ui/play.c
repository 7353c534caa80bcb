#include "client/terminal/ui/play.h"
#include "client/terminal/interrupt.h"
#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/screen.h"
#include "common/stopwatch.h"
#include <math.h>
#include <unistd.h>

#define PICTURE_GAP_S 0.03
#define ANIMATION_GAP_S 0.1

/* What the server was last asked for. */
typedef struct {
    Camera camera;
    Target card;
    AskMessage ask;
    OpenPageMessage page;
} Wishes;

typedef struct {
    Game game;
    Wishes wished;
    bool changed; /* Since the last picture. */
    double painted_s;
} Loop;

static void on_event(Loop *loop, Event event)
{
    Game *game = &loop->game;
    switch (event.kind) {
    case EVENT_NONE:
        break;
    case EVENT_JOINED:
        loop->wished = (Wishes){0};
        orders_notify(&game->orders, true, "Connected again.");
        break;
    case EVENT_FRAME:
        feed_on_frame(&game->chat, &game->session.replica, LAYER_chat);
        feed_on_frame(&game->cues, &game->session.replica, LAYER_cue);
        feed_on_frame(&game->news, &game->session.replica, LAYER_news);
        progress_on_frame(&game->progress, &game->session, &game->orders, &game->pane);
        break;
    case EVENT_RESULT:
        orders_on_result(&game->orders, &game->session, event.result, &game->pane);
        /* The colours of an earlier query would pass for those of this one. */
        if (game->measure == MEASURE_OF_QUERY && session_table(&game->session, event.result) &&
            game->pane.page.address.kind == PAGE_TABLE && !page_is_trial(&game->pane.page))
            game->measure = 0;
        if (event.result->ok && event.result->id == game->tool.order_id)
            tool_take(&game->tool, game->tool.kind);
        if (pane_is_open(&game->pane))
            tool_take(&game->tool, TOOL_NONE);
        break;
    case EVENT_ENDED:
        orders_preview(&game->orders, &game->session, NULL);
        break;
    }
}

static void take_input(Loop *loop)
{
    Game *game = &loop->game;
    for (Event event; (event = session_next(&game->session)).kind != EVENT_NONE;) {
        on_event(loop, event);
        loop->changed = true;
    }
    for (Input input; !game->quitting && (input = terminal_input()).key != INPUT_NONE;) {
        keys_handle(game, input);
        loop->changed = true;
    }
}

/* Tells the server what the picture now needs. */
static void subscribe(Loop *loop)
{
    Game *game = &loop->game;
    Session *session = &game->session;
    Wishes was = loop->wished;
    Wishes now = {game->cursor.camera,
                  pane_card(&game->pane),
                  {.measure = game->measure > 0 ? game->measure : 0,
                   .statistics = page_is_statistics(game->pane.page.address.kind)},
                  business_wanted(&game->pane.page, &session->replica)};
    if (!camera_equal(&was.camera, &now.camera))
        session_send(session, &(Message){MESSAGE_view, .as.view = camera_view(&now.camera)});
    if (was.card.subject != now.card.subject || was.card.id != now.card.id)
        session_send(session, &(Message){MESSAGE_inspect,
                                         .as.inspect = {(int)now.card.subject, now.card.id}});
    if (was.ask.measure != now.ask.measure || was.ask.statistics != now.ask.statistics)
        session_send(session, &(Message){MESSAGE_ask, .as.ask = now.ask});
    if (was.page.page != now.page.page || was.page.id != now.page.id)
        session_send(session, &(Message){MESSAGE_open_page, .as.open_page = now.page});
    loop->wished = now;
    session_point(session, game_shows_map(game) ? &game->cursor.at : NULL);
    char *order = game_pending_order(game);
    orders_preview(&game->orders, session, order);
    free(order);
}

static double next_picture_s(const Loop *loop)
{
    const Game *game = &loop->game;
    if (loop->changed)
        return loop->painted_s + PICTURE_GAP_S;
    const Replica *replica = &game->session.replica;
    if (game->session.state == SESSION_JOINED && session_town(&game->session)->ticks_per_s > 0 &&
        (replica_first(replica, LAYER_vehicle) || replica_first(replica, LAYER_agent)))
        return loop->painted_s + ANIMATION_GAP_S;
    const double fades_s[] = {game->orders.notice_until_s, game->chat.fades_at_s,
                              game->news.fades_at_s, game->cues.fades_at_s};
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
        session_wait(session, next_picture_s(loop) - stopwatch_s());
    }
    return true;
}

static void game_start(Game *game)
{
    game->cursor.camera.m_per_dot = STREET_M_PER_DOT;
    cursor_jump(&game->cursor, game->session.welcome->as.welcome.centre.items[0]);
    game->tool = TOOL_DEFAULTS;
    orders_notify(&game->orders, false, game->session.warning.text);
}

bool play(const Link *link, const char *name, Error *error)
{
    Loop loop = {0};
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

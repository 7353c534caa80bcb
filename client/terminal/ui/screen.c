#include "client/terminal/ui/screen.h"
#include "client/terminal/ui/completion.h"
#include "client/terminal/ui/help.h"
#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/status.h"
#include "common/stopwatch.h"

enum {
    LEAST_COLUMNS = 40,
    LEAST_ROWS = 12,
    CARD_COLUMNS = 38,
    WIDE_CARD_COLUMNS = 48,
    WIDE_SCREEN_COLUMNS = 130,
    MOST_ALERT_ROWS = 3,
};

static Box cut_top(Box *box)
{
    box->height--;
    return (Box){box->x, box->y++, box->width, 1};
}

static Box cut_bottom(Box *box)
{
    return (Box){box->x, box->y + --box->height, box->width, 1};
}

static Box cut_right(Box *box, int width)
{
    box->width -= width;
    return (Box){box->x + box->width, box->y, width, box->height};
}

static void paint_line(const Line *line, Box row)
{
    paint_fill(row, line->style);
    Pen pen = box_pen(row, 0);
    pen.x += 1 + line->indent;
    pen_print(&pen, line->style, "%s", line->text);
}

static void paint_alerts(const Game *game, Box *room)
{
    Lines alerts = {.width = room->width - 2};
    status_add_alerts(&game->session, &alerts);
    for (size_t i = 0; i < alerts.count && i < MOST_ALERT_ROWS; i++)
        paint_line(&alerts.items[i], cut_top(room));
    lines_free(&alerts);
}

static void paint_map(Game *game, Box box)
{
    const Replica *replica = &game->session.replica;
    double tick = session_tick(&game->session);
    Target card = game->card.page.target;
    Cursor *cursor = &game->cursor;
    cursor->camera.box = box;
    cursor_update(cursor, replica, tick, card);

    const Verdict *preview = &game->orders.preview;
    Colour ink = preview->ok || !*preview->words.text ? COLOUR_GOOD : COLOUR_BAD;
    map_begin(&game->map, &cursor->camera, replica);
    map_highlight(&game->map, replica, card.subject, card.id, COLOUR_GOOD);
    tool_sketch(&game->tool, cursor, replica, &game->map, ink);
    map_paint(&game->map, replica, tick);
    status_paint_scale(&cursor->camera);
    tool_paint_marks(&game->tool, &game->map, ink);
    map_cursor(&game->map, cursor->at);
}

static Style verdict_style(bool ok)
{
    return STYLE(ok ? COLOUR_GOOD : COLOUR_BAD, COLOUR_PANEL, .bold = true);
}

/* One line says what is being made and what the server thinks of it. */
static void add_preview(const Game *game, Lines *lines)
{
    const Verdict *preview = &game->orders.preview;
    bool answered = *preview->words.text;
    Text text = {0};
    if (game->prompt.kind != PROMPT_ORDER)
        tool_describe(&game->tool, &text);
    if (answered)
        text_append(&text, "%s%s %s", text.count ? "  " : "", preview->ok ? "✓" : "✗",
                    preview->words.text);
    else if (text.count && game->tool.kind == TOOL_ROAD && game->tool.marks.count < 2)
        text_append(&text, "  %s", game->tool.marks.count ? "Move to its end." : "Mark its start.");
    if (text.count)
        lines_add(lines, verdict_style(preview->ok || !answered), 2, "%s", text.items);
    vec_free(&text);
}

static void add_remarks(const Game *game, Lines *lines)
{
    const Replica *replica = &game->session.replica;
    if (game->prompt.kind == PROMPT_CHAT) {
        chat_add_all(replica, lines);
    } else if (game->prompt.kind == PROMPT_ORDER) {
        char *line = editor_text(&game->prompt.editor);
        completion_explain(line, lines);
        free(line);
    } else {
        const IncidentRow *incident = status_latest_incident(replica);
        if (incident)
            lines_add(lines, verdict_style(false), 2, "%s. Press ! to see.", incident->text);
        chat_add_recent(&game->chat, replica, lines);
    }
    const Verdict *notice = &game->orders.notice;
    if (*notice->words.text && stopwatch_s() < game->orders.notice_until_s)
        lines_add(lines, verdict_style(notice->ok), 2, "%s", notice->words.text);
    add_preview(game, lines);
}

/* Unless the player is typing, remarks hide no more of the map than they must. */
static void paint_remarks(const Game *game, Box box)
{
    bool typing = game->prompt.kind != PROMPT_NONE;
    Lines lines = {.width = box.width - 2};
    add_remarks(game, &lines);
    int kept_rows = typing ? 0 : box.height * 2 / 3;
    for (size_t i = lines.count; i-- > 0 && box.height > kept_rows;) {
        Box row = cut_bottom(&box);
        if (!typing)
            row.width = lines.items[i].indent + printed_width(lines.items[i].text) + 2;
        paint_line(&lines.items[i], row);
    }
    lines_free(&lines);
}

static void paint_body(Game *game, Box body)
{
    Box map = body;
    if (card_is_open(&game->card)) {
        int width = body.width >= WIDE_SCREEN_COLUMNS ? WIDE_CARD_COLUMNS : CARD_COLUMNS;
        card_paint(&game->card, &game->session.replica, cut_right(&map, width));
    }
    paint_map(game, map);
    bool cramped = map.width < LEAST_COLUMNS || game->prompt.kind != PROMPT_NONE;
    paint_remarks(game, cramped ? body : map);
}

void screen_paint(Game *game)
{
    Box room = paint_begin();
    Style plain = STYLE(COLOUR_MUTED, COLOUR_PANEL);
    if (room.width < LEAST_COLUMNS || room.height < LEAST_ROWS) {
        Pen pen = box_pen(room, 0);
        pen_print(&pen, plain, "Too small: needs %dx%d", LEAST_COLUMNS, LEAST_ROWS);
        paint_end(NULL);
        return;
    }
    status_paint_town(&game->session, cut_top(&room));
    paint_alerts(game, &room);
    Box foot = cut_bottom(&room), cursor_bar = cut_bottom(&room);
    if (game->helping)
        help_paint(game, room);
    else
        paint_body(game, room);
    status_paint_cursor(game, cursor_bar);

    paint_fill(foot, plain);
    Pen pen = box_pen(foot, 0);
    bool typing = game->prompt.kind != PROMPT_NONE;
    if (typing)
        pen = prompt_paint(&game->prompt, pen);
    else if (game->helping)
        pen_print(&pen, plain, " ↓ ↑ scroll to the map's legend. Any other key closes the help.");
    else
        keys_paint_hints(game, pen);
    paint_end(typing ? &pen : NULL);
}

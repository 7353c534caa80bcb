#include "client/terminal/ui/screen.h"
#include "client/terminal/ui/help.h"
#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/remarks.h"
#include "client/terminal/ui/sketch.h"
#include "client/terminal/ui/status.h"

enum {
    LEAST_COLUMNS = 40,
    LEAST_ROWS = 12,
    PANE_COLUMNS = 38,
    WIDE_PANE_COLUMNS = 48,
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

static void paint_alerts(const Game *game, Box *room)
{
    Lines alerts = {.width = room->width - 2};
    status_add_alerts(&game->session, &alerts);
    for (size_t i = 0; i < alerts.count && i < MOST_ALERT_ROWS; i++)
        line_paint(&alerts.items[i], cut_top(room));
    lines_free(&alerts);
}

static void draw_card_subject(Game *game)
{
    const Replica *replica = &game->session.replica;
    Target card = pane_card(&game->pane);
    map_highlight(&game->map, replica, card.subject, card.id, COLOUR_GOOD);
    /* That of the line which is selected in their list. */
    if (game->pane.page.address.kind == PAGE_LINES)
        map_highlight(&game->map, replica, SUBJECT_BUS_LINE, game->pane.page.selected, COLOUR_TEXT);
    ReplicaCursor rows = replica_rows(replica, LAYER_card);
    for (const CardRow *line; card.subject && (line = replica_next(&rows));) {
        if (line->part == PART_WAY)
            canvas_path(&game->map.picture, line->at, (Brush){COLOUR_GOOD, DEPTH_MARK});
    }
}

static void paint_map(Game *game, Box box)
{
    const Replica *replica = &game->session.replica;
    double tick = session_tick(&game->session);
    Map *map = &game->map;
    Cursor *cursor = &game->cursor;
    cursor->camera.box = box;
    cursor_update(cursor, replica, tick, pane_card(&game->pane));

    const Verdict *preview = &game->orders.preview;
    bool allowed = preview->ok || !*preview->words.text;
    Colour ink = allowed && game->tool.kind != TOOL_DEMOLISH ? COLOUR_GOOD : COLOUR_BAD;
    char *order = game_pending_order(game);
    Sketch sketch = sketch_of(order);
    map_begin(map, &cursor->camera, replica,
              (Look){game->measure, game->tool.kind == TOOL_ZONE, &game->painting});
    draw_card_subject(game);
    map_draw_flows(map, replica);
    sketch_draw(&sketch, map, replica, ink);
    const Point *ends = game->orders.selected.items;
    for (size_t i = 1; i < game->orders.selected.count; i += 2)
        canvas_line(&map->picture, ends[i - 1], ends[i], (Brush){ink, DEPTH_MARK});
    map_paint(map);
    /* These would hide a layer's colours. */
    if (!game->measure)
        map_paint_streets(map, replica);
    map_paint_traffic(map, replica, tick);
    map_paint_petitions(map, replica);
    if (!game->measure)
        map_paint_outbreak(map, replica);
    map_paint_markers(map, replica, game->session.player_id);
    map_paint_business(map, replica, session_player(&game->session));
    FOR_EACH (point, &sketch.points)
        map_glyph(map, *point, L'◆', ink);
    FOR_EACH (mark, &game->tool.marks)
        map_glyph(map, *mark, L'◆', ink);
    map_paint_legend(map, replica);
    if (game_held(game))
        map_paint_held(map, game_held(game), cursor->at);
    map_cursor(map, cursor->at);
    sketch_free(&sketch);
    free(order);
}

static void paint_body(Game *game, Box body)
{
    PageKind page = game->pane.page.address.kind;
    Box map = body;
    if (page != PAGE_NONE) {
        int width = body.width >= WIDE_SCREEN_COLUMNS ? WIDE_PANE_COLUMNS : PANE_COLUMNS;
        Sheet sheet = page_sheet(&game->pane.page, &game->session);
        pane_paint(&game->pane, &sheet, page_is_wide(page) ? body : cut_right(&map, width));
        sheet_free(&sheet);
    }
    if (page == PAGE_STATISTICS)
        statistics_paint(&game->pane.page, &game->session.replica, map);
    else if (page_is_yearly(page))
        years_paint(&game->pane.page, &game->session.replica, map);
    if (game_shows_map(game))
        paint_map(game, map);
    bool cramped = map.width < LEAST_COLUMNS || game->prompt.kind != PROMPT_NONE;
    remarks_paint(game, cramped ? body : map);
}

void screen_paint(Game *game)
{
    Box room = paint_begin();
    game->mouse.buttons.count = 0;
    Style plain = STYLE(COLOUR_MUTED, COLOUR_PANEL);
    if (room.width < LEAST_COLUMNS || room.height < LEAST_ROWS) {
        Pen pen = box_pen(room, 0);
        pen_print(&pen, plain, "Too small: needs %dx%d", LEAST_COLUMNS, LEAST_ROWS);
        paint_end(NULL);
        return;
    }
    status_paint_town(&game->session, cut_top(&room));
    status_paint_steward(game, cut_top(&room));
    const OwnFirmRow *own = replica_first(&game->session.replica, LAYER_own_firm);
    if (own)
        status_paint_firm(own, cut_top(&room));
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
        pen_print(&pen, plain,
                  " ↓ for more keys, the mouse and the legend. Any other key closes this.");
    else
        keys_paint_hints(game, pen);
    paint_end(typing ? &pen : NULL);
}

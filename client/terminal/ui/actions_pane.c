/* Keys that act on the open page. */
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/order.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/sketch.h"
#include <math.h>

/* Selecting an entry already shows where its order would build, its place, or its layer. */
static void on_selected(Game *game, const Sheet *sheet)
{
    const Entry *entry = sheet_find(sheet, game->pane.page.selected);
    Sketch sketch = sketch_of(entry ? entry->order : NULL);
    if (sketch.points.count)
        cursor_show(&game->cursor, sketch.points.items[sketch.points.count - 1]);
    else if (entry && entry->place.known)
        cursor_show(&game->cursor, entry->place.at);
    sketch_free(&sketch);
    if (entry && game->pane.page.address.kind == PAGE_LAYERS)
        game->measure = entry->id - ENTRY_ID_OF_PLAIN_MAP;
}

void action_select_entry(Game *game, const Sheet *sheet, int64_t id)
{
    pane_select(&game->pane, id);
    on_selected(game, sheet);
}

void action_select(Game *game, int which)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    if (pane_select_next(&game->pane, &sheet, which == 0))
        on_selected(game, &sheet);
    else
        game->pane.page.scroll += which == 0 ? 1 : -1;
    sheet_free(&sheet);
}

void action_apply(Game *game, int which)
{
    (void)which;
    char *order = game_pending_order(game);
    if (!order)
        orders_notify(&game->orders, false, "No remedy is on offer here.");
    else if (!orders_await_line(&game->orders, order))
        orders_give(&game->orders, &game->session, "%s", order);
    free(order);
    pane_select(&game->pane, game->pane.page.selected);
}

static void open_entry(Game *game, const Entry *entry)
{
    if (entry->leads_to.kind) {
        pane_open(&game->pane, entry->leads_to);
        /* An epidemic's curve is that of the ill, which is its second figure. */
        if (entry->leads_to.kind == PAGE_STATISTICS)
            pane_select(&game->pane, 2);
        else if (page_is_yearly(entry->leads_to.kind))
            pane_select(&game->pane, years_first_entry(entry->leads_to.kind));
        game->cursor.riding = entry->leads_to.kind == PAGE_CARD ? RIDING_CARD : RIDING_NOTHING;
        game->cursor.stale_card = game->session.replica.revisions[LAYER_card];
    } else if (entry->measure) {
        game->measure = game->measure == entry->measure ? 0 : entry->measure;
    } else if (entry->at_once) {
        action_apply(game, 0);
    } else if (*entry->order) {
        prompt_open(&game->prompt, PROMPT_ORDER);
        editor_set(&game->prompt.editor, entry->order);
    } else if (entry->place.known) {
        cursor_jump(&game->cursor, entry->place.at);
        pane_close(&game->pane);
    } else if (game->pane.page.address.kind == PAGE_LAYERS) {
        pane_close(&game->pane);
    }
}

void action_open(Game *game, int which)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, game->pane.page.selected);
    if (game->pane.draft)
        action_apply(game, which);
    else if (entry)
        open_entry(game, entry);
    else if (game->pane.page.address.kind == PAGE_CARD)
        action_inspect(game, which);
    else
        action_select(game, 0);
    sheet_free(&sheet);
}

/* A line that can be previewed or shown takes one click to select, and another to open. A double
 * click gives no order, whose preview nobody would have seen. */
void action_click_entry(Game *game, int64_t id)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, id);
    bool again = id == game->pane.page.selected;
    if (entry && !again)
        action_select_entry(game, &sheet, id);
    if (entry && game->pane.page.address.kind == PAGE_CONSOLE)
        action_write_query(game, 0);
    else if (entry && entry->at_once && game->mouse.doubled)
        orders_notify(&game->orders, true, "Click it again, or press Enter, to do it.");
    else if (entry && (again || (entry->leads_to.kind && !*entry->order)))
        action_open(game, 0);
    sheet_free(&sheet);
}

/* A slider takes effect as it moves. Fails if none is selected. */
static bool move_slider(Game *game, bool up)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, game->pane.page.selected);
    const SliderRow *slider =
        replica_find(&game->session.replica, LAYER_slider, entry ? entry->slider : 0);
    sheet_free(&sheet);
    if (slider)
        orders_give(&game->orders, &game->session, "set_rule rule=%s value=%g", slider->rule,
                    fmin(fmax((round(slider->value / slider->step) + (up ? 1 : -1)) * slider->step,
                              slider->low),
                         slider->high));
    return slider != NULL;
}

void action_step(Game *game, int which)
{
    if (move_slider(game, which == 0))
        return;
    char *order = game->pane.page.selected && game->pane.page.address.kind != PAGE_PETITIONS
                      ? game_pending_order(game)
                      : NULL;
    char *stepped = order ? order_step(order, which == 0, &game->session.replica) : NULL;
    if (stepped) {
        free(game->pane.draft);
        game->pane.draft = stepped;
    } else if (!game->pane.page.selected && game_shows_map(game)) {
        cursor_move(&game->cursor, which == 0 ? 1 : -1, 0);
    }
    free(order);
}

void action_scroll(Game *game, int which)
{
    game->pane.page.scroll += (which == 0 ? 1 : -1) * (game->pane.box.height * 2 / 3);
}

void action_follow(Game *game, int which)
{
    (void)which;
    game->cursor.riding = game->cursor.riding == RIDING_CARD ? RIDING_NOTHING : RIDING_CARD;
}

void action_back(Game *game, int which)
{
    (void)which;
    pane_back(&game->pane);
}

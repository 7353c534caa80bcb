/* Keys that open pages, and that act on the open one. */
#include "client/terminal/ui/actions.h"
#include "client/terminal/ui/districts.h"
#include "client/terminal/ui/order.h"
#include "client/terminal/ui/prompt.h"
#include "client/terminal/ui/sketch.h"

static void refuse(Game *game, const char *why)
{
    orders_notify(&game->orders, false, why);
}

/* What is under the cursor, or none after saying so. */
static Target pointed_at(Game *game)
{
    const Session *session = &game->session;
    Target target =
        pick_target(cursor_pick(&game->cursor, &session->replica, session_tick(session)));
    if (target.subject == SUBJECT_NONE)
        refuse(game, "Nothing is here. Point at a vehicle, building or road.");
    return target;
}

void action_inspect(Game *game, int which)
{
    (void)which;
    Target target = pointed_at(game);
    if (target.subject != SUBJECT_NONE)
        pane_open(&game->pane, card_address(target.subject, target.id));
}

void action_why(Game *game, int which)
{
    (void)which;
    Target target = pane_card(&game->pane).subject ? pane_card(&game->pane) : pointed_at(game);
    if (target.subject != SUBJECT_NONE)
        orders_give(&game->orders, &game->session, "why subject=%s id=%lld",
                    enum_subject.values[target.subject], (long long)target.id);
}

static void open_afresh(Game *game, Address address)
{
    tool_take(&game->tool, TOOL_NONE);
    pane_close(&game->pane);
    pane_open(&game->pane, address);
}

void action_district(Game *game, int which)
{
    (void)which;
    Session *session = &game->session;
    const DistrictRow *own =
        district_governed(&session->replica, session_player(session), game->cursor.at);
    const DistrictRow *here = district_at(&session->replica, game->cursor.at);
    if (!here)
        return;
    if (own || session->role == ROLE_OBSERVER)
        open_afresh(game, card_address(SUBJECT_DISTRICT, own ? own->id : here->id));
    else
        orders_give(&game->orders, session, "take_district district=%lld",
                    *here->stewards ? 0 : (long long)here->id);
}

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

void action_select(Game *game, int which)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    if (pane_select_next(&game->pane, &sheet, which == 0))
        on_selected(game, &sheet);
    else
        game->pane.page.scroll += which == 0 ? 1 : -1;
    sheet_free(&sheet);
}

/* The key that opens a page also closes it. Returns whether it is open now. */
static bool toggle(Game *game, PageKind kind)
{
    bool opens = game->pane.page.address.kind != kind;
    open_afresh(game, (Address){.kind = opens ? kind : PAGE_NONE});
    return opens;
}

void action_petitions(Game *game, int which)
{
    if (toggle(game, PAGE_PETITIONS))
        action_select(game, which);
}

void action_layers(Game *game, int which)
{
    (void)which;
    if (toggle(game, PAGE_LAYERS))
        pane_select(&game->pane, ENTRY_ID_OF_PLAIN_MAP + game->measure);
}

void action_statistics(Game *game, int which)
{
    (void)which;
    if (toggle(game, PAGE_STATISTICS))
        pane_select(&game->pane, 1);
}

void action_scores(Game *game, int which)
{
    (void)which;
    toggle(game, PAGE_SCORES);
}

void action_news(Game *game, int which)
{
    (void)which;
    toggle(game, PAGE_NEWS);
}

void action_players(Game *game, int which)
{
    (void)which;
    toggle(game, PAGE_PLAYERS);
}

void action_apply(Game *game, int which)
{
    (void)which;
    char *order = game_pending_order(game);
    if (order)
        orders_give(&game->orders, &game->session, "%s", order);
    else
        refuse(game, "No remedy is on offer here.");
    free(order);
    pane_select(&game->pane, game->pane.page.selected);
}

static void open_entry(Game *game, const Entry *entry)
{
    if (entry->leads_to.kind) {
        pane_open(&game->pane, entry->leads_to);
        game->cursor.riding = RIDING_CARD;
        game->cursor.stale_card = game->session.replica.revisions[LAYER_card];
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

/* A line that can be previewed or shown takes one click to select, and another to open. */
void action_click_entry(Game *game, int64_t id)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, id);
    bool again = id == game->pane.page.selected;
    if (entry && !again) {
        pane_select(&game->pane, id);
        on_selected(game, &sheet);
    }
    if (entry && game->pane.page.address.kind == PAGE_CONSOLE)
        action_write_query(game, 0);
    else if (entry && (again || (entry->leads_to.kind && !*entry->order)))
        action_open(game, 0);
    sheet_free(&sheet);
}

void action_step(Game *game, int which)
{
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

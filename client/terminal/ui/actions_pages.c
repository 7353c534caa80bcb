/* Keys that open pages. */
#include "client/terminal/town/districts.h"
#include "client/terminal/ui/actions.h"

/* What is under the cursor, or none after saying so. */
static Target pointed_at(Game *game)
{
    const Session *session = &game->session;
    Target target =
        pick_target(cursor_pick(&game->cursor, &session->replica, session_tick(session)));
    if (target.subject == SUBJECT_NONE)
        orders_notify(&game->orders, false,
                      "Nothing is here. Point at a vehicle, building or road.");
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
        game_open_afresh(game, card_address(SUBJECT_DISTRICT, own ? own->id : here->id));
    else
        orders_give(&game->orders, session, "take_district district=%lld",
                    *here->stewards ? 0 : (long long)here->id);
}

/* The key that opens a page also closes it. */
void action_page(Game *game, int which)
{
    PageKind kind = game->pane.page.address.kind == (PageKind)which ? PAGE_NONE : (PageKind)which;
    game_open_afresh(game, (Address){.kind = kind});
    if (which == PAGE_LINES)
        game->measure = kind == PAGE_LINES ? MEASURE_NETWORK : 0;
    if (kind == PAGE_PETITIONS)
        action_select(game, 0);
    else if (kind == PAGE_LAYERS)
        pane_select(&game->pane, ENTRY_ID_OF_PLAIN_MAP + game->measure);
    else if (kind == PAGE_STATISTICS)
        pane_select(&game->pane, 1);
}

/* Likewise, for a page that is the answer to a command. */
void action_question(Game *game, int which)
{
    bool was_open = game->pane.page.address.kind == orders_page_for((CommandKind)which);
    game_open_afresh(game, (Address){0});
    if (!was_open)
        orders_give(&game->orders, &game->session, "%s", command_info((CommandKind)which)->name);
}

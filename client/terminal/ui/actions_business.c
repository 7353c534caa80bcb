/* Keys for the entrepreneur's pages. */
#include "client/terminal/ui/actions.h"
#include "protocol/command_line.h"

void action_business(Game *game, int which)
{
    Target card = pane_card(&game->pane);
    bool was_open = game->pane.page.address.business == (BusinessPage)which;
    if (which == BUSINESS_COMPANY && card.subject == SUBJECT_COMPANY)
        pane_open(&game->pane, business_address(BUSINESS_COMPANY, card.id));
    else if (which == BUSINESS_CHAIN && card.subject == SUBJECT_GOOD)
        pane_open(&game->pane, business_address(BUSINESS_CHAIN, card.id));
    else
        game_open_afresh(game, was_open ? (Address){0} : business_address((BusinessPage)which, 0));
}

void action_tab(Game *game, int which)
{
    Address tab = business_tab(&game->session.replica, which);
    if (tab.kind)
        pane_open(&game->pane, tab);
}

/* COMMAND_KINDS if the line is no command. */
static CommandKind kind_of(const char *line)
{
    Command command;
    return line && command_from_line(&command, line, &(Error){0}) ? command.kind : COMMAND_KINDS;
}

void action_setting(Game *game, int which)
{
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    int64_t found = 0;
    FOR_EACH (entry, &sheet) {
        if (entry->kind == ENTRY_FACT &&
            kind_of(entry->order) == (which == 0 ? COMMAND_set_price : COMMAND_set_pay))
            found = entry->id;
    }
    sheet_free(&sheet);
    pane_select(&game->pane, found);
    orders_notify(&game->orders, found,
                  found ? "← → change it, and Enter sets it." : "This page has no such setting.");
}

void action_leave_to_manager(Game *game, int which)
{
    (void)which;
    Sheet sheet = page_sheet(&game->pane.page, &game->session);
    const Entry *entry = sheet_find(&sheet, game->pane.page.selected);
    if (entry && *entry->reset)
        orders_give(&game->orders, &game->session, "%s", entry->reset);
    else
        orders_notify(&game->orders, false, "First select something that is set by hand.");
    pane_select(&game->pane, game->pane.page.selected);
    sheet_free(&sheet);
}

/* With nothing selected, it selects the first thing that can be done, so that its preview shows.
 * What ends a company goes by the command line, and takes an Enter as well. */
void action_do(Game *game, int which)
{
    char *order = game_pending_order(game);
    CommandKind kind = kind_of(order);
    if (kind == COMMAND_sell_company || kind == COMMAND_close_company ||
        kind == COMMAND_declare_bankruptcy) {
        action_open(game, which);
    } else if (order) {
        action_apply(game, which);
    } else {
        Sheet sheet = page_sheet(&game->pane.page, &game->session);
        const Entry *first = NULL;
        FOR_EACH (entry, &sheet)
            first = !first && *entry->order ? entry : first;
        if (first)
            action_select_entry(game, &sheet, first->id);
        else
            orders_notify(&game->orders, false, "There is nothing to do on this page.");
        sheet_free(&sheet);
    }
    free(order);
}

/* client/terminal/pane/pages.h
 *
 * Writes each kind of page from the replica. Pages hold no rules: whatever they offer is an order,
 * for the server to allow or refuse.
 */
#pragma once
#include "client/terminal/net/session.h"
#include "client/terminal/pane/pane.h"

/* The caller frees the sheet. */
Sheet page_sheet(const Page *page, const Session *session);

/* Whether it shows the outcome of a what-if. */
bool page_is_trial(const Page *page);

typedef void PageWriter(Sheet *sheet, const Page *page, const Session *session);

PageWriter write_card, write_petitions, write_scores, write_news, write_layers;
PageWriter write_players, write_player, write_statistics, write_found, write_answer;
PageWriter write_away, write_milestones, write_lines;
PageWriter write_offers, write_great_works, write_council;
PageWriter write_incomes, write_trades, write_skills;
PageWriter write_console, write_table, write_outbreak, write_chronicle;
PageWriter write_business;

/* What to ask the server for, so that a page can be written; zeroed if nothing. */
OpenPageMessage business_wanted(const Page *page, const Replica *replica);
/* Where a tab of the entrepreneur's open page leads, counting from 0; zeroed if it has no such. */
Address business_tab(const Replica *replica, int index);

/* A command that a page offers. */
typedef struct {
    const char *text, *arguments;
    CommandKind kind;
    bool at_once; /* It only lists, or is easily put right. */
} Offer;

/* Adds nothing unless the player's role allows it. Any `value` is given for the argument `key`. */
void add_offer(Sheet *sheet, const Session *session, const Offer *offer, int64_t id,
               const char *key, const char *value);
/* Adds nothing unless the town has one. */
void add_scenario(Sheet *sheet, const Replica *replica);

/* The layers page gives each measure an entry, whose id is never 0. */
enum {
    ENTRY_ID_OF_PLAIN_MAP = 1000
};

/* What the statistics page shows in place of the map: the selected series and the age pyramid. */
void statistics_paint(const Page *page, const Replica *replica, Box box);
/* Likewise for a yearly page: the figures of whatever is selected. */
void years_paint(const Page *page, const Replica *replica, Box box);
/* The id of the entry to select when a yearly page opens. */
int64_t years_first_entry(PageKind kind);
/* All of a yearly page's figures. */
Grid years_grid(const Page *page, const Replica *replica);

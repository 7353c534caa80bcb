/* client/terminal/pane/pane.h
 *
 * The pane beside the map: which page it shows, what is selected there, and the way back through
 * the pages before it. A zeroed Pane is closed.
 */
#pragma once
#include "client/terminal/pane/grid.h"
#include "client/terminal/pane/sheet.h"

typedef struct {
    Address address;
    char *question, *answer; /* Of a page that shows what a command returned. */
    Grid grid;               /* Likewise. */
    int64_t selected;        /* An entry's id, or 0. */
    int scroll;
} Page;

typedef struct {
    Page page;
    VEC(Page) earlier;
    char *draft; /* The selected entry's order after stepping its value, or NULL. */
    bool reveal_selected;
    Box box;              /* Where it was last painted, */
    VEC(int64_t) row_ids; /* and the entry on each row of that. */
} Pane;

static inline bool pane_is_open(const Pane *pane)
{
    return pane->page.address.kind != PAGE_NONE;
}

/* The subject of the open card, or none. */
static inline Target pane_card(const Pane *pane)
{
    return pane->page.address.kind == PAGE_CARD ? pane->page.address.target : (Target){0};
}

void pane_open(Pane *pane, Address address);
void pane_open_answer(Pane *pane, PageKind kind, const char *question, const char *answer);
void pane_back(Pane *pane);
void pane_close(Pane *pane);
void pane_free(Pane *pane);

void pane_select(Pane *pane, int64_t id);
/* Selects the next or the previous entry that can be, going round. Fails if there is none. */
bool pane_select_next(Pane *pane, const Sheet *sheet, bool forward);
/* The entry painted at a row of the screen, or 0. */
int64_t pane_entry_at(const Pane *pane, int y);

/* Also brings `scroll` within the page's length. */
void pane_paint(Pane *pane, const Sheet *sheet, Box box);

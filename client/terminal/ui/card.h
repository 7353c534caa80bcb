/* client/terminal/ui/card.h
 *
 * The pane that shows the `card` layer. It knows nothing of persons or buildings: the server
 * writes the lines. It remembers the way back through the links followed. A zeroed Card is closed.
 */
#pragma once
#include "client/terminal/draw/paint.h"
#include "client/terminal/net/session.h"
#include "client/terminal/ui/pick.h"

typedef struct {
    Target target;
    int64_t selected; /* The id of a line with a link, or 0. */
    int scroll;
} CardPage;

typedef struct {
    CardPage page;
    bool reveal_selected;
    VEC(CardPage) earlier;
} Card;

static inline bool card_is_open(const Card *card)
{
    return card->page.target.subject != SUBJECT_NONE;
}

void card_open(Card *card, Session *session, Target target);
void card_back(Card *card, Session *session);
void card_close(Card *card, Session *session);
void card_free(Card *card);

/* Selects the next or the previous link, going round. */
void card_select(Card *card, const Replica *replica, bool forward);
/* The selected line, which has a subject or a command, or NULL. */
const CardRow *card_selection(const Card *card, const Replica *replica);
/* Also brings `scroll` within the card's length. */
void card_paint(Card *card, const Replica *replica, Box box);

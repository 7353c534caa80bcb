/* server/view/pages/page.h
 *
 * Writes the lines of the entrepreneur's pages: the market, a trade, a chain of goods and the parts
 * of a company. The server words them, and says what can be done about each, so that clients need
 * know nothing of the rules. All who watch a page share one listing. Private to view/.
 */
#pragma once
#include "sim/economy/entrepreneurs.h"
#include "view/cards/card.h"

typedef struct {
    const World *world;
    RowSet *rows;
    const char *player; /* Who can give its commands: empty for anybody, and NULL for nobody. */
    Text detail, command, reset, numbers; /* Of the next line. */
} Page;

void page_list(const World *world, BusinessPage kind, Id id, RowSet *rows);
/* The player whose commands change a page at once, or empty. */
const char *page_player(const World *world, BusinessPage kind, Id id);

/* `line` gives all but the id, the value and whatever has been added to the page for it. */
void page_write(Page *page, PageLineRow line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define page_line(page, line_kind, name, ...)                                                      \
    page_write(page, (PageLineRow){.kind = (line_kind), .label = (name)}, __VA_ARGS__)
#define page_heading(page, name) page_line(page, LINE_HEADING, name, "%s", "")
#define page_note(page, ...) page_line(page, LINE_NOTE, "", __VA_ARGS__)
/* Each adds to the next line. */
#define page_detail(page, format, ...)                                                             \
    text_append(&(page)->detail, "%s" format, (page)->detail.count ? "\n" : "", __VA_ARGS__)
#define page_command(page, ...) text_append(&(page)->command, __VA_ARGS__)
#define page_reset(page, ...) text_append(&(page)->reset, __VA_ARGS__)
void page_number(Page *page, double number);
void page_range(Page *page, double low, double high);

/* An item for a company, which leads to its page and names any player whose it is. */
void page_company(Page *page, Row company, PageLineRow line, const char *value);
/* The links of a chain of causes. */
void page_causes(Page *page, Cause first);
/* Starts an item for a maker of a good with its quality, stock and staff, and returns its price or,
 * in a town without prices, its quality. */
Sum maker_terms(Page *page, Row company, Row good);
/* The largest makers of a good, with their shares. `own` may be NO_ROW. */
void page_makers(Page *page, Row good, Row own);
/* Nothing unless a blight is forecast that will rot the stocks of this trade. */
void page_blight_warning(Page *page, Row process);

/* A name from the rules, to begin a line. */
Words as_title(const char *name);
Words good_words(const World *world, Row good);
/* Such as "+$120" or "-3 shifts". */
Sum gain_text(const World *world, double cents);

static inline Tone gain_tone(double cents)
{
    return cents > 0 ? TONE_GOOD : cents < 0 ? TONE_BAD : TONE_PLAIN;
}

/* A share as the length of a bar. */
static inline int64_t bar_level(double share)
{
    return (int64_t)clamp(UINT8_MAX * share, 1, UINT8_MAX);
}

/* Each writes what follows the title and the tabs. */
typedef void PageBody(Page *page, Row row);
PageBody page_market, page_trade, page_chain, page_overview, page_staff, page_hiring, page_trading,
    page_growth, page_firm, page_flows;

/* client/terminal/pane/sheet.h
 *
 * What a page says, as a list of entries with no layout. A sheet is written afresh whenever it is
 * needed, and owns its text. A zeroed Sheet is empty.
 */
#pragma once
#include "client/terminal/town/pick.h"

typedef enum {
    PAGE_NONE,
    PAGE_CARD,
    PAGE_PETITIONS,
    PAGE_SCORES,
    PAGE_NEWS,
    PAGE_LAYERS,
    PAGE_LINES,
    PAGE_PLAYERS,
    PAGE_PLAYER,     /* The target's id is a row of the `player` layer. */
    PAGE_STATISTICS, /* Of the town, or of the disease that has the target's id. */
    PAGE_INCOMES,
    PAGE_TRADES,
    PAGE_SKILLS,
    PAGE_OUTBREAK,
    PAGE_OFFERS,
    PAGE_GREAT_WORKS,
    PAGE_COUNCIL,
    PAGE_FOUND,
    PAGE_ANSWER,
    PAGE_LISTING, /* An answer whose lines need the whole width. */
    PAGE_CHRONICLE,
    PAGE_AWAY,
    PAGE_MILESTONES,
    PAGE_BUSINESS,
    PAGE_CONSOLE,
    PAGE_TABLE,
    PAGE_KINDS,
} PageKind;

static inline bool page_is_yearly(PageKind kind)
{
    return kind == PAGE_INCOMES || kind == PAGE_TRADES || kind == PAGE_SKILLS;
}

static inline bool page_is_statistics(PageKind kind)
{
    return kind == PAGE_STATISTICS || page_is_yearly(kind);
}

static inline bool page_is_wide(PageKind kind)
{
    return kind == PAGE_LISTING || kind == PAGE_TABLE;
}

typedef struct {
    PageKind kind;
    Target target;
    BusinessPage business; /* Which of the entrepreneur's pages, of the target's id. */
} Address;

typedef struct {
    bool known;
    Point at;
} Place;

static inline Place place_of(Points points)
{
    return points.count ? (Place){true, points.items[0]} : (Place){0};
}

typedef enum {
    ENTRY_FACT, /* A label and a value, side by side. */
    ENTRY_HEADING,
    ENTRY_TEXT, /* The value across the pane, and any label under it. */
    ENTRY_TROUBLE,
    ENTRY_CAUSE,
} EntryKind;

typedef struct {
    int64_t id; /* Keeps it selected while the sheet changes. 0 takes one from its position. */
    EntryKind kind;
    const char *label, *value;
    int64_t level; /* 1 to 255 for a bar. */

    /* Any of these lets it be selected. */
    Address leads_to;
    Place place;
    const char *order; /* Opened on the command line, unless it is `at_once`. */
    int64_t measure;   /* Opening it colours the map by this, or makes it plain again. */
    bool is_option;    /* Selecting it is all there is to do. */

    const char *reset; /* The order that leaves a setting to the manager. */
    bool at_once;
    int64_t slider; /* Its row in that layer, or 0. */
} Entry;

typedef struct {
    char *title, *subtitle;
    Entry *items;
    size_t count, capacity;
} Sheet;

void sheet_title(Sheet *sheet, const char *title, const char *subtitle);
/* Copies the entry, with the formatted text as its value. */
void sheet_add(Sheet *sheet, Entry entry, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void sheet_heading(Sheet *sheet, const char *heading);
void sheet_free(Sheet *sheet);

bool entry_is_selectable(const Entry *entry);
/* NULL unless there is such an entry and it can be selected. */
const Entry *sheet_find(const Sheet *sheet, int64_t id);

static inline Address card_address(Subject subject, int64_t id)
{
    return (Address){subject == SUBJECT_NONE ? PAGE_NONE : PAGE_CARD, {subject, id}, BUSINESS_NONE};
}

/* A company's page for the id 0 is that of the player's own, or else the market. */
static inline Address business_address(BusinessPage page, int64_t id)
{
    return (Address){PAGE_BUSINESS, {.id = id}, page};
}

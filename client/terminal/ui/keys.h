/* client/terminal/ui/keys.h
 *
 * The one table of keys, from which come their handling, the help and the bottom line's hints.
 * Where two bindings that apply share a key, the later wins.
 */
#pragma once
#include "client/terminal/ui/actions.h"

/* When a binding applies, as bits. */
typedef enum {
    WHEN_LOOKING = 1 << 0, /* No tool and no pane. */
    WHEN_CARD = 1 << 1,
    WHEN_ROAD = 1 << 2,
    WHEN_BUILDING = 1 << 3,
    WHEN_DEMOLISH = 1 << 4,
    WHEN_LINE = 1 << 5,
    WHEN_ZONE = 1 << 6,
    WHEN_PETITIONS = 1 << 7,
    WHEN_STATISTICS = 1 << 8,
    WHEN_CONSOLE = 1 << 9,
    WHEN_QUERY = 1 << 10,   /* Its table. */
    WHEN_TRIAL = 1 << 11,   /* That of a what-if. */
    WHEN_PAGE = 1 << 12,    /* Any other. */
    WHEN_HOLDING = 1 << 13, /* A person, with no tool and no pane. */
    WHEN_MARKET = 1 << 14,  /* Or a trade, or a chain. */
    WHEN_COMPANY = 1 << 15, /* Any of its pages. */
    WHEN_CROSSING = 1 << 16,
    WHEN_CHANGING = 1 << 17, /* A road. */
    WHEN_TRACK = 1 << 18,
    WHEN_SELECTING = WHEN_CHANGING | WHEN_DEMOLISH,
    WHEN_BUSINESS = WHEN_MARKET | WHEN_COMPANY,
    WHEN_TABLE = WHEN_QUERY | WHEN_TRIAL,
    WHEN_LIST =
        WHEN_CARD | WHEN_PETITIONS | WHEN_STATISTICS | WHEN_CONSOLE | WHEN_PAGE | WHEN_BUSINESS,
    WHEN_PANE = WHEN_LIST | WHEN_TABLE,
    WHEN_MARKING = WHEN_ROAD | WHEN_TRACK | WHEN_LINE | WHEN_ZONE,
    WHEN_KINDS = WHEN_MARKING | WHEN_BUILDING | WHEN_CROSSING | WHEN_CHANGING,
    WHEN_TOOL = WHEN_MARKING | WHEN_BUILDING | WHEN_CROSSING | WHEN_SELECTING,
    WHEN_ALWAYS = WHEN_LOOKING | WHEN_HOLDING | WHEN_PANE | WHEN_TOOL,
} When;

typedef struct {
    const char *heading; /* Starts a section of the help, or NULL. */
    When when;
    When hinted; /* When the bottom line mentions it. */
    Key keys[4], other_keys[4];
    KeyAction *action;
    int first; /* The action's `which` for the first key. */
    const char *label, *help, *hint;
} Binding;

typedef struct {
    const Binding *items;
    size_t count;
} Bindings;

extern const Bindings bindings;

void keys_handle(Game *game, Input input);
/* Each hint becomes a button for the mouse. */
void keys_paint_hints(Game *game, Pen pen);

#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/help.h"
#include "client/terminal/ui/prompt.h"

/* clang-format off */
static const Binding table[] = {
    {"Looking", WHEN_ALWAYS, {'h', 'j', 'k', 'l'}, {INPUT_LEFT, INPUT_DOWN, INPUT_UP, INPUT_RIGHT},
     action_move, "arrows hjkl", "Move the cursor", 0, NULL},
    {NULL, WHEN_ALWAYS, {'H', 'J', 'K', 'L'},
     {INPUT_SHIFT_LEFT, INPUT_SHIFT_DOWN, INPUT_SHIFT_UP, INPUT_SHIFT_RIGHT},
     action_pan, "with Shift", "Pan the map", 0, NULL},
    {NULL, WHEN_ALWAYS, {'+', '-'}, {'=', '_'},
     action_zoom, "+ -", "Zoom in or out", WHEN_LOOKING, "zoom"},
    {NULL, WHEN_ALWAYS, {'w'}, {0}, action_whole_town, "w", "See the whole town", 0, NULL},
    {NULL, WHEN_ALWAYS, {'g'}, {0}, action_go_to, "g", "Go to x,y", 0, NULL},
    {NULL, WHEN_LOOKING | WHEN_CARD, {'v'}, {0},
     action_next_vehicle, "v", "Ride the next vehicle", WHEN_LOOKING, "vehicle"},
    {NULL, WHEN_LOOKING, {INPUT_ENTER}, {0},
     action_inspect, "Enter", "Inspect what is there", WHEN_LOOKING, "inspect"},

    {"On a card", WHEN_CARD, {INPUT_TAB, INPUT_SHIFT_TAB}, {0},
     action_select_link, "Tab", "Select the next link", WHEN_CARD, "link"},
    {NULL, WHEN_CARD, {INPUT_ENTER}, {0},
     action_inspect, "Enter", "Open the link", WHEN_CARD, "open"},
    {NULL, WHEN_CARD, {INPUT_BACKSPACE}, {0},
     action_card_back, "Backspace", "Go back", WHEN_CARD, "back"},
    {NULL, WHEN_CARD, {INPUT_PAGE_DOWN, INPUT_PAGE_UP}, {0},
     action_scroll_card, "PgUp PgDn", "Scroll", 0, NULL},
    {NULL, WHEN_CARD, {'f'}, {0}, action_follow, "f", "Follow it on the map", WHEN_CARD, "follow"},

    {"Time (host only)", WHEN_ALWAYS, {'p'}, {' '},
     action_pause, "p Space", "Pause or resume", 0, NULL},
    {NULL, WHEN_ALWAYS, {']', '['}, {'>', '<'}, action_speed, "[ ]", "Slower or faster", 0, NULL},

    {"Building", WHEN_ALWAYS, {'r'}, {0}, action_road, "r", "Draw a road", WHEN_LOOKING, "road"},
    {NULL, WHEN_ALWAYS, {'b'}, {0},
     action_building, "b", "Place a building", WHEN_LOOKING, "build"},
    {NULL, WHEN_ALWAYS, {'x'}, {0}, action_demolish, "x", "Demolish", 0, NULL},
    {NULL, WHEN_ROAD, {' '}, {0}, action_mark, "Space", "Mark a road's point", WHEN_ROAD, "mark"},
    {NULL, WHEN_ROAD, {INPUT_BACKSPACE}, {0},
     action_unmark, "Backspace", "Take the last one back", 0, NULL},
    {NULL, WHEN_TOOL, {INPUT_ENTER}, {0},
     action_use_tool, "Enter", "Build or demolish", WHEN_TOOL, "confirm"},
    {NULL, WHEN_ROAD | WHEN_BUILDING, {INPUT_TAB, INPUT_SHIFT_TAB}, {0},
     action_kind, "Tab", "Change the kind", WHEN_ROAD | WHEN_BUILDING, "kind"},
    {NULL, WHEN_ROAD, {'o'}, {0}, action_oneway, "o", "One-way or not", WHEN_ROAD, "one-way"},
    {NULL, WHEN_ROAD, {'i'}, {0}, action_bridge, "i", "Bridge or not", WHEN_ROAD, "bridge"},

    {"Anywhere", WHEN_ALWAYS, {'t'}, {'c'},
     action_chat, "t", "Talk, and see who is here", WHEN_LOOKING, "talk"},
    {NULL, WHEN_ALWAYS, {':'}, {0}, action_order, ":", "Type any command", 0, NULL},
    {NULL, WHEN_ALWAYS, {INPUT_ESCAPE}, {0},
     action_cancel, "Esc", "Cancel or close", WHEN_CARD | WHEN_TOOL, "close"},
    {NULL, WHEN_ALWAYS, {'?'}, {0}, action_help, "?", "This help", WHEN_ALWAYS, "help"},
    {NULL, WHEN_ALWAYS, {'q'}, {0}, action_quit, "q", "Quit", WHEN_LOOKING, "quit"},
};
/* clang-format on */

const Bindings bindings = {table, COUNT_OF(table)};

static When situation(const Game *game)
{
    static const When by_tool[] = {[TOOL_NONE] = WHEN_LOOKING,
                                   [TOOL_ROAD] = WHEN_ROAD,
                                   [TOOL_BUILDING] = WHEN_BUILDING,
                                   [TOOL_DEMOLISH] = WHEN_DEMOLISH};
    return card_is_open(&game->card) ? WHEN_CARD : by_tool[game->tool.kind];
}

static void run_binding(Game *game, Key key)
{
    for (size_t i = COUNT_OF(table); i-- > 0;) {
        const Binding *binding = &table[i];
        for (int which = 0; which < (int)COUNT_OF(binding->keys); which++) {
            bool matches = binding->keys[which] == key || binding->other_keys[which] == key;
            if (matches && binding->when & situation(game)) {
                orders_notify(&game->orders, true, "");
                binding->action(game, which);
                return;
            }
        }
    }
}

void keys_handle(Game *game, Key key)
{
    if (game->helping)
        help_key(game, key);
    else if (game->prompt.kind != PROMPT_NONE)
        prompt_key(game, key);
    else
        run_binding(game, key);
}

void keys_paint_hints(const Game *game, Pen pen)
{
    FOR_EACH (binding, &bindings) {
        if (!(binding->hinted & situation(game)))
            continue;
        pen_print(&pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), " %s", binding->label);
        pen_print(&pen, STYLE(COLOUR_MUTED, COLOUR_PANEL), " %s ", binding->hint);
    }
}

#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/help.h"
#include "client/terminal/ui/prompt.h"

/* clang-format off */
static const Binding table[] = {
    {"Looking", WHEN_ALWAYS, 0, {'h', 'j', 'k', 'l'},
     {INPUT_LEFT, INPUT_DOWN, INPUT_UP, INPUT_RIGHT},
     action_move, "arrows hjkl", "Move the cursor", NULL},
    {NULL, WHEN_ALWAYS, 0, {'H', 'J', 'K', 'L'},
     {INPUT_SHIFT_LEFT, INPUT_SHIFT_DOWN, INPUT_SHIFT_UP, INPUT_SHIFT_RIGHT},
     action_pan, "with Shift", "Pan the map", NULL},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'+', '-'}, {'=', '_'},
     action_zoom, "+ -", "Zoom in or out", "zoom"},
    {NULL, WHEN_ALWAYS, 0, {'w'}, {0},
     action_whole_town, "w", "See the whole town", NULL},
    {NULL, WHEN_ALWAYS, 0, {'g'}, {0},
     action_go_to, "g", "Go to x,y", NULL},
    {NULL, WHEN_LOOKING | WHEN_CARD, WHEN_LOOKING, {'v'}, {0},
     action_next_vehicle, "v", "Ride the next vehicle", "vehicle"},
    {NULL, WHEN_ALWAYS, 0, {'!'}, {0},
     action_incident, "!", "Go to the latest trouble", NULL},
    {NULL, WHEN_LOOKING, WHEN_LOOKING, {INPUT_ENTER}, {0},
     action_inspect, "Enter", "Inspect what is there", "inspect"},

    {"On a card", WHEN_CARD, WHEN_CARD, {INPUT_TAB, INPUT_SHIFT_TAB}, {0},
     action_select_link, "Tab", "Select the next link", "link"},
    {NULL, WHEN_CARD, WHEN_CARD, {INPUT_ENTER}, {0},
     action_inspect, "Enter", "Open it, or change it", "open"},
    {NULL, WHEN_CARD, WHEN_CARD, {INPUT_BACKSPACE}, {0},
     action_card_back, "Backspace", "Go back", "back"},
    {NULL, WHEN_CARD, 0, {INPUT_PAGE_DOWN, INPUT_PAGE_UP}, {0},
     action_scroll_card, "PgUp PgDn", "Scroll", NULL},
    {NULL, WHEN_CARD, WHEN_CARD, {'f'}, {0},
     action_follow, "f", "Follow it on the map", "follow"},

    {"Time (host only)", WHEN_ALWAYS, 0, {'p'}, {' '},
     action_pause, "p Space", "Pause or resume", NULL},
    {NULL, WHEN_ALWAYS, 0, {']', '['}, {'>', '<'},
     action_speed, "[ ]", "Slower or faster", NULL},

    {"Building", WHEN_ALWAYS, WHEN_LOOKING, {'r'}, {0},
     action_road, "r", "Draw a road", "road"},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'b'}, {0},
     action_building, "b", "Place a building", "build"},
    {NULL, WHEN_ALWAYS, 0, {'u'}, {0},
     action_bus_line, "u", "Open a bus line", NULL},
    {NULL, WHEN_ALWAYS, 0, {'x'}, {0},
     action_demolish, "x", "Demolish", NULL},
    {NULL, WHEN_MARKING, WHEN_MARKING, {' '}, {0},
     action_mark, "Space", "Mark a point or a stop", "mark"},
    {NULL, WHEN_MARKING, 0, {INPUT_BACKSPACE}, {0},
     action_unmark, "Backspace", "Take the last one back", NULL},
    {NULL, WHEN_TOOL, WHEN_TOOL, {INPUT_ENTER}, {0},
     action_use_tool, "Enter", "Build or demolish", "confirm"},
    {NULL, WHEN_ROAD | WHEN_BUILDING, WHEN_ROAD | WHEN_BUILDING, {INPUT_TAB, INPUT_SHIFT_TAB}, {0},
     action_kind, "Tab", "Change the kind", "kind"},
    {NULL, WHEN_ROAD, 0, {'s', 'S'}, {0},
     action_style, "s", "Change the lane style", NULL},
    {NULL, WHEN_ROAD, WHEN_ROAD, {'o'}, {0},
     action_oneway, "o", "One-way or not", "one-way"},
    {NULL, WHEN_ROAD, WHEN_ROAD, {'i'}, {0},
     action_bridge, "i", "Bridge or not", "bridge"},

    {"Anywhere", WHEN_ALWAYS, WHEN_LOOKING, {'t'}, {'c'},
     action_chat, "t", "Talk, and see who is here", "talk"},
    {NULL, WHEN_ALWAYS, 0, {':'}, {0},
     action_order, ":", "Type any command", NULL},
    {NULL, WHEN_ALWAYS, WHEN_CARD | WHEN_TOOL, {INPUT_ESCAPE}, {0},
     action_cancel, "Esc", "Cancel or close", "close"},
    {NULL, WHEN_ALWAYS, WHEN_ALWAYS, {'?'}, {0},
     action_help, "?", "This help", "help"},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'q'}, {0},
     action_quit, "q", "Quit", "quit"},
};
/* clang-format on */

const Bindings bindings = {table, COUNT_OF(table)};

static When situation(const Game *game)
{
    static const When by_tool[] = {[TOOL_NONE] = WHEN_LOOKING,
                                   [TOOL_ROAD] = WHEN_ROAD,
                                   [TOOL_BUILDING] = WHEN_BUILDING,
                                   [TOOL_BUS_LINE] = WHEN_BUS_LINE,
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

#include "client/terminal/ui/keys.h"
#include "client/terminal/ui/help.h"
#include "client/terminal/ui/mouse.h"
#include "client/terminal/ui/prompt.h"

/* clang-format off */
static const Binding table[] = {
    {"Looking", WHEN_ALWAYS, 0, {'h', 'j', 'k', 'l'},
     {INPUT_LEFT, INPUT_DOWN, INPUT_UP, INPUT_RIGHT},
     action_move, 0, "arrows hjkl", "Move the cursor", NULL},
    {NULL, WHEN_ALWAYS, 0, {'H', 'J', 'K', 'L'},
     {INPUT_SHIFT_LEFT, INPUT_SHIFT_DOWN, INPUT_SHIFT_UP, INPUT_SHIFT_RIGHT},
     action_pan, 0, "with Shift", "Pan the map", NULL},
    {NULL, WHEN_ALWAYS, 0, {'+', '-'}, {'=', '_'},
     action_zoom, 0, "+ -", "Zoom in or out", NULL},
    {NULL, WHEN_ALWAYS, 0, {'w'}, {0},
     action_whole_town, 0, "w", "See the whole town", NULL},
    {NULL, WHEN_LOOKING, WHEN_LOOKING, {INPUT_ENTER}, {0},
     action_inspect, 0, "Enter", "Inspect what is there", "inspect"},
    {NULL, WHEN_ALWAYS, 0, {'y'}, {0},
     action_why, 0, "y", "Ask why it is troubled", NULL},
    {NULL, WHEN_ALWAYS, 0, {'/'}, {0},
     action_prompt, PROMPT_FIND, "/", "Find by name", NULL},
    {NULL, WHEN_ALWAYS, 0, {'g'}, {0},
     action_go_to, 0, "g", "Go to x,y", NULL},
    {NULL, WHEN_LOOKING | WHEN_CARD, 0, {'v'}, {0},
     action_next_vehicle, 0, "v", "Ride the next vehicle", NULL},
    {NULL, WHEN_ALWAYS, 0, {'!'}, {0},
     action_incident, 0, "!", "Go to a ping or a jam", NULL},

    {"Anywhere", WHEN_ALWAYS, 0, {'t'}, {'c'},
     action_prompt, PROMPT_CHAT, "t", "Talk, and read the chat", NULL},
    {NULL, WHEN_ALWAYS, 0, {'*'}, {0},
     action_ping, 0, "*", "Point out this place", NULL},
    {NULL, WHEN_ALWAYS, 0, {':'}, {0},
     action_prompt, PROMPT_ORDER, ":", "Type any command", NULL},
    {NULL, WHEN_ALWAYS, 0, {' '}, {0},
     action_pause, 0, "Space", "Pause or resume (host)", NULL},
    {NULL, WHEN_ALWAYS, 0, {']', '['}, {'>', '<'},
     action_speed, 0, "[ ]", "Slower or faster (host)", NULL},
    {NULL, WHEN_ALWAYS, WHEN_PANE | WHEN_TOOL, {INPUT_ESCAPE}, {0},
     action_cancel, 0, "Esc", "Cancel or close", "close"},
    {NULL, WHEN_ALWAYS, 0, {'q'}, {0},
     action_quit, 0, "q", "Quit", NULL},
    {NULL, WHEN_ALWAYS, WHEN_ALWAYS, {'?'}, {0},
     action_help, 0, "?", "This help", "help"},

    {"The town", WHEN_ALWAYS, WHEN_LOOKING, {'d'}, {0},
     action_district, 0, "d", "Take a district; budget", "district"},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'p'}, {0},
     action_page, PAGE_PETITIONS, "p", "Petitions", "petitions"},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'m'}, {0},
     action_page, PAGE_LAYERS, "m", "Map layers", "layers"},
    {NULL, WHEN_ALWAYS, 0, {'N'}, {0},
     action_page, PAGE_LINES, "N", "Transit network", NULL},
    {NULL, WHEN_ALWAYS, 0, {'s'}, {0},
     action_page, PAGE_STATISTICS, "s", "Statistics", NULL},
    {NULL, WHEN_ALWAYS, 0, {'o'}, {0},
     action_page, PAGE_SCORES, "o", "Scores and districts", NULL},
    {NULL, WHEN_ALWAYS, 0, {'n'}, {0},
     action_page, PAGE_NEWS, "n", "News", NULL},
    {NULL, WHEN_ALWAYS, 0, {'C'}, {0},
     action_question, COMMAND_chronicle, "C", "Chronicle", NULL},
    {NULL, WHEN_ALWAYS, 0, {'M'}, {0},
     action_page, PAGE_MILESTONES, "M", "Milestones", NULL},
    {NULL, WHEN_ALWAYS, 0, {'A'}, {0},
     action_question, COMMAND_away, "A", "While you were away", NULL},
    {NULL, WHEN_ALWAYS, 0, {'D'}, {0},
     action_page, PAGE_OFFERS, "D", "Offers and contracts", NULL},
    {NULL, WHEN_ALWAYS, 0, {'T'}, {0},
     action_page, PAGE_GREAT_WORKS, "T", "Great works", NULL},
    {NULL, WHEN_ALWAYS, 0, {'V'}, {0},
     action_page, PAGE_COUNCIL, "V", "The council's votes", NULL},
    {NULL, WHEN_ALWAYS, 0, {'P'}, {0},
     action_page, PAGE_PLAYERS, "P", "Players; host's controls", NULL},

    {"On a card or a list", WHEN_PANE, WHEN_LIST, {INPUT_DOWN, INPUT_UP},
     {INPUT_TAB, INPUT_SHIFT_TAB},
     action_select, 0, "↓↑", "Select a line; also Tab", "select"},
    {NULL, WHEN_LIST, WHEN_LIST & ~WHEN_CONSOLE, {INPUT_ENTER}, {0},
     action_open, 0, "Enter", "Open it, or change it", "open"},
    {NULL, WHEN_PANE, WHEN_CARD, {INPUT_RIGHT, INPUT_LEFT}, {0},
     action_step, 0, "←→", "Step a setting", "set"},
    {NULL, WHEN_LIST, WHEN_PETITIONS, {'a'}, {0},
     action_apply, 0, "a", "Apply the remedy", "apply"},
    {NULL, WHEN_CARD, WHEN_CARD, {'f'}, {0},
     action_follow, 0, "f", "Follow it on the map", "follow"},
    {NULL, WHEN_PANE, WHEN_LIST, {INPUT_BACKSPACE}, {0},
     action_back, 0, "Backspace", "Go back", "back"},
    {NULL, WHEN_PANE, 0, {INPUT_PAGE_DOWN, INPUT_PAGE_UP}, {0},
     action_scroll, 0, "PgUp PgDn", "Scroll", NULL},

    {"Building", WHEN_ALWAYS, WHEN_LOOKING, {'r'}, {0},
     action_tool, TOOL_ROAD, "r", "Draw a road", "road"},
    {NULL, WHEN_ALWAYS, WHEN_LOOKING, {'z'}, {0},
     action_tool, TOOL_ZONE, "z", "Zone land", "zone"},
    {NULL, WHEN_ALWAYS, 0, {'b'}, {0},
     action_tool, TOOL_BUILDING, "b", "Place a building", NULL},
    {NULL, WHEN_ALWAYS, 0, {'B'}, {0},
     action_tool, TOOL_LINE, "B", "Draw a line; edit a card's", NULL},
    {NULL, WHEN_ALWAYS, 0, {'#'}, {0},
     action_tool, TOOL_TRACK, "#", "Lay track; build a station", NULL},
    {NULL, WHEN_ALWAYS, 0, {'Z'}, {0},
     action_tool, TOOL_CROSSING, "Z", "Put a zebra or signals", NULL},
    {NULL, WHEN_ALWAYS, 0, {'x'}, {0},
     action_tool, TOOL_DEMOLISH, "x", "Demolish", NULL},
    {NULL, WHEN_ALWAYS, 0, {'R'}, {0},
     action_tool, TOOL_CHANGE_ROAD, "R", "Change or close roads", NULL},
    {NULL, WHEN_MARKING | WHEN_SELECTING, WHEN_MARKING, {' '}, {0},
     action_mark, 0, "Space", "Mark a point or a stop", "mark"},
    {NULL, WHEN_MARKING | WHEN_SELECTING, 0, {INPUT_BACKSPACE}, {0},
     action_unmark, 0, "Backspace", "Take the last one back", NULL},
    {NULL, WHEN_TOOL, WHEN_TOOL, {INPUT_ENTER}, {0},
     action_use_tool, 0, "Enter", "Build, zone or demolish", "do it"},
    {NULL, WHEN_KINDS, WHEN_KINDS, {INPUT_TAB, INPUT_SHIFT_TAB}, {0},
     action_kind, 0, "Tab", "Change the kind", "kind"},
    {NULL, WHEN_SELECTING, WHEN_SELECTING, {'a'}, {0},
     action_extent, 0, "a", "Link, stretch, street, area", "extent"},
    {NULL, WHEN_CHANGING, WHEN_CHANGING, {'s', 'S'}, {0},
     action_value, 0, "s S", "Step the change's value", "value"},
    {NULL, WHEN_CHANGING, WHEN_CHANGING, {'o'}, {0},
     action_direction, 0, "o", "One direction, or both", "direction"},
    {NULL, WHEN_SELECTING, WHEN_CHANGING, {'e'}, {0},
     action_type_order, 0, "e", "Edit it as a command", "edit"},
    {NULL, WHEN_ROAD, WHEN_ROAD, {'s', 'S'}, {0},
     action_style, 0, "s", "Change a road's lanes", "style"},
    {NULL, WHEN_ZONE, WHEN_ZONE, {'s', 'S'}, {0},
     action_brush, 0, "s", "Change the brush's size", "size"},
    {NULL, WHEN_ROAD, WHEN_ROAD, {'o'}, {0},
     action_oneway, 0, "o", "One-way or not", "one-way"},
    {NULL, WHEN_ROAD, 0, {'i'}, {0},
     action_bridge, 0, "i", "Bridge, tunnel or neither", NULL},
    {NULL, WHEN_TRACK, WHEN_TRACK, {'s', 'o', 'f'}, {0},
     action_track, 0, "s o f", "Its trains; single; firm pays", "train, single, firm"},
    {NULL, WHEN_LINE, WHEN_LINE, {'s', 'o', 'f'}, {0},
     action_line, 0, "s o f", "How often; ring; firm pays", "how often, ring, firm"},
    {NULL, WHEN_ALWAYS, WHEN_TOOL & ~WHEN_ROAD, {'u', 'U'}, {CONTROL('Z'), CONTROL('Y')},
     action_undo, 0, "u U", "Undo or redo; Ctrl+Z, Y", "undo"},

    {"Your company", WHEN_ALWAYS, 0, {'$'}, {0},
     action_business, BUSINESS_MARKET, "$", "The market: found one", NULL},
    {NULL, WHEN_ALWAYS, 0, {'F'}, {0},
     action_business, BUSINESS_COMPANY, "F", "Its page, or the card's", NULL},
    {NULL, WHEN_ALWAYS, 0, {'&'}, {0},
     action_business, BUSINESS_CHAIN, "&", "Chains of goods", NULL},
    {NULL, WHEN_BUSINESS, 0, {'1', '2', '3', '4'}, {0},
     action_tab, 0, "1 to 4", "Today, staff, hire, trade", NULL},
    {NULL, WHEN_BUSINESS, 0, {'5', '6', '7'}, {0},
     action_tab, 4, "5 to 7", "Grow, firm, chain", NULL},
    {NULL, WHEN_BUSINESS, WHEN_BUSINESS, {'a'}, {0},
     action_do, 0, "a", "Do what the line offers", "do it"},
    {NULL, WHEN_COMPANY, WHEN_COMPANY, {'c', 'e'}, {0},
     action_setting, 0, "c e", "Change the price; the pay", "price, pay"},
    {NULL, WHEN_COMPANY, 0, {'0'}, {0},
     action_leave_to_manager, 0, "0", "Leave it to the manager", NULL},

    {"Outbreaks", WHEN_ALWAYS, 0, {'O'}, {0},
     action_page, PAGE_OUTBREAK, "O", "Figures and measures", NULL},
    {NULL, WHEN_LOOKING | WHEN_CARD, 0, {'G'}, {0},
     action_pick_up, 0, "G", "Grab a person", NULL},
    {NULL, WHEN_HOLDING, WHEN_HOLDING, {INPUT_ENTER}, {0},
     action_set_down, 0, "Enter", "Set them down here", "set down here"},
    {NULL, WHEN_HOLDING, WHEN_HOLDING, {'c', 'a'}, {0},
     action_carry_to, 0, "c a", "At a clinic, or at home", "at a clinic, at home"},
    {NULL, WHEN_HOLDING, WHEN_HOLDING, {INPUT_ESCAPE}, {0},
     action_put_back, 0, "Esc", "Put them back", "put back"},

    {"Studying", WHEN_ALWAYS, 0, {'W'}, {0},
     action_what_if, 0, "W", "What if? Try it out first", NULL},
    {NULL, WHEN_TRIAL, WHEN_TRIAL, {'a'}, {0},
     action_build_sketch, 0, "a", "Then build it", "build it"},
    {NULL, WHEN_TRIAL, WHEN_TRIAL, {'m'}, {0},
     action_paint_volumes, 0, "m", "Map where traffic changes", "map"},
    {NULL, WHEN_ALWAYS, WHEN_QUERY, {'Q'}, {0},
     action_console, 0, "Q", "SQL console", "edit"},
    {NULL, WHEN_CONSOLE, WHEN_CONSOLE, {INPUT_ENTER}, {0},
     action_write_query, 0, "Enter", "Write a query there", "write"},
    {NULL, WHEN_TABLE, WHEN_TABLE, {INPUT_RIGHT, INPUT_LEFT}, {0},
     action_column, 0, "←→", "Another column", "column"},
    {NULL, WHEN_QUERY, WHEN_QUERY, {'c'}, {0},
     action_chart, 0, "c", "Chart or table", "chart"},
    {NULL, WHEN_QUERY, WHEN_QUERY, {'m'}, {0},
     action_paint, 0, "m", "Paint the map by it", "map"},
    {NULL, WHEN_TABLE | WHEN_STATISTICS, WHEN_TABLE | WHEN_STATISTICS, {'e'}, {0},
     action_export, 0, "e", "Export as CSV", "CSV"},
};
/* clang-format on */

const Bindings bindings = {table, COUNT_OF(table)};

static When situation(const Game *game)
{
    static const When by_tool[] = {
        [TOOL_NONE] = WHEN_LOOKING,      [TOOL_ROAD] = WHEN_ROAD,
        [TOOL_ZONE] = WHEN_ZONE,         [TOOL_BUILDING] = WHEN_BUILDING,
        [TOOL_LINE] = WHEN_LINE,         [TOOL_DEMOLISH] = WHEN_DEMOLISH,
        [TOOL_CROSSING] = WHEN_CROSSING, [TOOL_CHANGE_ROAD] = WHEN_CHANGING,
        [TOOL_TRACK] = WHEN_TRACK};
    Address address = game->pane.page.address;
    if (address.kind == PAGE_NONE && game->tool.kind == TOOL_NONE && game_held(game))
        return WHEN_HOLDING;
    if (address.kind == PAGE_NONE)
        return by_tool[game->tool.kind];
    if (address.kind == PAGE_PETITIONS || address.target.subject == SUBJECT_PETITION)
        return WHEN_PETITIONS;
    if (address.kind == PAGE_BUSINESS)
        return address.business < BUSINESS_COMPANY ? WHEN_MARKET : WHEN_COMPANY;
    if (address.kind == PAGE_TABLE)
        return page_is_trial(&game->pane.page) ? WHEN_TRIAL : WHEN_QUERY;
    if (page_is_statistics(address.kind))
        return WHEN_STATISTICS;
    static const When by_page[PAGE_KINDS] = {
        [PAGE_CARD] = WHEN_CARD, [PAGE_CONSOLE] = WHEN_CONSOLE};
    return by_page[address.kind] ? by_page[address.kind] : WHEN_PAGE;
}

static void run_binding(Game *game, Key key)
{
    for (size_t i = COUNT_OF(table); i-- > 0;) {
        const Binding *binding = &table[i];
        for (int which = 0; which < (int)COUNT_OF(binding->keys); which++) {
            bool matches = binding->keys[which] == key || binding->other_keys[which] == key;
            if (matches && binding->when & situation(game)) {
                orders_notify(&game->orders, true, "");
                binding->action(game, binding->first + which);
                return;
            }
        }
    }
}

void keys_handle(Game *game, Input input)
{
    Key key = input.key;
    if (key >= INPUT_PRESS && !game->helping)
        key = mouse_handle(game, input);
    if (key == INPUT_NONE)
        return;
    if (game->prompt.kind != PROMPT_NONE)
        prompt_key(game, key);
    else if (input.pasted)
        orders_notify(&game->orders, false, "To paste, first press t, / or :");
    else if (game->helping)
        help_key(game, key);
    else
        run_binding(game, key);
}

static void paint_hint(Game *game, const Binding *binding, Pen *pen)
{
    int x = pen->x;
    pen_print(pen, STYLE(COLOUR_ACCENT, COLOUR_PANEL, .bold = true), " %s", binding->label);
    pen_print(pen, STYLE(COLOUR_MUTED, COLOUR_PANEL), " %s ", binding->hint);
    vec_push(&game->mouse.buttons, (Button){{x, pen->y, pen->x - x, 1}, binding->keys[0]});
}

static int hint_width(const Binding *binding)
{
    return printed_width(binding->label) + printed_width(binding->hint) + 3;
}

/* The ways out come last, and are the ones that a narrow screen keeps. */
void keys_paint_hints(Game *game, Pen pen)
{
    int kept = 0;
    for (int pass = 0; pass < 3; pass++) {
        FOR_EACH (binding, &bindings) {
            bool way_out = binding->action == action_cancel || binding->action == action_help;
            if (!(binding->hinted & situation(game)) || way_out == (pass == 1))
                continue;
            if (pass == 0)
                kept += hint_width(binding);
            else if (way_out || pen.x + hint_width(binding) + kept <= pen.end)
                paint_hint(game, binding, &pen);
        }
    }
}

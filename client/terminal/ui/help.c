#include "client/terminal/ui/help.h"
#include "client/terminal/ui/keys.h"

enum {
    COLUMN_WIDTH = 39,
    LABEL_WIDTH = 13,
    PAGE_ROWS = 10,
};

/* Without help it is a heading; with neither, a gap. */
typedef struct {
    const char *label, *help;
    Style style;
} HelpRow;

typedef VEC(HelpRow) HelpRows;

void help_key(Game *game, Key key)
{
    if (key == INPUT_DOWN || key == 'j' || key == INPUT_WHEEL_DOWN)
        game->help_scroll++;
    else if (key == INPUT_UP || key == 'k' || key == INPUT_WHEEL_UP)
        game->help_scroll--;
    else if (key == INPUT_PAGE_DOWN || key == ' ')
        game->help_scroll += PAGE_ROWS;
    else if (key == INPUT_PAGE_UP)
        game->help_scroll -= PAGE_ROWS;
    else if (key != INPUT_OTHER && key != INPUT_HOVER && key != INPUT_RELEASE)
        game->helping = false;
}

static void add(HelpRows *entries, const char *label, const char *help, Colour ink, Colour ground)
{
    vec_push(entries, (HelpRow){label, help, STYLE(ink, ground)});
}

static void add_heading(HelpRows *entries, const char *heading)
{
    if (entries->count)
        add(entries, "", NULL, COLOUR_TEXT, COLOUR_PANEL);
    add(entries, heading, NULL, COLOUR_TEXT, COLOUR_PANEL);
}

static void add_keys(HelpRows *entries)
{
    FOR_EACH (binding, &bindings) {
        if (binding->heading)
            add_heading(entries, binding->heading);
        add(entries, binding->label, binding->help, COLOUR_ACCENT, COLOUR_PANEL);
    }
    add_heading(entries, "Mouse");
    static const char *const uses[][2] = {
        {"Click", "Inspect, open or mark"},   {"Click again", "Build the road"},
        {"Drag", "Pan, or paint a zone"},     {"Drag a +", "Carry someone ill"},
        {"Wheel", "Zoom or scroll"},          {"Right click", "Go back or cancel"},
        {"Shift+drag", "Select text to copy"}};
    for (size_t i = 0; i < COUNT_OF(uses); i++)
        add(entries, uses[i][0], uses[i][1], COLOUR_ACCENT, COLOUR_PANEL);
}

static void add_legend(HelpRows *entries)
{
    add_heading(entries, "Traffic");
    add(entries, "▲►▼◄", "a car", COLOUR_VEHICLE, COLOUR_LAND);
    add(entries, "L B c", "a lorry, bus or cyclist", COLOUR_VEHICLE, COLOUR_LAND);
    add(entries, "▬▬R", "a train; M metro, T tram", COLOUR_VEHICLE, COLOUR_LAND);
    add(entries, "•", "a walker", COLOUR_TEXT, COLOUR_LAND);
    add(entries, "S F", "a stop, a ferry", COLOUR_LINK, COLOUR_LAND);
    add(entries, "○ ×", "a green or red signal", COLOUR_GOOD, COLOUR_LAND);
    add(entries, "⠒⠒ ●", "a few or many, from afar", COLOUR_VEHICLE, COLOUR_LAND);
    add(entries, "■", "standing still", COLOUR_BAD, COLOUR_LAND);
    add(entries, "¤", "a drone", COLOUR_LINK, COLOUR_LAND);
    add(entries, "◊ ⊗", "near miss or crash ahead", COLOUR_ACCENT, COLOUR_LAND);
    add_heading(entries, "Markers");
    add(entries, "! ?", "a petition, a first step", COLOUR_BAD, COLOUR_LAND);
    add(entries, "$", "a player's company", COLOUR_ACCENT, COLOUR_LAND);
    add(entries, "⠒⠒→ 1", "goods; empty premises", COLOUR_LINK, COLOUR_LAND);
    add(entries, "+ &", "ill; and seeking company", COLOUR_BAD, COLOUR_LAND);
    add(entries, "Ø Q", "closed, in quarantine", COLOUR_ACCENT, COLOUR_LAND);
    add(entries, "◂ ◎", "a player's cursor, a ping", COLOUR_PLAYER, COLOUR_LAND);
    add(entries, "⠒⠒⠒⠒", "a district's border", COLOUR_BORDER, COLOUR_LAND);
    add(entries, "⠒⠒⠒⠒", "a person's way ahead", COLOUR_GOOD, COLOUR_LAND);
    add_heading(entries, "Zones, and demand for them");
    static const char *const letters[ZONES] = {"", "h  h", "c  c", "i  i", "f  f"};
    for (int zone = ZONE_NONE + 1; zone < ZONES; zone++)
        add(entries, letters[zone], enum_zone.values[zone], COLOUR_ZONE_INK + zone,
            COLOUR_ZONE + zone);
    add_heading(entries, "Roads");
    for (int kind = 0; kind < ROAD_KINDS; kind++)
        add(entries, scenery_is_dotted(kind) ? "⠂⠂⠂⠂" : "⠒⠒⠒⠒", enum_road_kind.values[kind],
            COLOUR_ROAD + kind, COLOUR_LAND);
    add(entries, "⠂⠂⠂⠂", "a tunnel", COLOUR_TUNNEL, COLOUR_LAND);
    add(entries, "⠂⠂⠂⠂", "closed to vehicles", COLOUR_BAD, COLOUR_LAND);
    add(entries, "≡ ‡", "a zebra; walkers' signals", COLOUR_TEXT, COLOUR_LAND);
    add(entries, "¦", "a barrier", COLOUR_BAD, COLOUR_LAND);
    add(entries, "⠒⠒┼┼", "track, or tram rails", COLOUR_RAIL, COLOUR_LAND);
    add(entries, "▣", "a station", COLOUR_LINK, COLOUR_LAND);
    add(entries, "╳ ⊠", "level crossing; closed", COLOUR_TEXT, COLOUR_LAND);
    add_heading(entries, "Buildings");
    for (int kind = 0; kind < BUILDING_KINDS; kind++)
        add(entries, "⣿⣿⣿⣿", enum_building_kind.values[kind], COLOUR_BUILDING + kind, COLOUR_LAND);
    add(entries, "####", "being built", COLOUR_SITE, COLOUR_LAND);
    add(entries, "░░░░", "derelict or run down", COLOUR_RUIN, COLOUR_LAND);
    add_heading(entries, "Land");
    for (int kind = 0; kind < AREA_KINDS; kind++) {
        static const char *const samples[AREA_KINDS] = {
            [AREA_FIELD] = ".  .", [AREA_FOREST] = "^  ^", [AREA_PARK] = "\"  \"",
            [AREA_WATER] = "~  ~", [AREA_SQUARE] = ":  :", [AREA_CAR_PARK] = "p  p"};
        if (samples[kind])
            add(entries, samples[kind],
                kind == AREA_CAR_PARK ? "car park" : enum_area_kind.values[kind],
                COLOUR_TEXTURE + kind, COLOUR_AREA + kind);
    }
}

static void paint_entry(const HelpRow *entry, Pen pen)
{
    int help_x = pen.x + LABEL_WIDTH;
    Style style = entry->style;
    style.bold = style.underline = !entry->help;
    pen_print(&pen, style, "%s", entry->label);
    pen.x = help_x;
    if (entry->help)
        pen_print(&pen, STYLE(COLOUR_TEXT, COLOUR_PANEL), "%s", entry->help);
}

/* Paints in columns from row `top`, which may be above the box. A column ends at the first gap
 * past its share, so that sections stay whole. Returns the height. */
static int paint_columns(const HelpRows *entries, Box box, int top)
{
    int columns = box.width > COLUMN_WIDTH ? (box.width - 1) / COLUMN_WIDTH : 1;
    int share = (int)entries->count / columns - 3, x = box.x + 1, row = 0, height = 0;
    FOR_EACH (entry, entries) {
        if (!*entry->label && row >= share && --columns > 0) {
            x += COLUMN_WIDTH;
            row = 0;
            continue;
        }
        int end = x + COLUMN_WIDTH < box.x + box.width ? x + COLUMN_WIDTH : box.x + box.width;
        if (top + row >= 0 && top + row < box.height)
            paint_entry(entry, (Pen){x, box.y + top + row, end});
        row++;
        height = row > height ? row : height;
    }
    return height;
}

void help_paint(Game *game, Box box)
{
    HelpRows keys = {0}, legend = {0};
    add_keys(&keys);
    add_legend(&legend);
    Box measure = {.width = box.width};
    int keys_height = paint_columns(&keys, measure, 0) + 1;
    int hidden = keys_height + paint_columns(&legend, measure, 0) - box.height;
    game->help_scroll = game->help_scroll > hidden ? hidden : game->help_scroll;
    game->help_scroll = game->help_scroll < 0 ? 0 : game->help_scroll;

    paint_fill(box, STYLE(COLOUR_TEXT, COLOUR_PANEL));
    paint_columns(&keys, box, -game->help_scroll);
    paint_columns(&legend, box, keys_height - game->help_scroll);
    vec_free(&keys);
    vec_free(&legend);
}

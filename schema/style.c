#include "schema/style.h"
#include <math.h>
#include <string.h>

static void add_drive_lane(DriveLanes *lanes, StyleLane lane, int side_cm)
{
    lanes->kinds[lanes->count] = lane.kind;
    lanes->side_cm[lanes->count++] = (int16_t)side_cm;
}

static bool has_lane(const DriveLanes *lanes, LaneKind kind)
{
    return memchr(lanes->kinds, kind, lanes->count) != NULL;
}

static void find_users(DriveLanes *lanes, bool walkable)
{
    for (int i = 0; i < lanes->count; i++) {
        for (VehicleKind kind = 0; kind < VEHICLE_KINDS; kind++)
            lanes->users |= (uint8_t)(lane_admits(lanes->kinds[i], kind) << kind);
    }
    lanes->users &= ACCESS_VEHICLES;
    if (!walkable && !has_lane(lanes, LANE_CYCLE))
        lanes->users &= (uint8_t)~ACCESS_BICYCLE;
}

/* Works out everything that follows from the lanes. */
static void measure(Style *style)
{
    int width_cm = 0;
    FOR_EACH (lane, style)
        width_cm += lane->width_cm;
    style->width_m = width_cm / 100.0;

    int middles_cm[STYLE_LANES_MAX], edge_cm = -width_cm / 2;
    for (size_t i = 0; i < style->count; edge_cm += style->items[i++].width_cm) {
        StyleLane lane = style->items[i];
        middles_cm[i] = edge_cm + lane.width_cm / 2;
        style->walkable |= lane_is_walked(lane.kind);
        if (lane.direction)
            style->carriageway_m =
                fmax(style->carriageway_m, (2 * abs(middles_cm[i]) + lane.width_cm) / 100.0);
        if (lane.direction < 0)
            add_drive_lane(&style->down, lane, -middles_cm[i]);
    }
    for (size_t i = style->count; i-- > 0;) {
        if (style->items[i].direction > 0)
            add_drive_lane(&style->up, style->items[i], middles_cm[i]);
        if (style->items[i].direction)
            add_drive_lane(&style->oneway, style->items[i], middles_cm[i]);
    }
    style->contraflow = style->down.count && has_lane(&style->up, LANE_TRAFFIC) &&
                        !has_lane(&style->down, LANE_TRAFFIC);
    find_users(&style->up, style->walkable);
    find_users(&style->down, style->walkable);
    find_users(&style->oneway, style->walkable);
}

static bool parse_lane(char *text, StyleLane *lane, Error *error)
{
    char *words[4] = {0}, *rest;
    size_t count = 0;
    for (char *word = strtok_r(text, " \t", &rest); word && count < 4;
         word = strtok_r(NULL, " \t", &rest)) {
        /* "centre line" is a line. */
        if (count > 0 || (strcasecmp(word, "centre") != 0 && strcasecmp(word, "center") != 0))
            words[count++] = word;
    }
    int kind;
    if (!enum_parse(&enum_lane_kind, count ? words[0] : "", &kind, error))
        return false;

    bool driven = kind <= LANE_CYCLE;
    bool up = driven && count == 3 && strcasecmp(words[1], "up") == 0;
    bool down = driven && count == 3 && strcasecmp(words[1], "down") == 0;
    if (driven ? !up && !down : count != 2)
        return error_set(error, "expected \"%s %sWIDTH\", with the width in metres", words[0],
                         driven ? "up|down " : "");
    double width_m, least_m = kind == LANE_CYCLE ? 1 : (driven ? 2 : 0.05);
    if (!text_to_real(words[count - 1], &width_m) || width_m < least_m || width_m > 30)
        return error_set(error, "'%.20s' is not a width from %g to 30 m", words[count - 1],
                         least_m);
    *lane = (StyleLane){(uint8_t)kind, (int8_t)(up - down), (uint16_t)lround(width_m * 100)};
    return true;
}

static bool check_lanes(const Style *style, Error *error)
{
    int up = 0, down = 0, width_cm = 0;
    bool walkable = false;
    FOR_EACH (lane, style) {
        up += lane->direction > 0;
        down += lane->direction < 0;
        width_cm += lane->width_cm;
        walkable |= lane_is_walked(lane->kind);
    }
    if (up > LANES_MAX || down > LANES_MAX)
        return error_set(error, "has over %d lanes for vehicles in one direction", LANES_MAX);
    if (width_cm > STYLE_MAX_WIDTH_M * 100)
        return error_set(error, "is over %d m wide", STYLE_MAX_WIDTH_M);
    if (down && !up)
        return error_set(error, "has only `down` lanes; a one-way style runs `up`");
    return up || walkable || error_set(error, "has no lane that anyone can use");
}

bool style_parse(const char *text, Style *style, Error *error)
{
    memset(style, 0, sizeof *style);
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    for (char *item; ok && (item = strsep(&rest, ",;"));) {
        if (!*text_trim(item))
            continue;
        if (style->count == STYLE_LANES_MAX)
            ok = error_set(error, "has over %d lanes", STYLE_LANES_MAX);
        else if (!parse_lane(item, &style->items[style->count++], error))
            ok = error_context(error, "lane %zu", style->count);
    }
    free(copy);
    ok = ok && check_lanes(style, error);
    if (ok)
        measure(style);
    return ok;
}

bool style_has_lanes_of(const Style *style, const Style *other)
{
    return style->count == other->count &&
           memcmp(style->items, other->items, other->count * sizeof *other->items) == 0;
}

void style_format(Text *text, const Style *style)
{
    FOR_EACH (lane, style)
        text_append(
            text, "%s%s%s %g", lane == style->items ? "" : ", ", enum_lane_kind.values[lane->kind],
            lane->direction ? (lane->direction > 0 ? " up" : " down") : "", lane->width_cm / 100.0);
}

static void add_lanes(Style *style, int count, LaneKind kind, int direction, double width_m)
{
    while (count-- > 0)
        style->items[style->count++] =
            (StyleLane){(uint8_t)kind, (int8_t)direction, (uint16_t)lround(width_m * 100)};
}

Style style_standard(int lanes_up, int lanes_down, double lane_width_m, bool sidewalks)
{
    Style style = {0};
    add_lanes(&style, 1, sidewalks ? LANE_SIDEWALK : LANE_VERGE, 0, 2);
    add_lanes(&style, sidewalks, LANE_KERB, 0, 0.1);
    add_lanes(&style, lanes_down, LANE_TRAFFIC, -1, lane_width_m);
    add_lanes(&style, lanes_down > 0, LANE_LINE, 0, 0.1);
    add_lanes(&style, lanes_up, LANE_TRAFFIC, 1, lane_width_m);
    add_lanes(&style, sidewalks, LANE_KERB, 0, 0.1);
    add_lanes(&style, 1, sidewalks ? LANE_SIDEWALK : LANE_VERGE, 0, 2);
    measure(&style);
    return style;
}

Style style_unmarked(int lanes_up, int lanes_down, StyleLane lane, StyleLane edge)
{
    Style style = {0};
    add_lanes(&style, 1, edge.kind, 0, edge.width_cm / 100.0);
    add_lanes(&style, lanes_down, lane.kind, -1, lane.width_cm / 100.0);
    add_lanes(&style, lanes_up, lane.kind, 1, lane.width_cm / 100.0);
    add_lanes(&style, lanes_up > 0, edge.kind, 0, edge.width_cm / 100.0);
    measure(&style);
    return style;
}

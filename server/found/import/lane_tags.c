/* A way's cross-section: lanes for traffic, buses and bicycles, and sidewalks. */
#include "found/import/road_tags.h"
#include "sim/economy/economy.h"
#include "sim/roads/sections.h"
#include "world/parking.h"
#include <string.h>

/* The two sides of a style, each named for the traffic that has its kerb there. */
enum {
    SIDE_UP = 1,
    SIDE_DOWN = 2,
    SIDE_BOTH = SIDE_UP | SIDE_DOWN,
};

enum {
    CYCLE_LANE_CM = 150,
    BUS_LANE_CM = 320,
    SHOULDER_CM = 75,
    PARKING_LANE_CM = 200,
};

typedef struct {
    int up, down;                         /* Lanes for motor vehicles. */
    unsigned bus, cycle, verge, shoulder; /* The sides that have one. */
} Section;

typedef struct {
    OsmKey plain, both, left, right;
} SidedKeys;

static const char *tag(const Carriageway *road, OsmKey key)
{
    return osm_tag(road->data, road->way, key);
}

static int lanes_for(const Carriageway *road, OsmMode mode, OsmDirection direction)
{
    return value_count(tag(road, qualified_key((KeyParts){.topic = TOPIC_LANES, mode, direction})));
}

/* A value for each lane in one direction, such as "yes|no". A one-way road's needs no direction. */
static const char *per_lane(const Carriageway *road, OsmTopic topic, OsmMode mode,
                            OsmDirection direction)
{
    const char *values = tag(road, qualified_key((KeyParts){topic, mode, direction, true, false}));
    if (*values || !road->oneway || road->reversed != (direction == OSM_BACKWARD))
        return values;
    return tag(road, qualified_key((KeyParts){topic, mode, OSM_BOTH_WAYS, true, false}));
}

/* A bit for each lane, from the left, that has this value. */
static uint32_t lanes_with(const char *values, const char *word)
{
    uint32_t lanes = 0;
    for (uint32_t bit = 1; *values && bit; bit <<= 1) {
        size_t size = strcspn(values, "|");
        lanes |= size == strlen(word) && memcmp(values, word, size) == 0 ? bit : 0;
        values += size + (values[size] == '|');
    }
    return lanes;
}

static uint32_t bus_lanes(const Carriageway *road, OsmDirection direction)
{
    return lanes_with(per_lane(road, TOPIC_ACCESS, OSM_FOR_BUS, direction), "designated") |
           lanes_with(per_lane(road, TOPIC_ACCESS, OSM_FOR_PSV, direction), "designated");
}

void lane_tags_arrows(Text *arrows, const Carriageway *road, OsmDirection direction)
{
    const char *values = per_lane(road, TOPIC_TURN, OSM_FOR_ANY, direction);
    if (!*values || values[strspn(values, "abcdefghijklmnopqrstuvwxyz_;| ")])
        return;
    uint32_t shut =
        (lanes_with(per_lane(road, TOPIC_ACCESS, OSM_FOR_ANY, direction), "no") |
         lanes_with(per_lane(road, TOPIC_ACCESS, OSM_FOR_VEHICLE, direction), "no") |
         lanes_with(per_lane(road, TOPIC_ACCESS, OSM_FOR_MOTOR_VEHICLE, direction), "no")) &
        ~bus_lanes(road, direction);
    bool first = true;
    for (uint32_t bit = 1; values && bit; bit <<= 1) {
        size_t size = strcspn(values, "|");
        if (!(shut & bit)) {
            text_append(arrows, "%s", first ? "" : "|");
            for (size_t i = 0; i < size; i++)
                text_append(arrows, "%.*s", values[i] != ' ', values + i);
            first = false;
        }
        values = values[size] ? values + size + 1 : NULL;
    }
}

/* As tagged, or else as many as have arrows; or 0. */
static int lanes_going(const Carriageway *road, OsmDirection direction)
{
    int count = lanes_for(road, OSM_FOR_ANY, direction);
    if (count || (road->oneway && lanes_for(road, OSM_FOR_ANY, OSM_BOTH_WAYS)))
        return count;
    Text arrows = {0};
    lane_tags_arrows(&arrows, road, direction);
    for (size_t i = 0; arrows.count && arrows.items[i]; i++)
        count += (i == 0) + (arrows.items[i] == '|');
    vec_free(&arrows);
    return count;
}

static int lanes_or(int tagged, int otherwise)
{
    return (int)clamp(tagged ? tagged : otherwise, 1, LANES_MAX);
}

static Section count_lanes(const World *world, const Carriageway *road)
{
    int total = lanes_for(road, OSM_FOR_ANY, OSM_BOTH_WAYS);
    int forward = lanes_going(road, OSM_FORWARD), back = lanes_going(road, OSM_BACKWARD);
    int usual = strstr(tag(road, KEY_HIGHWAY), "_link") ? 1 : world->rules->road[road->kind].lanes;
    /* A bus lane against the flow is one of the total. */
    if (road->oneway)
        return (Section){.up = lanes_or(road->reversed ? back : forward,
                                        total ? total - !!(road->contraflow & ACCESS_BUS) : usual)};
    if (total == 0)
        return (Section){.up = lanes_or(forward, usual), .down = lanes_or(back, usual)};
    /* An odd lane that is given to neither side is a turning lane. */
    return (Section){.up = lanes_or(forward, back ? total - back : total / 2),
                     .down = lanes_or(back, forward ? total - forward : total / 2)};
}

/* The side that the map calls right. */
static unsigned right_side(const World *world, const Carriageway *road)
{
    return world->rules->traffic.drive_on_left == road->reversed ? SIDE_UP : SIDE_DOWN;
}

static unsigned sides_with(const Carriageway *road, unsigned right, SidedKeys keys,
                           const char *words)
{
    if (value_is(tag(road, keys.plain), words) || value_is(tag(road, keys.both), words))
        return SIDE_BOTH;
    return (value_is(tag(road, keys.right), words) ? right : 0) |
           (value_is(tag(road, keys.left), words) ? SIDE_BOTH ^ right : 0);
}

/* Cars keep at least one lane, and a one-way road has none for its far side. */
static void fit_side(const Carriageway *road, Section *section, unsigned side, int *lanes)
{
    if (section->bus & side && *lanes == 1 && !lanes_for(road, OSM_FOR_ANY, OSM_BOTH_WAYS))
        ++*lanes;
    if (*lanes < 2)
        section->bus &= ~side;
    if (*lanes == 0 || *lanes == LANES_MAX)
        section->cycle &= ~side;
}

static bool has_bus_lane(const Carriageway *road, OsmDirection direction)
{
    int least_total = road->oneway ? 1 + !!(road->contraflow & ACCESS_BUS) : 2;
    return bus_lanes(road, direction) || lanes_for(road, OSM_FOR_BUS, direction) ||
           lanes_for(road, OSM_FOR_PSV, direction) ||
           lanes_for(road, OSM_FOR_BUS, OSM_BOTH_WAYS) >= least_total ||
           lanes_for(road, OSM_FOR_PSV, OSM_BOTH_WAYS) >= least_total;
}

static Section read_section(const World *world, const Carriageway *road)
{
    static const SidedKeys busway = {KEY_BUSWAY, KEY_BUSWAY_BOTH, KEY_BUSWAY_LEFT,
                                     KEY_BUSWAY_RIGHT};
    static const SidedKeys cycleway = {KEY_CYCLEWAY, KEY_CYCLEWAY_BOTH, KEY_CYCLEWAY_LEFT,
                                       KEY_CYCLEWAY_RIGHT};
    Section section = count_lanes(world, road);
    unsigned right = right_side(world, road);
    section.cycle = sides_with(road, right, cycleway, "lane track buffered_lane");
    section.bus = sides_with(road, right, busway, "lane");
    if (has_bus_lane(road, road->reversed ? OSM_BACKWARD : OSM_FORWARD))
        section.bus |= SIDE_UP;
    if (!road->oneway && has_bus_lane(road, OSM_BACKWARD))
        section.bus |= SIDE_DOWN;
    fit_side(road, &section, SIDE_UP, &section.up);
    fit_side(road, &section, SIDE_DOWN, &section.down);

    /* With no sidewalk, those who may walk or cycle keep to the edge of the road. */
    const char *sidewalk = tag(road, *tag(road, KEY_SIDEWALK) ? KEY_SIDEWALK : KEY_SIDEWALK_BOTH);
    bool has_none = road->kind == ROAD_MOTORWAY ||
                    (!(road->users & ACCESS_FOOT) && !value_is(sidewalk, "both left right yes"));
    if (has_none || value_is(sidewalk, "no none separate")) {
        if (road->users & (ACCESS_FOOT | ACCESS_BICYCLE))
            section.shoulder = SIDE_BOTH;
        else if (road->kind != ROAD_MOTORWAY)
            section.verge = SIDE_BOTH;
    } else if (value_is(sidewalk, "left right")) {
        section.verge = value_is(sidewalk, "left") ? right : SIDE_BOTH ^ right;
    }
    return section;
}

/* Changes the edges of a standard style. */
static Style furnish(const Style *plain, const Section *section)
{
    Style style = {0};
    for (size_t i = 0; i < plain->count; i++) {
        StyleLane lane = plain->items[i];
        unsigned side = lane.direction ? (lane.direction > 0 ? SIDE_UP : SIDE_DOWN)
                                       : (i < plain->count / 2 ? SIDE_DOWN : SIDE_UP);
        bool by_kerb = lane.direction && !(&plain->items[i])[lane.direction].direction;
        bool has_cycle = by_kerb && section->cycle & side;
        StyleLane cycle = {LANE_CYCLE, lane.direction, CYCLE_LANE_CM};
        if (lane.kind == LANE_SIDEWALK && section->verge & side)
            lane.kind = LANE_VERGE;
        if ((i == 0 || i + 1 == plain->count) && section->shoulder & side)
            lane = (StyleLane){LANE_SHOULDER, 0, SHOULDER_CM};
        if (lane.kind == LANE_KERB && section->shoulder & side)
            continue;
        if (by_kerb && section->bus & side)
            lane.kind = LANE_BUS;

        if (has_cycle && side == SIDE_DOWN)
            style.items[style.count++] = cycle;
        style.items[style.count++] = lane;
        if (has_cycle && side == SIDE_UP)
            style.items[style.count++] = cycle;
    }
    return style;
}

static void name_sides(Text *name, const char *what, unsigned sides)
{
    static const char *const endings[] = {
        [SIDE_UP] = "_up", [SIDE_DOWN] = "_down", [SIDE_BOTH] = ""};
    if (sides)
        text_append(name, "+%s%s", what, endings[sides]);
}

/* Each of these returns whether it changed the lanes, and then adds to their name. */
static bool furnish_road(const Section *section, Style *lanes, Text *name)
{
    if (!section->bus && !section->cycle && !section->verge && !section->shoulder)
        return false;
    *lanes = furnish(lanes, section);
    name_sides(name, "bus", section->bus);
    name_sides(name, "cycle", section->cycle);
    name_sides(name, "verge", section->verge);
    name_sides(name, "shoulder", section->shoulder);
    return true;
}

/* A minor way has lanes for the widest who may use it, and an edge for walkers if they may. */
static bool fit_minor_way(const Carriageway *road, const Section *section, Style *lanes, Text *name)
{
    uint8_t provided = lanes->up.users | (lanes->walkable ? ACCESS_FOOT : 0);
    bool only_walked = road->users == ACCESS_FOOT && lanes->up.users == ACCESS_BICYCLE;
    if (!(road->users & ~provided) && !only_walked)
        return false;
    StyleLane lane = {LANE_CYCLE, 0, 100}, edge = {LANE_SHOULDER, 0, 25};
    if (road->users & (ACCESS_CAR | ACCESS_LORRY))
        lane = (StyleLane){LANE_TRAFFIC, 0, 200};
    else if (road->users & ACCESS_BUS)
        lane = (StyleLane){LANE_BUS, 0, BUS_LANE_CM};
    if (only_walked || road->kind == ROAD_PEDESTRIAN)
        edge = (StyleLane){LANE_SIDEWALK, 0, 150};
    *lanes = style_unmarked(!only_walked * section->up, !only_walked * section->down, lane, edge);
    text_append(name, "+%s%s", only_walked ? "walked" : enum_lane_kind.values[lane.kind],
                road->oneway && !only_walked ? "_up" : "");
    return true;
}

/* Maps have an older scheme of tags and a newer. */
static unsigned parking_sides(const World *world, const Carriageway *road, const char *words)
{
    static const SidedKeys older = {KEY_PARKING_LANE, KEY_PARKING_LANE_BOTH, KEY_PARKING_LANE_LEFT,
                                    KEY_PARKING_LANE_RIGHT},
                           newer = {KEY_PARKING_BOTH, KEY_PARKING_BOTH, KEY_PARKING_LEFT,
                                    KEY_PARKING_RIGHT};
    unsigned right = right_side(world, road);
    return sides_with(road, right, older, words) | sides_with(road, right, newer, words);
}

static bool parking_is_ticketed(const Carriageway *road)
{
    static const SidedKeys condition = {KEY_PARKING_CONDITION_BOTH, KEY_PARKING_CONDITION_BOTH,
                                        KEY_PARKING_CONDITION_LEFT, KEY_PARKING_CONDITION_RIGHT},
                           fee = {KEY_PARKING_BOTH_FEE, KEY_PARKING_BOTH_FEE, KEY_PARKING_LEFT_FEE,
                                  KEY_PARKING_RIGHT_FEE};
    return sides_with(road, SIDE_UP, condition, "ticket") || sides_with(road, SIDE_UP, fee, "*");
}

static void insert_lane(Style *lanes, size_t at, StyleLane lane)
{
    memmove(lanes->items + at + 1, lanes->items + at, (lanes->count++ - at) * sizeof lane);
    lanes->items[at] = lane;
}

static size_t first_driven_lane(const Style *lanes)
{
    size_t at = 0;
    while (at < lanes->count && !lanes->items[at].direction)
        at++;
    return at;
}

/* Outside the lanes that are driven in. */
static bool add_parking(unsigned sides, Style *lanes, Text *name)
{
    const StyleLane parking = {LANE_PARKING, 0, PARKING_LANE_CM};
    size_t first = first_driven_lane(lanes), end = lanes->count;
    /* A lane against the flow may be yet to come. */
    if (!sides || first == end || lanes->count + 3 > STYLE_LANES_MAX ||
        lanes->width_m + 15 > STYLE_MAX_WIDTH_M)
        return false;
    while (!lanes->items[end - 1].direction)
        end--;
    if (sides & SIDE_UP)
        insert_lane(lanes, end, parking);
    if (sides & SIDE_DOWN)
        insert_lane(lanes, first, parking);
    name_sides(name, "parking", sides);
    return true;
}

static bool add_contraflow(const Carriageway *road, Style *lanes, Text *name)
{
    if (!road->contraflow)
        return false;
    size_t at = first_driven_lane(lanes);
    insert_lane(lanes, at,
                road->contraflow & ACCESS_BUS ? (StyleLane){LANE_BUS, -1, BUS_LANE_CM}
                                              : (StyleLane){LANE_CYCLE, -1, CYCLE_LANE_CM});
    text_append(name, "+%s_back", enum_lane_kind.values[lanes->items[at].kind]);
    return true;
}

LinkPlan lane_tags_plan(World *world, const Carriageway *road)
{
    bool public = road_kind_is_public(road->kind);
    Section section =
        public ? read_section(world, road) : (Section){.up = 1, .down = !road->oneway};
    if (road->kind == ROAD_SERVICE || road->kind == ROAD_BUSWAY)
        section = count_lanes(world, road);
    LinkPlan plan = link_plan(world, road->kind, section.up, section.down);
    Style lanes = *style_layout(world, plan.style);
    Text extras = {0};
    bool changed = public ? furnish_road(&section, &lanes, &extras)
                          : fit_minor_way(road, &section, &lanes, &extras);
    if (road->users & ACCESS_CAR) {
        unsigned sides = parking_sides(world, road,
                                       "parallel diagonal perpendicular marked lane street_side "
                                       "on_kerb half_on_kerb shoulder yes");
        changed |= add_parking(sides, &lanes, &extras);
        plan.no_parking =
            parking_sides(world, road, "no no_parking no_stopping fire_lane separate") == SIDE_BOTH;
        if (economy_of(world)->has_accounts && parking_is_ticketed(road))
            plan.parking_fee_cents = mapped_fee_cents(world);
    }
    if (add_contraflow(road, &lanes, &extras) || changed) {
        char *name = text_format("%s%s", style_name(world, plan.style), extras.items);
        plan.style = style_with_lanes(world, &lanes, name);
        free(name);
        plan.right_of_way_m =
            style_layout(world, plan.style)->width_m + world->rules->road[road->kind].reserve_m;
    }
    plan.oneway = style_is_oneway(style_layout(world, plan.style));
    vec_free(&extras);
    return plan;
}

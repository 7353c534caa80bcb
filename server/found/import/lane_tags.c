/* A way's cross-section: lanes for traffic, buses and bicycles, and sidewalks. */
#include "found/import/road_tags.h"
#include "sim/roads/sections.h"
#include <string.h>

/* The two sides of a style, each named for the traffic that has its kerb there. */
enum {
    SIDE_UP = 1,
    SIDE_DOWN = 2,
    SIDE_BOTH = SIDE_UP | SIDE_DOWN,
};

enum {
    CYCLE_LANE_CM = 150
};

typedef struct {
    int up, down;               /* Lanes for motor vehicles. */
    unsigned bus, cycle, verge; /* The sides that have one. */
} Section;

typedef struct {
    OsmKey plain, both, left, right;
} SidedKeys;

static const char *tag(const Carriageway *road, OsmKey key)
{
    return osm_tag(road->data, road->way, key);
}

static int lanes_or(int tagged, int otherwise)
{
    return (int)clamp(tagged ? tagged : otherwise, 1, LANES_MAX);
}

static Section count_lanes(const World *world, const Carriageway *road)
{
    int total = value_count(tag(road, KEY_LANES));
    int forward = value_count(tag(road, KEY_LANES_FORWARD));
    int back = value_count(tag(road, KEY_LANES_BACKWARD));
    int usual = strstr(tag(road, KEY_HIGHWAY), "_link") ? 1 : world->rules->road[road->kind].lanes;
    if (road->oneway)
        return (Section){.up = lanes_or(road->reversed ? back : forward, total ? total : usual)};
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
    if (section->bus & side && *lanes == 1 && !*tag(road, KEY_LANES))
        ++*lanes;
    if (*lanes < 2)
        section->bus &= ~side;
    if (*lanes == 0 || *lanes == LANES_MAX)
        section->cycle &= ~side;
}

static Section read_section(const World *world, const Carriageway *road)
{
    static const SidedKeys busway = {KEY_BUSWAY, KEY_BUSWAY_BOTH, KEY_BUSWAY_LEFT,
                                     KEY_BUSWAY_RIGHT};
    static const SidedKeys cycleway = {KEY_CYCLEWAY, KEY_CYCLEWAY_BOTH, KEY_CYCLEWAY_LEFT,
                                       KEY_CYCLEWAY_RIGHT};
    Section section = count_lanes(world, road);
    unsigned right = right_side(world, road);
    section.cycle = sides_with(road, right, cycleway, "lane track");
    section.bus = sides_with(road, right, busway, "lane");
    if (value_count(tag(road, KEY_LANES_BUS)) >= (road->oneway ? 1 : 2))
        section.bus = SIDE_BOTH;
    fit_side(road, &section, SIDE_UP, &section.up);
    fit_side(road, &section, SIDE_DOWN, &section.down);

    /* On a quiet street with no sidewalk, people walk at the edge of the road. */
    const char *sidewalk = tag(road, KEY_SIDEWALK);
    if (value_is(sidewalk, "no none") && road->kind < ROAD_STREET)
        section.verge = SIDE_BOTH;
    else if (value_is(sidewalk, "left right"))
        section.verge = value_is(sidewalk, "left") ? right : SIDE_BOTH ^ right;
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

LinkPlan lane_tags_plan(World *world, const Carriageway *road)
{
    Section section = read_section(world, road);
    LinkPlan plan = link_plan(world, road->kind, section.up, section.down);
    if (!section.bus && !section.cycle && !section.verge)
        return plan;

    Style lanes = furnish(style_layout(world, plan.style), &section);
    Text name = {0};
    text_append(&name, "%s", style_name(world, plan.style));
    name_sides(&name, "bus", section.bus);
    name_sides(&name, "cycle", section.cycle);
    name_sides(&name, "verge", section.verge);
    plan.style = style_with_lanes(world, &lanes, name.items);
    plan.right_of_way_m =
        style_layout(world, plan.style)->width_m + world->rules->road[road->kind].reserve_m;
    vec_free(&name);
    return plan;
}

#include "tests/unit/fixtures.h"
#include "found/found.h"
#include "game/game.h"
#include "protocol/command_line.h"
#include "sim/roads/sections.h"
#include "store/save.h"
#include "world/check.h"
#include "world/land.h"
#include "world/roads.h"
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

World *town(uint32_t population, int64_t seed, const char *settings)
{
    RuleBook rules = {0};
    Error error;
    rulebook_read_defaults(&rules);
    char *copy =
        text_format("shocks.enabled=no%s%s", settings ? " " : "", settings ? settings : "");
    for (char *rest = copy; rest;)
        cr_assert(rulebook_assign(&rules, strsep(&rest, " "), &error), "%s", error.text);
    free(copy);
    World *world = found_town(&(Founding){NULL, population, seed, .rules = &rules}, NULL, &error);
    cr_assert(world, "%s", error.text);
    world_settle(world);
    rulebook_free(&rules);
    return world;
}

World *bare_land(void)
{
    RuleBook rules = {0};
    Error error;
    rulebook_read_defaults(&rules);
    World *world = world_begin(&rules, 1, 0, &error);
    cr_assert(world, "%s", error.text);
    world_settle(world);
    rulebook_free(&rules);
    return world;
}

static bool try_line(World *world, Player player, Outcome *outcome, const char *format,
                     va_list args)
{
    char line[1024];
    vsnprintf(line, sizeof line, format, args);
    Command command;
    return command_from_line(&command, line, &outcome->error) &&
           command_run(world, &(Controls){0}, player, &command, outcome);
}

bool try_command(World *world, Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool ok = try_line(world, (Player){HOST_NAME, ROLE_HOST}, outcome, format, args);
    va_end(args);
    return ok;
}

bool try_as(World *world, const char *player, Outcome *outcome, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    bool ok = try_line(world, (Player){player, ROLE_STEWARD}, outcome, format, args);
    va_end(args);
    return ok;
}

Row mapped_house(World *world, double x, double y)
{
    Point corners[4];
    rectangle((Point){x, y}, (Point){1, 0}, 8, 8, corners);
    return building_add(world, BUILDING_HOUSE, (Points){corners, COUNT_OF(corners)}, 1);
}

Row random_row(const Table *table, Luck *luck)
{
    cr_assert_gt(table->count, 0);
    Row row = table_next(table, luck_below(luck, table->end));
    return row < table->end ? row : table_next(table, 0);
}

static Point near(Point point, Luck *luck, double reach_m)
{
    point.x += luck_between(luck, -reach_m, reach_m);
    point.y += luck_between(luck, -reach_m, reach_m);
    return point;
}

static Id busy_link(const World *world, Luck *luck)
{
    if (world->vehicle.rows.count == 0 || luck_chance(luck, 0.2))
        return world->link.rows.id[random_row(&world->link.rows, luck)];
    Row vehicle = random_row(&world->vehicle.rows, luck);
    Route route = vehicle_route(world, vehicle);
    uint32_t leg = world->vehicle.leg[vehicle];
    return leg_link(route.items[leg + luck_below(luck, (uint32_t)route.count - leg) / 2]);
}

static Point point_on(const World *world, Id link, Luck *luck)
{
    return segment_at(link_segment(world, table_row(&world->link.rows, link)), luck_share(luck));
}

static const char *random_style(const World *world, Luck *luck)
{
    return style_name(world, world->style.rows.id[random_row(&world->style.rows, luck)]);
}

static bool edit_land(World *world, Luck *luck, Id link, Point on)
{
    Point a = near(on, luck, 30), b = near(on, luck, 4), c = near(on, luck, 60);
    Outcome outcome;
    switch (luck_below(luck, 9)) {
    case 8:
        return try_command(world, &outcome, "zone points=%f,%f use=%s", c.x, c.y,
                           enum_zone.values[luck_below(luck, ZONES)]);
    case 0:
        return try_command(world, &outcome, "demolish_road link=%u", link);
    case 1:
    case 2:
        return try_command(world, &outcome, "demolish_building building=%u",
                           grid_nearest(&world->building_grid, on, 500, NULL, NULL));
    case 3:
        return try_command(world, &outcome, "build_building at=%f,%f kind=%s", c.x, c.y,
                           enum_building_kind.values[luck_below(luck, BUILDING_KINDS)]);
    case 4:
    case 5:
        return try_command(world, &outcome, "build_road points=%f,%f;%f,%f oneway=%u", a.x, a.y,
                           b.x, b.y, luck_below(luck, 2));
    default: {
        const char *style = random_style(world, luck);
        return try_command(world, &outcome,
                           "build_road points=%f,%f;%f,%f;%f,%f style=%s bridge=%d", a.x, a.y, b.x,
                           b.y, c.x, c.y, style, luck_chance(luck, 0.2));
    }
    }
}

static bool define_random_style(World *world, Luck *luck)
{
    static const char *const lanes[] = {
        "sidewalk 1",   "parking 2",  "traffic down 2.5", "traffic up 2.5", "traffic up 3",
        "bus down 2.5", "bus up 2.5", "cycle down 1",     "cycle up 1",     "sidewalk 1.5"};
    Text text = {0};
    text_append(&text, "kerb 0.1");
    for (size_t i = 0; i < COUNT_OF(lanes); i++) {
        if (luck_chance(luck, 0.5))
            text_append(&text, ", %s", lanes[i]);
    }
    Outcome outcome;
    bool applied = try_command(world, &outcome, "define_style name=s%u lanes=%s",
                               world->style.rows.next_id, text.items);
    vec_free(&text);
    return applied;
}

static bool edit_link(World *world, Luck *luck, Id link)
{
    bool whole = luck_chance(luck, 0.5);
    Outcome outcome;
    switch (luck_below(luck, 8)) {
    case 0:
        return define_random_style(world, luck);
    case 1:
        return try_command(world, &outcome, "set_right_of_way link=%u whole=%d width_m=%u", link,
                           whole, 5 * luck_below(luck, 6));
    case 2:
        return try_command(world, &outcome, "set_limit link=%u whole=%d kmh=%u", link, whole,
                           10 + luck_below(luck, 90));
    case 3:
    case 4:
        return try_command(world, &outcome, "set_oneway link=%u whole=%d flow=%s", link, whole,
                           enum_flow.values[luck_below(luck, FLOWS + 1) % FLOWS]);
    default:
        return try_command(world, &outcome, "restyle_road link=%u whole=%d style=%s", link, whole,
                           random_style(world, luck));
    }
}

static bool edit_node(World *world, Luck *luck, Id node)
{
    Point to = near(node_point(world, table_row(&world->node.rows, node)), luck, 6);
    Outcome outcome;
    switch (luck_below(luck, 8)) {
    case 0:
    case 1:
        return try_command(world, &outcome, "move_node node=%u to=%f,%f", node, to.x, to.y);
    case 2:
    case 3:
        return try_command(world, &outcome, "set_curve node=%u radius_m=%u", node,
                           luck_below(luck, 200));
    case 4:
        return try_command(world, &outcome, "set_junction node=%u control=%s", node,
                           enum_control.values[luck_below(luck, CONTROLS)]);
    case 5:
        return try_command(world, &outcome,
                           "set_junction node=%u control=signals plan=%u N S; 3; 15 E W; 3", node,
                           5 + luck_below(luck, 30));
    default:
        return try_command(world, &outcome, "build_roundabout node=%u radius_m=%u", node,
                           8 + luck_below(luck, 10));
    }
}

static bool edit_buses(World *world, Luck *luck, Point stop)
{
    Outcome outcome;
    if (world->line.rows.count > luck_below(luck, 6))
        return try_command(world, &outcome, "remove_bus_line line=%u",
                           world->line.rows.id[random_row(&world->line.rows, luck)]);
    Point other = point_on(world, busy_link(world, luck), luck);
    return try_command(world, &outcome, "build_bus_line stops=%f,%f;%f,%f", stop.x, stop.y, other.x,
                       other.y);
}

bool random_edit(World *world, Luck *luck)
{
    Id link = busy_link(world, luck);
    Row row = table_row(&world->link.rows, link);
    Point on = point_on(world, link, luck);
    double choice = luck_share(luck);
    if (choice < 0.35)
        return edit_land(world, luck, link, on);
    if (choice < 0.6)
        return edit_link(world, luck, link);
    if (choice < 0.95)
        return edit_node(world, luck, leg_end_node(world, row, luck_chance(luck, 0.5) ? 1 : -1));
    return edit_buses(world, luck, on);
}

void run_ticks(World *world, int64_t ticks)
{
    Sim *sim = sim_new(1);
    while (ticks-- > 0)
        game_tick(sim, world);
    sim_free(sim);
}

void run_days(World *world, uint32_t days)
{
    run_ticks(world, (int64_t)days * world->world.day_ticks[0] - world->world.day_tick[0]);
}

void assert_sound(const World *world)
{
    Error error;
    cr_assert(world_check(world, &error), "tick %lld: %s", (long long)world_tick(world),
              error.text);
}

World *saved_and_loaded(World *world)
{
    char folder[] = "/tmp/borough-XXXXXX";
    cr_assert(mkdtemp(folder));
    char *path = text_format("%s/town.db", folder);
    Error error;
    cr_assert(save_create(path, (Start){.world = world}, world, NULL, &error), "%s", error.text);
    world_free(world);
    Save *save = save_open(path, SAVE_READ, &error);
    cr_assert(save, "%s", error.text);
    world = save_load(save, NULL, &error);
    cr_assert(world, "%s", error.text);
    save_close(save);
    cr_assert(unlink(path) == 0 && rmdir(folder) == 0, "a save is one file");
    free(path);
    return world;
}

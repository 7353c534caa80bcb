#include "tests/unit/fixtures.h"
#include "found/found.h"
#include "world/check.h"
#include "world/roads.h"
#include <stdarg.h>
#include <stdio.h>

World *town(uint32_t population, int64_t seed, const char *settings)
{
    RuleBook rules = {0};
    Error error;
    rulebook_read_defaults(&rules);
    char *copy = text_format("%s", settings ? settings : "");
    for (char *rest = settings ? copy : NULL; rest;)
        cr_assert(rulebook_assign(&rules, strsep(&rest, " "), &error), "%s", error.text);
    free(copy);
    World *world = found_town(&(Founding){NULL, population, seed, &rules}, NULL, &error);
    cr_assert(world, "%s", error.text);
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

bool try_command(World *world, Outcome *outcome, const char *format, ...)
{
    char line[1024], *rest = line, *words[COMMAND_MAX_ARGUMENTS];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    const char *name = strsep(&rest, " ");
    size_t count = 0;
    while (rest)
        words[count++] = strsep(&rest, " ");

    Argument storage[COMMAND_MAX_ARGUMENTS];
    Arguments arguments;
    Command command;
    return arguments_split(&arguments, storage, words, count, &outcome->error) &&
           command_parse(&command, name, arguments, &outcome->error) &&
           command_run(world, &(Controls){0}, (Player){"Test", ROLE_HOST}, &command, outcome);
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

bool random_edit(World *world, Luck *luck)
{
    Id link = busy_link(world, luck);
    Point on =
        segment_at(link_segment(world, table_row(&world->link.rows, link)), luck_share(luck));
    Point a = near(on, luck, 30), b = near(on, luck, 4), c = near(on, luck, 60);
    Outcome outcome;
    switch (luck_below(luck, 10)) {
    case 0:
        return try_command(world, &outcome, "demolish_road link=%u", link);
    case 1:
    case 2:
        return try_command(world, &outcome, "demolish_building building=%u",
                           world->building.rows.id[random_row(&world->building.rows, luck)]);
    case 3:
    case 4:
        return try_command(world, &outcome, "build_building at=%f,%f kind=%s", c.x, c.y,
                           enum_building_kind.values[luck_below(luck, BUILDING_KINDS)]);
    case 5:
    case 6:
        return try_command(world, &outcome, "build_road points=%f,%f;%f,%f oneway=%u", a.x, a.y,
                           b.x, b.y, luck_below(luck, 2));
    default:
        return try_command(world, &outcome, "build_road points=%f,%f;%f,%f;%f,%f bridge=%d", a.x,
                           a.y, b.x, b.y, c.x, c.y, luck_chance(luck, 0.2));
    }
}

void run_ticks(World *world, int64_t ticks)
{
    Sim *sim = sim_new(1);
    while (ticks-- > 0)
        sim_tick(sim, world);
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

/* A command that is sent twice is paid for once. */
#include "tests/unit/any_command.h"
#include "world/roads.h"

static double holdings(const World *world)
{
    double sum = 0;
    FOR_ROWS (row, &world->district)
        sum += (double)world->district.works_cents[row] - world->district.labour_days[row] -
               world->district.materials[row];
    return sum;
}

/* These ask for a step from wherever things stand, or remove whatever road is nearest, so each
 * sending is another change. */
static bool is_relative(const Command *command)
{
    return command->kind == COMMAND_undo || command->kind == COMMAND_redo ||
           command->kind == COMMAND_revert || command->kind == COMMAND_give ||
           (command->kind == COMMAND_demolish_road && !command->as.demolish_road.link) ||
           (command->kind == COMMAND_set_oneway && command->as.set_oneway.flow == FLOW_BACK);
}

static void repeat_last(World *world, bool repeated[COMMAND_KINDS])
{
    LoggedCommand logged = command_logged(world, world->command_log.rows.end - 1);
    char *player = text_format("%s", logged.player), *args = text_format("%s", logged.args);
    Command command;
    Outcome outcome;
    cr_assert(command_from_json(&command, logged.command, args, &outcome.error));
    double before = holdings(world);
    if (!is_relative(&command) &&
        command_run(world, &(Controls){0}, (Player){player, ROLE_HOST}, &command, &outcome))
        cr_assert(holdings(world) == before && outcome.cost.labour_days == 0, "%s %s: %s",
                  command_info(command.kind)->name, args, outcome.summary);
    repeated[command.kind] = true;
    free(player);
    free(args);
}

/* The name of a priced command that has yet to be repeated, or NULL. */
static const char *untried(const bool repeated[COMMAND_KINDS])
{
    static const CommandKind priced[] = {
        COMMAND_build_road,     COMMAND_restyle_road,   COMMAND_set_right_of_way,
        COMMAND_set_oneway,     COMMAND_set_limit,      COMMAND_move_node,
        COMMAND_set_curve,      COMMAND_set_junction,   COMMAND_build_roundabout,
        COMMAND_build_bus_line, COMMAND_build_building, COMMAND_zone,
        COMMAND_close_schools,  COMMAND_vaccinate,      COMMAND_demolish_road};
    for (size_t i = 0; i < COUNT_OF(priced); i++) {
        if (!repeated[priced[i]])
            return command_info(priced[i])->name;
    }
    return NULL;
}

Test(repeats, of_any_command_cost_nothing)
{
    static const char *const settings[] = {"district.count=2", "economy.money=off"};
    bool repeated[COMMAND_KINDS] = {0};
    uint64_t games = getenv("BOROUGH_LONG_TESTS") ? 40 : COUNT_OF(settings);
    for (uint64_t seed = 0; seed < games || (seed < 12 && untried(repeated)); seed++) {
        World *world = town(150, (int64_t)seed + 1, settings[seed % COUNT_OF(settings)]);
        Luck luck = {seed};
        for (int round = 0; round < 700 && world->link.rows.count; round++) {
            if ((round % 2 ? any_command : random_edit)(world, &luck))
                repeat_last(world, repeated);
        }
        assert_sound(world);
        world_free(world);
    }
    cr_assert_null(untried(repeated), "%s never applied", untried(repeated));
}

Test(repeats, of_signals_keep_their_plan_and_leave_nothing_to_undo)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;200,0");
    must_command(world, "build_road points=100,-50;100,50");
    Id id = world->link.to_node[0];
    must_command(world, "set_junction node=%u control=signals plan=30 N S; 4; 20 E W; 4", id);
    Row node = row_of(world, node, id), deeds = world->deed.rows.count;
    assert_summary(world, "no change", "set_junction node=%u control=signals", id);
    assert_summary(world, "no change", "set_tax percent=%d", world->district.tax_percent[0]);
    cr_assert_str_eq(text_of(world, node, signal_plan, node), "30 N S; 4; 20 E W; 4");
    cr_assert_eq(world->deed.rows.count, deeds);
    assert_summary(world, "the default plan, for $400",
                   "set_junction node=%u control=signals plan=default", id);
    cr_assert_eq(world->node.signal_plan[node].size, 0);
    world_free(world);
}

Test(repeats, of_a_road_do_not_snap_to_the_first_and_make_another)
{
    World *world = town(150, 1, NULL);
    Luck luck = {3};
    int built = 0;
    for (int round = 0; round < 1500; round++) {
        Point at = node_point(world, random_row(&world->node.rows, &luck));
        Text points = {0};
        for (int i = 0; i < 3; i++) {
            at.x += luck_between(&luck, -14, 14);
            at.y += luck_between(&luck, -14, 14);
            text_append(&points, "%s%.2f,%.2f", i ? ";" : "", at.x, at.y);
        }
        Outcome outcome;
        if (try_command(world, &outcome, "build_road points=%s", points.items) && ++built)
            cr_assert_not(try_command(world, &outcome, "build_road points=%s", points.items), "%s",
                          points.items);
        vec_free(&points);
    }
    cr_assert_gt(built, 50);
    world_free(world);
}

Test(repeats, over_part_of_a_run_are_charged_for_the_rest)
{
    World *world = bare_land();
    Outcome half, rest;
    must_command(world, "build_road points=0,0;100,0;200,0");
    cr_assert(try_command(world, &half, "restyle_road link=1 style=avenue whole=no"));
    cr_assert(try_command(world, &rest, "restyle_road link=1 style=avenue"));
    cr_assert_eq(rest.cost.labour_days, half.cost.labour_days);
    world_free(world);
}

/* The remedies that petitions offer, and what the caretaker does about them. */
#include "command/guides.h"
#include "command/remedy_junctions.h"
#include "game/caretaker.h"
#include "protocol/command_line.h"
#include "sim/land/value.h"
#include "sim/life/happiness.h"
#include "tests/unit/streets.h"
#include "world/routing.h"

static Row petition_of(const World *world, Concern concern)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.kind[row] == concern)
            return row;
    }
    return NO_ROW;
}

/* It lasts until the next call. */
static const char *remedy_of(const World *world, Concern concern)
{
    static char remedy[400];
    Row row = petition_of(world, concern);
    cr_assert_neq(row, NO_ROW, "no petition of %s", enum_concern.values[concern]);
    text_clean(remedy, sizeof remedy, text_of(world, petition, remedy, row));
    return remedy;
}

static void run_hours(World *world, int hours)
{
    run_ticks(world, (int64_t)ticks_in(world, 60 * hours));
}

static void demolish_all(World *world, BuildingKind kind)
{
    for (Row row = world->building.rows.end; row-- > 0;) {
        if (world->building.kind[row] == kind)
            must_command(world, "demolish_building building=%u", world->building.rows.id[row]);
    }
}

static void assert_withdrawn_until_undone(World *world, Concern concern, const char *command)
{
    char *remedy = text_format("%s", remedy_of(world, concern));
    cr_assert(strstr(remedy, command), "%s", remedy);
    must_as(world, "Ann", "%s", remedy);
    cr_assert_str_empty(remedy_of(world, concern), "after %s: %s", remedy,
                        remedy_of(world, concern));
    must_as(world, "Ann", "undo");
    cr_assert(strstr(remedy_of(world, concern), command), "after undoing %s", remedy);
    free(remedy);
}

static Row guide_of(const World *world)
{
    FOR_ROWS (row, &world->petition) {
        if (!world->petition.flag[row])
            return row;
    }
    return NO_ROW;
}

Test(petitions, a_district_with_no_room_for_a_street_is_not_asked_for_one)
{
    World *world = town(300, 1, "district.count=1");
    must_as(world, "Ann", "take_district district=1");
    cr_assert_eq(world->petition.kind[guide_of(world)], CONCERN_FIRST_ROAD);
    world->petition.remedy[guide_of(world)] = table_store_text(&world->petition.rows, NULL);
    guides_update(world);
    cr_assert_eq(world->petition.kind[guide_of(world)], CONCERN_FIRST_ZONE);
    world->petition.remedy[guide_of(world)] = table_store_text(&world->petition.rows, NULL);
    must_as(world, "Ann", "set_tax percent=21");
    cr_assert_eq(guide_of(world), NO_ROW);
    world_free(world);
}

Test(remedies, go_once_carried_out_and_return_when_that_is_undone)
{
    World *world =
        town(300, 1, "district.count=1 clock.day_ticks=4800 district.least_reserve=50000");
    must_as(world, "Ann", "set_tax percent=45");
    demolish_all(world, BUILDING_PARK);
    demolish_all(world, BUILDING_SCHOOL);
    run_days(world, 1);
    run_hours(world, 1);
    assert_withdrawn_until_undone(world, CONCERN_NO_PARK, "kind=park");
    /* It takes a school for each level. */
    must_as(world, "Ann", "%s", remedy_of(world, CONCERN_NO_SCHOOL));
    assert_withdrawn_until_undone(world, CONCERN_NO_SCHOOL, "kind=school");

    cr_assert(strstr(remedy_of(world, CONCERN_HIGH_TAX), "set_tax"));
    must_as(world, "Ann", "set_tax percent=5");
    cr_assert_str_empty(remedy_of(world, CONCERN_HIGH_TAX), "it would now raise the tax");
    must_as(world, "Ann", "set_tax percent=50");
    cr_assert(strstr(remedy_of(world, CONCERN_HIGH_TAX), "set_tax"));
    world_free(world);
}

Test(remedies, move_when_something_else_takes_their_place)
{
    World *world = town(300, 1, "district.count=1 clock.day_ticks=4800");
    must_as(world, "Ann", "take_district");
    demolish_all(world, BUILDING_PARK);
    run_hours(world, 4);
    char *park = text_format("%s", remedy_of(world, CONCERN_NO_PARK));
    must_as(world, "Ann", "set_tax percent=19");
    cr_assert_str_eq(remedy_of(world, CONCERN_NO_PARK), park, "and otherwise stay");

    must_as(world, "Ann", "%.*skind=shop", (int)(strstr(park, "kind=") - park), park);
    cr_assert_str_neq(remedy_of(world, CONCERN_NO_PARK), park);
    must_as(world, "Ann", "%s", remedy_of(world, CONCERN_NO_PARK));
    free(park);
    world_free(world);
}

Test(remedies, widen_a_jammed_road_and_wait_to_see_before_rebuilding_its_junction)
{
    World *world = bare_land();
    must_command(world, "build_road points=-150,0;150,0");
    must_command(world, "build_road points=0,-150;0,150");
    Row node = row_of(world, node, node_at(world, 0, 0));
    Command remedy;
    cr_assert(junction_remedy(world, node, false, &remedy));
    cr_assert_eq(remedy.kind, COMMAND_build_roundabout);

    Network *network = &world->network;
    const Junction *junction = &network->junctions.items[world->node.junction[node]];
    routing_set_delay(world, network->entries.items[junction->first_entry], JAM_MS + 1);
    cr_assert(junction_remedy(world, node, false, &remedy));
    cr_assert_eq(remedy.kind, COMMAND_restyle_road);
    Outcome outcome;
    cr_assert(command_perform(world, (Player){HOST_NAME, ROLE_HOST}, &remedy, &outcome));
    cr_assert_not(
        junction_remedy(world, row_of(world, node, node_at(world, 0, 0)), false, &remedy));
    world_free(world);
}

static bool caretaker_does(World *world, const char *format, Id id)
{
    char *line = text_format(format, id);
    Command command;
    cr_assert(command_from_line(&command, line, &(Error){0}), "%s", line);
    free(line);
    return caretaker_do(world, &command);
}

Test(caretaker, makes_one_road_edit_a_tick)
{
    World *world = town(200, 1, "district.count=1 caretaker.enabled=no");
    Id link = world->link.rows.id[world->link.rows.end - 1];
    cr_assert(caretaker_does(world, "set_limit link=%u kmh=21", link));
    cr_assert(caretaker_does(world, "set_tax district=%u percent=7", 1), "which is no road edit");
    cr_assert_not(caretaker_does(world, "set_limit link=%u kmh=22", link));
    run_ticks(world, 1);
    cr_assert(caretaker_does(world, "set_limit link=%u kmh=22", link));
    world_free(world);
}

static bool is_possible(const World *world, const char *line)
{
    Command command;
    Outcome outcome;
    return command_from_line(&command, line, &outcome.error) &&
           command_check(world, (Player){HOST_NAME, ROLE_HOST}, &command, &outcome) &&
           !outcome.unchanged;
}

Test(remedies, can_all_be_carried_out_at_any_moment_and_none_twice)
{
    World *world = town(300, 3, "district.count=1 clock.day_ticks=4800 land.park_reach_m=150");
    must_as(world, "Ann", "take_district");
    Luck luck = luck_for(3, "steward", 0, 0);
    int applied = 0;
    for (int round = 0; round < 60; round++) {
        run_ticks(world, 330);
        if (round % 20 == 10)
            must_as(world, "Ann", "set_budget service=schools percent=%d", round / 10);
        random_edit(world, &luck);
        FOR_ROWS (row, &world->petition) {
            const char *remedy = text_of(world, petition, remedy, row);
            cr_assert(!*remedy || is_possible(world, remedy), "%s", remedy);
        }
        if (!world->petition.rows.count)
            continue;
        Concern concern = world->petition.kind[random_row(&world->petition.rows, &luck)];
        char *remedy = text_format("%s", remedy_of(world, concern));
        Outcome outcome;
        if (*remedy && try_as(world, "Ann", &outcome, "%s", remedy)) {
            applied++;
            if (petition_of(world, concern) != NO_ROW)
                cr_assert_str_neq(remedy_of(world, concern), remedy);
        }
        free(remedy);
    }
    cr_assert_gt(applied, 5);
    world_free(world);
}

static void assert_answered(World *world, Concern concern, int days)
{
    for (int hours = 0; petition_of(world, concern) == NO_ROW; hours += 3) {
        cr_assert_lt(hours, 48, "nobody petitions about %s", enum_concern.values[concern]);
        run_hours(world, 3);
    }
    for (int day = 0; petition_of(world, concern) != NO_ROW; day++) {
        cr_assert_lt(day, days, "%s is still open", enum_concern.values[concern]);
        run_hours(world, 24);
    }
    world_free(world);
}

Test(caretaker, finds_ground_for_a_park_where_every_lot_is_taken)
{
    assert_answered(town(2000, 2, "clock.day_ticks=2400"), CONCERN_NO_PARK, 4);
}

Test(caretaker, builds_one_park_for_districts_that_can_share_it)
{
    World *world = town(300, 1, "district.count=4 clock.day_ticks=2400 land.park_reach_m=3000");
    demolish_all(world, BUILDING_PARK);
    FOR_ROWS (row, &world->area) {
        if (world->area.kind[row] == AREA_PARK)
            area_remove(world, row);
    }
    land_appraise(world);
    run_days(world, 4);
    int parks = 0;
    FOR_ROWS (row, &world->building)
        parks += world->building.kind[row] == BUILDING_PARK;
    cr_assert_eq(parks, 1);
    world_free(world);
}

Test(caretaker, builds_a_park_in_a_town_of_small_means)
{
    assert_answered(town(400, 3, "district.least_reserve=3000 clock.day_ticks=4800"),
                    CONCERN_NO_PARK, 4);
}

Test(caretaker, answers_petitions_about_schools_care_and_tax)
{
    World *world =
        town(300, 1, "district.count=1 clock.day_ticks=4800 district.least_reserve=20000");
    demolish_all(world, BUILDING_SCHOOL);
    assert_answered(world, CONCERN_NO_SCHOOL, 5);

    world = town(600, 1, "district.count=1 clock.day_ticks=4800");
    demolish_all(world, BUILDING_CLINIC);
    assert_answered(world, CONCERN_NO_CARE, 5);

    /* A town that grows has schools to build, and may need the tax. */
    world = town(300, 1, "district.count=1 clock.day_ticks=4800 migration.arrivals_per_year=0");
    must_command(world, "set_tax district=1 percent=42");
    assert_answered(world, CONCERN_HIGH_TAX, 6);
}

/* Taking back what put a company, a school or a household out of its building. */
#include "sim/economy/money.h"
#include "tests/unit/fixtures.h"
#include "world/hash.h"

#define QUIET "caretaker.enabled=no clock.day_ticks=480"

/* Who lives, works and learns where, and what every account and store holds. */
static uint64_t society_hash(const World *world)
{
    const PersonTable *person = &world->person;
    uint64_t hash = (uint64_t)(world->world.money_cents[0] ^ world->world.bank_cents[0] * 31);
    FOR_ROWS (row, person)
        hash = luck_mix(luck_mix(hash + map_key(person->company[row], person->school[row])) +
                        person->home[row]);
    FOR_ROWS (row, &world->household)
        hash = luck_mix(hash + (uint64_t)world->household.cash_cents[row]);
    FOR_ROWS (row, &world->district)
        hash = luck_mix(hash + (uint64_t)world->district.treasury_cents[row]);
    return hash + table_hash(&world->company.rows) + table_hash(&world->stock.rows) +
           table_hash(&world->school.rows);
}

static Row first_business(const World *world)
{
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row] && world->company.staff[row] > 1)
            return row;
    }
    cr_assert_fail("no company has staff");
    return NO_ROW;
}

Test(undo_occupiers, come_back_exactly_to_any_building)
{
    static const char *const settings[] = {QUIET, QUIET " economy.money=off"};
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        World *world = town(200, 1, settings[i]);
        run_ticks(world, 480 + 120);
        pay(world, TILL(first_business(world)), OUTSIDE, 10000000, MONEY_SUPPLIES);
        int occupied = 0;
        for (Id id = 1; id < world->building.rows.next_id; id++) {
            Row row = find_of(world, building, id);
            if (row == NO_ROW ||
                !(world->building.company[row] || (world->building.residents[row] && id % 5 == 0)))
                continue;
            uint64_t hash = society_hash(world);
            must_command(world, "demolish_building building=%u", id);
            cr_assert_neq(society_hash(world), hash);
            if (occupied++ == 3)
                world = saved_and_loaded(world);
            must_command(world, "undo");
            cr_assert_eq(society_hash(world), hash, "building %u", id);
            assert_sound(world);
        }
        cr_assert_gt(occupied, 15);
        run_days(world, 2);
        assert_sound(world);
        world_free(world);
    }
}

Test(undo_occupiers, are_named_before_they_are_put_out)
{
    World *world = town(200, 1, QUIET);
    Row company = first_business(world);
    char *business =
             text_format("closing %s with its %u staff", text_of(world, company, name, company),
                         world->company.staff[company]),
         *pupils = text_format("and %u pupils", world->school.pupils[0]),
         *resident = text_format("the home of %s", text_of(world, person, name, 0));
    assert_summary(world, business, "demolish_building building=%u",
                   world->company.building[company]);
    assert_summary(world, pupils, "demolish_building building=%u", world->school.building[0]);
    assert_summary(world, resident, "demolish_building building=%u", world->person.home[0]);
    free(business);
    free(pupils);
    free(resident);
    world_free(world);
}

Test(undo_occupiers, come_back_days_later_as_far_as_they_still_exist)
{
    World *world = town(300, 1, QUIET " land.spare_homes=0.2");
    Id company = world->company.rows.id[first_business(world)], school = world->school.rows.id[0];
    const Id buildings[] = {world->company.building[first_business(world)],
                            world->school.building[0], world->person.home[0],
                            world->person.home[100], world->person.home[200]};
    World *before = world_copy_tables(world);
    for (size_t i = 0; i < COUNT_OF(buildings); i++)
        must_as(world, "Mal", "demolish_building building=%u", buildings[i]);
    run_ticks(world, 2 * 480 + 100);
    int64_t money = world->world.money_cents[0] - world->world.outside_cents[0];
    assert_summary(world, "5 of 5", "revert name=Mal");
    assert_sound(world);
    cr_assert_eq(world->world.money_cents[0] - world->world.outside_cents[0], money);
    cr_assert_neq(find_of(world, company, company), NO_ROW);
    cr_assert_neq(find_of(world, school, school), NO_ROW);
    cr_assert_gt(world->company.staff[row_of(world, company, company)], 0);
    cr_assert_gt(world->school.pupils[row_of(world, school, school)], 0);
    int tenants = 0;
    FOR_ROWS (was, &before->household) {
        Row now = find_of(world, household, before->household.rows.id[was]);
        for (size_t i = 0; now != NO_ROW && i < COUNT_OF(buildings); i++) {
            if (before->household.home[was] == buildings[i] && ++tenants)
                cr_assert_eq(world->household.home[now], buildings[i]);
        }
    }
    cr_assert_gt(tenants, 0);
    world_free(before);
    run_days(world, 2);
    assert_sound(world);
    world_free(world);
}

Test(undo_occupiers, such_as_the_pupils_of_a_school_that_changed_its_level)
{
    World *world = town(300, 1, QUIET);
    uint8_t level = world->school.level[0];
    IdList pupils = {0};
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] == world->school.rows.id[0])
            vec_push(&pupils, row);
    }
    cr_assert_gt(pupils.count, 5);
    assert_summary(world, "pupils must leave", "set_school building=%u level=college",
                   world->school.building[0]);
    must_command(world, "undo");
    cr_assert_eq(world->school.level[0], level);
    FOR_EACH (row, &pupils)
        cr_assert_eq(world->person.school[*row], world->school.rows.id[0]);
    assert_sound(world);
    vec_free(&pupils);
    world_free(world);
}

Test(undo_occupiers, of_a_new_building_are_named_by_undo_and_brought_back_by_redo)
{
    World *world = town(200, 1, QUIET " land.spare_homes=0.2");
    Id old = world->person.home[0];
    Point at = building_point(world, person_home(world, 0));
    must_command(world, "demolish_building building=%u", old);
    must_command(world, "build_building at=%f,%f", at.x, at.y);
    must_command(world, "demolish_building building=%u", world->person.home[0]);
    Id built = world->building.rows.next_id - 1;
    uint32_t residents = world->building.residents[row_of(world, building, built)];
    cr_assert_gt(residents, 0);
    assert_summary(world, "the home of", "undo deed=2");
    must_command(world, "redo");
    cr_assert_eq(world->building.residents[row_of(world, building, built + 1)], residents);
    assert_sound(world);
    world_free(world);
}

Test(undo_occupiers, get_their_door_back_with_their_street)
{
    World *world = town(200, 1, QUIET);
    Row home = person_home(world, 0);
    Id street = world->building.link[home];
    must_command(world, "demolish_road link=%u", street);
    must_command(world, "undo");
    cr_assert_eq(world->building.link[home], street);
    world_free(world);
}

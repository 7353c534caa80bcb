/* What the chronicle tells, and what it leaves out. */
#include "game/chronicle/chronicle.h"
#include "sim/daily.h"
#include "sim/economy/companies.h"
#include "sim/land/fires.h"
#include "tests/unit/fixtures.h"
#include "view/chronicle_page.h"
#include "world/hash.h"

/* Ends the day with nothing happening but what the test has staged. */
static void end_day(World *world)
{
    daily_record(world);
    world->world.day[0]++;
    chronicle_write(world);
    world_settle(world);
}

static World *begun(uint32_t population)
{
    World *world = town(population, 1, "district.count=1");
    end_day(world);
    return world;
}

static uint32_t entries_on(const World *world, Topic topic)
{
    uint32_t count = 0;
    FOR_ROWS (row, &world->chronicle)
        count += world->chronicle.topic[row] == topic;
    return count;
}

static void assert_page(const World *world, uint32_t before, const char *words)
{
    Text page = {0};
    chronicle_write_page(world, before, &page);
    cr_assert(strstr(page.items, words), "%s", page.items);
    vec_free(&page);
}

static Row firm_by_size(const World *world, int sign)
{
    Row found = NO_ROW;
    FOR_ROWS (row, &world->company) {
        if (!world->company.school[row] &&
            (found == NO_ROW ||
             sign * ((int)world->company.staff[row] - (int)world->company.staff[found]) > 0))
            found = row;
    }
    return found;
}

Test(chronicle, tells_of_a_large_firms_fall_rather_than_a_small_ones)
{
    World *world = begun(1000);
    Row large = firm_by_size(world, 1), small = firm_by_size(world, -1);
    Id id = world->company.rows.id[large];
    char *link = text_format("%s (company %u)", text_of(world, company, name, large), id);
    world->company.staff[small] = world->company.most_staff[small] = 1;
    companies_close(world, (Closure[]){{small, {REASON_NO_CASH, 0}}, {large, {REASON_NO_CASH, 0}}},
                    2);
    end_day(world);
    cr_assert_eq(entries_on(world, TOPIC_CLOSURE), 1);
    assert_page(world, 0, "goes bankrupt");
    assert_page(world, 0, link);
    free(link);
    world_free(world);
}

Test(chronicle, tells_once_of_a_trade_gained_and_once_of_its_loss)
{
    World *world = begun(200);
    Row process = 0;
    while (world->rules->process.items[process].tier != 3)
        process++;
    Row premises = mapped_house(world, 5000, 5000);
    world->building.kind[premises] = (uint8_t)world->rules->process.items[process].building;
    Row worker = table_next(&world->person.rows, 0);
    Row company = company_open(world, process, premises, worker);
    Id id = world->company.rows.id[company];
    world->company.staff[company] = 1;
    uint32_t before = entries_on(world, TOPIC_TRADE_GAINED);
    end_day(world);
    end_day(world);
    cr_assert_eq(entries_on(world, TOPIC_TRADE_GAINED), before + 1);
    assert_page(world, 0,
                "is the first in town to make electronics. With it the town climbs to tier 3");

    companies_close(world, &(Closure){row_of(world, company, id), {REASON_LOSSES, id}}, 1);
    end_day(world);
    end_day(world);
    cr_assert_eq(entries_on(world, TOPIC_TRADE_LOST), 1);
    assert_page(world, 0, "no longer makes electronics");
    world_free(world);
}

Test(chronicle, tells_of_a_players_works_and_of_a_fire_and_changes_no_state)
{
    World *world = begun(200);
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Ann", "vaccinate");
    Row home = person_home(world, table_next(&world->person.rows, 0));
    char *link = text_format("(building %u)", world->building.rows.id[home]);
    cr_assert(fire_start(world, home));
    daily_record(world);
    world->world.day[0]++;
    StateHash hash = world_hash(world);
    chronicle_write(world);
    cr_assert_str_eq(world_hash(world).hex, hash.hex);
    assert_page(world, 0, "Ann leaves a mark on");
    assert_page(world, 0, "to be rehoused");
    assert_page(world, 0, link);
    free(link);
    world_free(world);
}

Test(chronicle, is_paged_back_to_its_beginning_and_forward_again)
{
    World *world = begun(100);
    for (int day = 1; day < 25; day++) {
        Row row = table_add(&world->standing.rows);
        world->standing.day[row] = world_day(world);
        world->standing.rank[row] = 1;
        world->standing.district[row] = 1;
        end_day(world);
    }
    assert_page(world, 0, "Day 24\n  A season ends");
    assert_page(world, 0, "Earlier [chronicle before=15]\n");
    assert_page(world, 15, "Earlier [chronicle before=5]\nLater [chronicle before=0]\n");
    assert_page(world, 5, "Day 0\n  The chronicle begins");
    assert_page(world, 5, "Later [chronicle before=15]\n");
    world_free(world);
}

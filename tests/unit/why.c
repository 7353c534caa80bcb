/* What `why` says: of each subject in trouble something, and nothing that its figures deny. */
#include "sim/economy/market.h"
#include "sim/economy/treasury.h"
#include "sim/life/happiness.h"
#include "tests/unit/streets.h"
#include "view/cards/card.h"
#include "world/roads.h"

/* The lines after the title. They last until the next call. */
static const char *why(const World *world, Subject subject, Id id)
{
    static Text text;
    text.count = 0;
    cr_assert(
        card_describe((Card){.world = world, .text = &text, .only_troubles = true}, subject, id));
    return strchr(text.items, '\n') + 1;
}

#define assert_says(world, subject, id, words)                                                     \
    cr_assert(strstr(why(world, subject, id), words), "%s", why(world, subject, id))

static Id link_at(const World *world, double x, double y)
{
    return world->link.rows.id[land_nearest_street(world, (Point){x, y})];
}

Test(why, tells_where_a_bus_line_is_cut_until_it_is_mended)
{
    World *world = bare_land();
    must_command(world, "build_road points=-600,0;-200,0;200,0;600,0");
    must_command(world, "build_bus_line stops=-500,-5;500,-5 buses=1");
    cr_assert_str_empty(why(world, SUBJECT_BUS_LINE, 1));

    must_command(world, "demolish_road link=%u", link_at(world, 0, 0));
    assert_says(world, SUBJECT_BUS_LINE, 1, "is cut: a bus cannot get from stop 1 to stop 2");
    must_command(world, "build_road points=-200,0;200,0 oneway=yes");
    assert_says(world, SUBJECT_BUS_LINE, 1, "is cut: a bus cannot get from stop 2 to stop 1");
    cr_assert_null(strstr(why(world, SUBJECT_BUS_LINE, 1), "stop 1 to stop 2"));
    run_ticks(world, 700);
    while (!world->vehicle.rows.count)
        run_ticks(world, 1);
    assert_says(world, SUBJECT_VEHICLE, world->vehicle.rows.id[table_next(&world->vehicle.rows, 0)],
                "is cut");

    must_command(world, "build_road points=-200,0;0,100;200,0");
    cr_assert_str_empty(why(world, SUBJECT_BUS_LINE, 1));
    must_command(world, "demolish_road link=%u", link_at(world, 500, 0));
    assert_says(world, SUBJECT_BUS_LINE, 1, "stop 2 has no road");
    world_free(world);
}

Test(why, tells_of_a_jam_at_its_road_its_junction_and_the_cars_that_cannot_pull_out)
{
    World *world = bare_land();
    must_command(world, "build_road points=0,0;100,0;300,0");
    must_command(world, "build_road points=100,0;100,100");
    Id light = node_at(world, 100, 0);
    must_command(world, "set_junction node=%u control=signals plan=4,W;200,N", light);
    send_trips(world, 40, 0, VEHICLE_CAR, (Point){0, 0}, (Point){300, 0});
    run_ticks(world, 21);
    cr_assert_str_empty(why(world, SUBJECT_VEHICLE, 40), "ten seconds are no trouble");
    run_ticks(world, 640);
    world = saved_and_loaded(world);

    Row last = world->vehicle.rows.end - 1;
    cr_assert_eq(world->vehicle.motion[last], MOTION_PARKED);
    Id id = world->vehicle.rows.id[last];
    assert_says(world, SUBJECT_VEHICLE, id, "has waited 330 s for a gap in which to pull out");
    assert_says(world, SUBJECT_VEHICLE, id, "used set_junction");
    FOR_ROWS (row, &world->vehicle)
        assert_says(world, SUBJECT_VEHICLE, world->vehicle.rows.id[row], "running late");
    assert_says(world, SUBJECT_LINK, link_at(world, 50, 0), "Drivers lose");
    assert_says(world, SUBJECT_NODE, light, "Drivers lose up to");
    cr_assert_str_empty(why(world, SUBJECT_LINK, link_at(world, 200, 0)));
    world_free(world);
}

/* Returns how many figures it could check. */
static int check_figures(const char *text)
{
    int checked = 0;
    const char *at = strstr(text, " workers that it wants");
    if (at) {
        while (strncmp(at, " has ", 5) != 0)
            at--;
        char *rest;
        long has = strtol(at + 5, &rest, 10), wants = strtol(rest + strlen(" of the "), NULL, 10);
        cr_assert_lt(has, wants, "%s", text);
        checked++;
    }
    static const char *const debts[] = {"debt to order: it holds ", "its treasury stands at "};
    for (size_t i = 0; i < COUNT_OF(debts); i++) {
        at = strstr(text, debts[i]);
        cr_assert(!at || at[strlen(debts[i])] == '-', "%s", text);
        checked += at != NULL;
    }
    at = strstr(text, "resents the tax");
    if (at) {
        cr_assert_geq(strtol(strstr(at, "a tax of ") + 9, NULL, 10), HIGH_TAX_PERCENT, "%s", text);
        checked++;
    }
    cr_assert_null(strstr(text, "100% of the teachers needed, and 100%"), "%s", text);
    return checked;
}

typedef struct {
    int troubles, figures;
} Tested;

static const char *ask(Tested *seen, const World *world, Subject subject, Id id, bool in_trouble)
{
    const char *text = why(world, subject, id);
    cr_assert(*text || !in_trouble, "%s %u on day %u", enum_subject.values[subject], id,
              world_day(world));
    seen->troubles += in_trouble;
    seen->figures += check_figures(text);
    return text;
}

static void ask_of_companies(Tested *seen, const World *world)
{
    const CompanyTable *company = &world->company;
    FOR_ROWS (row, company) {
        bool is_short = company->staff[row] < company->staff_wanted[row];
        cr_assert(is_short || company->reason[row] != REASON_LACKS_STAFF);
        const char *text = ask(seen, world, SUBJECT_COMPANY, company->rows.id[row],
                               (is_short && !company->school[row]) ||
                                   world->building.region[company_building(world, row)]);
        FOR_EACH (input, &company_process(world, row)->inputs) {
            char *claim = text_format("%s has no %s", text_of(world, company, name, row),
                                      world->rules->good.items[input->good].name);
            cr_assert(!strstr(text, claim) ||
                          world->stock.amount[stock_of(world, row, input->good)] < 1,
                      "%s", text);
            free(claim);
        }
    }
}

static void ask_of_everything(Tested *seen, const World *world)
{
    ask_of_companies(seen, world);
    FOR_ROWS (row, &world->person)
        ask(seen, world, SUBJECT_PERSON, world->person.rows.id[row],
            world->person.hungry[row] || world->person.ill[row] ||
                world->building.region[person_home(world, row)]);
    FOR_ROWS (row, &world->building) {
        const char *text = ask(seen, world, SUBJECT_BUILDING, world->building.rows.id[row],
                               world->building.region[row]);
        cr_assert(!world->building.residents[row] || !strstr(text, "Nobody will move in"));
    }
    FOR_ROWS (row, &world->link)
        ask(seen, world, SUBJECT_LINK, world->link.rows.id[row],
            !link_is_in_main_piece(world, row));
    FOR_ROWS (row, &world->district)
        ask(seen, world, SUBJECT_DISTRICT, row + 1, treasury_is_empty(world, row));
    FOR_ROWS (row, &world->good)
        ask(seen, world, SUBJECT_GOOD, row + 1, world->good.shortfall[row] >= 1);
    FOR_ROWS (row, &world->petition) {
        if (!world->petition.people[row])
            continue;
        ask(seen, world, SUBJECT_PETITION, world->petition.rows.id[row], true);
        ask(seen, world, SUBJECT_DISTRICT, world->petition.district[row], true);
        ask(seen, world, SUBJECT_TOWN, 1, true);
    }
}

static void meddle(World *world, Luck *luck)
{
    Outcome outcome;
    bool harsh = luck_chance(luck, 0.5);
    switch (luck_below(luck, 5)) {
    case 0:
        try_command(world, &outcome, "set_tax district=1 percent=%d", harsh ? 50 : 0);
        break;
    case 1:
        try_command(world, &outcome, "set_budget district=1 service=schools percent=%d",
                    harsh ? 0 : 100);
        break;
    case 2:
        try_command(world, &outcome, "set_rule rule=port.open value=%s", harsh ? "no" : "yes");
        break;
    case 3:
        try_command(world, &outcome, "demolish_road link=%u",
                    world->link.rows.id[random_row(&world->link.rows, luck)]);
        break;
    default:
        random_edit(world, luck);
        break;
    }
}

Test(why, never_passes_over_a_trouble_or_contradicts_the_tables)
{
    Tested seen = {0};
    for (int64_t seed = 1; seed <= 2; seed++) {
        World *world =
            town(300, seed, "district.count=1 clock.day_ticks=4800 caretaker.enabled=no");
        Luck luck = luck_for(seed, "meddling", 0, 0);
        for (int round = 0; round < 36; round++) {
            run_ticks(world, 1100);
            if (round >= 6)
                meddle(world, &luck);
            ask_of_everything(&seen, world);
        }
        world_free(world);
    }
    cr_assert(seen.troubles > 500 && seen.figures > 100, "%d, %d", seen.troubles, seen.figures);
}

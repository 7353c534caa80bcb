/* What petitions offer their stewards: a remedy that works now, or advice. */
#include "view/cards/advice.h"
#include "command/remedies.h"
#include "command/remedy_sites.h"
#include "sim/life/happiness.h"
#include "tests/unit/fixtures.h"

#define SHORT_DAYS "clock.day_ticks=2400 caretaker.enabled=no "

static Row petition_in(const World *world, Id district, Concern concern)
{
    FOR_ROWS (row, &world->petition) {
        if (world->petition.kind[row] == concern && world->petition.district[row] == district)
            return row;
    }
    return NO_ROW;
}

static void run_hours(World *world, int hours)
{
    run_ticks(world, (int64_t)ticks_in(world, 60 * hours));
}

static Row await_petition(World *world, Concern concern)
{
    for (int hours = 0; petition_in(world, 1, concern) == NO_ROW; hours += 3) {
        cr_assert_lt(hours, 24 * 6, "nobody petitions about %s", enum_concern.values[concern]);
        run_hours(world, 3);
    }
    return petition_in(world, 1, concern);
}

static void demolish_all(World *world, BuildingKind kind)
{
    for (Row row = world->building.rows.end; row-- > 0;) {
        if (world->building.kind[row] == kind)
            must_command(world, "demolish_building building=%u", world->building.rows.id[row]);
    }
}

static void assert_advised(const World *world, Row petition, const char *words)
{
    Guidance guidance = petition_guidance(world, petition);
    cr_assert_str_empty(guidance.remedy, "%s", guidance.remedy);
    cr_assert(strstr(guidance.advice, words), "%s", guidance.advice);
    free(guidance.advice);
}

/* Returns whether it had one. */
static bool apply_remedy(World *world, Row petition)
{
    Guidance guidance = petition_guidance(world, petition);
    char *line = text_format("%s", guidance.remedy),
         *steward = text_format("%s", petition_addressee(world, petition).name);
    Outcome outcome;
    bool offered = *line;
    cr_assert(!offered || (try_as(world, steward, &outcome, "%s", line) && !outcome.unchanged),
              "%s: %s", line, outcome.error.text);
    free(steward);
    free(line);
    free(guidance.advice);
    return offered;
}

static void assert_remedies_close(World *world, Concern concern, int days)
{
    int applied = 0;
    Row row = await_petition(world, concern);
    for (int hours = 0; row != NO_ROW; hours += 3, row = petition_in(world, 1, concern)) {
        cr_assert_lt(hours, 24 * days, "%s is still open: %s", enum_concern.values[concern],
                     petition_guidance(world, row).advice);
        applied += apply_remedy(world, row);
        run_hours(world, 3);
    }
    cr_assert_gt(applied, 0, "%s closed by itself", enum_concern.values[concern]);
    world_free(world);
}

static World *anns_town(const char *settings)
{
    char *all = text_format(SHORT_DAYS "district.count=1 district.least_reserve=60000%s", settings);
    World *world = town(300, 1, all);
    free(all);
    must_as(world, "Ann", "take_district");
    return world;
}

Test(advice, remedies_close_petitions_for_schools_parks_and_tax)
{
    World *world = anns_town("");
    demolish_all(world, BUILDING_SCHOOL);
    assert_remedies_close(world, CONCERN_NO_SCHOOL, 5);

    world = anns_town("");
    must_as(world, "Ann", "set_budget service=schools percent=0");
    assert_remedies_close(world, CONCERN_NO_SCHOOL, 5);

    world = anns_town("");
    demolish_all(world, BUILDING_PARK);
    assert_remedies_close(world, CONCERN_NO_PARK, 3);

    world = anns_town("");
    must_as(world, "Ann", "set_tax percent=60");
    assert_remedies_close(world, CONCERN_HIGH_TAX, 1);
}

Test(advice, remedies_close_a_petition_for_care)
{
    World *world = town(600, 1, SHORT_DAYS "district.count=1");
    must_as(world, "Ann", "take_district");
    demolish_all(world, BUILDING_CLINIC);
    assert_remedies_close(world, CONCERN_NO_CARE, 8);
}

/* Every household loses its cash and savings each evening, and so lives on a meagre support. */
static uint32_t hungry_after_poverty(bool heeded)
{
    World *world = anns_town(" district.child_rations=0.4 district.jobless_rations=0.4"
                             " district.pension_rations=0.4 district.support_of_income=0");
    uint32_t hungry = 0;
    for (int hours = 0; hours < 24 * 10; hours++) {
        run_hours(world, 1);
        if (world_minute(world) / 60 != 22)
            continue;
        FOR_ROWS (row, &world->person)
            world->person.savings_cents[row] = 0;
        FOR_ROWS (row, &world->household)
            pay(world, PURSE(row), OUTSIDE, (int64_t)funds(world, PURSE(row)), MONEY_GRANTS);
        hungry += world->district.hungry[0];
        if (heeded && petition_in(world, 1, CONCERN_HUNGER) != NO_ROW)
            apply_remedy(world, petition_in(world, 1, CONCERN_HUNGER));
    }
    cr_assert_eq(world->district.support_percent[0] > 100, heeded);
    world_free(world);
    return hungry;
}

Test(advice, raising_support_feeds_the_poor)
{
    uint32_t ignored = hungry_after_poverty(false), heeded = hungry_after_poverty(true);
    cr_assert_lt(heeded, 0.8 * ignored, "%u to %u", heeded, ignored);
}

Test(advice, a_road_joins_homes_that_were_cut_off)
{
    World *world = anns_town("");
    Row home = person_home(world, table_next(&world->person.rows, 0));
    Id id = world->building.rows.id[home], link = world->building.link[home];
    const Id ends[] = {world->link.from_node[row_of(world, link, link)],
                       world->link.to_node[row_of(world, link, link)]};
    for (size_t end = 0; end < COUNT_OF(ends); end++) {
        for (Arms arms;
             (arms = graph_arms(&world->graph, row_of(world, node, ends[end]))).count > 1;) {
            Id first = world->link.rows.id[arms.items[0].link];
            must_command(world, "demolish_road link=%u",
                         first != link ? first : world->link.rows.id[arms.items[1].link]);
        }
    }
    cr_assert(world->building.region[row_of(world, building, id)]);
    assert_remedies_close(world, CONCERN_CUT_OFF, 2);
}

Test(advice, names_the_price_of_a_remedy_that_the_district_cannot_pay)
{
    World *world = anns_town("");
    demolish_all(world, BUILDING_PARK);
    await_petition(world, CONCERN_NO_PARK);
    int64_t held = world->district.treasury_cents[0];
    pay(world, TREASURY(0), OUTSIDE, held, MONEY_GRANTS);
    assert_advised(world, petition_in(world, 1, CONCERN_NO_PARK), " would help, but it costs $");
    pay(world, OUTSIDE, TREASURY(0), held, MONEY_GRANTS);
    cr_assert(apply_remedy(world, petition_in(world, 1, CONCERN_NO_PARK)));
    world_free(world);

    world = anns_town(" economy.money=off");
    demolish_all(world, BUILDING_PARK);
    await_petition(world, CONCERN_NO_PARK);
    world->district.labour_days[0] = 0;
    assert_advised(world, petition_in(world, 1, CONCERN_NO_PARK), " shifts, and ");
    world_free(world);
}

Test(advice, says_that_what_was_done_has_yet_to_show)
{
    World *world = anns_town("");
    demolish_all(world, BUILDING_SCHOOL);
    while (apply_remedy(world, await_petition(world, CONCERN_NO_SCHOOL)))
        cr_assert_lt(world->deed.rows.count, 20);
    assert_advised(world, petition_in(world, 1, CONCERN_NO_SCHOOL), "it will soon close");
    world_free(world);
}

Test(advice, names_the_neighbour_whose_budget_is_the_cause)
{
    World *world = town(300, 1, SHORT_DAYS "district.count=2");
    must_as(world, "Ann", "take_district district=1");
    must_as(world, "Bob", "take_district district=2");
    /* Each school is moved into Bob's district, which then pays no teachers. */
    demolish_all(world, BUILDING_SCHOOL);
    Luck luck = luck_for(1, "schools", 0, 0);
    for (int level = LEVEL_PRIMARY; level <= LEVEL_SECONDARY; level++) {
        Point lot;
        cr_assert(find_lot(world, &(SiteSearch){1, district_point(world, 1), &luck},
                           BUILDING_SCHOOL, &lot));
        must_command(world, "build_building at=%.2f,%.2f kind=school", lot.x, lot.y);
    }
    must_as(world, "Bob", "set_budget service=schools percent=0");
    run_days(world, 2);
    assert_advised(world, await_petition(world, CONCERN_NO_SCHOOL),
                   "Ask Bob to restore its budget");
    world_free(world);
}

static void make_trouble(World *world, Luck *luck)
{
    static const char *const stewards[] = {"Ann", "Bob"};
    const char *steward = stewards[luck_below(luck, 2)];
    Outcome outcome;
    int percent = (int)luck_below(luck, 100);
    switch (luck_below(luck, 6)) {
    case 0:
        try_as(world, steward, &outcome, "set_tax percent=%d", percent);
        break;
    case 1:
        try_as(world, steward, &outcome, "set_budget service=%s percent=%d",
               enum_service.values[luck_below(luck, SERVICES)], percent / 2);
        break;
    case 2:
        try_command(world, &outcome, "demolish_building building=%u",
                    world->company.building[random_row(&world->company.rows, luck)]);
        break;
    case 3:
        try_command(world, &outcome, "set_rule rule=port.open value=%s",
                    percent % 2 ? "yes" : "no");
        break;
    default:
        random_edit(world, luck);
        break;
    }
}

Test(advice, every_petition_in_a_played_town_has_a_remedy_that_applies_or_advice)
{
    static const char *const settings[] = {
        SHORT_DAYS "district.count=2 shocks.enabled=yes land.park_reach_m=200",
        SHORT_DAYS "district.count=2 district.least_reserve=0 district.reserve_days=1",
        SHORT_DAYS "district.count=2 economy.money=off",
    };
    int applied = 0, advised = 0;
    uint16_t kinds = 0;
    for (size_t seed = 0; seed < COUNT_OF(settings); seed++) {
        World *world = town(250, (int64_t)seed + 1, settings[seed]);
        Luck luck = luck_for((int64_t)seed, "trouble", 0, 0);
        must_as(world, "Ann", "take_district district=1");
        must_as(world, "Bob", "take_district district=2");
        for (int round = 0; round < 80; round++) {
            make_trouble(world, &luck);
            run_ticks(world, 1 + luck_below(&luck, 400));
            FOR_ROWS (row, &world->petition) {
                Guidance guidance = petition_guidance(world, row);
                cr_assert(*guidance.remedy || strlen(guidance.advice) > 20, "seed %zu: %s", seed,
                          enum_concern.values[world->petition.kind[row]]);
                cr_assert_null(strchr(guidance.advice, '_'), "a code name in: %s", guidance.advice);
                advised += !*guidance.remedy;
                kinds |= world->petition.flag[row];
                free(guidance.advice);
            }
            if (world->petition.rows.count && round % 2)
                applied += apply_remedy(world, random_row(&world->petition.rows, &luck));
        }
        assert_sound(world);
        world_free(world);
    }
    cr_assert_gt(applied, 10);
    cr_assert_gt(advised, 50);
    cr_assert_geq(__builtin_popcount(kinds), 5);
}

/* What rents follow, who is paid them, and what becomes of those who cannot pay. */
#include "sim/economy/rents.h"
#include "sim/economy/shopping.h"
#include "sim/land/rent_levels.h"
#include "sim/land/value.h"
#include "sim/life/house_hunting.h"
#include "sim/measures.h"
#include "tests/unit/housing.h"
#include "world/roads.h"

static void review_for_years(World *world, int years)
{
    for (int year = 0; year < years; year++) {
        land_appraise(world);
        rents_review(world);
    }
}

/* The rent of the homes within 150 m, over that of those beyond 400 m. */
static double rent_premium(const World *world, Point at)
{
    double cents[2] = {0};
    FOR_ROWS (row, &world->building) {
        double distance_m = point_distance(building_point(world, row), at);
        if (world->building.residents[row] && (distance_m < 150 || distance_m > 400))
            cents[distance_m > 400] += world->building.rent_cents[row];
    }
    cr_assert(cents[0] > 0 && cents[1] > 0);
    return cents[0] / cents[1];
}

static Row cheapest_home(const World *world)
{
    Row best = NO_ROW;
    FOR_ROWS (row, &world->building) {
        if (world->building.residents[row] &&
            (best == NO_ROW || world->building.land_value[row] < world->building.land_value[best]))
            best = row;
    }
    return best;
}

Test(rents, rise_near_a_new_park)
{
    World *world = town(1000, 1, NULL);
    review_for_years(world, 10);
    Point home = building_point(world, cheapest_home(world));
    double before = rent_premium(world, home);
    Outcome outcome;
    Luck luck = {1};
    for (int tried = 0;; tried++) {
        double x = home.x + luck_between(&luck, -120, 120),
               y = home.y + luck_between(&luck, -120, 120);
        if (try_command(world, &outcome, "build_building kind=park at=%.0f,%.0f", x, y))
            break;
        cr_assert_lt(tried, 500, "%s", outcome.error.text);
    }
    review_for_years(world, 10);
    cr_assert_gt(rent_premium(world, home), 1.03 * before);
    world_free(world);
}

Test(rents, rise_near_a_bus_line_and_fall_when_it_closes)
{
    World *world = town(1000, 1, NULL);
    review_for_years(world, 10);
    Row home = cheapest_home(world);
    Point at = building_point(world, home),
          first =
              segment_at(link_segment(world, row_of(world, link, world->building.link[home])), 0.5),
          second = segment_at(link_segment(world, land_nearest_street(world, (Point){0, 0})), 0.5);
    double before = rent_premium(world, at);
    must_command(world, "build_bus_line stops=%.0f,%.0f;%.0f,%.0f buses=3", first.x, first.y,
                 second.x, second.y);
    review_for_years(world, 10);
    cr_assert_gt(rent_premium(world, at), 1.03 * before);
    must_command(world, "remove_bus_line line=1");
    review_for_years(world, 15);
    cr_assert_float_eq(rent_premium(world, at), before, 0.005 * before);
    world_free(world);
}

Test(rents, follow_a_schools_quality_and_the_scarcity_of_homes)
{
    World *world = town(1000, 1, NULL);
    Row school = row_of(world, building, world->school.building[0]);
    world->school.quality[0] = 0.2;
    land_appraise(world);
    double poor = land_appeal(world, school);
    world->school.quality[0] = 1.5;
    review_for_years(world, 10);
    cr_assert_gt(land_appeal(world, school), poor + 2);

    double before = world->world.rent_cents[0];
    must_command(world, "set_rule rule=land.spare_homes value=0.3");
    review_for_years(world, 10);
    cr_assert_gt(world->world.rent_cents[0], 1.2 * before);
    world_free(world);
}

Test(rents, move_by_the_year_and_prices_are_years_of_them_on_both_clocks)
{
    const char *clocks[] = {"clock.days_per_year=1", "clock.days_per_year=365"};
    double steps[2];
    for (int i = 0; i < 2; i++) {
        World *world = town(200, 1, clocks[i]);
        Row home = person_home(world, 0);
        rents_set(world);
        double market = world->building.rent_cents[home];
        world->building.rent_cents[home] = market / 2;
        rents_review(world);
        double rent = world->building.rent_cents[home];
        steps[i] = rent / market - 0.5;
        cr_assert_float_eq(world->building.price_cents[home] / rent,
                           world->rules->property.years_of_rent * (i ? 365 : 1), 1e-6);
        world_free(world);
    }
    cr_assert_float_eq(steps[0] / steps[1], 365, 1e-3);
}

Test(rents, go_to_the_owners_by_their_shares_and_show_on_the_card_and_the_map)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row landlord = single_worker(world),
        company = row_of(world, company, world->person.company[landlord]);
    while (world->company.school[company])
        company++;
    Row premises = company_building(world, company);
    title_add(world, premises, landlord, 0.75);
    double rent = premises_rent_cents(world, company);
    cr_assert_gt(rent, 0.1 * world->world.wage_cents[0]);
    int64_t till = world->company.cash_cents[company];
    world->person.earned_cents[landlord] = 0;
    rents_collect(world, WHOLE);
    cr_assert_float_eq((double)(till - world->company.cash_cents[company]), rent, 1);
    cr_assert_float_eq((double)world->person.earned_cents[landlord], 0.75 * rent, 1);

    const char *card = card_of(world, SUBJECT_BUILDING, world->building.rows.id[premises], false);
    cr_assert(strstr(card, text_of(world, person, name, landlord)) && strstr(card, "75%") &&
                  strstr(card, "25%") && strstr(card, sum_text(rent).text),
              "%s", card);
    Error error;
    double *painted = measure_take(measure_named("rent", &error), world, (Focus){0});
    cr_assert_lt(painted[cheapest_home(world)], 100);
    cr_assert(isnan(painted[premises]));
    free(painted);
    world_free(world);
}

Test(rents, leave_the_food_money_and_send_a_tenant_in_arrears_to_a_cheaper_home)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row tenant = single_worker(world), household = person_household(world, tenant),
        home = person_home(world, tenant);
    Id id = world->person.rows.id[tenant];
    world->building.rent_cents[home] *= 20;
    int64_t food = whole_cents(2 * ration_cents(world));
    set_purse(world, household, food);
    for (int day = 0; day < 2; day++)
        rents_collect(world, WHOLE);
    cr_assert_geq(world->household.cash_cents[household], food - 1);
    const char *why = card_of(world, SUBJECT_PERSON, id, true);
    cr_assert(strstr(why, "behind with the rent") && strstr(why, "lets for"), "%s", why);

    households_seek_homes(world, WHOLE);
    cr_assert_lt(place_rent_cents(world, person_home(world, tenant)),
                 place_rent_cents(world, home) / 5);
    cr_assert_eq(world->household.arrears_cents[household], 0);
    cr_assert(strstr(card_of(world, SUBJECT_PERSON, id, true), "has lately been behind"));
    world_free(world);
}

Test(rents, of_the_poor_are_paid_by_the_district_until_it_cuts_its_support)
{
    World *world = town(300, 1, NULL);
    dispossess(world);
    Row tenant = single_worker(world), household = person_household(world, tenant),
        home = person_home(world, tenant);
    world->building.rent_cents[home] = world->world.rent_cents[0] * building_places(world, home);
    world->household.income_cents[household] = 0;
    set_purse(world, household, whole_cents(2 * ration_cents(world)) + 1);
    rents_collect(world, WHOLE);
    cr_assert_eq(world->household.arrears_cents[household], 0);

    world->district.support_percent[building_district(world, home)] = 0;
    rents_collect(world, WHOLE);
    const char *why = card_of(world, SUBJECT_PERSON, world->person.rows.id[tenant], true);
    cr_assert(strstr(why, "their food alone costs") && strstr(why, "0% of the usual support"), "%s",
              why);
    world_free(world);
}

Test(rents, sort_the_rich_onto_dearer_land)
{
    World *world = town(1000, 1, NULL);
    Vacancies homes = vacant_homes(world, NO_ROW);
    double rents[2] = {0};
    for (uint64_t draw = 0; draw < 400; draw++) {
        Seeker seeker = {1, .income_cents = world->world.rent_cents[0] * (draw % 2 ? 30 : 2)};
        rents[draw % 2] +=
            place_rent_cents(world, homes_view(world, &homes, &seeker, &(Luck){draw / 2})->row);
    }
    cr_assert_gt(rents[1], 1.1 * rents[0]);
    vacancies_free(&homes);
    world_free(world);
}

Test(rents, without_money_nothing_is_owed_and_the_last_place_goes_to_who_has_waited_longest)
{
    World *world = town(300, 1, "economy.money=off migration.moving_per_year=1");
    run_days(world, 2);
    cr_assert_eq(world->title.rows.count, 0);
    FOR_ROWS (row, &world->household)
        cr_assert(!world->household.rent_cents[row] && !world->household.arrears_cents[row]);

    /* Everyone who lives alone is put in one house, and every other free place but one is filled.
     */
    Census census = census_of_households(world, WHOLE);
    Row house = person_home(world, single_worker(world)), longest = NO_ROW;
    FOR_ROWS (row, &world->household) {
        if (world->household.members[row] != 1)
            continue;
        household_move(world, row, census_members(&census, row), house);
        world->household.waiting_days[longest = row] = 1;
    }
    world->household.waiting_days[longest] = 10;
    census_free(&census);
    Row spare = NO_ROW;
    FOR_ROWS (row, &world->building) {
        if (row != house && building_is_home(world, row) && building_is_open(world, row)) {
            world->building.residents[row] =
                (uint32_t)most(building_places(world, row), world->building.residents[row]);
            if (spare == NO_ROW || land_appeal(world, row) > land_appeal(world, spare))
                spare = row;
        }
    }
    world->building.residents[spare] = building_places(world, spare) - 1;
    households_seek_homes(world, WHOLE);
    cr_assert_eq(household_home(world, longest), spare);
    world_free(world);
}

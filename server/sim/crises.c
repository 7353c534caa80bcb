#include "sim/crises.h"
#include "sim/disease/outbreak.h"
#include "sim/economy/insurance.h"
#include "sim/economy/labour.h"
#include "sim/economy/market.h"
#include "sim/life/happiness.h"

/* The season is lost with so few of its first residents' number left. */
#define EXODUS_SHARE 0.7

const char *crisis_text(Crisis crisis)
{
    static const char *const texts[CRISES] = {
        "No crisis", "A strike shuts the port and slows the food shops, and people hoard",
        "A blight rots the stores and halves the harvest", "Crowds of newcomers arrive",
        "An outbreak sweeps the town"};
    return texts[crisis];
}

void crisis_announce(World *world, Row row, Crisis crisis)
{
    SeasonTable *season = &world->season;
    uint32_t days = season->last_day[row] + 1 - season->first_day[row];
    season->crisis[row] = (uint8_t)crisis;
    season->crisis_day[row] = world_day(world) + (days + 2) / 3;
    season->crisis_last_day[row] = season->crisis_day[row] + (days - 1) / 2 - (days > 2);
    if (crisis == CRISIS_OUTBREAK) {
        season->crisis_day[row] = world_day(world) + 1;
        season->crisis_last_day[row] = season->last_day[row];
    }
    if (crisis)
        news_tell(world, NO_ROW, (Point){0, 0}, "Forecast for days %u to %u: %s",
                  season->crisis_day[row], season->crisis_last_day[row], crisis_text(crisis));
}

static void rot_food(World *world)
{
    bool feeds[RULE_SECTIONS_MAX];
    double left = 1 - world->rules->crisis.blight_rot;
    labour_find_food_chains(world->rules, feeds);
    FOR_ROWS (row, &world->stock) {
        if (feeds[world->company.process[stock_company(world, row)] - 1])
            world->stock.amount[row] *= left;
    }
    FOR_ROWS (row, &world->company) {
        if (feeds[world->company.process[row] - 1])
            company_claim_insurance(world, row, 1 - left);
    }
    FOR_ROWS (row, &world->household)
        world->household.pantry[row] *= left;
}

void crisis_turn(World *world, Row row)
{
    Crisis crisis =
        world_day(world) >= world->season.crisis_day[row] ? crisis_announced(world) : CRISIS_NONE;
    if (crisis == world->world.crisis[0])
        return;
    news_tell(world, NO_ROW, (Point){0, 0}, "%s",
              crisis ? crisis_text(crisis) : "The crisis has passed");
    if (crisis == CRISIS_OUTBREAK)
        outbreak_start(
            world, 0,
            (uint32_t)ceil(world->person.rows.count * world->rules->outbreak.season_cases_share));
    if (crisis == CRISIS_BLIGHT)
        rot_food(world);
    world->world.crisis[0] = (uint8_t)crisis;
}

Housing housing_count(const World *world)
{
    const BuildingTable *building = &world->building;
    Housing housing = {0};
    FOR_ROWS (row, building) {
        if (!building_is_home(world, row))
            continue;
        Row district = building_district(world, row);
        housing.crowded[district] += home_is_crowded(world, row) ? building->residents[row] : 0;
        if (!building->region[row] &&
            (building_is_open(world, row) || building->state[row] == STATE_SITE))
            housing.places[district] += building_places(world, row);
    }
    return housing;
}

const char *crisis_disaster(const World *world, Row season)
{
    Crisis crisis = world->season.crisis[season];
    Housing housing = crisis == CRISIS_INFLUX ? housing_count(world) : (Housing){0};
    double hungry = 0, crowded = 0, residents = world->person.rows.count,
           many = world->rules->crisis.lost_share * residents;
    FOR_ROWS (district, &world->district) {
        hungry += world->district.hungry[district];
        crowded += housing.crowded[district];
    }
    if (crisis == CRISIS_OUTBREAK &&
        outbreaks_ill(world) > world->rules->outbreak.season_lost_share * residents)
        return "the outbreak has overwhelmed the town";
    return hungry > many    ? "the town has gone hungry"
           : crowded > many ? "the town has no room for its people"
           : residents < EXODUS_SHARE * world->season.population[season] ? "the town has emptied"
                                                                         : NULL;
}

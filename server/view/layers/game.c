/* Districts, petitions, the season and the news. */
#include "game/petitions.h"
#include "sim/economy/economy.h"
#include "sim/economy/public_debt.h"
#include "sim/land/lots.h"
#include "view/cards/advice.h"
#include "view/cards/card.h"
#include "view/layers/layers.h"

#define BEYOND_ROADS_M 500.0

enum {
    NEWS_SHOWN = 30
};

void list_district(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const DistrictTable *district = &world->district;
    PointList outline = {0};
    Standings standings = standings_take(world);
    FOR_ROWS (row, district) {
        Point at = district_point(world, row);
        district_outline(world, row,
                         box_grow(box_join(world->graph.bounds, box_around(at, 0)), BEYOND_ROADS_M),
                         &outline);
        char *stewards = district_stewards(world, row, "\n"),
             *funds = economy_of(world)->holdings_text(world, row),
             *trend = district_trend(world, row), *debt = district_debt_text(world, row),
             *warning = district_warning(world, row);
        StandingRow standing = standing_of(&standings, row);
        rows_add(rows, &(DistrictRow){
                           district_id(row),
                           text_of(world, district, name, row),
                           stewards,
                           {&at, 1},
                           {outline.items, outline.count},
                           district->population[row],
                           llround(district->happiness[row]),
                           funds,
                           trend,
                           standing.score,
                           standing.goals,
                           !economy_of(world)->has_accounts,
                           district->treasury_cents[row],
                           (int64_t)district->materials[row],
                           (int64_t)district->labour_days[row],
                           district->tax_percent[row],
                           district->debt_cents[row],
                           economy_of(world)->can_borrow ? treasury_credit_cents(world, row) : 0,
                           debt,
                           warning});
        free(stewards);
        free(funds);
        free(trend);
        free(debt);
        free(warning);
    }
    standings_free(&standings);
    vec_free(&outline);
}

void list_petition(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const PetitionTable *petition = &views->world->petition;
    FOR_ROWS (row, petition) {
        Point at = {petition->x_m[row], petition->y_m[row]};
        Guidance guidance = petition_guidance(views->world, row);
        rows_add(rows, &(PetitionRow){petition->rows.id[row],
                                      petition->kind[row],
                                      petition->district[row],
                                      concern_title(petition->kind[row]),
                                      petition->people[row],
                                      {&at, 1},
                                      guidance.remedy,
                                      guidance.advice});
        free(guidance.advice);
    }
}

void list_season(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const SeasonTable *season = &world->season;
    FOR_ROWS (row, season) {
        char *crisis = season_crisis(world, row);
        int64_t minutes =
            (season->last_day[row] + INT64_C(1) - world_day(world)) * 1440 - world_minute(world);
        rows_add(rows, &(SeasonRow){season->rows.id[row], season->state[row], season->last_day[row],
                                    season->state[row] == SEASON_RUNNING ? minutes : 0, crisis});
        free(crisis);
    }
}

void list_news(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const NewsTable *news = &views->world->news;
    Row left = news->rows.count;
    FOR_ROWS (row, news) {
        Point at = {news->x_m[row], news->y_m[row]};
        if (left-- <= NEWS_SHOWN)
            rows_add(rows, &(NewsRow){news->rows.id[row],
                                      news->day[row],
                                      news->district[row],
                                      text_of(views->world, news, text, row),
                                      {&at, at.x != 0 || at.y != 0}});
    }
}

void list_demand(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    int64_t wanted[ZONES] = {0};
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        wanted[zone_for(kind)] += world->demand.wanted[kind];
    for (Zone zone = ZONE_HOMES; zone < ZONES; zone++) {
        double pressing = zone == ZONE_HOMES ? 0.12 * world->person.rows.count + 30
                                             : 3 + world->person.rows.count / 4000.0;
        rows_add(rows, &(DemandRow){
                           zone, (int)zone, wanted[zone],
                           (int64_t)ceil(UINT8_MAX * least((double)wanted[zone] / pressing, 1))});
    }
}

void list_standing(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    Standings standings = standings_take(views->world);
    FOR_EACH (standing, &standings)
        rows_add(rows, standing);
    standings_free(&standings);
}

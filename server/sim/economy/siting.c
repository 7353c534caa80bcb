#include "sim/economy/siting.h"
#include "sim/economy/aid.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/treasury.h"

/* Wages are several times profits, so a point of them is worth this many points of tax. */
#define SUBSIDY_POINTS 3.0

double trade_burden(const World *world, Row district, Row process)
{
    Row aid = aid_find(world, district, process);
    return world->district.tax_percent[district] -
           (aid == NO_ROW ? 0 : SUBSIDY_POINTS * world->aid.subsidy_percent[aid]);
}

typedef struct {
    double of[DISTRICTS_MAX], lowest;
} Burdens;

static Burdens burdens_of(const World *world, Row process)
{
    Burdens burdens = {.lowest = INFINITY};
    FOR_ROWS (row, &world->district) {
        burdens.of[row] = trade_burden(world, row, process);
        burdens.lowest = least(burdens.lowest, burdens.of[row]);
    }
    return burdens;
}

/* By distance and burden, among those whose burden is under a limit; or NULL. */
static Vacancy *best_premises(const World *world, Vacancies *premises, const Burdens *burdens,
                              Point near, double limit)
{
    Vacancy *best = NULL;
    double best_m = INFINITY;
    FOR_EACH (vacancy, &premises->list) {
        double burden = burdens->of[building_district(world, vacancy->building)],
               seeming_m = point_distance(vacancy->at, near) + world->rules->aid.point_m * burden;
        if (vacancy->free && burden < limit && seeming_m < best_m) {
            best = vacancy;
            best_m = seeming_m;
        }
    }
    return best;
}

static Row take(Vacancies *premises, Vacancy *vacancy)
{
    if (!vacancy)
        return NO_ROW;
    vacancies_fill(premises, vacancy, 1);
    return vacancy->row;
}

Row premises_choose(const World *world, Vacancies *premises, Row process, Point near)
{
    Burdens burdens = burdens_of(world, process);
    Vacancy *nearest = vacancies_nearest(premises, near, 1);
    return take(premises, burdens.of[building_district(world, nearest->building)] > burdens.lowest
                              ? best_premises(world, premises, &burdens, near, INFINITY)
                              : nearest);
}

Row premises_take_in(const World *world, Vacancies *premises, Row district)
{
    Burdens elsewhere = {0};
    FOR_ROWS (row, &world->district)
        elsewhere.of[row] = row != district;
    return take(premises,
                best_premises(world, premises, &elsewhere, district_point(world, district), 1));
}

static void relocate(World *world, Row company, Row building)
{
    Row from = building_district(world, company_building(world, company)),
        to = building_district(world, building);
    const uint8_t *tax = world->district.tax_percent;
    company_move(world, company, building);
    if (district_has_steward(world, from) || district_has_steward(world, to))
        news_tell(world, NO_ROW, building_point(world, building),
                  "%s has left %s, with its tax of %d%%, for %s's %d%%%s",
                  text_of(world, company, name, company), text_of(world, district, name, from),
                  tax[from], text_of(world, district, name, to), tax[to],
                  trade_burden(world, to, world->company.process[company] - 1) < tax[to]
                      ? " and its subsidy"
                      : "");
}

void companies_relocate(World *world, Vacancies premises[BUILDING_KINDS],
                        uint32_t lacking[BUILDING_KINDS])
{
    const CompanyTable *company = &world->company;
    const AidRules *rules = &world->rules->aid;
    Burdens *trades = memory_new(world->process.rows.count, sizeof *trades);
    FOR_ROWS (process, &world->process)
        trades[process] = burdens_of(world, process);
    FOR_ROWS (row, company) {
        const Burdens *burdens = &trades[company->process[row] - 1];
        Row own = company_building(world, row);
        double limit = burdens->of[building_district(world, own)] - rules->moving_from_points;
        Luck luck = luck_today(world, "relocating", company->rows.id[row]);
        /* Clinics, like schools, are where their districts have built them. */
        if (limit <= burdens->lowest || kind_is_public(building_use(world, own)) ||
            company_is_players(world, row) || company->profit_cents[row] <= 0 ||
            !luck_chance(&luck, (limit - burdens->lowest) * per_day(world, rules->moving_per_year)))
            continue;
        BuildingKind kind = company_process(world, row)->building;
        Vacancy *found =
            best_premises(world, &premises[kind], burdens, building_point(world, own), limit);
        if (!found)
            lacking[kind]++;
        else if (building_places(world, found->building) >= company_workers(world, row))
            relocate(world, row, take(&premises[kind], found));
    }
    free(trades);
}

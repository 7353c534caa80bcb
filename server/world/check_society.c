/* The invariants of households, companies, districts and money. */
#include "world/check.h"
#include "world/great_works.h"
#include "world/society.h"
#include <string.h>

/* Whether its ids run from 1 with no gap, so that the systems can index it. */
static bool check_whole(const Table *table, size_t count, Error *error)
{
    return (table->count == count && table->end == count && table->id[count - 1] == count) ||
           error_set(error, "the %s table must have the rows 1 to %zu", table->info->name, count);
}

static bool check_fixed_rows(const World *world, Error *error)
{
    size_t districts = (size_t)clamp(world->district.rows.count, 1, DISTRICTS_MAX);
    if (!check_whole(&world->district.rows, districts, error) ||
        !check_whole(&world->flow.rows, (districts + 1) * CATEGORIES, error) ||
        !check_whole(&world->great_work.rows, GREAT_WORKS, error) ||
        !check_whole(&world->law.rows, LAWS, error) ||
        !check_whole(&world->demand.rows, BUILDING_KINDS, error))
        return false;
    FOR_ROWS (row, &world->flow) {
        if (world->flow.district[row] != row / CATEGORIES ||
            world->flow.category[row] != row % CATEGORIES)
            return check_broken(error, &world->flow.rows, row, "is out of order");
    }
    return world->season.rows.count <= 1 || error_set(error, "the season table has several rows");
}

static bool check_counts(const World *world, const Id *column, const Table *table,
                         const uint32_t *counts, const char *what, Error *error)
{
    uint32_t *found = memory_new(table->end, sizeof *found);
    FOR_ROWS (row, &world->person) {
        if (column[row])
            found[table_row(table, column[row])]++;
    }
    bool ok = true;
    for (Row row = table_next(table, 0); ok && row < table->end; row = table_next(table, row + 1))
        ok = found[row] == counts[row] ||
             error_set(error, "%s %u: %s is %u, but %u persons name it", table->info->name,
                       table->id[row], what, counts[row], found[row]);
    free(found);
    return ok;
}

static bool check_heads(const World *world, Error *error)
{
    const PersonTable *person = &world->person;
    return check_counts(world, person->household, &world->household.rows, world->household.members,
                        "members", error) &&
           check_counts(world, person->company, &world->company.rows, world->company.staff, "staff",
                        error) &&
           check_counts(world, person->school, &world->school.rows, world->school.pupils, "pupils",
                        error);
}

static bool has_stocks(const Map *stocks, Id company, const GoodList *goods)
{
    FOR_EACH (item, goods) {
        if (!map_get(stocks, map_key(company, item->good + 1)))
            return false;
    }
    return true;
}

static bool check_stocks(const World *world, Map *stocks, Error *error)
{
    FOR_ROWS (row, &world->stock) {
        if (!map_add(stocks, map_key(world->stock.company[row], world->stock.good[row])))
            return check_broken(error, &world->stock.rows, row, "repeats a company and a good");
    }
    FOR_ROWS (row, &world->company) {
        const ProcessRules *process = company_process(world, row);
        const GoodList *equipment = process_equipment(world->rules, process);
        Id id = world->company.rows.id[row];
        if (!has_stocks(stocks, id, equipment) || !has_stocks(stocks, id, &process->inputs) ||
            !has_stocks(stocks, id, &process->aids) || !has_stocks(stocks, id, &process->outputs))
            return check_broken(error, &world->company.rows, row,
                                "lacks a stock row for its process");
    }
    return true;
}

static bool check_occupiers(const World *world, Map *seen, Error *error)
{
    const SchoolTable *school = &world->school;
    FOR_ROWS (row, school) {
        Row company = row_of(world, company, school->company[row]);
        if (!map_add(seen, map_key(1, school->company[row])) ||
            world->company.building[company] != school->building[row])
            return check_broken(error, &school->rows, row,
                                "its company is another school's, or is in another building");
    }
    FOR_ROWS (row, &world->company) {
        if (!map_add(seen, world->company.building[row]))
            return check_broken(error, &world->company.rows, row,
                                "shares its building with another");
        if ((company_process(world, row)->building == BUILDING_SCHOOL) !=
            map_get(seen, map_key(1, world->company.rows.id[row])))
            return check_broken(error, &world->company.rows, row,
                                "teaches without a school, or the reverse");
        if (building_is_home(world, company_building(world, row)) ||
            !building_is_open(world, company_building(world, row)))
            return check_broken(error, &world->company.rows, row,
                                "its building is a home, or is not open");
    }
    FOR_ROWS (row, &world->household) {
        if (!building_is_open(world, household_home(world, row)))
            return check_broken(error, &world->household.rows, row, "its home is not open");
    }
    return true;
}

static const char *entrepreneur_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    return entrepreneur_named(world, text_of(world, entrepreneur, player, row)) == row
               ? NULL
               : "repeats a player";
}

static const char *firm_fault(const World *world, Row row, Map *seen)
{
    Row head = company_head(world, row);
    const char *player = text_of(world, company, player, row);
    if (world->company.parent[head])
        return "its parent is itself a further site";
    if (head != row && (!company_process(world, row)->outputs.count ||
                        !company_process(world, head)->outputs.count))
        return "a school is no part of a firm";
    if (strcmp(player, text_of(world, company, player, head)) != 0)
        return "its player is not its parent's";
    if (!*player)
        return NULL;
    Row owner = entrepreneur_named(world, player);
    if (owner == NO_ROW || !company_process(world, row)->outputs.count)
        return "its player is no entrepreneur, or it makes nothing";
    return head == row && !map_add(seen, owner + 1) ? "is its player's second firm" : NULL;
}

static const char *plot_fault(const World *world, Row row, Map *seen)
{
    return map_add(seen, plot_key(world->plot.x[row], world->plot.y[row])) ? NULL
                                                                           : "repeats a square";
}

static bool check_outsiders(const World *world, Error *error)
{
    const OutsiderTable *outsider = &world->outsider;
    Map vehicles = {0};
    FOR_ROWS (row, &world->vehicle) {
        Id id = world->vehicle.outsider[row];
        if (id)
            map_set(&vehicles, id, map_get(&vehicles, id) + 1);
    }
    bool ok = true;
    FOR_ROWS (row, outsider) {
        bool driving = outsider->driving[row];
        ok = ok && ((map_get(&vehicles, outsider->rows.id[row]) == driving &&
                     (outsider->depart_tick[row] <= world_tick(world)) == driving) ||
                    check_broken(error, &outsider->rows, row,
                                 "is neither driving one vehicle nor yet to set out"));
    }
    map_free(&vehicles);
    return ok;
}

static const char *parcel_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const ParcelTable *parcel = &world->parcel;
    Row round = find_of(world, shipment, parcel->shipment[row]),
        before = find_of(world, parcel, parcel->rows.id[row] - 1);
    if (round == NO_ROW)
        return NULL;
    bool is_in_line = world->shipment.parcel[round] == parcel->rows.id[row] ||
                      (before != NO_ROW && parcel->shipment[before] == parcel->shipment[row]);
    return is_round(world, round) && is_in_line &&
                   world->shipment.parcel[round] <= parcel->rows.id[row]
               ? NULL
               : "is on no round that will call at its door";
}

static bool check_shipments(const World *world, Map *carried, Error *error)
{
    FOR_ROWS (row, &world->vehicle) {
        if (world->vehicle.shipment[row] && !map_add(carried, world->vehicle.shipment[row]))
            return check_broken(error, &world->vehicle.rows, row,
                                "its load is on another lorry too");
    }
    FOR_ROWS (row, &world->shipment) {
        if ((world->shipment.depart_tick[row] <= world_tick(world)) !=
            map_get(carried, world->shipment.rows.id[row]))
            return check_broken(error, &world->shipment.rows, row,
                                "has a lorry before its depart_tick, or none after it");
    }
    return true;
}

static bool check_titles(const World *world, Error *error)
{
    const TitleTable *title = &world->title;
    double *held = memory_new(world->building.rows.end, sizeof *held);
    const char *fault = NULL;
    FOR_ROWS (row, title) {
        Row building = find_of(world, building, title->building[row]);
        if (!title->building[row] || title->building[row] >= world->building.rows.next_id)
            fault = "is to a building that never stood";
        else if (building != NO_ROW && (held[building] += title->share[row]) > 1.0001)
            fault = "is to more of its building than the other titles leave";
        if (fault) {
            check_broken(error, &title->rows, row, fault);
            break;
        }
    }
    free(held);
    return !fault;
}

static const char *work_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    Row site = work_building(world, row);
    if (world->great_work.kind[row] != row)
        return "is out of order";
    return (world->great_work.state[row] == WORK_UNPLANNED) == (site == NO_ROW) &&
                   (site == NO_ROW || world->building.kind[site] == work_building_kind(row))
               ? NULL
               : "its site does not match its state or its kind";
}

static const char *offer_fault(const World *world, Row row, Map *seen)
{
    (void)seen;
    const OfferTable *offer = &world->offer;
    uint32_t subjects = offer->kind[row] == OFFER_SUPPLY  ? world->good.rows.count
                        : offer->kind[row] == OFFER_SHARE ? GREAT_WORKS
                                                          : INT32_MAX;
    if (offer->subject[row] < 1 || offer->subject[row] > subjects)
        return "is about nothing";
    bool sells = offer->side[row] == OFFER_SELL;
    bool has_maker = offer->kind[row] == OFFER_SUPPLY
                         ? (sells ? offer->seller_company : offer->buyer_company)[row] != 0
                         : (sells ? offer->seller_district : offer->buyer_district)[row] ||
                               (sells ? offer->seller_player : offer->buyer_player)[row].size;
    if (!has_maker || (offer->kind[row] != OFFER_SUPPLY &&
                       (offer->seller_company[row] || offer->buyer_company[row])))
        return "its sides do not fit its kind";
    if (offer->kind[row] == OFFER_SHARE &&
        (!offer->seller_district[row] || offer->amount[row] < 1 || offer->amount[row] > 100))
        return "is no district's share";
    if (offer->state[row] != OFFER_RUNNING)
        return NULL;
    Row seller = find_of(world, company, offer->seller_company[row]);
    return offer->kind[row] == OFFER_SUPPLY &&
                   (seller == NO_ROW || goods_include(&company_process(world, seller)->outputs,
                                                      offer->subject[row] - 1))
               ? NULL
               : "runs, but is no contract for its seller's goods";
}

static bool check_money(const World *world, Error *error)
{
    __int128 cents = world->world.bank_cents[0];
    FOR_ROWS (row, &world->household)
        cents += world->household.cash_cents[row];
    FOR_ROWS (row, &world->company)
        cents += world->company.cash_cents[row];
    FOR_ROWS (row, &world->district)
        cents += world->district.treasury_cents[row] + world->district.works_cents[row];
    FOR_ROWS (row, &world->entrepreneur)
        cents += world->entrepreneur.cash_cents[row];
    FOR_ROWS (row, &world->great_work)
        cents += world->great_work.fund_cents[row];
    return cents == world->world.money_cents[0] ||
           error_set(error, "world 1: money_cents is %lld, but the accounts hold %.0f",
                     (long long)world->world.money_cents[0], (double)cents);
}

bool world_check_society(const World *world, Error *error)
{
    Map stocks = {0}, occupied = {0}, carried = {0};
    bool ok = check_fixed_rows(world, error) && check_heads(world, error) &&
              check_stocks(world, &stocks, error) && check_occupiers(world, &occupied, error) &&
              check_rows(world, &world->entrepreneur.rows, entrepreneur_fault, error) &&
              check_rows(world, &world->company.rows, firm_fault, error) &&
              check_rows(world, &world->plot.rows, plot_fault, error) &&
              check_rows(world, &world->great_work.rows, work_fault, error) &&
              check_rows(world, &world->offer.rows, offer_fault, error) &&
              check_rows(world, &world->parcel.rows, parcel_fault, error) &&
              check_shipments(world, &carried, error) && check_outsiders(world, error) &&
              check_titles(world, error) && check_money(world, error);
    map_free(&stocks);
    map_free(&occupied);
    map_free(&carried);
    return ok;
}

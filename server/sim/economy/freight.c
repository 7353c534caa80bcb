/* Ordering; deliveries.c has the rest. */
#include "sim/economy/freight.h"
#include "sim/economy/companies.h"
#include "sim/economy/contracts.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/finance.h"
#include "sim/economy/methods.h"
#include "sim/economy/port.h"
#include "sim/economy/pricing.h"
#include "world/prices.h"

#define FIRST_LORRY_MIN (4 * 60)
#define LAST_LORRY_MIN (13 * 60)
/* A company orders once its store is down to this share. */
#define REORDER_SHARE 0.7

enum {
    LOADS_PER_ORDER = 3,
    SUPPLIERS_PASSED_OVER = 8,
};

typedef struct {
    Cargo cargo;
    Row good, to_building;
    Id buyer;
    int64_t depart_tick;
} Order;

static Id ship(World *world, const Order *order, Id seller, Row from_building, double amount,
               double price_cents)
{
    ShipmentTable *shipment = &world->shipment;
    Row row = table_add(&shipment->rows);
    shipment->cargo[row] =
        (uint8_t)(order->cargo == CARGO_SUPPLIES && !seller ? CARGO_IMPORTS : order->cargo);
    shipment->good[row] = order->good + 1;
    shipment->amount[row] = least(amount, AMOUNT_MAX);
    shipment->price_cents[row] = whole_cents(amount * price_cents);
    shipment->seller[row] = seller;
    shipment->buyer[row] = order->buyer;
    shipment->from_building[row] = world->building.rows.id[from_building];
    shipment->to_building[row] = world->building.rows.id[order->to_building];
    shipment->depart_tick[row] =
        order->depart_tick > world_tick(world) ? order->depart_tick : world_tick(world) + 1;
    heap_push(&world->dispatches, (uint64_t)shipment->depart_tick[row], shipment->rows.id[row]);
    return shipment->rows.id[row];
}

/* What a player has set is for the open market. Other players pay the usual price, and the outside
 * and the districts no more than that, so no money can be passed by a price. */
static double load_price_cents(const World *world, const Order *order, Row stock)
{
    Row seller = stock_company(world, stock), buyer = find_of(world, company, order->buyer);
    double asked = world->stock.price_cents[stock], usual = asked;
    if (!company_is_players(world, seller) || !economy_of(world)->has_prices)
        return asked;
    FOR_EACH (output, &company_process(world, seller)->outputs) {
        if (output->good == order->good)
            usual = company_price_cents(world, seller, output, 100);
    }
    if (buyer == NO_ROW || !company_is_players(world, buyer))
        return buyer == NO_ROW ? least(asked, usual) : asked;
    /* Nor can a stake that has gone into lower costs be passed on. */
    bool staked = world->company.stake_cents[company_head(world, seller)];
    return staked && !is_same_firm(world, seller, buyer)
               ? most(usual, world->good.price_cents[order->good])
               : usual;
}

static Id ship_from(World *world, const Order *order, Row stock, double *amount)
{
    double taken = stock_sell(world, stock, *amount);
    double factor = order->cargo == CARGO_EXPORTS ? port_price_factor(world, order->good) : 1;
    *amount -= taken;
    return ship(world, order, world->stock.company[stock], stock_building(world, stock), taken,
                load_price_cents(world, order, stock) * factor);
}

Row preferred_stock(const World *world, Row input)
{
    Row supplier = find_of(world, company, world->stock.preferred[input]),
        good = world->stock.good[input] - 1;
    return supplier != NO_ROW && company_makes(world, supplier, good) &&
                   (!company_is_players(world, supplier) ||
                    is_same_firm(world, supplier, stock_company(world, input)))
               ? stock_of(world, supplier, good)
               : NO_ROW;
}

void stock_prefer(World *world, Row input, Row supplier)
{
    world->stock.preferred[input] = supplier == NO_ROW ? 0 : world->company.rows.id[supplier];
}

/* A supplier that runs short still hears of the whole order, and plans for it. */
static Id order_from_preferred(World *world, const Order *order, double *amount)
{
    Row buyer = find_of(world, company, order->buyer);
    Row stock =
        buyer == NO_ROW ? NO_ROW : preferred_stock(world, stock_of(world, buyer, order->good));
    if (stock == NO_ROW || !building_is_served(world, order->to_building) ||
        !building_is_served(world, stock_building(world, stock)))
        return 0;
    Id load = world->stock.amount[stock] > CRUMB ? ship_from(world, order, stock, amount) : 0;
    amount_add(&world->stock.ordered[stock], *amount);
    return load;
}

static bool is_other_players(const World *world, Row stock, Row buyer)
{
    Row seller = stock_company(world, stock);
    return company_is_players(world, seller) && !is_same_firm(world, seller, buyer);
}

/* A stake must not become another player's custom, so it goes there only if nobody else makes the
 * good. */
static Row pick_supplier(const World *world, Market *market, const Order *order, const Want *want)
{
    Row buyer = find_of(world, company, order->buyer), stock = market_pick(market, world, want);
    if (buyer == NO_ROW || !world->company.stake_cents[company_head(world, buyer)])
        return stock;
    for (int tries = 0;
         tries < SUPPLIERS_PASSED_OVER && stock != NO_ROW && is_other_players(world, stock, buyer);
         tries++)
        stock = market_pick(market, world, want);
    if (stock == NO_ROW || !is_other_players(world, stock, buyer))
        return stock;
    FOR_EACH (maker, &market->makers[order->good]) {
        if (!is_other_players(world, *maker, buyer))
            return NO_ROW;
    }
    return stock;
}

/* Takes what it orders off `amount`. Returns the load to wait for or, if most is lacking, why. */
static Cause place(World *world, Market *market, const Order *order, double *amount, Luck *luck)
{
    Want want = {order->good, order->to_building, true, luck};
    double asked = *amount;
    Id load = order_from_preferred(world, order, amount);
    for (int loads = 0; (loads < LOADS_PER_ORDER) && (*amount > asked / 10); loads++) {
        Row stock = pick_supplier(world, market, order, &want);
        if (stock != NO_ROW)
            load = ship_from(world, order, stock, amount);
    }
    Cause refusal;
    double imported = *amount <= asked / 2 || world->building.stranded[order->to_building]
                          ? 0
                          : port_offer(world, order->good, *amount, order->to_building, &refusal);
    if (imported > CRUMB) {
        port_sell(world, order->good, imported);
        load = ship(world, order, 0, port_choose(world, order->to_building, luck), imported,
                    port_price_cents(world, order->good));
        *amount -= imported;
    }
    return *amount > asked / 2 ? market_lack(market, world, &want)
                               : (Cause){REASON_ON_THE_ROAD, load};
}

/* What is on its way to each building, by good. */
typedef struct {
    Map slots;       /* Positions in `amounts`, by building and good. */
    double *amounts; /* The first is for whoever expects nothing. */
} Expected;

static Expected list_expected(const World *world)
{
    const ShipmentTable *shipment = &world->shipment;
    Expected expected = {.amounts = memory_new(shipment->rows.count + 1, sizeof(double))};
    FOR_ROWS (row, shipment) {
        uint64_t key = map_key((Id)shipment->to_building[row], shipment->good[row]);
        if (!map_get(&expected.slots, key))
            map_set(&expected.slots, key, (uint32_t)expected.slots.count + 1);
        expected.amounts[map_get(&expected.slots, key)] += shipment->amount[row];
    }
    return expected;
}

static int64_t some_time_today(const World *world, Luck *luck)
{
    return tick_today(world, luck_between(luck, FIRST_LORRY_MIN, LAST_LORRY_MIN));
}

static void restock(World *world, Market *market, const Expected *expected, Row company,
                    const GoodAmount *need, double shifts, double days)
{
    StockTable *stock = &world->stock;
    Row held = stock_of(world, company, need->good), building = company_building(world, company);
    uint32_t coming =
        map_get(&expected->slots, map_key(world->company.building[company], need->good + 1));
    double daily = shifts * need->amount, have = stock->amount[held] + expected->amounts[coming];
    if (have >= daily * days * REORDER_SHARE)
        return;
    if (!good_is_available(world, need->good)) {
        good_want_in_vain(world, need->good, daily);
        set_cause(stock, held, (Cause){REASON_NO_MAKER, need->good + 1});
        return;
    }
    Row head = company_head(world, company);
    if (!firm_can_order(world, head)) {
        set_cause(stock, held, (Cause){REASON_NO_CASH, world->company.rows.id[head]});
        return;
    }

    Luck luck = luck_today(world, "order", map_key(world->company.building[company], need->good));
    Order order = {CARGO_SUPPLIES, need->good, building, world->company.rows.id[company],
                   some_time_today(world, &luck)};
    /* It makes up a gap by degrees: orders that swing would swing its suppliers' hiring further. */
    double amount = least(daily * days - have,
                          daily * days * (1 - REORDER_SHARE) +
                              (daily * days * REORDER_SHARE - have) * (have > daily ? 0.3 : 0.5));
    Cause cause = place(world, market, &order, &amount, &luck);
    /* The same gap is asked for again tomorrow, so only a day's use of it counts as demand. */
    good_want_in_vain(world, need->good, least(amount, daily));
    /* A load that is overdue is the older story. */
    if (!coming)
        set_cause(stock, held, cause);
}

static void export_good(World *world, Market *market, Row good)
{
    Row port = port_building(world);
    double appetite = port == NO_ROW ? 0 : port_appetite(world, good);
    Luck luck = luck_today(world, "exports", good);
    Want want = {good, port, true, &luck};
    size_t loads = market->makers[good].count / 3 + 1;
    for (size_t load = 0; load < loads && appetite * world->good.world_price_cents[good] >
                                              first_wage_cents(world) / 10;
         load++) {
        Row stock = market_pick(market, world, &want);
        if (stock == NO_ROW)
            return;
        /* The town is served first. */
        double amount = least(appetite / (double)(loads - load),
                              world->stock.amount[stock] - world->stock.demand[stock] / 2);
        if (amount <= CRUMB)
            continue;
        appetite -= amount;
        Row way_out = port_choose(world, stock_building(world, stock), &luck);
        Order order = {CARGO_EXPORTS, good, way_out, 0, some_time_today(world, &luck)};
        ship_from(world, &order, stock, &amount);
    }
}

static double shifts_expected(const World *world, Row company)
{
    return least(world->company.shifts_planned[company],
                 company_hands_wanted(world, company) * 0.8 * company_productivity(world, company));
}

static double ship_under_contract(World *world, Row offer, Row stock, double amount)
{
    Row buyer = contract_company(world, offer, OFFER_BUY);
    Luck luck = luck_today(world, "contract", world->offer.rows.id[offer]);
    Order order = {CARGO_SUPPLIES, world->stock.good[stock] - 1, company_building(world, buyer),
                   world->company.rows.id[buyer], some_time_today(world, &luck)};
    double taken = stock_sell(world, stock, amount);
    Id load = ship(world, &order, world->stock.company[stock], stock_building(world, stock), taken,
                   (double)world->offer.price_cents[offer]);
    world->shipment.contract[row_of(world, shipment, load)] = world->offer.rows.id[offer];
    return taken;
}

void freight_order(World *world)
{
    contracts_send(world, ship_under_contract);
    Market *market = market_open(world);
    Expected expected = list_expected(world);
    double days = world->rules->economy.input_days;
    /* In an order of their luck, or the youngest companies would always be the ones to go short. */
    Heap queue = {0};
    FOR_ROWS (row, &world->company) {
        Luck luck = luck_today(world, "queue", world->company.building[row]);
        heap_push(&queue, luck_bits(&luck), row);
    }
    Rows served = {0};
    while (queue.count) {
        Row company = heap_pop(&queue).value;
        const ProcessRules *process = company_process(world, company);
        FOR_EACH (input, &process->inputs)
            restock(world, market, &expected, company, input, shifts_expected(world, company),
                    days);
        FOR_EACH (aid, &process->aids)
            restock(world, market, &expected, company, aid, shifts_expected(world, company),
                    2 * days);
        vec_push(&served, company);
    }
    /* Work stops without its inputs, but only slows without equipment. */
    FOR_EACH (company, &served) {
        const GoodList *equipment =
            process_equipment(world->rules, company_process(world, *company));
        FOR_EACH (item, equipment)
            restock(world, market, &expected, *company, item,
                    shifts_expected(world, *company) /
                        most(company_productivity(world, *company), 0.01),
                    2 * days);
    }
    vec_free(&served);
    FOR_ROWS (good, &world->good)
        export_good(world, market, good);
    vec_free(&queue);
    map_free(&expected.slots);
    free(expected.amounts);
    market_close(market);
}

void freight_order_materials(World *world, Market *market, Row site)
{
    BuildingTable *building = &world->building;
    Row good = material_good(world), district = building_district(world, site);
    if (good == NO_ROW)
        building->materials_due[site] = 0;
    if (building->materials_due[site] <= 0 ||
        (building->reason[site] == REASON_ON_THE_ROAD &&
         find_of(world, shipment, building->reason_id[site]) != NO_ROW))
        return;
    if (world->district.treasury_cents[district] < 0 && !kind_is_great_work(building->kind[site])) {
        set_cause(building, site, (Cause){REASON_TREASURY_EMPTY, district_id(district)});
        return;
    }
    Luck luck = luck_for(world_seed(world), "materials", building->rows.id[site],
                         (uint64_t)world_tick(world));
    Order order = {CARGO_MATERIALS, good, site, 0, 0};
    double amount = building->materials_due[site];
    set_cause(building, site, place(world, market, &order, &amount, &luck));
    good_want_in_vain(world, good, amount / 24);
}

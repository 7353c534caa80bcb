/* Loads set out, and arrive or go back. */
#include "sim/economy/contracts.h"
#include "sim/economy/economy.h"
#include "sim/economy/freight.h"
#include "sim/economy/laws.h"
#include "sim/economy/rounds.h"

void freight_dispatch(World *world, Journeys *journeys)
{
    while (world->dispatches.count &&
           world->dispatches.items[0].key <= (uint64_t)world_tick(world)) {
        Id id = heap_pop(&world->dispatches).value;
        Row row = row_of(world, shipment, id);
        if (is_round(world, row) &&
            world->shipment.from_building[row] == world->shipment.to_building[row]) {
            round_arrive(world, row);
            continue;
        }
        VehicleKind kind = is_round(world, row) ? round_vehicle(world, row) : VEHICLE_LORRY;
        vec_push(journeys, (Journey){.person = NO_ROW, .shipment = id, .kind = kind});
        world->world.lorries[0] += kind == VEHICLE_LORRY;
    }
}

/* NO_ROW if the company is gone, or never dealt in the load's good. */
static Row stock_for(const World *world, Row shipment, int64_t company)
{
    return find_of(
        world, stock,
        map_get(&world->stock_ids, map_key((Id)company, world->shipment.good[shipment])));
}

void freight_return(World *world, Id id)
{
    const ShipmentTable *shipment = &world->shipment;
    Row row = row_of(world, shipment, id);
    if (is_round(world, row)) {
        round_miss_door(world, row);
        return;
    }
    Row seller = stock_for(world, row, shipment->seller[row]),
        buyer = stock_for(world, row, shipment->buyer[row]);
    if (seller != NO_ROW)
        amount_add(&world->stock.amount[seller], shipment->amount[row]);
    if (buyer != NO_ROW)
        set_cause(&world->stock, buyer,
                  (Cause){REASON_NO_ROUTE, (Id)shipment->from_building[row] & INT32_MAX});
    contract_note_return(world, row);
    table_remove(&world->shipment.rows, row);
}

static void take_in(World *world, Row stock, Row shipment)
{
    double *price = &world->stock.price_cents[stock], held = world->stock.amount[stock];
    double amount = world->shipment.amount[shipment];
    if (economy_of(world)->has_prices && amount > CRUMB)
        *price =
            least((*price * held + (double)world->shipment.price_cents[shipment]) / (held + amount),
                  AMOUNT_MAX);
    amount_add(&world->stock.amount[stock], amount);
    world->stock.supplier[stock] = world->shipment.seller[shipment];
    if (world->stock.reason[stock] == REASON_ON_THE_ROAD)
        set_cause(&world->stock, stock, NO_CAUSE);
}

void freight_deliver(World *world, Id id)
{
    const ShipmentTable *shipment = &world->shipment;
    Row row = row_of(world, shipment, id), stock = stock_for(world, row, shipment->buyer[row]);
    if (is_round(world, row)) {
        round_arrive(world, row);
        return;
    }
    Row seller = find_of(world, company, shipment->seller[row]),
        site = find_of(world, building, shipment->to_building[row]);
    Account payee = seller == NO_ROW ? OUTSIDE : TILL(seller);
    int64_t cents = whole_cents((double)shipment->price_cents[row]);

    if (shipment->cargo[row] == CARGO_EXPORTS) {
        if (seller != NO_ROW)
            pay(world, OUTSIDE, payee, whole_cents((double)cents / tariff_factor(world)),
                MONEY_EXPORTS);
        if (economy_of(world)->note_trade)
            economy_of(world)->note_trade(world, cents);
    } else if (shipment->cargo[row] == CARGO_MATERIALS && site != NO_ROW) {
        /* A site makes do with the last tenth missing. */
        double due = world->building.materials_due[site] - shipment->amount[row];
        world->building.materials_due[site] = due > shipment->amount[row] / 9 + CRUMB ? due : 0;
        BuildingKind kind = world->building.kind[site];
        pay(world,
            kind_is_great_work(kind) ? FUND(work_of_kind(kind))
                                     : TREASURY(building_district(world, site)),
            payee, cents, MONEY_MATERIALS);
    } else if (stock != NO_ROW) {
        take_in(world, stock, row);
        contract_note_delivery(world, row);
        pay(world, TILL(stock_company(world, stock)), payee, cents,
            seller == NO_ROW ? MONEY_IMPORTS : MONEY_SUPPLIES);
    } else {
        freight_return(world, id);
        return;
    }
    table_remove(&world->shipment.rows, row);
}

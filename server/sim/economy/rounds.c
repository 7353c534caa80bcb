#include "sim/economy/rounds.h"
#include "sim/economy/care.h"
#include "sim/economy/shopping.h"
#include "sim/economy/wants.h"

/* Of a van between doors, along the straight line. */
#define ROUND_M_PER_S 5.0

/* A seller's parcels are shared among rounds in batches of this many. */
enum {
    BATCH_MAX = 256
};

void parcel_order(World *world, Row household, Parcel order)
{
    ParcelTable *parcel = &world->parcel;
    Row row = table_add(&parcel->rows);
    parcel->household[row] = world->household.rows.id[household];
    parcel->to_building[row] = world->household.home[household];
    parcel->cargo[row] = (uint8_t)order.cargo;
    parcel->good[row] = order.good + 1;
    parcel->amount[row] = least(order.amount, AMOUNT_MAX);
    parcel->unit_cents[row] = least(order.unit_cents, AMOUNT_MAX);
    parcel->seller[row] = order.seller;
    parcel->from_building[row] = world->building.rows.id[order.depot];
}

static void send_back(World *world, Row row, double amount)
{
    const ParcelTable *parcel = &world->parcel;
    Row depot = find_of(world, building, parcel->from_building[row]),
        stock =
            find_of(world, stock,
                    map_get(&world->stock_ids, map_key(parcel->seller[row], parcel->good[row])));
    if (stock != NO_ROW)
        amount_add(&world->stock.amount[stock], amount);
    else if (parcel->cargo[row] == CARGO_RATIONS && depot != NO_ROW)
        amount_add(&world->district.rations[building_district(world, depot)], amount);
}

/* NO_ROW if they have gone, or live elsewhere now. */
static Row addressee(const World *world, Row row)
{
    Row household = find_of(world, household, world->parcel.household[row]);
    return household != NO_ROW && world->household.home[household] == world->parcel.to_building[row]
               ? household
               : NO_ROW;
}

static void take_medicine(World *world, Row household, double amount)
{
    float *cupboard = &world->household.medicine[household];
    *cupboard = (float)least(*cupboard + amount, 1e9);
}

/* They take what they can pay for, and all their rations. Returns how much. */
static double hand_over(World *world, Row row, Row household)
{
    const ParcelTable *parcel = &world->parcel;
    Row good = parcel->good[row] - 1, company = find_of(world, company, parcel->seller[row]);
    Account purse = PURSE(household), seller = company == NO_ROW ? OUTSIDE : TILL(company);
    double amount = parcel->amount[row], price = most(parcel->unit_cents[row], 1e-9);
    const GoodRules *rules = &world->rules->good.items[good];
    if (parcel->cargo[row] == CARGO_RATIONS) {
        pay(world, purse, TREASURY(building_district(world, household_home(world, household))),
            (int64_t)least(least(amount * price, funds(world, purse)), 1e12), MONEY_FOOD_STORE);
        amount_add(&world->household.pantry[household], amount);
        return amount;
    }
    if (rules->medicine) {
        double own_share = care_own_share(world, household);
        amount = own_share > 0 ? least(amount, funds(world, purse) / own_share / price) : amount;
        care_pay(world, household, seller, amount * price);
        take_medicine(world, household, amount);
        return amount;
    }
    amount = least(amount, household_means_cents(world, household, good) / price);
    pay(world, purse, seller, (int64_t)least(amount * price, 1e12),
        company == NO_ROW ? MONEY_IMPORTS : MONEY_PURCHASES);
    household_take_home(world, household, good, amount,
                        company == NO_ROW ? 1 : world->company.quality[company]);
    if (rules->food && amount < parcel->amount[row] && household_lacks_supper(world, household))
        household_lack(world, household, good, (Cause){REASON_NO_MONEY, parcel->household[row]});
    return amount;
}

static void note_missed(World *world, Row row, Row household)
{
    const ParcelTable *parcel = &world->parcel;
    Row good = parcel->good[row] - 1, depot = find_of(world, building, parcel->from_building[row]);
    if (world->rules->good.items[good].medicine)
        return;
    bool set_out = depot == NO_ROW || building_is_served(world, depot);
    household_lack(
        world, household, good,
        (Cause){REASON_NO_ROUTE, set_out ? parcel->to_building[row] : parcel->from_building[row]});
}

/* NO_ROW on the way back. */
static Row next_parcel(const World *world, Row round)
{
    Row row = find_of(world, parcel, world->shipment.parcel[round]);
    return row != NO_ROW && world->parcel.shipment[row] == world->shipment.rows.id[round] ? row
                                                                                          : NO_ROW;
}

static void unload(World *world, Row round, int64_t door, bool reached)
{
    ShipmentTable *shipment = &world->shipment;
    ParcelTable *parcel = &world->parcel;
    for (Row row; (row = next_parcel(world, round)) != NO_ROW && parcel->to_building[row] == door;
         shipment->parcel[round]++) {
        Row household = addressee(world, row);
        double taken = household != NO_ROW && reached ? hand_over(world, row, household) : 0;
        if (household != NO_ROW && !reached)
            note_missed(world, row, household);
        send_back(world, row, parcel->amount[row] - taken);
        amount_add(&shipment->amount[round], -parcel->amount[row]);
        cents_add(&shipment->price_cents[round],
                  -whole_cents(parcel->amount[row] * parcel->unit_cents[row]));
        table_remove(&parcel->rows, row);
    }
}

static void go_on(World *world, Row round, int64_t tick)
{
    ShipmentTable *shipment = &world->shipment;
    Row next = next_parcel(world, round);
    shipment->to_building[round] =
        next == NO_ROW ? shipment->depot[round] : world->parcel.to_building[next];
    if (next == NO_ROW)
        shipment->parcel[round] = 0;
    shipment->depart_tick[round] = tick > world_tick(world) ? tick : world_tick(world) + 1;
    heap_push(&world->dispatches, (uint64_t)shipment->depart_tick[round], shipment->rows.id[round]);
}

static void end_leg(World *world, Row round, bool reached)
{
    ShipmentTable *shipment = &world->shipment;
    bool is_back = next_parcel(world, round) == NO_ROW;
    unload(world, round, shipment->to_building[round], reached);
    if (reached)
        shipment->from_building[round] = shipment->to_building[round];
    if (is_back || (next_parcel(world, round) == NO_ROW &&
                    shipment->from_building[round] == shipment->depot[round]))
        table_remove(&shipment->rows, round);
    else
        go_on(world, round,
              world_tick(world) +
                  (int64_t)(reached * ticks_in(world, world->rules->rounds.door_minutes)));
}

void round_arrive(World *world, Row round)
{
    end_leg(world, round, true);
}

void round_miss_door(World *world, Row round)
{
    end_leg(world, round, false);
}

static bool is_stranded(const World *world, int64_t id)
{
    Row building = find_of(world, building, id);
    return building != NO_ROW && world->building.stranded[building];
}

VehicleKind round_vehicle(const World *world, Row round)
{
    const ShipmentTable *shipment = &world->shipment;
    bool is_import = shipment->cargo[round] == CARGO_PARCELS && !shipment->seller[round];
    return !is_import && (is_stranded(world, shipment->from_building[round]) ||
                          is_stranded(world, shipment->to_building[round]))
               ? VEHICLE_BICYCLE
               : VEHICLE_CAR;
}

/* A parcel that has no round yet. Those of one `load` can share one. */
typedef struct {
    uint64_t load;
    Point door;
    Id id, household;
    Parcel parcel;
} Waiting;

/* From west to east, so that a batch is of neighbours. */
static int compare_waiting(const void *left, const void *right)
{
    const Waiting *a = left, *b = right;
    if (a->load != b->load)
        return a->load < b->load ? -1 : 1;
    if (a->door.x != b->door.x)
        return a->door.x < b->door.x ? -1 : 1;
    return a->id < b->id ? -1 : 1;
}

static Row round_add(World *world, const Parcel *first)
{
    ShipmentTable *shipment = &world->shipment;
    Row round = table_add(&shipment->rows);
    shipment->cargo[round] = (uint8_t)first->cargo;
    shipment->good[round] = first->good + 1;
    shipment->seller[round] = first->seller;
    shipment->from_building[round] = shipment->depot[round] = world->building.rows.id[first->depot];
    shipment->parcel[round] = world->parcel.rows.next_id;
    return round;
}

/* Its row is written afresh, as a round's parcels go by id. */
static void load(World *world, Row round, const Waiting *waiting)
{
    ShipmentTable *shipment = &world->shipment;
    parcel_order(world, row_of(world, household, waiting->household), waiting->parcel);
    world->parcel.shipment[world->parcel.rows.end - 1] = shipment->rows.id[round];
    amount_add(&shipment->amount[round], waiting->parcel.amount);
    cents_add(&shipment->price_cents[round],
              whole_cents(waiting->parcel.amount * waiting->parcel.unit_cents));
}

/* Always to the nearest door next, while there is time. Returns how many are left, at the start of
 * the batch. */
static size_t plan_round(World *world, Waiting *batch, size_t count)
{
    const RoundsRules *rules = &world->rules->rounds;
    Row round = round_add(world, &batch->parcel);
    Point at = building_point(world, batch->parcel.depot);
    double ticks_left = ticks_in(world, rules->hours * 60);
    for (int doors = 0; count && doors < rules->doors; doors++) {
        size_t nearest = 0;
        double nearest_m = INFINITY;
        for (size_t i = 0; i < count; i++) {
            double way_m = point_distance(at, batch[i].door);
            nearest = way_m < nearest_m ? i : nearest;
            nearest_m = least(way_m, nearest_m);
        }
        ticks_left -= nearest_m / ROUND_M_PER_S / TICK_S + ticks_in(world, rules->door_minutes);
        if (doors && ticks_left < 0)
            break;
        at = batch[nearest].door;
        load(world, round, &batch[nearest]);
        batch[nearest] = batch[--count];
    }
    Luck luck = luck_today(world, "round", map_key((Id)world->shipment.depot[round], (Id)count));
    go_on(world, round,
          tick_today(world, luck_between(&luck, rules->earliest_start, rules->latest_start)));
    return count;
}

void rounds_plan(World *world)
{
    ParcelTable *parcel = &world->parcel;
    VEC(Waiting) list = {0};
    FOR_ROWS (row, parcel) {
        if (parcel->shipment[row])
            continue;
        Row door = find_of(world, building, parcel->to_building[row]),
            depot = find_of(world, building, parcel->from_building[row]);
        if (addressee(world, row) == NO_ROW || depot == NO_ROW) {
            send_back(world, row, parcel->amount[row]);
        } else {
            uint32_t kind = parcel->good[row] << 9 | (uint32_t)parcel->cargo[row] << 1 |
                            world->building.stranded[door];
            vec_push(&list, (Waiting){map_key(parcel->from_building[row], kind),
                                      building_point(world, door),
                                      parcel->rows.id[row],
                                      parcel->household[row],
                                      {parcel->cargo[row], parcel->good[row] - 1, depot,
                                       parcel->seller[row], parcel->amount[row],
                                       parcel->unit_cents[row]}});
        }
        table_remove(&parcel->rows, row);
    }
    vec_sort(&list, compare_waiting);
    for (size_t first = 0, count; first < list.count; first += count) {
        Waiting *batch = &list.items[first];
        for (count = 1;
             count < BATCH_MAX && first + count < list.count && batch[count].load == batch->load;)
            count++;
        for (size_t left = count; left;)
            left = plan_round(world, batch, left);
    }
    vec_free(&list);
}

void rounds_note_late_food(World *world)
{
    const ParcelTable *parcel = &world->parcel;
    FOR_ROWS (row, parcel) {
        Row household = addressee(world, row), good = parcel->good[row] - 1;
        if (household != NO_ROW && world->rules->good.items[good].food &&
            household_lacks_supper(world, household))
            household_lack(world, household, good,
                           (Cause){REASON_ON_THE_ROAD, parcel->shipment[row]});
    }
}

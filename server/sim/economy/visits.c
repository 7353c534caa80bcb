#include "sim/economy/visits.h"
#include "sim/economy/care.h"
#include "sim/economy/economy.h"
#include "sim/economy/food_store.h"
#include "sim/economy/labour.h"
#include "sim/economy/port.h"
#include "sim/economy/rounds.h"
#include "sim/economy/sellers.h"
#include "sim/economy/shopping.h"
#include "sim/economy/visitors.h"
#include "sim/economy/wants.h"
#include "sim/people/person.h"
#include "sim/people/vacancies.h"
#include "world/crises.h"
#include "world/disease.h"
#include "world/prices.h"

#define LEAST_PURCHASE_CENTS 5.0

enum {
    SELLERS_TRIED = 4
};

struct Shops {
    World *world;
    Slice slice;
    Market *market;
    Sellers *sellers;
    Vacancies counters[RULE_SECTIONS_MAX]; /* By good: the sellers of food and of care, in units. */
    Rows foods, comforts, medicines;
    Map stores; /* By district's id: one more than the row of its food store's building. */
    double ration_cents, usual_cents;
};

/* One household's morning. */
typedef struct {
    Shops *shops;
    World *world;
    Row household, home;
    Members members;
    bool can_shop;
    Visits *visits;
    Luck luck;
} Customer;

/* Each slice of the town has its share of every counter. */
static void open_counters(Shops *shops, Row good)
{
    const World *world = shops->world;
    FOR_EACH (stock, &shops->market->makers[good]) {
        uint32_t units = (uint32_t)least(world->stock.amount[*stock], 1e9);
        Row building = stock_building(world, *stock);
        if (shutdown_of(world, world->building.rows.id[building]) == NO_ROW)
            vacancies_offer(
                &shops->counters[good], world, *stock, building,
                (units + (shops->slice.index + world->stock.rows.id[*stock]) % shops->slice.count) /
                    shops->slice.count);
    }
}

Shops *shops_open(World *world, Slice slice)
{
    Shops *shops = memory_new(1, sizeof *shops);
    shops->world = world;
    shops->slice = slice;
    shops->market = market_open(world);
    shops->sellers = sellers_open(world, shops->market, slice);
    shops->ration_cents = ration_cents(world);
    shops->usual_cents = usual_wants_cents(world);
    FOR_ROWS (good, &world->good) {
        const GoodRules *rules = &world->rules->good.items[good];
        if (rules->wanted_per_day > 0)
            vec_push(rules->food ? &shops->foods : &shops->comforts, good);
        if (rules->medicine)
            vec_push(&shops->medicines, good);
        if (rules->food || rules->care)
            open_counters(shops, good);
    }
    return shops;
}

void shops_close(Shops *shops)
{
    if (shops->slice.index + 1 == shops->slice.count)
        rounds_plan(shops->world);
    for (size_t good = 0; good < COUNT_OF(shops->counters); good++)
        vacancies_free(&shops->counters[good]);
    vec_free(&shops->foods);
    vec_free(&shops->comforts);
    vec_free(&shops->medicines);
    map_free(&shops->stores);
    sellers_close(shops->sellers);
    market_close(shops->market);
    free(shops);
}

static Shopper shopper_for(Customer *customer, Row good, bool calls)
{
    return (Shopper){customer->household, good, calls, &customer->luck};
}

static Want want_of(Customer *customer, Row good)
{
    return (Want){good, customer->home, false, &customer->luck};
}

static void note_lack(Customer *customer, Row good)
{
    Want want = want_of(customer, good);
    household_lack(customer->world, customer->household, good,
                   market_lack(customer->shops->market, customer->world, &want));
}

/* Both fall as it is ordered. */
typedef struct {
    Row good;
    double amount, cents;
} Order;

static double within_order(const Order *order, double price_cents)
{
    return most(least(order->amount, order->cents / most(price_cents, 1e-9)), 0);
}

static void send_for(Customer *customer, Order *order, Parcel parcel)
{
    if (parcel.amount <= CRUMB)
        return;
    parcel_order(customer->world, customer->household, parcel);
    order->amount -= parcel.amount;
    order->cents -= parcel.amount * parcel.unit_cents;
}

static void order_from(Customer *customer, Order *order, Row stock)
{
    World *world = customer->world;
    double price = world->stock.price_cents[stock];
    send_for(customer, order,
             (Parcel){CARGO_PARCELS, order->good, stock_building(world, stock),
                      world->stock.company[stock],
                      stock_sell(world, stock, within_order(order, price)), price});
}

static void order_from_port(Customer *customer, Order *order)
{
    World *world = customer->world;
    Cause refusal;
    double price = port_price_cents(world, order->good);
    double amount =
        port_offer(world, order->good, within_order(order, price), customer->home, &refusal);
    if (amount <= CRUMB)
        return;
    port_sell(world, order->good, amount);
    send_for(customer, order,
             (Parcel){CARGO_PARCELS, order->good,
                      port_choose(world, customer->home, &customer->luck), 0, amount, price});
}

static bool is_filled(const Order *order)
{
    return order->amount <= CRUMB || order->cents < 1;
}

/* From several sellers if need be, and then from the port. Returns how much is on its way. */
static double place_order(Customer *customer, Order *order)
{
    Shops *shops = customer->shops;
    Shopper shopper = shopper_for(customer, order->good, false);
    Want want = want_of(customer, order->good);
    double asked = order->amount, price = customer->world->good.price_cents[order->good];
    for (int tried = 0; tried < SELLERS_TRIED && !is_filled(order); tried++) {
        Row stock = sellers_choose(shops->sellers, &shopper, within_order(order, price));
        stock = stock == NO_ROW ? market_pick(shops->market, customer->world, &want) : stock;
        if (stock == NO_ROW)
            break;
        order_from(customer, order, stock);
    }
    if (!is_filled(order))
        order_from_port(customer, order);
    return asked - order->amount;
}

static Purpose purpose_of(const GoodRules *good)
{
    return good->care      ? PURPOSE_HEALTH
           : good->meal    ? PURPOSE_MEAL
           : good->leisure ? PURPOSE_LEISURE
           : good->service ? PURPOSE_ERRAND
                           : PURPOSE_SHOPPING;
}

static void add_visit(Customer *customer, Row stock, Row patient)
{
    const World *world = customer->world;
    Row sold = world->stock.good[stock] - 1, building = stock_building(world, stock);
    const GoodRules *good = &world->rules->good.items[sold];
    PlaceBeyond place = {building, 0, 0};
    if (patient == NO_ROW && beyond_sells(world, sold))
        place = sellers_here_or_beyond(customer->shops->sellers, customer->household, building,
                                       &customer->luck);
    vec_push(customer->visits, (Visit){purpose_of(good), world->building.rows.id[place.building],
                                       place.beyond_m, patient, good->food || patient != NO_ROW});
}

static bool is_too_far(const Customer *customer, Row stock)
{
    const World *world = customer->world;
    return shopper_minutes(world, customer->household,
                           building_point(world, stock_building(world, stock))) >
           world->rules->shopping.furthest_minutes;
}

/* The stock at the nearest counter that will have enough, unless they know of a much better buy; or
 * NO_ROW. */
static Row find_counter(Customer *customer, Row good, uint32_t units)
{
    Vacancies *counters = &customer->shops->counters[good];
    Vacancy *counter = vacancies_near_home(counters, customer->world, customer->members.items[0]);
    if (!counter)
        return NO_ROW;
    Shopper shopper = shopper_for(customer, good, true);
    Row better = sellers_better_buy(customer->shops->sellers, &shopper, counter->row, units);
    if (better != NO_ROW)
        return better;
    vacancies_fill(counters, counter, units);
    return counter->row;
}

static void plan_treatments(Customer *customer)
{
    World *world = customer->world;
    FOR_EACH (member, &customer->members) {
        Row care = world->person.ill[*member] ? care_good(world) : NO_ROW;
        if (care == NO_ROW || is_confined(world, *member))
            continue;
        Row stock = find_counter(customer, care, TREATMENT_UNITS);
        if (stock != NO_ROW) {
            add_visit(customer, stock, *member);
            continue;
        }
        good_want_in_vain(world, care, TREATMENT_UNITS);
        if (!household_lacks_food(world, customer->household))
            household_lack_nothing(world, customer->household);
        note_lack(customer, care);
    }
}

/* The foods in turn, from their first choice. */
static Row food_after(const Customer *customer, Row first, size_t tried)
{
    const Rows *foods = &customer->shops->foods;
    size_t position = 0;
    while (foods->items[position] != first)
        position++;
    return foods->items[(position + tried) % foods->count];
}

/* False if they find no counter with food, or none near enough. */
static bool fetch_food(Customer *customer, Row first)
{
    World *world = customer->world;
    uint32_t units = (uint32_t)least(pantry_room(world, customer->household) + 0.5, 1e9);
    for (size_t tried = 0; tried < customer->shops->foods.count; tried++) {
        Row good = food_after(customer, first, tried), stock = find_counter(customer, good, units);
        if (stock != NO_ROW && !is_too_far(customer, stock))
            add_visit(customer, stock, NO_ROW);
        if (stock != NO_ROW)
            return !is_too_far(customer, stock);
        good_want_in_vain(world, good, units / (PANTRY_DAYS + hoard_days(world)));
        if (!household_lacks_food(world, customer->household))
            note_lack(customer, good);
    }
    return false;
}

static void draw_on_store(Customer *customer, Row good, double amount)
{
    World *world = customer->world;
    Row district = building_district(world, customer->home);
    if (amount <= CRUMB || world->district.rations[district] <= CRUMB)
        return;
    Map *stores = &customer->shops->stores;
    if (!map_get(stores, district_id(district)))
        map_set(stores, district_id(district), food_store_building(world, district) + 1);
    Row store = map_get(stores, district_id(district)) - 1;
    if (store != NO_ROW)
        food_store_send(world, store, customer->household, good, amount);
}

static void order_food(Customer *customer, Row first, double amount)
{
    World *world = customer->world;
    Row household = customer->household;
    double supper = world->household.members[household] - world->household.pantry[household];
    Order order = {.amount = amount, .cents = funds(world, PURSE(household))};
    for (size_t tried = 0; tried < customer->shops->foods.count && !is_filled(&order); tried++) {
        order.good = food_after(customer, first, tried);
        supper -= place_order(customer, &order);
        if (is_filled(&order))
            break;
        if (tried == 0) {
            good_want_in_vain(world, order.good,
                              least(order.amount, world->household.members[household]));
            note_lack(customer, order.good);
        }
    }
    if (supper > CRUMB && order.cents < 1)
        household_lack(world, household, first,
                       (Cause){REASON_NO_MONEY, world->household.rows.id[household]});
    draw_on_store(customer, first, supper);
}

/* Those with nothing for tonight order that, in case their trip should fail again. Only hoarders
 * order more of a food that is scarce. */
static void plan_food(Customer *customer)
{
    World *world = customer->world;
    Row household = customer->household;
    if (!customer->shops->foods.count || !pantry_is_low(world, household))
        return;
    Row first = food_draw(world, &customer->luck);
    bool fetches = customer->can_shop && fetch_food(customer, first);
    if (!fetches && (!good_is_short(world, first) || hoard_days(world) > 0))
        order_food(customer, first, pantry_room(world, household));
    else if (household_lacks_supper(world, household))
        order_food(customer, first,
                   world->household.members[household] - world->household.pantry[household]);
}

/* Any medicine will do. Going without is no grievance. */
static void plan_medicine(Customer *customer)
{
    World *world = customer->world;
    const Rows *medicines = &customer->shops->medicines;
    Prescription prescription =
        medicines->count
            ? medicine_prescribe(world, customer->household, customer->members, medicines->items[0])
            : (Prescription){0};
    if (prescription.lacking <= 0)
        return;
    size_t first = luck_below(&customer->luck, (uint32_t)medicines->count);
    Row good = medicines->items[first];
    double own_share = care_own_share(world, customer->household), got = 0;
    double means = own_share > 0 ? funds(world, PURSE(customer->household)) / own_share : INFINITY;
    /* Nobody lays in what is scarce, or spends their food money on doing so. */
    bool lays_in = !good_is_short(world, good) &&
                   prescription.wanted * world->good.price_cents[good] * own_share <=
                       household_means_cents(world, customer->household, good);
    Order order = {.amount = lays_in ? prescription.wanted : prescription.lacking, .cents = means};
    for (size_t tried = 0; tried < medicines->count && !is_filled(&order); tried++) {
        order.good = medicines->items[(first + tried) % medicines->count];
        got += place_order(customer, &order);
    }
    double lacking = most(least(prescription.lacking, prescription.daily) - got, 0);
    if (lacking * world->good.price_cents[good] <= means)
        good_want_in_vain(world, good, lacking);
}

/* False if it is still to be bought. */
static bool settle_want(Customer *customer, Row good, bool is_overdue)
{
    World *world = customer->world;
    Row household = customer->household;
    const GoodRules *rules = &world->rules->good.items[good];
    double cents = want_cents(world, household, good, customer->shops->usual_cents);
    double wanted = cents / world->good.price_cents[good], got = 0;
    if (cents < LEAST_PURCHASE_CENTS)
        return true;
    if (!good_is_available(world, good)) {
        good_want_in_vain(world, good, wanted);
        return true;
    }
    if (rules->service && !customer->can_shop)
        return false;
    if (rules->service || (customer->can_shop && !rules->bulky && !is_overdue)) {
        Shopper shopper = shopper_for(customer, good, true);
        Row stock = sellers_choose(customer->shops->sellers, &shopper, wanted);
        if (stock != NO_ROW && (rules->service || !is_too_far(customer, stock))) {
            add_visit(customer, stock, NO_ROW);
            return false;
        }
    }
    Order order = {good, 2 * wanted, least(cents, household_means_cents(world, household, good))};
    if (!rules->service)
        got = place_order(customer, &order);
    if (got < wanted / 2 && !is_filled(&order)) {
        good_want_in_vain(world, good, wanted - got);
        note_lack(customer, good);
    }
    return true;
}

static void plan_comforts(Customer *customer)
{
    World *world = customer->world;
    Row household = customer->household;
    double spare = household_spare_cents(world, household, customer->shops->ration_cents);
    world->household.budget_cents[household] = (float)least(
        economy_of(world)->spending_cents(
            world, spare, world->household.members[household] * customer->shops->usual_cents),
        1e11);
    FOR_EACH (good, &customer->shops->comforts) {
        bool is_due = want_due_in_days(world, household, *good) < 1;
        if (is_due || household_wants(world, household, *good))
            household_set_want(world, household, *good, !settle_want(customer, *good, !is_due));
    }
}

/* Hunger keeps its cause, and the oldest go hungry first. Anything else is forgotten once it is to
 * be had again. */
static void review_lack(World *world, Row household, Members members)
{
    Id lacks = world->household.lacks[household];
    if (!lacks)
        return;
    bool lasts = household_lacks_food(world, household)
                     ? world->person.hungry[members.items[0]]
                     : good_is_short(world, lacks - 1) ||
                           !building_is_served(world, household_home(world, household));
    if (!lasts)
        household_lack_nothing(world, household);
}

void shops_plan(Shops *shops, Row household, Members members, bool can_shop, Visits *visits)
{
    assert(members.items && members.count > 0);
    World *world = shops->world;
    Customer customer = {
        shops,   world,    household, household_home(world, household),
        members, can_shop, visits,    household_luck(world, household, "shopping")};
    review_lack(world, household, members);
    plan_treatments(&customer);
    plan_food(&customer);
    plan_medicine(&customer);
    plan_comforts(&customer);
}

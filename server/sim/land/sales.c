#include "sim/land/sales.h"
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/rents.h"
#include "sim/economy/savings.h"
#include "sim/land/lots.h"
#include "sim/people/biography.h"
#include "sim/people/person.h"

/* Of their savings, what buyers of a home put down if that is more than the deposit. */
#define PUT_DOWN 0.7
/* In years of their income: the savings that a landlord keeps, and those under which one sells. */
#define CUSHION_YEARS 0.5
#define SELLING_YEARS 0.1
/* Those with less would rather have the money than be landlords. */
#define LANDLORDS_THRIFT 0.7
#define LEAST_USED 0.5

enum {
    OFFERS_VIEWED = 4
};

/* Part of a title or, if that is NO_ROW, of what the district has. */
typedef struct {
    Row building, title;
    double share;
} Offer;

typedef VEC(Offer) Offers;

typedef struct {
    World *world;
    Tenures tenures;
    Census households;
    Offers to_tenants;   /* In one building. */
    Offers to_landlords; /* In all of them. */
} Sales;

bool building_is_for_sale(const World *world, Row building)
{
    return world->building.price_cents[building] >= 1 && building_is_open(world, building) &&
           zone_for(world->building.kind[building]) != ZONE_NONE;
}

bool building_is_worth_letting(const World *world, Row building)
{
    return building_used_share(world, building) >= LEAST_USED;
}

Row household_head(const World *world, Members members)
{
    FOR_EACH (member, &members) {
        if (is_adult(world, *member))
            return *member;
    }
    return NO_ROW;
}

void home_convey(World *world, Row head, double share, int64_t mortgage_cents)
{
    Row title = title_add(world, person_home(world, head), head, share);
    world->title.mortgage_cents[title] = mortgage_cents;
    if (world->person.partner[head]) {
        Row half = title_split(world, title, 0.5);
        world->title.owner[half] = world->person.partner[head];
    }
}

/* Pays the seller for so much of an offer, which is then nobody's. */
static void take_up(World *world, Offer *offer, double share, Account buyer)
{
    offer->share -= share;
    if (offer->title == NO_ROW) {
        world->district.property_cents[building_district(world, offer->building)] +=
            pay(world, buyer, BANK,
                whole_cents(share * world->building.price_cents[offer->building]), MONEY_PROPERTY);
        return;
    }
    double held = world->title.share[offer->title];
    title_sell(world,
               held - share < CRUMB ? offer->title : title_split(world, offer->title, share / held),
               buyer);
}

/* What the bank would lend them towards this price, or -1 if they cannot buy. */
static double mortgage_for(const World *world, Row head, double price)
{
    const PropertyRules *rules = &world->rules->property;
    double savings = (double)savings_cents(world, head);
    if (savings >= price)
        return 0;
    double loan = price - most(rules->deposit * price, PUT_DOWN * savings);
    double payment = per_day(world, bank_rate(world)) * loan + bank_repayment_cents(world, price);
    Row household = person_household(world, head);
    return savings >= rules->deposit * price && is_of_working_age(world, head) &&
                   !world->household.home_reason[household] &&
                   payment <= rules->most_payment * (double)world->household.income_cents[household]
               ? loan
               : -1;
}

static void buy_home(Sales *sales, Row household, Row home)
{
    World *world = sales->world;
    Row head = household_head(world, census_members(&sales->households, household));
    double offered = 0;
    FOR_EACH (offer, &sales->to_tenants)
        offered += offer->share;
    double wanted = household_share(world, household) - sales->tenures.own[household],
           share = least(wanted, offered), price = share * world->building.price_cents[home];
    double loan = head == NO_ROW || share < CRUMB ? -1 : mortgage_for(world, head, price);
    if (loan < 0)
        return;
    int64_t mortgage = 0;
    bank_lend(world, PURSE(household), &mortgage, whole_cents(loan));
    savings_draw(world, head, PURSE(household), whole_cents(price) - mortgage, MONEY_SAVINGS);
    double left = share;
    FOR_EACH (offer, &sales->to_tenants) {
        double part = least(offer->share, left);
        if (part >= CRUMB)
            take_up(world, offer, part, PURSE(household));
        left -= part;
    }
    home_convey(world, head, least(share, 1), mortgage);
    if (world->household.owned[household] == 0) {
        char *name = building_title(world, home);
        Row buyers[] = {head, find_of(world, person, world->person.partner[head])};
        for (size_t i = 0; i < COUNT_OF(buyers) && buyers[i] != NO_ROW; i++)
            biography_note(world, buyers[i], LIFE_BOUGHT_HOME, world->building.rows.id[home], name);
        free(name);
    }
    sales->tenures.own[household] += share;
    rent_assess(world, &sales->tenures, household);
}

static bool wants_to_sell(const World *world, Row title, Row building)
{
    Row owner = title_owner(world, title);
    bool is_short = (double)savings_cents(world, owner) <
                    SELLING_YEARS * (double)world->person.income_cents[owner];
    if (title_is_owners_home(world, title))
        return is_short && !is_of_working_age(world, owner);
    return is_short || world->title.mortgage_cents[title] ||
           person_thrift(world, owner) < LANDLORDS_THRIFT ||
           world->title.share[title] * building_places(world, building) < 0.5;
}

static void list_offer(Sales *sales, Offer offer)
{
    if (offer.share > CRUMB)
        vec_push(&sales->to_tenants, offer);
}

/* Whatever is let may be bought by those who live in it. */
static void trade_building(Sales *sales, Row building)
{
    World *world = sales->world;
    Members titles = census_members(&sales->tenures.titles, building),
            households = census_members(&sales->tenures.households, building);
    sales->to_tenants.count = 0;
    list_offer(sales,
               (Offer){building, NO_ROW, tenures_public_share(&sales->tenures, world, building)});
    FOR_EACH (title, &titles)
        list_offer(sales,
                   (Offer){building, *title, tenures_let_share(&sales->tenures, world, *title)});
    FOR_EACH (household, &households) {
        rent_assess(world, &sales->tenures, *household);
        Luck luck = household_luck(world, *household, "buying");
        if (world->household.rent_cents[*household] &&
            luck_chance(&luck, per_day(world, world->rules->property.buying_per_year)))
            buy_home(sales, *household, building);
    }
    if (!building_is_worth_letting(world, building))
        return;
    FOR_EACH (offer, &sales->to_tenants) {
        if (offer->share > CRUMB &&
            (offer->title == NO_ROW || wants_to_sell(world, offer->title, building)))
            vec_push(&sales->to_landlords, *offer);
    }
}

static double spare_cents(const World *world, Row person)
{
    return (double)world->person.savings_cents[person] -
           CUSHION_YEARS * (double)world->person.income_cents[person];
}

static void invest(Sales *sales, Row person, Luck *luck)
{
    World *world = sales->world;
    Offers *offers = &sales->to_landlords;
    Account purse = PURSE(person_household(world, person));
    for (int viewed = 0; viewed < OFFERS_VIEWED && offers->count; viewed++) {
        Offer *offer = &offers->items[luck_below(luck, (uint32_t)offers->count)];
        double price = world->building.price_cents[offer->building];
        double share = least(offer->share, spare_cents(world, person) / price);
        /* Nobody parts a flat or a workplace. */
        if (share < offer->share && (!building_is_home(world, offer->building) ||
                                     share < home_share(world, offer->building, 1)))
            continue;
        if (offer->title != NO_ROW && title_owner(world, offer->title) == person)
            continue;
        savings_draw(world, person, purse, whole_cents(share * price), MONEY_SAVINGS);
        take_up(world, offer, share, purse);
        title_add(world, offer->building, person, share);
        if (offer->share <= CRUMB)
            *offer = offers->items[--offers->count];
    }
}

void sales_pass(World *world, Slice slice)
{
    if (!economy_of(world)->has_accounts)
        return;
    Sales sales = {world, tenures_take(world, slice),
                   .households = census_of_households(world, WHOLE)};
    FOR_SLICE (building, &world->building, slice) {
        if (building_is_for_sale(world, building))
            trade_building(&sales, building);
    }
    FOR_SLICE (person, &world->person, slice) {
        if (spare_cents(world, person) <= 0 || !is_adult(world, person) ||
            person_thrift(world, person) < LANDLORDS_THRIFT)
            continue;
        Luck luck = person_luck(world, person, "investing");
        if (luck_chance(&luck, per_day(world, world->rules->property.investing_per_year)))
            invest(&sales, person, &luck);
    }
    vec_free(&sales.to_tenants);
    vec_free(&sales.to_landlords);
    census_free(&sales.households);
    tenures_free(&sales.tenures);
}

/* Sales of whole buildings, with their land. Whoever holds most of one answers for it, and its
 * other owners are paid the market's price for their shares. */
#include "command/authority.h"
#include "command/deal.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/property.h"
#include "sim/economy/savings.h"
#include <string.h>

static Row building_of(const World *world, const Deal *deal)
{
    return find_of(world, building, deal->subject);
}

static double price_cents(const World *world, const Deal *deal)
{
    return deal->price_cents ? (double)deal->price_cents
                             : world->building.price_cents[building_of(world, deal)];
}

/* The share that residents hold, and whether any of them lives there. */
static double titled_share(const World *world, Row building, bool *lived_in)
{
    double share = 0;
    *lived_in = false;
    FOR_ROWS (row, &world->title) {
        if (world->title.building[row] == world->building.rows.id[building]) {
            share += world->title.share[row];
            *lived_in |= title_is_owners_home(world, row);
        }
    }
    return least(share, 1);
}

static Party owner_of(const World *world, Row building)
{
    Row landlord = building_landlord(world, building);
    bool lived_in;
    if (landlord != NO_ROW)
        return party_player(text_of(world, entrepreneur, player, landlord));
    return titled_share(world, building, &lived_in) >= 0.5
               ? party_residents("Its landlord")
               : party_district(world, building_district(world, building));
}

static bool check_district(const World *world, const Deal *deal, Error *error)
{
    const Party *seller = &deal->parties[OFFER_SELL], *buyer = &deal->parties[OFFER_BUY];
    if (deal->price_cents)
        return error_set(error, "a district sells only at the market's price; leave the price out");
    return buyer->kind != PARTY_PLAYER || !party_is_run_by(world, seller, buyer->name) ||
           error_set(error, "%s cannot sell to its own steward", seller->name);
}

static bool check(const World *world, const Deal *deal, Error *error)
{
    Row building = building_of(world, deal);
    const Party *seller = &deal->parties[OFFER_SELL];
    if (building == NO_ROW || world->building.price_cents[building] < 1)
        return error_set(error, "only a home or a workplace that can be let is for sale");
    Party owner = owner_of(world, building);
    bool lived_in;
    titled_share(world, building, &lived_in);
    if (lived_in)
        return error_set(error, "some of its owners live in it, and will not sell");
    if (owner.kind != seller->kind || strcmp(owner.name, seller->name) != 0)
        return error_set(error, "it has changed hands");
    return (seller->kind != PARTY_DISTRICT || check_district(world, deal, error)) &&
           deal_check_drift(world, deal, world->building.price_cents[building], error) &&
           deal_check_cash(world, deal, price_cents(world, deal), error);
}

static double asking_cents(const World *world, Row building)
{
    return 100 * ceil(world->building.price_cents[building] *
                      (1 + world->rules->offers.sale_margin) / 100);
}

static bool suits(const World *world, const Deal *deal, Error *error)
{
    if (!check(world, deal, error))
        return false;
    double asked = asking_cents(world, building_of(world, deal));
    return deal->parties[OFFER_SELL].kind == PARTY_DISTRICT || price_cents(world, deal) >= asked ||
           error_set(error, "its landlord wants %s", sum_text(asked).text);
}

/* The resident with most to spare, if that is enough; or NO_ROW. */
static Row richest_resident(const World *world, double cents)
{
    Row richest = NO_ROW;
    FOR_ROWS (row, &world->person) {
        if ((double)world->person.savings_cents[row] >= cents &&
            (richest == NO_ROW ||
             world->person.savings_cents[row] > world->person.savings_cents[richest]))
            richest = row;
    }
    return richest;
}

static bool find_taker(const World *world, Deal *deal, Error *error)
{
    if (!check(world, deal, error))
        return false;
    if (deal->parties[OFFER_SELL].kind != PARTY_PLAYER)
        return error_set(error, "residents buy from a district in the ordinary way");
    double bid = 100 * floor(world->building.price_cents[building_of(world, deal)] *
                             (1 - world->rules->offers.sale_margin) / 100);
    if (price_cents(world, deal) > bid)
        return error_set(error, "a resident would pay %s for it", sum_text(bid).text);
    Row buyer = richest_resident(world, price_cents(world, deal));
    if (buyer == NO_ROW)
        return error_set(error, "no resident has saved so much");
    deal->parties[OFFER_BUY] = party_residents(text_of(world, person, name, buyer));
    return true;
}

/* A district's proceeds reach its treasury over the years, as from any sale of its own. */
static void buy_out(World *world, Row building, Account buyer, int64_t cents)
{
    bool lived_in;
    double titled = titled_share(world, building, &lived_in),
           public_cents = (1 - titled) * world->building.price_cents[building];
    double private_cents = most((double)cents - public_cents, 0);
    FOR_ROWS (row, &world->title) {
        if (world->title.building[row] != world->building.rows.id[building])
            continue;
        world->title.value_cents[row] =
            (int64_t)(private_cents * least(world->title.share[row] / most(titled, CRUMB), 1));
        cents -= world->title.value_cents[row];
        title_sell(world, row, buyer);
    }
    world->district.property_cents[building_district(world, building)] +=
        pay(world, buyer, BANK, whole_cents((double)cents), MONEY_PROPERTY);
}

static void convey(World *world, const Deal *deal, int64_t cents)
{
    Row building = building_of(world, deal), seller = building_landlord(world, building);
    if (deal->parties[OFFER_BUY].kind == PARTY_RESIDENTS) {
        Row resident = richest_resident(world, (double)cents);
        savings_draw(world, resident, WALLET(seller), cents, MONEY_PROPERTY);
        world->building.landlord[building] = 0;
        title_add(world, building, resident, 1);
        return;
    }
    Row buyer = entrepreneur_enrol(world, deal->parties[OFFER_BUY].name);
    world->building.landlord[building] = world->entrepreneur.rows.id[buyer];
    if (seller == NO_ROW)
        buy_out(world, building, WALLET(buyer), cents);
    else
        deal_pay_player(world, buyer, seller, cents, world->building.price_cents[building],
                        MONEY_PROPERTY);
}

static void settle(World *world, const Deal *deal, Row offer)
{
    world->offer.price_cents[offer] = whole_cents(price_cents(world, deal));
    convey(world, deal, world->offer.price_cents[offer]);
    landlords_appraise(world);
}

static char *subject_name(const World *world, const Deal *deal)
{
    return building_title(world, building_of(world, deal));
}

static void tell(Text *text, const World *world, const Deal *deal, const char *subject,
                 OfferSide side)
{
    Row building = building_of(world, deal);
    if (side == OFFER_BUY)
        deal_tell_price(text, deal, building == NO_ROW ? 0 : world->building.price_cents[building]);
    else
        text_append(text, "%s, with its land and its rents", subject);
}

const DealKind building_deal = {check,  deal_take_up_in_person, find_taker, suits,
                                settle, subject_name,           tell};

static bool terms(const World *world, const OfferBuildingCommand *command, const char *player,
                  Deal *deal, Error *error)
{
    Row building;
    if (!economy_of(world)->has_accounts)
        return error_set(error,
                         "without money, buildings belong to their districts and earn no rent");
    if (!find_row(&world->building.rows, command->building, &building, error))
        return false;
    Party owner = owner_of(world, building);
    *deal = (Deal){OFFER_BUILDING,
                   (OfferSide)command->side,
                   {owner, party_player(command->to)},
                   (Id)command->building,
                   .price_cents = command->price * 100,
                   .market_cents = whole_cents(world->building.price_cents[building])};
    if (deal->side == OFFER_SELL)
        return party_is_run_by(world, &owner, player) ||
               error_set(error, "neither you nor your district owns most of it");
    if (!command->price && owner.kind == PARTY_RESIDENTS)
        deal->price_cents = whole_cents(asking_cents(world, building));
    return deal_bid_in_person(deal, command->to, player, error);
}

OFFER_COMMAND(offer_building, OfferBuilding, terms)

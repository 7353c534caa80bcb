/* Owners, rents and prices, on the cards of buildings and persons. */
#include "sim/economy/bank.h"
#include "sim/economy/economy.h"
#include "sim/economy/rents.h"
#include "sim/economy/shopping.h"
#include "sim/economy/wants.h"
#include "view/cards/card.h"

enum {
    LISTED_MAX = 8
};

/* The titles to a building or, with 0, those of an owner: the most valuable first. */
static Heap titles_of(const World *world, Id building, Id owner)
{
    Heap titles = {0};
    FOR_ROWS (row, &world->title) {
        if (building ? world->title.building[row] == building : world->title.owner[row] == owner)
            heap_push(&titles, (uint64_t)(CENTS_MAX - world->title.value_cents[row]), row);
    }
    return titles;
}

static void list_rest(Card card, Heap *titles)
{
    if (titles->count)
        card_line(card, "And", "%zu more", titles->count);
    vec_free(titles);
}

static void list_owners(Card card, Row building)
{
    const World *world = card.world;
    Heap titles = titles_of(world, world->building.rows.id[building], 0);
    double public = 1;
    FOR_EACH (title, &titles)
    public -= world->title.share[title->value];
    if (public >= 0.005)
        card_write(card,
                   (CardRow){.label = "Owner",
                             .subject = SUBJECT_DISTRICT,
                             .subject_id = world->building.district[building]},
                   "%s, %.0f%%", text_of(world, district, name, building_district(world, building)),
                   100 * public);
    for (int listed = 0; titles.count && listed < LISTED_MAX; listed++) {
        Row title = heap_pop(&titles).value;
        card_write(card,
                   (CardRow){.label = "Owner",
                             .subject = SUBJECT_PERSON,
                             .subject_id = world->title.owner[title]},
                   "%s, %.0f%%%s", text_of(world, person, name, title_owner(world, title)),
                   100 * world->title.share[title],
                   title_is_owners_home(world, title) ? ", who lives here" : "");
    }
    list_rest(card, &titles);
}

void describe_ownership(Card card, Row building)
{
    const World *world = card.world;
    if (!economy_of(world)->has_accounts)
        return;
    Row company = find_of(world, company, world->building.company[building]);
    if (world->building.rent_cents[building] > 0) {
        if (building_is_home(world, building))
            card_line(card, "Rent", "%s a day for a place, and %s in town as a whole",
                      sum_text(place_rent_cents(world, building)).text,
                      sum_text(world->world.rent_cents[0]).text);
        else
            card_line(card, "Rent", "%s a day",
                      sum_text(company == NO_ROW ? world->building.rent_cents[building]
                                                 : premises_rent_cents(world, company))
                          .text);
        card_line(card, "Price", "%s", sum_text(world->building.price_cents[building]).text);
    }
    list_owners(card, building);
}

static void list_holdings(Card card, Row person)
{
    const World *world = card.world;
    const TitleTable *title = &world->title;
    Heap titles = titles_of(world, 0, world->person.rows.id[person]);
    for (int listed = 0; titles.count && listed < LISTED_MAX; listed++) {
        Row row = heap_pop(&titles).value,
            building = find_of(world, building, title->building[row]);
        char *name = building == NO_ROW ? text_format("a demolished building")
                                        : building_title(world, building);
        card_write(card,
                   (CardRow){.label = "Owns",
                             .subject = building == NO_ROW ? SUBJECT_NONE : SUBJECT_BUILDING,
                             .subject_id = building == NO_ROW ? 0 : title->building[row]},
                   "%.0f%% of %s, worth %s%s", 100 * title->share[row], name,
                   sum_text((double)title->value_cents[row]).text,
                   title->mortgage_cents[row]
                       ? price_text(world, ", owing ", (double)title->mortgage_cents[row]).text
                       : "");
        free(name);
    }
    list_rest(card, &titles);
}

static void describe_purchases(Card card, Row household)
{
    const World *world = card.world;
    Text wants = {0};
    FOR_ROWS (good, &world->good) {
        if (good_is_comfort(world, good) && household_wants(world, household, good))
            text_append(&wants, "%s%s", wants.count ? ", " : "",
                        world->rules->good.items[good].name);
    }
    if (wants.count)
        card_line(card, "Still to buy", "%s", wants.items);
    vec_free(&wants);
    FOR_ROWS (row, &world->parcel) {
        if (world->parcel.household[row] == world->household.rows.id[household])
            card_line(card, "On order", "%.1f %s", world->parcel.amount[row],
                      world->rules->good.items[world->parcel.good[row] - 1].name);
    }
}

void describe_holdings(Card card, Row person)
{
    const World *world = card.world;
    const HouseholdTable *household = &world->household;
    Row own = person_household(world, person);
    describe_purchases(card, own);
    if (household->waiting_days[own])
        card_line(card, "Needs another home", "For %u day%s", household->waiting_days[own],
                  household->waiting_days[own] == 1 ? "" : "s");
    if (!economy_of(world)->has_accounts)
        return;
    if (household->rent_cents[own])
        card_line(card, "Household's rent", "%s a day, of an income of %s",
                  sum_text((double)household->rent_cents[own]).text,
                  sum_text((double)household->income_cents[own]).text);
    if (world->person.savings_cents[person])
        card_line(card, "Savings", "%s",
                  sum_text((double)world->person.savings_cents[person]).text);
    list_holdings(card, person);
}

void explain_housing(Card card, Row person)
{
    const World *world = card.world;
    const HouseholdTable *household = &world->household;
    Row own = person_household(world, person);
    Cause cause = home_cause(world, own);
    const char *name = text_of(world, person, name, person);
    if (household->arrears_cents[own])
        card_trouble(card, cause, "%s's household is %s behind with the rent", name,
                     sum_text((double)household->arrears_cents[own]).text);
    else if (cause.reason)
        card_trouble(card, cause, "%s's household %s", name,
                     cause.reason != REASON_MORTGAGE ? "has lately been behind with the rent"
                     : household->owned[own] > 0     ? "may lose its home to the bank"
                                                     : "has lost its home to the bank");
}

void tell_housing(Text *text, const World *world, Reason reason, Row row)
{
    if (reason == REASON_HIGH_RENT) {
        char *name = building_title(world, row);
        text_append(text, "A place in %s lets for %s a day, against %s in town as a whole", name,
                    sum_text(place_rent_cents(world, row)).text,
                    sum_text(world->world.rent_cents[0]).text);
        free(name);
    } else if (reason == REASON_MORTGAGE) {
        text_append(text, "They could not keep up with the mortgage, at %.1f%% interest",
                    100 * bank_rate(world));
    } else {
        text_append(text, "Their income was %s yesterday, and their food alone costs %s",
                    sum_text((double)world->household.income_cents[row]).text,
                    sum_text(world->household.members[row] * ration_cents(world)).text);
    }
}

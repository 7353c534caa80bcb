/* Cars and parking on the cards, and their troubles. */
#include "sim/travel/parking.h"
#include "sim/economy/economy.h"
#include "sim/life/car_ownership.h"
#include "view/cards/card.h"
#include "world/gateways.h"
#include "world/roads.h"

/* Frees the start of the command, to which the fee is added. `own_cents` is what that has set. */
static void describe_fee(Card card, const char *label, char *start, uint32_t own_cents,
                         ParkingFee fee)
{
    static const char *const sources[] = {[FEE_OF_MAP] = "",
                                          [FEE_OF_DISTRICT] = ", as in its district",
                                          [FEE_OF_STREET] = ", as in its street",
                                          [FEE_OF_CAR_PARK] = ""};
    if (economy_of(card.world)->has_accounts)
        card_setting(card, label, text_format("%s fee=%g", start, own_cents / 100.0), "%s%s%s",
                     fee.cents ? sum_text(fee.cents).text : "None", fee.cents ? " an hour" : "",
                     fee.cents && !own_cents ? sources[fee.source] : "");
    free(start);
}

static void describe_room(Card card, const char *label, Parking parking)
{
    uint32_t places = parking_places(card.world, parking),
             taken = parking_taken(card.world, parking);
    if (places || taken)
        card_line(card, label, "%u of %u places taken", taken, places);
    else
        card_line(card, label, "No room");
}

void describe_car_park(Card card, Row row)
{
    const World *world = card.world;
    Id id = world->car_park.rows.id[row];
    Parking parking = {PARKING_CAR_PARK, id};
    Point centre = car_park_point(world, row);
    describe_room(card, "Cars", parking);
    card_line(card, "For", "%s",
              world->car_park.restricted[row] ? "The buildings beside it" : "Anyone");
    describe_fee(card, "Fee", text_format("set_car_park car_park=%u", id),
                 world->car_park.fee_cents[row], parking_fee(world, parking));
    Row street = car_park_street(world, centre);
    card_link(card, "Road", SUBJECT_LINK, street == NO_ROW ? 0 : world->link.rows.id[street]);
    card_link(card, "District", SUBJECT_DISTRICT, district_id(district_at(world, centre)));
    card_setting(card, "Land", text_format("remove_car_park car_park=%u", id), "Remove it");
}

void describe_kerb(Card card, Row link)
{
    const World *world = card.world;
    Id id = world->link.rows.id[link];
    Parking kerb = {PARKING_KERB, id};
    if (!(link_lawful_users(world, link) & ACCESS_CAR))
        return;
    bool banned = world->link.no_parking[link];
    if (kerb_room(world, link))
        card_setting(card, "Parking",
                     text_format("set_kerb_parking link=%u allowed=%s", id, banned ? "no" : "yes"),
                     "%s", banned ? "Banned" : "Allowed");
    if (kerb_places(world, link))
        describe_room(card, "At the kerb", kerb);
    describe_fee(card, "Parking fee", text_format("set_parking_fee link=%u", id),
                 world->link.parking_fee_cents[link], parking_fee(world, kerb));
}

static bool is_parked_at(const World *world, Row building)
{
    return !kind_leads_outside(world->building.kind[building]) &&
           world->building.kind[building] != BUILDING_SHED && building_is_open(world, building);
}

void describe_own_parking(Card card, Row building)
{
    if (!is_parked_at(card.world, building))
        return;
    Parking own = own_land(card.world, building);
    describe_room(card, "Own parking", own);
    uint32_t cents = parking_fee(card.world, own).cents;
    if (cents)
        card_line(card, "Parking fee", "%s an hour", sum_text(cents).text);
}

void describe_district_parking(Card card, Row district)
{
    uint32_t cents = card.world->district.parking_fee_cents[district];
    describe_fee(card, "Parking fee",
                 text_format("set_district_parking district=%u", district_id(district)), cents,
                 (ParkingFee){cents, district, FEE_OF_DISTRICT});
}

void describe_town_cars(Card card)
{
    const World *world = card.world;
    uint32_t cars = 0, carless = 0;
    FOR_ROWS (row, &world->car)
        cars += world->car.household[row] != 0;
    FOR_ROWS (row, &world->household)
        carless += !world->household.first_car[row];
    if (world->person.rows.count)
        card_line(card, "Cars", "%u, or %.0f for 1,000 people; %u households have none", cars,
                  1000.0 * cars / world->person.rows.count, carless);
}

/* Of the first car of a person's household. */
static CarValue first_car_value(const World *world, Row person)
{
    VEC(Row) members = {0};
    FOR_ROWS (row, &world->person) {
        if (world->person.household[row] == world->person.household[person])
            vec_push(&members, row);
    }
    CarValue value = car_value(world, person_household(world, person),
                               (Members){members.items, members.count}, 0);
    vec_free(&members);
    return value;
}

static bool parking_decides(CarValue value)
{
    return value.worth <= value.cost && value.worth > value.cost - value.parking;
}

static const char *why_carless(const World *world, Row person)
{
    CarValue value = first_car_value(world, person);
    return value.worth <= 0           ? "nobody in their household has a licence"
           : value.worth > value.cost ? "their household would like one"
           : parking_decides(value)   ? "parking at home is too much trouble"
           : value.means < 1 && value.worth / value.means > value.cost
               ? "one is too dear for their household"
               : "their household does well enough without";
}

void describe_vehicles(Card card, Row person)
{
    const World *world = card.world;
    uint32_t cars = household_cars(world, person_household(world, person));
    if (cars)
        card_line(card, "Cars", "%u in their household%s", cars,
                  may_drive(world, person) ? "" : ", but they have no licence");
    else
        card_line(card, "Cars", "None: %s", why_carless(world, person));
    card_line(card, "Bicycle", "%s", world->person.bicycle[person] ? "Yes" : "No");
    Row car = car_out_with(world, person);
    if (car == NO_ROW || car_is_moving(world, car))
        return;
    static const Subject subjects[PARKING_KINDS] = {SUBJECT_BUILDING, SUBJECT_LINK,
                                                    SUBJECT_CAR_PARK};
    card_link(card, "Parked at", subjects[world->car.parking[car]], world->car.place[car]);
}

void explain_carless(Card card, Row person)
{
    const World *world = card.world;
    if (!may_drive(world, person) || world->household.first_car[person_household(world, person)] ||
        !parking_decides(first_car_value(world, person)))
        return;
    bool dear = parking_find_at_home(world, person_home(world, person)).cents > 0;
    card_trouble(
        card, (Cause){dear ? REASON_PARKING_FEE : REASON_OWN_LAND_FULL, world->person.home[person]},
        "%s would keep a car, but for the parking at home", text_of(world, person, name, person));
}

void explain_parking_at(Card card, Row building)
{
    const World *world = card.world;
    if (!is_parked_at(world, building) || !building_is_served(world, building))
        return;
    Id id = world->building.rows.id[building];
    ParkingChoice free = parking_find(world, building, 0), hour = parking_find(world, building, 60);
    if (free.overfull)
        card_trouble(card, (Cause){REASON_OWN_LAND_FULL, id}, "Drivers find no room to park");
    else if (free.walk_m > FAR_PARKING_M)
        card_trouble(card, (Cause){REASON_OWN_LAND_FULL, id}, "Drivers must park %.0f m away",
                     free.walk_m);
    if (hour.cents > 0)
        card_trouble(card, (Cause){REASON_PARKING_FEE, id},
                     "Coming here by car costs more than the fuel");
}

void explain_car_park(Card card, Row row)
{
    const World *world = card.world;
    Parking parking = {PARKING_CAR_PARK, world->car_park.rows.id[row]};
    Point centre = car_park_point(world, row);
    uint32_t taken = parking_taken(world, parking), cents = parking_fee(world, parking).cents;
    if (car_park_street(world, centre) == NO_ROW)
        card_trouble(card, NO_CAUSE, "No road that the town's cars can reach is near it");
    else if (taken >= world->car_park.places[row])
        card_trouble(card, NO_CAUSE, "It is full, so drivers go on elsewhere");
    else if (cents)
        card_trouble(card, why_parking_fee(world, parking, centre),
                     "It has room, but costs %s an hour", sum_text(cents).text);
}

void tell_parking(Text *text, const World *world, Reason reason, Row building)
{
    uint32_t places = parking_places(world, own_land(world, building));
    if (reason == REASON_PARKING_FEE)
        text_append(text, "Parking there costs %s an hour",
                    sum_text(parking_find(world, building, 60).cents).text);
    else if (reason == REASON_KERBS_FULL)
        text_append(text, "The kerbs and car parks nearby are full, or there are none");
    else if (places && parking_taken(world, own_land(world, building)) >= places)
        text_append(text, "The building's own land has room for %u car%s, and is full", places,
                    places == 1 ? "" : "s");
    else
        text_append(text, "The building has no land of its own that cars can park on");
}

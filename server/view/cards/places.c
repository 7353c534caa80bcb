#include "sim/causes.h"
#include "sim/economy/economy.h"
#include "sim/economy/port.h"
#include "view/cards/card.h"
#include "view/cards/deals.h"
#include "world/gateways.h"
#include <string.h>

enum {
    LISTED_MAX = 40
};

void list_persons(Card card, const char *label, const Id *column, Id id, uint32_t places)
{
    const PersonTable *person = &card.world->person;
    Row listed[LISTED_MAX];
    uint32_t count = 0;
    FOR_ROWS (row, person) {
        if (column[row] == id && count++ < LISTED_MAX)
            listed[count - 1] = row;
    }
    card_line(card, label, "%u, with places for %u", count, places);
    for (uint32_t i = 0; i < count && i < LISTED_MAX; i++)
        card_person_aged(card, listed[i]);
    if (count > LISTED_MAX)
        card_line(card, "And", "%u more", count - LISTED_MAX);
}

static void describe_parts(Card card, Row row)
{
    IdList ids = {0};
    building_with_parts(card.world, row, &ids);
    for (size_t i = 1; i < ids.count && i <= LISTED_MAX; i++)
        card_link(card, "Also here", SUBJECT_BUILDING, ids.items[i]);
    if (ids.count > LISTED_MAX + 1)
        card_line(card, "And", "%zu more", ids.count - LISTED_MAX - 1);
    vec_free(&ids);
}

void describe_building(Card card, Row row)
{
    static const char *const states[BUILDING_STATES] = {"", ", being built", ", not in use",
                                                        ", abandoned", ", burnt down"};
    const World *world = card.world;
    const BuildingTable *building = &world->building;
    Id id = building->rows.id[row];
    Row company = find_of(world, company, building->company[row]);
    card_line(card, "Use", "%s%s", enum_building_kind.values[building->kind[row]],
              states[building->state[row]]);
    card_line(card, "Size", "%.0f m², %d floor%s", building->area_m2[row], building->floors[row],
              building->floors[row] == 1 ? "" : "s");
    const char *mapped_as = strchr(text_of(world, building, mapped_as, row), '=');
    if (mapped_as && mapped_as[1] && strcmp(mapped_as + 1, "yes") != 0)
        card_line(card, "On the map", "%s", in_words(mapped_as + 1).text);
    card_link(card, "Part of", SUBJECT_BUILDING, building->part_of[row]);
    describe_parts(card, row);
    card_link(card, "Road", SUBJECT_LINK, building->link[row]);
    card_link(card, "District", SUBJECT_DISTRICT, building->district[row]);
    card_write(card, (CardRow){.label = "Land value", .level = building->land_value[row]}, "%d",
               building->land_value[row]);
    if (building->pollution[row])
        card_line(card, "Dirt and noise", "%d of 100, mostly from %s", building->pollution[row],
                  why_polluted(world, row).reason == REASON_DIRT ? "industry" : "traffic");
    describe_own_parking(card, row);
    describe_ownership(card, row);
    describe_landlord(card, row);

    if (building_is_home(world, row))
        list_persons(card, "Residents", world->person.home, id, building_places(world, row));
    else if (company != NO_ROW && world->company.school[company])
        card_link(card, "School", SUBJECT_SCHOOL, world->company.school[company]);
    else if (company != NO_ROW)
        card_link(card, "Company", SUBJECT_COMPANY, building->company[row]);
    else if (building->kind[row] == BUILDING_SCHOOL)
        card_setting(card, "School", text_format("set_school building=%u level=primary", id),
                     "Open one here");
    else if (gateway_of(world, row) != NO_ROW)
        describe_gateway(card, gateway_of(world, row));
    else if (id == world->world.port[0])
        card_line(card, "Port", "%s", port_building(world) == NO_ROW ? "Closed" : "Open");
    else if (building->kind[row] != BUILDING_PARK && !kind_is_great_work(building_use(world, row)))
        card_line(card, "Occupier", "None");
}

void describe_good(Card card, Row row)
{
    const World *world = card.world;
    const GoodTable *good = &world->good;
    if (economy_of(world)->has_prices)
        card_line(card, "Price", "%s, and %s outside", sum_text(good->price_cents[row]).text,
                  sum_text(good->world_price_cents[row]).text);
    card_line(card, "Asked for", "%.0f a day", good->demand[row]);
    card_heading(card, "Makers");
    int listed = 0;
    FOR_ROWS (company, &world->company) {
        FOR_EACH (output, &company_process(world, company)->outputs) {
            if (output->good != row || listed++ >= LISTED_MAX)
                continue;
            char *held =
                text_format("%.0f in store", world->stock.amount[stock_of(world, company, row)]);
            card_link(card, held, SUBJECT_COMPANY, world->company.rows.id[company]);
            free(held);
        }
    }
    if (!listed)
        card_line(card, "None", "%s",
                  world->rules->good.items[row].import_price > 0 ? "It comes through the port"
                                                                 : "Nobody in town makes it");
}

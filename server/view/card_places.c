#include "sim/economy/companies.h"
#include "view/card.h"
#include "world/land.h"

enum {
    LISTED_MAX = 40
};

/* Lists the persons who have `id` in a column of theirs, under a count of them and the places. */
static void list_persons(Card card, const char *label, const Id *column, Id id, uint32_t places)
{
    const PersonTable *person = &card.world->person;
    Row listed[LISTED_MAX];
    uint32_t count = 0;
    FOR_ROWS (row, person) {
        if (column[row] == id && count++ < LISTED_MAX)
            listed[count - 1] = row;
    }
    card_line(card, label, "%u, with places for %u", count, places);
    for (uint32_t i = 0; i < count && i < LISTED_MAX; i++) {
        char *age = text_format("Aged %d", person->age[listed[i]]);
        card_link(card, age, SUBJECT_PERSON, person->rows.id[listed[i]]);
        free(age);
    }
    if (count > LISTED_MAX)
        card_line(card, "And", "%u more", count - LISTED_MAX);
}

/* Returns whether one of the table's rows is in the building. */
static bool link_occupier(Card card, const char *label, Subject subject, const Table *table,
                          const Id *buildings, Id building)
{
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        if (buildings[row] == building) {
            card_link(card, label, subject, table->id[row]);
            return true;
        }
    }
    return false;
}

void describe_building(Card card, Row row)
{
    const World *world = card.world;
    const BuildingTable *building = &world->building;
    Id id = building->rows.id[row];
    card_line(card, "Use", "%s", enum_building_kind.values[building->kind[row]]);
    card_line(card, "Size", "%.0f m², %d floor%s", building->area_m2[row], building->floors[row],
              building->floors[row] == 1 ? "" : "s");
    card_link(card, "Road", SUBJECT_LINK, building->link[row]);
    if (!building_is_reachable(world, row))
        card_line(card, "Trouble", "Cut off from the town's roads");

    if (building_is_home(world, row))
        list_persons(card, "Residents", world->person.home, id, building_places(world, row));
    else if (!link_occupier(card, "Company", SUBJECT_COMPANY, &world->company.rows,
                            world->company.building, id) &&
             !link_occupier(card, "School", SUBJECT_SCHOOL, &world->school.rows,
                            world->school.building, id))
        card_line(card, "Occupier", "None");
}

static void describe_goods(Card card, const char *label, const GoodList *goods, Id company)
{
    const World *world = card.world;
    FOR_EACH (item, goods) {
        Id stock = map_get(&world->stock_ids, map_key(company, item->good + 1));
        card_line(card, label, "%s, %.0f in store", world->rules->good.items[item->good].name,
                  world->stock.amount[table_row(&world->stock.rows, stock)]);
    }
}

void describe_company(Card card, Row row)
{
    const World *world = card.world;
    const CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    Id id = company->rows.id[row];
    card_line(card, "Process", "%s", process->name);
    card_link(card, "Premises", SUBJECT_BUILDING, company->building[row]);
    describe_goods(card, "Uses", &process->inputs, id);
    describe_goods(card, "Makes", &process->outputs, id);
    card_line(card, "Output", "%.0f today, %.0f yesterday", company->output_today[row],
              company->output_yesterday[row]);
    list_persons(card, "Staff", world->person.company, id, company->places[row]);
}

void describe_school(Card card, Row row)
{
    const SchoolTable *school = &card.world->school;
    card_link(card, "Premises", SUBJECT_BUILDING, school->building[row]);
    list_persons(card, "Pupils", card.world->person.school, school->rows.id[row],
                 school->places[row]);
}

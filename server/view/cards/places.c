#include "sim/economy/economy.h"
#include "sim/economy/port.h"
#include "view/cards/card.h"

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
    for (uint32_t i = 0; i < count && i < LISTED_MAX; i++)
        card_person_aged(card, listed[i]);
    if (count > LISTED_MAX)
        card_line(card, "And", "%u more", count - LISTED_MAX);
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
    card_link(card, "Road", SUBJECT_LINK, building->link[row]);
    card_link(card, "District", SUBJECT_DISTRICT, building->district[row]);
    card_write(card, (CardRow){.label = "Land value", .level = building->land_value[row]}, "%d",
               building->land_value[row]);

    if (building_is_home(world, row))
        list_persons(card, "Residents", world->person.home, id, building_places(world, row));
    else if (company != NO_ROW && world->company.school[company])
        card_link(card, "School", SUBJECT_SCHOOL, world->company.school[company]);
    else if (company != NO_ROW)
        card_link(card, "Company", SUBJECT_COMPANY, building->company[row]);
    else if (building->kind[row] == BUILDING_SCHOOL)
        card_setting(card, "School", text_format("set_school building=%u level=primary", id),
                     "Open one here");
    else if (id == world->world.port[0])
        card_line(card, "Port", "%s", port_building(world) == NO_ROW ? "Closed" : "Open");
    else if (building->kind[row] != BUILDING_PARK)
        card_line(card, "Occupier", "None");
}

static void describe_stocks(Card card, Row company, const char *label, const GoodList *goods,
                            bool sells)
{
    const World *world = card.world;
    const StockTable *stock = &world->stock;
    FOR_EACH (item, goods) {
        Row row = stock_of(world, company, item->good);
        const EconomyRules *rules = &world->rules->economy;
        double full =
            sells ? stock->demand[row] * rules->output_days
                  : world->company.shifts_planned[company] * item->amount * rules->input_days;
        card_write(card,
                   (CardRow){.label = label,
                             .level = (int64_t)clamp(
                                 UINT8_MAX * stock->amount[row] / most(full, CRUMB), 1, UINT8_MAX),
                             .subject = SUBJECT_GOOD,
                             .subject_id = item->good + 1},
                   "%.0f %s%s", stock->amount[row], world->rules->good.items[item->good].name,
                   price_text(world, " at ", stock->price_cents[row]).text);
        if (!sells)
            card_link(card, "Supplier", SUBJECT_COMPANY, (Id)stock->supplier[row]);
    }
}

static void describe_books(Card card, Row row)
{
    const CompanyTable *company = &card.world->company;
    card_heading(card, "Books");
    card_line(card, "Cash", "%s", sum_text((double)company->cash_cents[row]).text);
    card_line(card, "Sales yesterday", "%s", sum_text((double)company->sales_cents[row]).text);
    card_line(card, "Costs yesterday", "%s", sum_text((double)company->costs_cents[row]).text);
    card_line(card, "Full day's pay", "%s",
              sum_text(company->pay[row] * card.world->world.wage_cents[0]).text);
}

void describe_company(Card card, Row row)
{
    const World *world = card.world;
    const CompanyTable *company = &world->company;
    const ProcessRules *process = company_process(world, row);
    Id id = company->rows.id[row];
    card_line(card, "Process", "%s, since day %u", process->name, company->opened_day[row]);
    card_link(card, "Premises", SUBJECT_BUILDING, company->building[row]);
    card_link(card, "Owner", SUBJECT_PERSON, (Id)company->owner[row]);
    card_link(card, "School", SUBJECT_SCHOOL, company->school[row]);
    if (!company->school[row]) {
        card_line(card, "Output", "%.0f today, %.0f yesterday", company->output_today[row],
                  company->output_yesterday[row]);
        card_heading(card, "Stocks");
        describe_stocks(card, row, "Uses", &process->inputs, false);
        describe_stocks(card, row, "Works with", &process->aids, false);
        describe_stocks(card, row, "Makes", &process->outputs, true);
    }
    if (!company->school[row] && economy_of(world)->has_accounts)
        describe_books(card, row);
    card_heading(card, "People");
    list_persons(card, "Staff", world->person.company, id, company->staff_wanted[row]);
}

static double mean_skill_of_pupils(const World *world, Id school)
{
    double sum = 0, count = 0;
    FOR_ROWS (row, &world->person) {
        if (world->person.school[row] != school)
            continue;
        count += SKILLS;
        for (int skill = 0; skill < SKILLS; skill++)
            sum += world->person.skill[row][skill];
    }
    return sum / most(count, 1);
}

void describe_school(Card card, Row row)
{
    const SchoolTable *school = &card.world->school;
    const char *level = enum_school_level.values[school->level[row]];
    double skill = mean_skill_of_pupils(card.world, school->rows.id[row]);
    card_setting(card, "Level",
                 text_format("set_school building=%u level=%s", school->building[row], level), "%s",
                 level);
    card_link(card, "Premises", SUBJECT_BUILDING, school->building[row]);
    card_write(card,
               (CardRow){.label = "Teachers",
                         .subject = SUBJECT_COMPANY,
                         .subject_id = school->company[row]},
               "%u", card.world->company.staff[row_of(card.world, company, school->company[row])]);
    card_line(card, "Teaching", "%.0f%% of the usual pace", 100 * school->quality[row]);
    card_write(card, (CardRow){.label = "Pupils' skills", .level = (int64_t)skill}, "%.1f", skill);
    list_persons(card, "Pupils", card.world->person.school, school->rows.id[row],
                 school->places[row]);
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

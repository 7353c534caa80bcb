/* The troubles at the top of a card, each with its chain of causes. */
#include "command/remedies.h"
#include "game/business/limits.h"
#include "game/petitions.h"
#include "sim/economy/market.h"
#include "sim/economy/player_books.h"
#include "sim/economy/port.h"
#include "sim/economy/upkeep.h"
#include "sim/economy/world_prices.h"
#include "sim/land/lots.h"
#include "sim/life/happiness.h"
#include "sim/life/schedule.h"
#include "sim/seasons.h"
#include "view/cards/card.h"
#include "view/cards/deals.h"
#include "view/cards/rail.h"
#include "view/cards/transit.h"
#include "world/gateways.h"
#include <stdarg.h>
#include <stdio.h>

enum {
    FAILING_FROM_DAYS = 3
};

static void write_chain(Card card, Cause first)
{
    Why chain = why_chain(card.world, first);
    FOR_EACH (cause, &chain) {
        Pointer pointer = why_pointer(card.world, *cause);
        char *text = cause_text(card.world, *cause);
        card_write(card,
                   (CardRow){.label = "because",
                             .subject = (int)pointer.subject,
                             .subject_id = pointer.id,
                             .at = {&pointer.at, pointer.has_place},
                             .part = PART_CAUSE},
                   "%s", text);
        free(text);
    }
}

void card_trouble(Card card, Cause first, const char *format, ...)
{
    char trouble[300];
    va_list args;
    va_start(args, format);
    vsnprintf(trouble, sizeof trouble, format, args);
    va_end(args);
    card_write(card, (CardRow){.label = "Why", .part = PART_TROUBLE}, "%s", trouble);
    write_chain(card, first);
}

static void explain_concern(Card card, Row person, Concern concern)
{
    static const char *const states[CONCERNS] = {
        [CONCERN_HUNGER] = "is hungry",
        [CONCERN_NO_WORK] = "has no work",
        [CONCERN_NO_SCHOOL] = "has no school place",
        [CONCERN_CUT_OFF] = "cannot get where they need to",
        [CONCERN_HIGH_TAX] = "resents the tax",
        [CONCERN_CROWDING] = "lives in a crowded home",
        [CONCERN_DANGEROUS_JUNCTION] = "lives by a dangerous junction",
        [CONCERN_NO_PARK] = "has no park within reach of home",
        [CONCERN_POLLUTION] = "lives in dirt and noise, and falls ill more often",
        [CONCERN_RUN_DOWN] = "lives among run-down streets",
        [CONCERN_SERVICES] = "is let down by the district's services",
    };
    const World *world = card.world;
    const char *name = text_of(world, person, name, person);
    Point home = building_point(world, person_home(world, person));
    CardRow row = {.label = "Why",
                   .subject = SUBJECT_PERSON,
                   .subject_id = world->person.rows.id[person],
                   .at = {&home, 1},
                   .part = PART_TROUBLE};
    Id lacks = world->household.lacks[person_household(world, person)];
    if (concern == CONCERN_LONG_COMMUTE)
        card_write(card, row, "%s takes %.0f minutes of the town's day to get to %s", name,
                   schedule_commute_ticks(world, person) / ticks_in(world, 1),
                   has_job(world, person) ? "work" : "school");
    else if (states[concern])
        card_write(card, row, "%s %s", name, states[concern]);
    else
        card_write(card, row, "%s's household could get no %s", name,
                   lacks ? world->rules->good.items[lacks - 1].name : "goods");
    write_chain(card, why_concern(world, person, concern));
}

static void explain_person(Card card, Row person)
{
    explain_illness(card, person);
    if (card.world->person.ill[person])
        card_trouble(card, NO_CAUSE, "%s is ill, until it mends or a clinic treats it",
                     text_of(card.world, person, name, person));
    Feelings feelings = feelings_of(card.world, person);
    if (!(feelings.grievances & concern_flag(CONCERN_LONG_COMMUTE)) ||
        !schedule_is_commuting(card.world, person))
        explain_journey(card, person);
    /* Hunger has the same chain as the empty shelves behind it. */
    if (feelings.grievances & concern_flag(CONCERN_HUNGER))
        feelings.grievances &= (uint16_t)~concern_flag(CONCERN_EMPTY_SHELVES);
    for (Concern concern = 0; concern < CONCERNS; concern++) {
        if (feelings.grievances & concern_flag(concern))
            explain_concern(card, person, concern);
    }
    explain_housing(card, person);
    explain_carless(card, person);
    explain_cut_off(card, person_home(card.world, person));
}

static void explain_school(Card card, Row school)
{
    const World *world = card.world;
    const char *name = text_of(world, school, name, school);
    if (why_holds(world, cause_of(&world->school, school)))
        card_trouble(card, cause_of(&world->school, school), "%s is short of teachers", name);
    uint32_t refused = 0;
    FOR_ROWS (row, &world->person)
        refused += !world->person.school[row] &&
                   why_table(world->person.reason[row]) == TABLE_school &&
                   world->person.reason_id[row] == world->school.rows.id[school];
    if (refused)
        card_trouble(card, NO_CAUSE, "%s had no place for %u who applied", name, refused);
}

static void explain_wear(Card card, Row building)
{
    const World *world = card.world;
    if (building_condition(world, building) < 1)
        card_trouble(card, (Cause){REASON_RUN_DOWN, world->building.district[building]},
                     "It is run down, and does only %.0f%% of the good that it could",
                     100 * building_condition(world, building));
}

static void explain_company(Card card, Row row)
{
    const World *world = card.world;
    const CompanyTable *company = &world->company;
    const char *name = text_of(world, company, name, row);
    Row building = company_building(world, row),
        school = find_of(world, school, company->school[row]);
    Cause cut_off = {REASON_CUT_OFF, company->building[row]};
    explain_outbreak_at(card, building);
    explain_cut_off(card, building);
    explain_wear(card, building);
    explain_parking_at(card, building);
    explain_contracts(card, row);
    if (school != NO_ROW) {
        if (world->building.region[building])
            card_trouble(card, cut_off, "The town's children cannot get to %s", name);
        explain_school(card, school);
        return;
    }
    /* A road may have been cut, or a worker have left, since the company last took stock. */
    const Cause causes[] = {
        cut_off, cause_of(company, row), {REASON_LACKS_STAFF, company->rows.id[row]}};
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        if (why_holds(world, causes[i])) {
            card_trouble(card, causes[i], "%s makes less than it could", name);
            break;
        }
    }
    bool is_players = company_is_players(world, row);
    if (company->profit_cents[row] < 0)
        card_trouble(card, (Cause){REASON_LOSSES, company->rows.id[row]},
                     "%s does not pay its way%s", name, is_players ? "" : ", and may close");
    if (is_players && firm_days_left(world, company_head(world, row)))
        card_trouble(card, NO_CAUSE, "%s", company_limit(world, row).text);
    else if (company->bad_days[row] >= FAILING_FROM_DAYS)
        card_trouble(card, NO_CAUSE, "%s has been idle or in debt for %u days, and may close", name,
                     company->bad_days[row]);
}

static void explain_port(Card card)
{
    const World *world = card.world;
    Row port = port_building(world);
    if (port == NO_ROW || !building_is_served(world, port))
        card_trouble(card,
                     port == NO_ROW ? (Cause){REASON_PORT_CLOSED, 0}
                                    : (Cause){REASON_CUT_OFF, world->building.rows.id[port]},
                     "Nothing can be imported or exported");
}

static void explain_building(Card card, Row row)
{
    const World *world = card.world;
    const BuildingTable *building = &world->building;
    Id id = building->rows.id[row];
    if (building->kind[row] == BUILDING_PARK)
        explain_wear(card, row);
    if (building->company[row]) {
        explain_company(card, row_of(world, company, building->company[row]));
        return;
    }
    explain_outbreak_at(card, row);
    explain_cut_off(card, row);
    explain_parking_at(card, row);
    if (kind_leads_outside(building->kind[row]) && row == port_main(world)) {
        explain_port(card);
    } else if (kind_is_great_work(building_use(world, row))) {
        explain_great_work(card, work_of_kind(building->kind[row]));
    } else if (building->region[row] ||
               (building->stranded[row] && !building_is_home(world, row))) {
        card_trouble(card, (Cause){REASON_CUT_OFF, id}, "%s",
                     building->residents[row] ? "Those who live here cannot get to the town"
                     : building->kind[row] == BUILDING_GATEWAY ? "Nobody comes to town by it"
                     : building->kind[row] == BUILDING_PARK    ? "It is hard to get to"
                                                               : "Nobody will move in");
    } else if (building->state[row] == STATE_SITE && building->materials_due[row] > 0) {
        card_trouble(card, cause_of(building, row), "The builders are waiting for %.1f materials",
                     building->materials_due[row]);
    } else if (building->state[row] == STATE_BURNT) {
        card_trouble(card, cause_of(building, row), "It is a ruin, until %s",
                     zone_for(building->kind[row])
                         ? "the town wants it again or its district rebuilds it"
                         : "its district rebuilds it");
    } else if (building->state[row] == STATE_ABANDONED) {
        card_trouble(card, (Cause){REASON_STOOD_EMPTY, 0}, "It is abandoned");
    }
    if (building_is_home(world, row) && building->pollution[row] >= POLLUTED_POINTS)
        card_trouble(card, why_polluted(world, row),
                     "Dirt and noise lower its rent, and its residents' health");
    if (home_is_crowded(world, row))
        card_trouble(card, (Cause){REASON_NO_HOMES, 0},
                     "It is crowded, with %u people in %u places", building->residents[row],
                     building_places(world, row));
}

static void explain_shortage(Card card, Row row)
{
    const GoodTable *good = &card.world->good;
    if (good->shortfall[row] >= 1)
        card_trouble(card, cause_of(good, row), "%.0f %s were asked for in vain yesterday",
                     good->shortfall[row], text_of(card.world, good, name, row));
}

static void explain_price(Card card, Row good)
{
    const World *world = card.world;
    const char *name = text_of(world, good, name, good);
    Cause cause = why_dear(world, good);
    if (cause.reason)
        card_trouble(card, cause, "It takes more than usual to %s %s",
                     cause.reason == REASON_WORLD_PRICE ? "import" : "make", name);
    else if (world_price_is_high(world, good))
        card_trouble(
            card, (Cause){REASON_WORLD_PRICE, good + 1},
            "It takes more than usual to import %s, and the outside wants more of the town's",
            name);
}

static void explain_good(Card card, Row good)
{
    explain_shortage(card, good);
    explain_price(card, good);
}

static void explain_petition(Card card, Row row)
{
    Concern concern = card.world->petition.kind[row];
    if (concern == CONCERN_DEBT)
        explain_debt(card, district_row(card.world->petition.district[row]));
    if (concern == CONCERN_FORECAST) {
        char *crisis = season_crisis(card.world, season_row(card.world));
        card_trouble(card, NO_CAUSE, "%s", crisis);
        free(crisis);
    }
    if (!concern_flag(concern))
        return;
    Row speaker = petition_speaker(card.world, row);
    if (speaker != NO_ROW)
        explain_concern(card, speaker, concern);
    else
        card_trouble(card, NO_CAUSE,
                     "Nobody who signed it still has this trouble, so it will soon close");
}

/* Its card lists its petitions in a place of their own. */
static void explain_district(Card card, Row district)
{
    const World *world = card.world;
    const PetitionTable *petition = &world->petition;
    const char *name = text_of(world, district, name, district);
    explain_finances(card, district);
    FOR_ROWS (row, petition) {
        if (card.only_troubles && petition->district[row] == district_id(district) &&
            petition->people[row])
            card_write(card,
                       (CardRow){.label = "Why",
                                 .subject = SUBJECT_PETITION,
                                 .subject_id = petition->rows.id[row],
                                 .part = PART_TROUBLE},
                       "%u residents of %s petition: %s", petition->people[row], name,
                       concern_title(petition->kind[row]));
    }
}

/* Its card has all this in other words. */
static void explain_town(Card card, Row row)
{
    const World *world = card.world;
    if (!card.only_troubles || !world->person.rows.count)
        return;
    if (world->world.crisis[row])
        card_trouble(card, NO_CAUSE, "%s", crisis_text(world->world.crisis[row]));
    explain_port(card);
    FOR_ROWS (good, &world->good) {
        if (good_is_short(world, good))
            explain_shortage(card, good);
        if (world->rules->good.items[good].wanted_per_day > 0 && why_dear(world, good).reason)
            explain_price(card, good);
    }
    FOR_ROWS (district, &world->district)
        explain_district(card, district);
}

void explain(Card card, Subject subject, Row row)
{
    static void (*const explainers[SUBJECTS])(Card, Row) = {
        [SUBJECT_PERSON] = explain_person,
        [SUBJECT_BUILDING] = explain_building,
        [SUBJECT_LINK] = explain_link,
        [SUBJECT_COMPANY] = explain_company,
        [SUBJECT_SCHOOL] = explain_company,
        [SUBJECT_NODE] = explain_node,
        [SUBJECT_VEHICLE] = explain_vehicle,
        [SUBJECT_BUS_LINE] = explain_line,
        [SUBJECT_STOP] = explain_stop,
        [SUBJECT_DISTRICT] = explain_district,
        [SUBJECT_PETITION] = explain_petition,
        [SUBJECT_GOOD] = explain_good,
        [SUBJECT_TOWN] = explain_town,
        [SUBJECT_OFFER] = explain_offer,
        [SUBJECT_GREAT_WORK] = explain_great_work,
        [SUBJECT_MOTION] = explain_motion,
        [SUBJECT_CAR_PARK] = explain_car_park,
        [SUBJECT_STATION] = explain_station,
        [SUBJECT_TRAIN] = explain_train,
        [SUBJECT_LEVEL_CROSSING] = explain_level_crossing,
    };
    if (subject == SUBJECT_SCHOOL)
        row = row_of(card.world, company, card.world->school.company[row]);
    if (explainers[subject])
        explainers[subject](card, row);
}

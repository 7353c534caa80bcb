/* The troubles at the top of a card, each with its chain of causes. */
#include "game/petitions.h"
#include "sim/people/happiness.h"
#include "sim/people/schedule.h"
#include "view/card.h"
#include "view/disease_card.h"
#include <stdarg.h>
#include <stdio.h>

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

void explain_concern(Card card, Row person, Concern concern)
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
                   world->person.company[person] ? "work" : "school");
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
    Feelings feelings = feelings_of(card.world, person);
    /* Hunger has the same chain as the empty shelves behind it. */
    if (feelings.grievances & concern_flag(CONCERN_HUNGER))
        feelings.grievances &= (uint16_t)~concern_flag(CONCERN_EMPTY_SHELVES);
    for (Concern concern = CONCERN_HUNGER; concern <= CONCERN_NO_PARK; concern++) {
        if (feelings.grievances & concern_flag(concern))
            explain_concern(card, person, concern);
    }
}

static void explain_company(Card card, Row company)
{
    const World *world = card.world;
    explain_outbreak_at(card, company_building(world, company));
    Row school = find_of(world, school, world->company.school[company]);
    if (school != NO_ROW && world->school.reason[school])
        card_trouble(card, cause_of(&world->school, school), "%s is short of teachers",
                     text_of(world, company, name, company));
    else if (school == NO_ROW && world->company.reason[company])
        card_trouble(card, cause_of(&world->company, company), "%s makes less than it could",
                     text_of(world, company, name, company));
}

static void explain_building(Card card, Row row)
{
    const BuildingTable *building = &card.world->building;
    if (!building->company[row])
        explain_outbreak_at(card, row);
    if (building->company[row]) {
        explain_company(card, row_of(card.world, company, building->company[row]));
    } else if (building->region[row] ||
               (building->stranded[row] && !building_is_home(card.world, row))) {
        card_trouble(card, (Cause){REASON_CUT_OFF, building->rows.id[row]}, "Nobody will move in");
    } else if (building->state[row] == STATE_SITE && building->materials_due[row] > 0) {
        card_trouble(card, cause_of(building, row), "The builders are waiting for %.1f materials",
                     building->materials_due[row]);
    } else if (building->state[row] == STATE_ABANDONED) {
        card_trouble(card, (Cause){REASON_STOOD_EMPTY, 0}, "It is abandoned");
    }
}

void explain(Card card, Subject subject, Row row)
{
    const World *world = card.world;
    Row speaker =
        subject == SUBJECT_PETITION ? find_of(world, person, world->petition.speaker[row]) : NO_ROW;
    if (subject == SUBJECT_PERSON)
        explain_person(card, row);
    else if (subject == SUBJECT_COMPANY || subject == SUBJECT_SCHOOL)
        explain_company(card, subject == SUBJECT_SCHOOL
                                  ? row_of(world, company, world->school.company[row])
                                  : row);
    else if (subject == SUBJECT_BUILDING)
        explain_building(card, row);
    else if (subject == SUBJECT_VEHICLE && why_vehicle(world, row).reason)
        card_trouble(card, why_vehicle(world, row), "It is running late");
    else if (subject == SUBJECT_GOOD && world->good.shortfall[row] >= 1)
        card_trouble(card, cause_of(&world->good, row), "%.0f were asked for in vain yesterday",
                     world->good.shortfall[row]);
    else if (speaker != NO_ROW)
        explain_concern(card, speaker, world->petition.kind[row]);
}

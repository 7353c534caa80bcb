/* What outbreaks add to cards and to chains of causes. */
#include "world/disease.h"
#include "sim/disease/wards.h"
#include "sim/life/schedule.h"
#include "view/cards/card.h"

static const char *name_of(const World *world, int64_t person)
{
    Row row = find_of(world, person, person);
    if (row != NO_ROW)
        return text_of(world, person, name, row);
    FOR_ROWS (gone, &world->departed) {
        if (world->departed.person[gone] == person)
            return text_of(world, departed, name, gone);
    }
    return "a former resident";
}

static void tell_where(Text *text, const World *world, Row row)
{
    static const char *const phrases[VENUES] = {
        [VENUE_HOME] = "at home",         [VENUE_CLASS] = "in class",
        [VENUE_SCHOOL] = "at school",     [VENUE_WORK] = "at work",
        [VENUE_SHOP] = "at the shops",    [VENUE_OUTING] = "on an outing",
        [VENUE_CLINIC] = "at a clinic",   [VENUE_BUS] = "on a bus",
        [VENUE_STREET] = "in the street",
    };
    Venue venue = world->infection.venue[row];
    Row building = find_of(world, building, world->infection.building[row]);
    Row company =
        building == NO_ROW ? NO_ROW : find_of(world, company, world->building.company[building]);
    if (company == NO_ROW)
        text_append(text, " %s", phrases[venue]);
    else
        text_append(text, "%s at %s", venue == VENUE_CLASS ? " in class" : "",
                    text_of(world, company, name, company));
}

void tell_infection(Text *text, const World *world, Row row)
{
    const InfectionTable *infection = &world->infection;
    Row strain = find_of(world, strain, infection->strain[row]);
    const char *name = name_of(world, infection->person[row]),
               *what = strain == NO_ROW ? "it" : text_of(world, strain, name, strain);
    if (infection->venue[row] == VENUE_NONE) {
        text_append(text, "%s was a first case of %s", name, what);
    } else {
        text_append(text, "%s caught %s from %s", name, what,
                    name_of(world, infection->source[row]));
        tell_where(text, world, row);
    }
    long long minute = llround(infection->day[row] * 1440);
    text_append(text, ", on day %lld at %02lld:%02lld", minute / 1440, minute / 60 % 24,
                minute % 60);
}

static const char *plight(const World *world, Row illness, Row person)
{
    if (world->illness.stage[illness] == ILLNESS_DYING)
        return ", and will not last the night";
    if (has_bed(world, person))
        return ", and has a clinic's bed";
    if (lacks_bed(world, illness))
        return ", and is waiting for a clinic's bed";
    if (world->illness.stage[illness] == ILLNESS_IN_BED)
        return ", and keeps to their bed";
    return illness_is_sociable(world, illness) ? ", and seeks out healthy company"
                                               : ", but is up and about";
}

static void explain_shutdown(Card card, Id building, const char *what)
{
    const World *world = card.world;
    Row row = shutdown_of(world, building);
    if (row == NO_ROW)
        return;
    Id deed = (Id)world->shutdown.deed[row];
    card_trouble(card, find_of(world, deed, deed) == NO_ROW ? NO_CAUSE : (Cause){REASON_DEED, deed},
                 "%s to the end of day %u", what, world->shutdown.last_day[row]);
}

void explain_illness(Card card, Row person)
{
    const World *world = card.world;
    Row illness = illness_of(world, person);
    if (has_reached(world, person, ILLNESS_ILL))
        card_trouble(card, why_illness(world, person), "%s has %s%s",
                     text_of(world, person, name, person),
                     strain_rules(world, world->illness.strain[illness])->name,
                     plight(world, illness, person));
    explain_shutdown(card, world->person.home[person], "Their home is in quarantine");
}

void explain_outbreak_at(Card card, Row building)
{
    const World *world = card.world;
    Id id = world->building.rows.id[building];
    bool home = building_is_home(world, building);
    explain_shutdown(card, id, home ? "It is in quarantine" : "It is closed");
    uint32_t count = 0;
    Row first = NO_ROW;
    FOR_ROWS (illness, &world->illness) {
        Row person = illness_person(world, illness);
        if (world->illness.stage[illness] < (home ? ILLNESS_ILL : ILLNESS_IN_BED) ||
            (home ? world->person.home[person] : person_duty(world, person).building) != id)
            continue;
        first = count++ ? first : person;
    }
    if (count)
        card_trouble(card, why_illness(world, first), "%u of its people %s %s", count,
                     count == 1 ? "is" : "are", home ? "ill" : "away ill");
    if (world->illness.rows.count && ward_beds(world, building))
        card_line(card, "Beds", "%u of %u taken", ward_patients(world, building),
                  ward_beds(world, building));
}

void describe_health(Card card, Row person)
{
    const World *world = card.world;
    FOR_ROWS (disease, &world->disease) {
        Row row = immunity_of(world, person, disease);
        if (row != NO_ROW)
            card_line(card, "Immunity", "%s %s",
                      world->immunity.vaccine[row] ? "Vaccinated against" : "Has had",
                      text_of(world, strain, name, world->immunity.strain[row] - 1));
    }
    if (!has_reached(world, person, ILLNESS_ILL))
        return;
    Row illness = illness_of(world, person);
    card_setting(card, "Disease",
                 text_format("carry person=%u to=%s", world->person.rows.id[person],
                             has_bed(world, person) ? "home" : "clinic"),
                 "%s, %s", text_of(world, strain, name, world->illness.strain[illness] - 1),
                 enum_severity.values[world->illness.severity[illness]]);
}

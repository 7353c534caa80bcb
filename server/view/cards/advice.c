#include "view/cards/advice.h"
#include "command/precautions.h"
#include "command/remedies.h"
#include "command/remedy_junctions.h"
#include "command/remedy_sites.h"
#include "protocol/command_line.h"
#include "sim/economy/economy.h"
#include "sim/land/lots.h"
#include "sim/life/happiness.h"
#include "sim/people/schools.h"
#include "view/cards/card.h"
#include "world/crises.h"
#include "world/roads.h"
#include <stdarg.h>
#include <stdio.h>

typedef struct {
    const World *world;
    Concern concern;
    Row district, speaker;
    Point at;
    Text *text;
} Case;

/* Returns true, as there was something to say. */
__attribute__((format(printf, 2, 3))) static bool advise(const Case *of, const char *format, ...)
{
    char words[400];
    va_list args;
    va_start(args, format);
    vsnprintf(words, sizeof words, format, args);
    va_end(args);
    char clean[sizeof words];
    text_clean(clean, sizeof clean, words); /* Cutting may have split a character. */
    text_append(of->text, "%s", clean);
    return true;
}

static const char *district_name(const Case *of, Row district)
{
    return text_of(of->world, district, name, district);
}

/* Says whose business something is, unless it is in their own district. */
static bool advise_abroad(const Case *of, Row district, const char *what, const char *ask)
{
    if (district == of->district)
        return false;
    char *stewards = district_stewards(of->world, district, ", ");
    if (*stewards)
        advise(of, "%s is in %s. Ask %s to %s.", what, district_name(of, district), stewards, ask);
    else
        advise(of,
               "%s is in %s, which has no steward. It is for the caretaker, or a player who takes "
               "it, to %s.",
               what, district_name(of, district), ask);
    free(stewards);
    return true;
}

static bool advise_room(const Case *of, BuildingKind kind)
{
    const World *world = of->world;
    const char *name = enum_building_kind.values[kind], *zone = enum_zone.values[zone_for(kind)];
    if (!has_room_waiting(world, of->district, of->at, kind))
        return advise(of,
                      "It takes %s %s, and no free lot was found in %s. Lay a street into open "
                      "land, or demolish something.",
                      zone_for(kind) ? "land zoned for" : "a", zone_for(kind) ? zone : name,
                      district_name(of, of->district));
    if (kind == BUILDING_PARK)
        return advise(of, "A park has opened near them. Give them a few hours to notice.");
    if (!zone_for(kind))
        return advise(of, "A new %s has opened, and takes on teachers and pupils at midnight.",
                      name);
    if (kind == BUILDING_HOUSE && !world->demand.wanted[kind])
        return advise(
            of, "Land is zoned for homes, but builders wait while the town has spare ones. Large "
                "households move as room comes free; apartments that you build give them more.");
    return advise(of,
                  "Land zoned for %s is waiting for builders, who need materials and a day or two. "
                  "To be sure of it, build the %s yourself.",
                  zone, zone_for(kind) == ZONE_HOMES ? "homes" : "premises");
}

static bool advise_poverty(const Case *of)
{
    const World *world = of->world;
    if (!economy_of(world)->has_budget[SERVICE_SUPPORT])
        return false;
    return advise(
        of,
        "They cannot afford food. Support, now at %d%%, is paid at midnight to children, the "
        "jobless and the old; for earners, it takes a lower tax or cheaper food and rent.",
        world->district.support_percent[of->district]);
}

static bool advise_junction(const Case *of, Cause cause, Row node)
{
    const World *world = of->world;
    bool dangerous = cause.reason == REASON_NEAR_MISSES;
    if (advise_abroad(of, district_at(world, node_point(world, node)), "The junction",
                      dangerous ? "put up stop signs or signals"
                                : "widen it or build a roundabout"))
        return true;
    if (junction_is_on_trial(world, node))
        return advise(of, "The junction has just been changed. Give it a whole day's traffic to "
                          "show the effect.");
    return advise(of, "%s",
                  dangerous ? "Signs and signals have done what they can there. Lower the speed "
                              "limit, build a roundabout, or give the traffic another way."
                            : "The junction has no room for more. Build a road that avoids it, or "
                              "a bus line to take cars off it.");
}

static bool advise_company(const Case *of, Reason reason, Row row)
{
    const char *name = text_of(of->world, company, name, row);
    bool jobs = of->concern == CONCERN_NO_WORK;
    switch (reason) {
    case REASON_LACKS_STAFF:
    case REASON_LOW_PAY:
        return advise(
            of, "%s needs workers. Homes near it, a bus line to it or a college would bring them.",
            name);
    case REASON_SOLD_OUT:
        return advise(of,
                      "%s is making more for tomorrow. If the shelves stay empty there is room for "
                      "a rival, which any player can found.",
                      name);
    default:
        return advise(
            of, "%s is in trouble. %s", name,
            jobs ? "A lower tax leaves its customers more to spend; premises for other trades, or "
                   "a player's new company, would give its workers somewhere to go."
                 : "If it fails, a rival will take its custom; any player can found one now, or "
                   "offer to buy it.");
    }
}

static bool advise_school(const Case *of, Row school)
{
    const World *world = of->world;
    return advise_abroad(of, building_district(world, school_building(world, school)), "The school",
                         "raise the budget for schools") ||
           advise(of,
                  "%s has too few teachers, or too weak. It hires at midnight; a larger budget for "
                  "schools, or homes near it, would help.",
                  text_of(world, school, name, school));
}

static bool advise_training(const Case *of, Reason reason, Row process)
{
    const ProcessRules *rules = &of->world->rules->process.items[process];
    char *skills = process_skills_text(of->world, rules);
    if (reason == REASON_NOT_TAUGHT)
        advise(of, "Put %s on the curriculum of a trade school or a university.", skills);
    else if (reason == REASON_FEW_STUDENTS)
        advise(of,
               "People are training in %s, which takes years. More places at a trade school would "
               "bring more.",
               skills);
    else
        advise(of,
               "The town needs people with level %d in %s. A trade school or a university would "
               "train them, over some years.",
               rules->least_level, skills);
    free(skills);
    return true;
}

static bool advise_treasury(const Case *of, Reason reason, Row district)
{
    const World *world = of->world;
    if (advise_abroad(of, district, "The cause",
                      reason == REASON_BUDGET ? "restore its budget"
                                              : "mend its finances, which a gift would help"))
        return true;
    if (reason == REASON_TREASURY_EMPTY)
        return advise(of, "The treasury is empty, and can borrow no more. Cut a budget, demolish "
                          "what costs upkeep, raise the tax, or ask a neighbour for a gift.");
    return reason == REASON_TAX && of->concern == CONCERN_HIGH_TAX &&
           advise(of, "The tax is %d%%. They withdraw this once it is under %d%%.",
                  world->district.tax_percent[district], HIGH_TAX_PERCENT);
}

static bool advise_cut_off(const Case *of, Row building)
{
    const World *world = of->world;
    if (advise_abroad(of, building_district(world, building), "The place that cannot be reached",
                      "mend the roads to it"))
        return true;
    return advise(of, "%s",
                  world->building.region[building]
                      ? "Build a road that joins the place to the town's streets, or undo whatever "
                        "cut it off."
                      : "No way leads both to the place and back. Look for one-way streets, banned "
                        "turns and roads with no lane for that traffic.");
}

/* False if there is nothing to say of this cause. */
static bool advise_on(const Case *of, Cause cause)
{
    const World *world = of->world;
    Row row;
    if (!why_row(world, cause, &row) || !why_holds(world, cause))
        return false;
    switch (cause.reason) {
    case REASON_NO_PREMISES:
        return advise_room(of, world->rules->process.items[row].building);
    case REASON_NO_SCHOOL:
    case REASON_SCHOOL_FULL:
        return advise_room(of, BUILDING_SCHOOL);
    case REASON_NO_HOMES:
    case REASON_HIGH_RENT:
        return advise_room(of, BUILDING_HOUSE);
    case REASON_NO_MONEY:
    case REASON_LOW_INCOME:
    case REASON_MORTGAGE:
        return advise_poverty(of);
    case REASON_BUDGET:
    case REASON_TREASURY_EMPTY:
    case REASON_TAX:
        return advise_treasury(of, cause.reason, row);
    case REASON_DELAYED_AT:
    case REASON_NEAR_MISSES:
        return advise_junction(of, cause, row);
    case REASON_CUT_OFF:
    case REASON_NO_ROUTE:
        return advise_cut_off(of, row);
    case REASON_SOLD_OUT:
    case REASON_LACKS_STAFF:
    case REASON_LOW_PAY:
    case REASON_NO_CASH:
    case REASON_NO_CREDIT:
    case REASON_LOSSES:
    case REASON_FEW_ORDERS:
        return advise_company(of, cause.reason, row);
    case REASON_NO_TEACHERS:
    case REASON_WEAK_TEACHERS:
        return advise_school(of, row);
    case REASON_LACKS_SKILL:
    case REASON_NO_COURSE:
    case REASON_NOT_TAUGHT:
    case REASON_FEW_STUDENTS:
        return advise_training(of, cause.reason, row);
    case REASON_OUTSKILLED:
    case REASON_UNQUALIFIED:
        return advise(of, "The jobs go to people with more skill. A college would retrain them, "
                          "and new companies would need more hands.");
    case REASON_STILL_LOOKING:
        return advise(of, "They have only begun to look, and companies hire at midnight. New "
                          "companies would give them more to choose from.");
    case REASON_NO_MAKER:
    case REASON_PORT_FULL:
    case REASON_LACKS_SUPPLY:
        if (world->rules->good.items[row].care)
            return false;
        return advise(of,
                      "The town needs its own maker of %s. Residents found one where there are "
                      "premises, and any player can.",
                      in_words(world->rules->good.items[row].name).text);
    case REASON_NO_FOUNDER:
        return advise(of,
                      "No resident is free to found a %s, but any player can. More homes would "
                      "bring more people.",
                      in_words(world->rules->process.items[row].name).text);
    case REASON_PORT_CLOSED:
        return advise(of, "Nothing comes by the port, so the town has only what it makes. Zone "
                          "farms and industry, or found a company for what is short.");
    case REASON_BLIGHT:
    case REASON_BAD_HARVEST:
        return advise(of,
                      "The harvest will recover. Until then, the food store and more farms make up "
                      "the loss%s.",
                      economy_of(world)->has_budget[SERVICE_SUPPORT]
                          ? ", and higher support keeps the poorest fed"
                          : "");
    case REASON_HOARDING:
        return advise(of, "The hoarding ends once pantries are full. Only a food store that was "
                          "filled beforehand helps until then.");
    case REASON_DIRT:
        return advise(of, "A park next to their homes would keep off much of it. So would a "
                          "pollution charge from the council, or zoning industry further off.");
    case REASON_NOISE:
        return advise(of, "A park next to their homes would keep off much of it. So would another "
                          "way for the traffic, or a bus line.");
    case REASON_FIRE:
        return advise_abroad(of, building_district(world, row), "The ruin", "rebuild it");
    case REASON_INFECTED:
        return advise(
            of,
            "Illness keeps workers at home. Quarantine and vaccination end an outbreak sooner.");
    case REASON_ON_THE_ROAD:
        return advise(of, "The goods are on their way. If they are often late, ease the roads that "
                          "they take.");
    default:
        return false;
    }
}

static bool advise_on_concern(const Case *of)
{
    static const char *const texts[CONCERNS] = {
        [CONCERN_HUNGER] = "They shop again tomorrow. If they stay hungry, the town needs more "
                           "farms and food shops near them.",
        [CONCERN_EMPTY_SHELVES] = "They shop again tomorrow. If the shelves stay empty, zone "
                                  "commerce near them, or found a company for what is short.",
        [CONCERN_NO_CARE] = "The town lacks people to treat them. Residents open a clinic where "
                            "one stands empty, and any player can found one.",
        [CONCERN_NO_WORK] = "No trade is waiting for premises. A lower tax leaves people more to "
                            "spend, works pay builders, and any player can found a company.",
        [CONCERN_NO_SCHOOL] = "Children apply again at midnight. If they are turned away, it takes "
                              "another school or more teachers.",
        [CONCERN_LONG_COMMUTE] = "They live far from their work or school. A bus line or a faster "
                                 "road would help, or workplaces and a school nearer their homes.",
        [CONCERN_CUT_OFF] = "The way has been mended, and they will try it again tomorrow.",
        [CONCERN_DANGEROUS_JUNCTION] =
            "The junction has been rebuilt, and they will notice by tomorrow.",
        [CONCERN_RUN_DOWN] = "Pay the upkeep in full, and order repairs.",
        [CONCERN_SERVICES] =
            "Bring the budgets back to the usual, and raise the tax to pay for them.",
        [CONCERN_DEBT] = "Spend less than the tax brings in, and repay. Interest rises with the "
                         "debt, and beyond its credit the caretaker takes the district over.",
        [CONCERN_FIRST_ROAD] = "Draw a street from one of yours into open land.",
        [CONCERN_FIRST_ZONE] =
            "No empty land was found here. Look after those who live in it instead: set its tax "
            "and budgets on its card, answer their petitions, and save for the next milestone.",
    };
    if (of->concern == CONCERN_FORECAST)
        return advise(of, "%s", precaution_text(crisis_announced(of->world)));
    if (of->concern == CONCERN_NO_PARK)
        return advise_room(of, BUILDING_PARK);
    for (BuildingKind kind = 0; of->speaker != NO_ROW && kind < BUILDING_KINDS; kind++) {
        if (premises_would_help(of->world, of->speaker, of->concern, kind))
            return advise_room(of, kind);
    }
    return advise(of, "%s",
                  texts[of->concern] ? texts[of->concern]
                                     : "Ask why, and mend what the chain of causes ends in.");
}

/* The cause nearest to the root that there is something to say of. */
static void advise_without_remedy(const Case *of, Row petition)
{
    const World *world = of->world;
    Row speaker = of->speaker;
    if (world->petition.people[petition] && speaker == NO_ROW) {
        advise(of, "Nothing more is needed. Those who signed it have been helped, and it will soon "
                   "close.");
        return;
    }
    Why chain =
        speaker == NO_ROW ? (Why){0} : why_chain(world, why_concern(world, speaker, of->concern));
    for (size_t i = chain.count; i-- > 0;) {
        if (advise_on(of, chain.items[i]))
            return;
    }
    advise_on_concern(of);
}

/* Such as "A new school". */
static void name_remedy(const Case *of, const Command *remedy)
{
    switch (remedy->kind) {
    case COMMAND_build_building:
        advise(of, "A new %s", enum_building_kind.values[remedy->as.build_building.kind]);
        break;
    case COMMAND_zone:
        advise(of, "Zoning for %s", enum_zone.values[remedy->as.zone.use]);
        break;
    case COMMAND_build_road:
        advise(of, "A new street");
        break;
    case COMMAND_repair:
        advise(of, "Repair work");
        break;
    case COMMAND_stock_food:
        advise(of, "Filling the food store");
        break;
    case COMMAND_vaccinate:
        advise(of, "Vaccination");
        break;
    case COMMAND_rebuild:
        advise(of, "Rebuilding the ruin");
        break;
    case COMMAND_set_junction:
    case COMMAND_build_roundabout:
    case COMMAND_restyle_road:
        advise(of, "A change to the junction");
        break;
    default:
        advise(of, "A change to the district's finances");
        break;
    }
}

/* What a remedy is for, where that is not plain from the command. */
static void advise_with_remedy(const Case *of, const Command *remedy)
{
    if (of->concern == CONCERN_FORECAST)
        advise(of, "%s%s", precaution_text(crisis_announced(of->world)),
               remedy->kind == COMMAND_borrow ? " First, a loan to pay for it." : "");
    else if (of->concern == CONCERN_POLLUTION)
        advise(of, "A park next to their homes keeps off much of it.");
    else if (remedy->kind == COMMAND_build_road && of->concern != CONCERN_FIRST_ROAD &&
             remedy->as.build_road.points.count == COUNT_OF(((Street *)NULL)->points))
        advise(of, "No free lot was found, so first a street opens up land.");
    else if (remedy->kind == COMMAND_borrow)
        advise(of, "A loan starts the services again. Only a higher tax or less spending keeps "
                   "them going.");
}

Guidance petition_guidance(const World *world, Row row)
{
    const PetitionTable *petition = &world->petition;
    Text text = {0};
    text_append(&text, "%s", "");
    Case of = {world,
               petition->kind[row],
               district_row(petition->district[row]),
               petition_speaker(world, row),
               {petition->x_m[row], petition->y_m[row]},
               &text};
    if (!remedy_is_read(world, row)) {
        advise(&of, "The caretaker sees to this in time. Take %s to act yourself.",
               district_name(&of, of.district));
        return (Guidance){"", text.items};
    }
    const char *line = text_of(world, petition, remedy, row);
    Command remedy;
    Outcome outcome = {0};
    bool offered = *line && command_from_line(&remedy, line, &outcome.error);
    if (offered && (remedy.kind == COMMAND_take_district ||
                    (command_check(world, petition_addressee(world, row), &remedy, &outcome) &&
                     !outcome.unchanged))) {
        advise_with_remedy(&of, &remedy);
        return (Guidance){line, text.items};
    }
    if (offered && !outcome.unchanged) {
        name_remedy(&of, &remedy);
        advise(&of, " would help, but %s.", outcome.error.text);
    } else {
        advise_without_remedy(&of, row);
    }
    return (Guidance){"", text.items};
}

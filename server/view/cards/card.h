/* server/view/cards/card.h
 *
 * Writes the lines of a card. The server words them, so that clients need know nothing of the
 * rules. Private to view/.
 */
#pragma once
#include "game/why.h"
#include "sim/scores.h"
#include "view/channel.h"
#include "world/catalogues.h"

typedef struct {
    const World *world;
    RowSet *rows; /* Where the lines go, */
    Text *text;   /* unless they are wanted as text. */
    bool only_troubles;
} Card;

/* False if there is no such subject. */
bool card_describe(Card card, Subject subject, Id id);
/* For a person, company or school that has gone. False if memory holds no record of it. */
bool card_describe_past(Card card, Subject subject, Id id);
/* A command may remove the subject of the card that offered it, so this says what became of it. */
void card_describe_gone(Card card, Subject subject, Id id);

/* `line` gives all but the id and the value. */
void card_write(Card card, CardRow line, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
#define card_line(card, name, ...) card_write(card, (CardRow){.label = (name)}, __VA_ARGS__)
/* A line with a command that changes it. It frees the command. */
#define card_setting(card, name, typed, ...)                                                       \
    do {                                                                                           \
        char *command = (typed);                                                                   \
        card_write(card, (CardRow){.label = (name), .command = command}, __VA_ARGS__);             \
        free(command);                                                                             \
    } while (0)
void card_heading(Card card, const char *label);
/* A line that names a subject and leads to its card; nothing if there is no such subject. */
void card_link(Card card, const char *label, Subject subject, Id id);
/* Likewise, but for one that may have gone. */
void card_past_link(Card card, const char *label, Subject subject, Id id);
/* Has a line lead to a subject, if that has a card, whether or not it has gone. */
void card_lead_to(Card card, CardRow *line, Subject subject, Id id);
/* Lists the persons who have `id` in a column of theirs, under a count of them and the places. */
void list_persons(Card card, const char *label, const Id *column, Id id, uint32_t places);
/* The name of a subject that has gone, or NULL if memory holds no record of it. */
const char *past_name(const World *world, Subject subject, Id id);
/* A person's row of `departed`, or NO_ROW. */
Row departed_row(const World *world, int64_t person);
bool subject_has_place(Subject subject);
/* False if there is no such subject, or it has no place. */
bool subject_is_at(const World *world, Subject subject, Id id, Point *at);
/* The subject's name, for the caller to free. */
char *subject_name(const World *world, Subject subject, Row row);

void describe_person(Card card, Row row);
void describe_family(Card card, Row row);
void describe_building(Card card, Row row);
void describe_gateway(Card card, Row row);
void describe_outsider(Card card, Row row);
void describe_job_beyond(Card card, Row person);
void describe_link(Card card, Row row);
void describe_link_use(Card card, Row row);
void describe_company(Card card, Row row);
void describe_school(Card card, Row row);
/* The line that sets a school's curriculum. */
void describe_subjects(Card card, const char *label, Row row);
void describe_node(Card card, Row row);
void describe_vehicle(Card card, Row row);

/* These read history, and serve as well for those that have gone. */
void describe_life(Card card, Id person);
void describe_family_of_departed(Card card, Row row);
void describe_firms_once_owned(Card card, Id person);
void describe_company_story(Card card, Id company);
void describe_company_years(Card card, Id company);
void describe_school_years(Card card, Id school);
void describe_district_years(Card card, Id district);

void describe_district(Card card, Row row);
void describe_petition(Card card, Row row);
void describe_good(Card card, Row row);
void describe_town(Card card, Row row);

/* A line that says what is wrong, and then one for each cause behind it. */
void card_trouble(Card card, Cause first, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
/* The deed behind a trouble, which may be 0. */
static inline Cause by_deed(int64_t deed)
{
    return deed ? (Cause){REASON_DEED, (Id)deed} : NO_CAUSE;
}
/* The troubles of any subject. */
void explain(Card card, Subject subject, Row row);
void explain_debt(Card card, Row row);
/* A district's debt, tax and tenders. */
void explain_finances(Card card, Row row);
/* The troubles of roads and of whoever is on them. */
void explain_link(Card card, Row link);
void explain_node(Card card, Row node);
void explain_vehicle(Card card, Row vehicle);
/* Those who can no longer get to a building, and the deed that saw to it. */
void explain_cut_off(Card card, Row building);
/* Whatever holds a person up on their way. */
void explain_journey(Card card, Row person);

/* A building's rent, price and owners, and a person's rent, savings and buildings. */
void describe_ownership(Card card, Row building);
void describe_holdings(Card card, Row person);
/* A household's arrears, and a cause of them in words. */
void explain_housing(Card card, Row person);
void tell_housing(Text *text, const World *world, Reason reason, Row row);

/* A link of the transmission tree, in words. */
void tell_infection(Text *text, const World *world, Row row);
/* A person's illness, with its chain, and their quarantine. */
void explain_illness(Card card, Row person);
/* A building's closure, and those who are missing from it or lying in it. */
void explain_outbreak_at(Card card, Row building);
/* A person's immunity, and the commands that carry them. */
void describe_health(Card card, Row person);

/* Cars and parking, on the card of each of these. */
void describe_car_park(Card card, Row row);
void describe_kerb(Card card, Row link);
void describe_own_parking(Card card, Row building);
void describe_district_parking(Card card, Row district);
void describe_town_cars(Card card);
void describe_vehicles(Card card, Row person);
void explain_car_park(Card card, Row row);
void explain_parking_at(Card card, Row building);
void explain_carless(Card card, Row person);
void tell_parking(Text *text, const World *world, Reason reason, Row building);

/* A season's table, best first; empty in a sandbox. It owns its text. */
typedef VEC(StandingRow) Standings;

Standings standings_take(const World *world);
/* A zeroed row if the district has none. */
StandingRow standing_of(const Standings *standings, Row district);
void standings_free(Standings *standings);

/* Where someone is going, such as "to the shops"; what they are doing on a visit; and who is with
 * them, and where they mean to go for the rest of the day. */
const char *person_whither(const World *world, Row person);
void describe_visit(Card card, Row person);
void describe_plan(Card card, Row person);
void describe_friends(Card card, Row person);

/* A person's education, what they trained for, and what kept them from more. */
void describe_learning(Card card, Row row);
/* One of the causes that why_unskilled gives, in words. */
void tell_training(Text *text, const World *world, Reason reason, Row row);

/* A line that names a person, with their age and face, and leads to their card. */
void card_person_aged(Card card, Row person);

/* Each is for the caller to free. */
char *person_face(const World *world, Row row);
/* Such as "metalwork and engineering". */
char *process_skills_text(const World *world, const ProcessRules *process);
char *cause_text(const World *world, Cause cause);
char *district_trend(const World *world, Row row);
/* Such as "Owes $8,000 at 4% a day", and "Takeover in 2 days"; or empty. */
char *district_debt_text(const World *world, Row row);
char *district_warning(const World *world, Row row);
char *season_crisis(const World *world, Row row);
/* Such as "Going north". */
char *direction_label(const World *world, Row link, Leg leg);
char *node_name(const World *world, Row row);
char *vehicle_name(const World *world, Row row);

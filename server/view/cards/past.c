/* Persons, companies and schools that have gone, as far back as memory holds them. */
#include "sim/economy/economy.h"
#include "view/cards/card.h"

Row departed_row(const World *world, int64_t person)
{
    FOR_ROWS (row, &world->departed) {
        if (world->departed.person[row] == person)
            return row;
    }
    return NO_ROW;
}

/* One whose demolition was undone may have closed more than once. */
static Row former_company_row(const World *world, Id company)
{
    Row last = NO_ROW;
    FOR_ROWS (row, &world->former_company)
        last = world->former_company.company[row] == company ? row : last;
    return last;
}

static Row last_school_year(const World *world, Id school)
{
    Row last = NO_ROW;
    FOR_ROWS (row, &world->school_year)
        last = world->school_year.school[row] == school ? row : last;
    return last;
}

static Row record_of(const World *world, Subject subject, Id id)
{
    return !id                          ? NO_ROW
           : subject == SUBJECT_PERSON  ? departed_row(world, id)
           : subject == SUBJECT_COMPANY ? former_company_row(world, id)
           : subject == SUBJECT_SCHOOL  ? last_school_year(world, id)
                                        : NO_ROW;
}

const char *past_name(const World *world, Subject subject, Id id)
{
    Row row = record_of(world, subject, id);
    return row == NO_ROW                ? NULL
           : subject == SUBJECT_PERSON  ? text_of(world, departed, name, row)
           : subject == SUBJECT_COMPANY ? text_of(world, former_company, name, row)
                                        : text_of(world, school_year, name, row);
}

static void describe_trade(Card card, const char *label, int64_t process)
{
    Row row = find_of(card.world, process, process);
    if (row != NO_ROW)
        card_line(card, label, "%s", in_words(card.world->rules->process.items[row].name).text);
}

static void describe_departed(Card card, Row row)
{
    static const char *const causes[DEATH_CAUSES] = {[DEATH_AGE] = "Old age",
                                                     [DEATH_OTHER] = "A mishap or a sudden illness",
                                                     [DEATH_AILMENT] = "An ailment",
                                                     [DEATH_HUNGER] = "Hunger"};
    const World *world = card.world;
    const DepartedTable *departed = &world->departed;
    Row disease = find_of(world, disease, departed->disease[row]);
    card_line(card, departed->fate[row] == FATE_DIED ? "Died" : "Left town", "On day %u, aged %d",
              departed->day[row], departed->age[row]);
    if (disease != NO_ROW)
        card_line(card, "Died of", "%s", text_of(world, disease, name, disease));
    else if (causes[departed->cause[row]])
        card_line(card, "Died of", "%s", causes[departed->cause[row]]);
    describe_trade(card, "Last trade", departed->trade[row]);
    if (economy_of(world)->has_accounts && departed->wealth_cents[row])
        card_line(card, "Was worth", "%s", sum_text((double)departed->wealth_cents[row]).text);
    describe_firms_once_owned(card, (Id)departed->person[row]);
    describe_family_of_departed(card, row);
    describe_life(card, (Id)departed->person[row]);
}

static void describe_former_company(Card card, Row row)
{
    static const char *const reasons[REASONS] = {
        [REASON_NO_CASH] = "It went bankrupt",
        [REASON_LOSSES] = "It kept making losses",
        [REASON_FEW_ORDERS] = "It stood idle",
        [REASON_OWNER_RETIRED] = "Its owner retired, and nobody took over",
        [REASON_NO_PREMISES] = "It lost its premises",
        [REASON_FIRE] = "Its premises burnt down",
    };
    const FormerCompanyTable *former = &card.world->former_company;
    card_line(card, "Traded", "From day %u to day %u", former->opened_day[row],
              former->closed_day[row]);
    if (reasons[former->reason[row]])
        card_line(card, "Closed", "%s", reasons[former->reason[row]]);
    describe_trade(card, "Process", former->process[row]);
    card_past_link(card, "Last owner", SUBJECT_PERSON, (Id)former->owner[row]);
    card_past_link(card, "Site of", SUBJECT_COMPANY, (Id)former->parent[row]);
    card_link(card, "Premises", SUBJECT_BUILDING, (Id)former->building[row]);
    card_link(card, "District", SUBJECT_DISTRICT, (Id)former->district[row]);
    if (former->most_staff[row])
        card_line(card, "Employed", "%u at the end, and %u at its largest", former->staff[row],
                  former->most_staff[row]);
    describe_company_years(card, (Id)former->company[row]);
    describe_company_story(card, (Id)former->company[row]);
}

static void describe_former_school(Card card, Row row)
{
    const SchoolYearTable *year = &card.world->school_year;
    card_line(card, "Closed", "After year %u", year->year[row]);
    card_line(card, "Level", "%s", enum_school_level.values[year->level[row]]);
    card_link(card, "District", SUBJECT_DISTRICT, year->district[row]);
    describe_school_years(card, year->school[row]);
}

bool card_describe_past(Card card, Subject subject, Id id)
{
    Row row = record_of(card.world, subject, id);
    if (row == NO_ROW)
        return false;
    card_line(card,
              subject == SUBJECT_PERSON    ? "Former resident"
              : subject == SUBJECT_COMPANY ? "Former company"
                                           : "Former school",
              "%s", past_name(card.world, subject, id));
    if (subject == SUBJECT_PERSON)
        describe_departed(card, row);
    else if (subject == SUBJECT_COMPANY)
        describe_former_company(card, row);
    else
        describe_former_school(card, row);
    return true;
}

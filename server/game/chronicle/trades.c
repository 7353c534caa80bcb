/* Drafts about what the town can make and teach. */
#include "game/chronicle/draft.h"

/* A trade that was lost is back once a company has lasted this long in it. */
#define SETTLED_YEARS 3.0
#define TRADE_WEIGHT 30.0

static bool has_told_of_tier(const Writer *writer, int tier)
{
    FOR_ROWS (process, &writer->world->process) {
        if (writer->world->rules->process.items[process].tier >= tier &&
            entry_latest(writer, TOPIC_TRADE_GAINED, process + 1) != NO_ROW)
            return true;
    }
    return false;
}

static void trade_gained(Writer *writer, Row process, Row company, Row lost)
{
    const World *world = writer->world;
    if (!world->company.staff[company] ||
        (lost != NO_ROW && years_since(writer, world->company.opened_day[company]) < SETTLED_YEARS))
        return;
    int tier = world->rules->process.items[process].tier;
    Draft *draft = draft_add(writer, TOPIC_TRADE_GAINED,
                             lost == NO_ROW ? TRADE_WEIGHT : TRADE_WEIGHT / 2, process + 1, tier);
    const char *name = mention_company(draft, world, company),
               *product = product_of(world, process);
    Row owner = find_of(world, person, world->company.owner[company]);
    if (writer->begins) {
        say(draft, "The town makes its own %s, at %s.", product, name);
    } else if (lost != NO_ROW) {
        say(draft, "The town makes %s again, at %s, %s after it lost the trade.", product, name,
            counted(years_since_entry(writer, lost), "year", "years").text);
    } else {
        say(draft, "%s", name);
        if (owner != NO_ROW)
            say(draft, ", founded by %s,",
                mention(draft, SUBJECT_PERSON, world->person.rows.id[owner],
                        text_of(world, person, name, owner)));
        say(draft, " is the first in town to make %s.", product);
        if (!has_told_of_tier(writer, tier))
            say(draft, " With it the town climbs to tier %d.", tier);
    }
}

static void trade_lost(Writer *writer, Row process, Row gained)
{
    const World *world = writer->world;
    const FormerCompanyTable *former = &world->former_company;
    Draft *draft = draft_add(writer, TOPIC_TRADE_LOST, TRADE_WEIGHT, process + 1,
                             world->rules->process.items[process].tier);
    say(draft, "The town no longer makes %s, after %s", product_of(world, process),
        counted(most(years_since_entry(writer, gained), 1), "year", "years").text);
    FOR_RECENT (row, former) {
        if (former->process[row] == process + 1) {
            say(draft, ": %s was its last maker",
                mention(draft, SUBJECT_COMPANY, (Id)former->company[row],
                        text_of(world, former_company, name, row)));
            break;
        }
    }
    uint32_t skilled = world->process.skilled[process];
    say(draft, ". %s the skill for it.",
        skilled ? counted(skilled, "resident still has", "residents still have").text
                : "Nobody is left with");
}

static void trade(Writer *writer, Row process)
{
    const CompanyTable *company = &writer->world->company;
    Row oldest = NO_ROW;
    FOR_ROWS (row, company) {
        if (oldest == NO_ROW && company->process[row] == process + 1)
            oldest = row;
    }
    Row gained = entry_latest(writer, TOPIC_TRADE_GAINED, process + 1),
        lost = entry_latest(writer, TOPIC_TRADE_LOST, process + 1);
    if (oldest != NO_ROW && !entry_follows(gained, lost))
        trade_gained(writer, process, oldest, lost);
    else if (oldest == NO_ROW && entry_follows(gained, lost))
        trade_lost(writer, process, gained);
}

/* The first of its level, if that is beyond what every town has. */
static void first_school(Writer *writer, SchoolLevel level, const char *kind)
{
    const World *world = writer->world;
    if (entry_latest(writer, TOPIC_SCHOOL, level) != NO_ROW)
        return;
    FOR_ROWS (row, &world->school) {
        if (world->school.level[row] != level || !world->school.pupils[row])
            continue;
        Draft *draft =
            draft_add(writer, TOPIC_SCHOOL, TRADE_WEIGHT, level, world->school.pupils[row]);
        say(draft,
            writer->begins ? "It has a %s, %s, with %s."
                           : "The town's first %s, %s, opens its doors to %s.",
            kind,
            mention(draft, SUBJECT_SCHOOL, world->school.rows.id[row],
                    text_of(world, school, name, row)),
            counted(world->school.pupils[row], "student", "students").text);
        return;
    }
}

void draft_trades(Writer *writer)
{
    first_school(writer, LEVEL_TRADE, "trade school");
    first_school(writer, LEVEL_UNIVERSITY, "university");
    FOR_ROWS (process, &writer->world->process) {
        if (writer->world->rules->process.items[process].tier > 0)
            trade(writer, process);
    }
}

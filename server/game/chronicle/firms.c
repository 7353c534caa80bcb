/* Drafts about the rise, the owners and the fall of large and old firms, and their methods. */
#include "game/chronicle/draft.h"
#include "sim/economy/money.h"

/* A firm of this age weighs twice what a new one of its size does. */
#define VENERABLE_YEARS 100.0
#define JUBILEE_YEARS 50
/* How far a firm must be ahead of the last largest, or of itself when it was last told of. */
#define LEAD 1.2
#define GROWTH 1.6
/* A method that is this near to another is the same one. */
#define AS_GOOD 0.96

static double age_factor(const Writer *writer, uint32_t opened_day)
{
    return 1 + years_since(writer, opened_day) / VENERABLE_YEARS;
}

static uint32_t sites_of(const World *world, Row head)
{
    uint32_t sites = 0;
    FOR_ROWS (row, &world->company)
        sites += company_head(world, row) == head;
    return sites;
}

static void say_size(Draft *draft, const Writer *writer, Row head)
{
    uint32_t sites = sites_of(writer->world, head);
    say(draft, "%s", counted(writer->jobs[head], "worker", "workers").text);
    if (sites > 1)
        say(draft, " at %u sites", sites);
}

static const char *mention_new_owner(Draft *draft, const World *world, Row event)
{
    return mention(draft, SUBJECT_PERSON, (Id)world->company_event.other[event],
                   text_of(world, company_event, other_name, event));
}

static void largest_firm(Writer *writer)
{
    const World *world = writer->world;
    Row head = writer->largest, last = entry_latest(writer, TOPIC_LARGEST_FIRM, ABOUT_ANY);
    if (head == NO_ROW)
        return;
    Row former = last == NO_ROW ? NO_ROW : find_of(world, company, world->chronicle.about[last]);
    double jobs = writer->jobs[head], to_beat = former == head
                                                    ? GROWTH * world->chronicle.figure[last]
                                                : former == NO_ROW ? 0
                                                                   : LEAD * writer->jobs[former];
    if (jobs <= to_beat)
        return;
    Draft *draft = draft_add(writer, TOPIC_LARGEST_FIRM, firm_weight(writer, jobs),
                             world->company.rows.id[head], jobs);
    say(draft, "%s", mention_company(draft, world, head));
    Row owner = find_of(world, person, world->company.owner[head]);
    if (owner != NO_ROW)
        say(draft, ", owned by %s,",
            mention(draft, SUBJECT_PERSON, world->person.rows.id[owner],
                    text_of(world, person, name, owner)));
    if (former == head)
        say(draft,
            " draws further ahead of all other firms. It had %.0f workers on day %u, and now has ",
            world->chronicle.figure[last], world->chronicle.day[last]);
    else if (former == NO_ROW)
        say(draft, " is the town's largest employer, with ");
    else
        say(draft, " overtakes %s as the town's largest employer, with ",
            mention_company(draft, world, former));
    say_size(draft, writer, head);
    say(draft, ".");
}

static void jubilees(Writer *writer)
{
    const World *world = writer->world;
    const CompanyTable *company = &world->company;
    uint32_t span = JUBILEE_YEARS * (uint32_t)world->rules->clock.days_per_year, count = 0;
    Row best = NO_ROW;
    bool older = false;
    FOR_ROWS (row, company) {
        uint32_t days = writer->day - company->opened_day[row];
        if (!writer->jobs[row] || company->opened_day[row] >= writer->day || days % span)
            continue;
        if (best == NO_ROW || company->opened_day[row] < company->opened_day[best] ||
            (company->opened_day[row] == company->opened_day[best] &&
             writer->jobs[row] > writer->jobs[best]))
            best = row;
    }
    if (best == NO_ROW)
        return;
    FOR_ROWS (row, company) {
        older |= writer->jobs[row] && company->opened_day[row] < company->opened_day[best];
        count += writer->jobs[row] && company->opened_day[row] == company->opened_day[best];
    }
    double years = years_since(writer, company->opened_day[best]);
    Draft *draft =
        draft_add(writer, TOPIC_JUBILEE,
                  (older ? 0 : 8) + firm_weight(writer, writer->jobs[best]) * years / 150,
                  company->rows.id[best], years);
    say(draft, "%s is %.0f years old, and has ", mention_company(draft, world, best), years);
    say_size(draft, writer, best);
    if (!older && count > 1)
        say(draft, ". It is the largest of the %u firms left from day %u", count,
            company->opened_day[best]);
    say(draft, older || count > 1 ? "." : ". No firm in town is older.");
}

/* Only once it has half as many sites again as when it was last told of. */
static void expansion(Writer *writer, Row event, Row head, double weight)
{
    const World *world = writer->world;
    Id id = world->company.rows.id[head];
    Row site = find_of(world, company, world->company_event.other[event]),
        last = entry_latest(writer, TOPIC_EXPANSION, id);
    uint32_t sites = sites_of(world, head);
    if (site == NO_ROW || (last != NO_ROW && sites < 1.5 * world->chronicle.figure[last]))
        return;
    Draft *draft = draft_add(writer, TOPIC_EXPANSION, 0.6 * weight, id, sites);
    say(draft, "%s opens %s in %s, and has ", mention_company(draft, world, head),
        sites == 2 ? "a second site" : wording(writer, "a new branch", "another site"),
        mention_district(draft, world, building_district(world, company_building(world, site))));
    say_size(draft, writer, head);
    say(draft, ".");
}

static Sum for_price(const World *world, Row event)
{
    double cents = 100 * round((double)world->company_event.cents[event] / 100);
    return cents > 0 ? price_text(world, " for ", cents) : (Sum){""};
}

static void merger(Writer *writer, Row row, Row head)
{
    const World *world = writer->world;
    const CompanyEventTable *event = &world->company_event;
    Row bought = find_of(world, company, event->company[row]);
    uint32_t opened = world->company.opened_day[bought];
    double weight = firm_weight(writer, sqrt((double)event->staff[row] * writer->jobs[head])) *
                    age_factor(writer, opened);
    if (weight < WEIGHT_LEAST || head == bought)
        return;
    Draft *draft = draft_add(writer, TOPIC_TAKEOVER, weight, world->company.rows.id[head], 0);
    say(draft, "%s %s %s", mention_company(draft, world, head),
        wording(writer, "takes over", "absorbs", "takes over its rival"),
        mention(draft, SUBJECT_COMPANY, event->company[row],
                text_of(world, company_event, name, row)));
    say(draft, "%s", for_price(world, row).text);
    if (years_since(writer, opened) >= 30)
        say(draft, ", ending its %.0f years of independence", years_since(writer, opened));
    say(draft, ". Together they have ");
    say_size(draft, writer, head);
    say(draft, ".");
}

/* The row of departed of a parent who has died today, or NO_ROW. */
static Row parent_just_dead(const Writer *writer, Row person)
{
    const World *world = writer->world;
    FOR_RECENT (row, &world->departed) {
        int64_t id = world->departed.person[row];
        if (world->departed.day[row] < writer->day)
            break;
        if (world->departed.fate[row] == FATE_DIED &&
            (id == world->person.mother[person] || id == world->person.father[person]))
            return row;
    }
    return NO_ROW;
}

static void inheritance(Writer *writer, Row event, Row head, double weight)
{
    const World *world = writer->world;
    Row heir = find_of(world, person, world->company_event.other[event]);
    if (heir == NO_ROW)
        return;
    Row parent = parent_just_dead(writer, heir);
    Draft *draft =
        draft_add(writer, TOPIC_INHERITANCE, 0.35 * weight, world->company.rows.id[head], 0);
    const char *name = mention_new_owner(draft, world, event),
               *firm = mention_company(draft, world, head);
    if (parent == NO_ROW)
        say(draft, "At %d, %s takes over the family firm, %s", world->person.age[heir], name, firm);
    else
        say(draft, "%s dies at %d, and leaves %s to %s %s %s, who is %d",
            mention(draft, SUBJECT_PERSON, (Id)world->departed.person[parent],
                    text_of(world, departed, name, parent)),
            world->departed.age[parent], firm,
            world->departed.sex[parent] == SEX_MALE ? "his" : "her",
            world->person.sex[heir] == SEX_MALE ? "son" : "daughter", name,
            world->person.age[heir]);
    say(draft, ". It is %s old, and has ",
        counted(years_since(writer, world->company.opened_day[head]), "year", "years").text);
    say_size(draft, writer, head);
    say(draft, ".");
}

static void new_owner(Writer *writer, Row event, Row head, double weight)
{
    const World *world = writer->world;
    bool rescued = world->company_event.kind[event] == COMPANY_RESCUED;
    Draft *draft = draft_add(writer, TOPIC_TAKEOVER, weight * (rescued ? 1 : 0.25),
                             world->company.rows.id[head], 0);
    const char *owner = mention_new_owner(draft, world, event),
               *firm = mention_company(draft, world, head);
    if (rescued)
        say(draft,
            "%s cannot pay its way, but the town cannot do without it. It is handed to %s, "
            "its best worker, and keeps its ",
            firm, owner);
    else
        say(draft, "With no heir to run it, %s goes to %s%s. It has ", firm, owner,
            for_price(world, event).text);
    say_size(draft, writer, head);
    say(draft, ".");
}

typedef struct {
    uint32_t companies, staff, as_good;
    double best;
} Rivals;

static Rivals rivals_of(const World *world, Row own, double method)
{
    const CompanyTable *company = &world->company;
    Rivals rivals = {.best = 1};
    FOR_ROWS (row, company) {
        if (company->process[row] != company->process[own])
            continue;
        rivals.companies++;
        rivals.staff += company->staff[row];
        rivals.as_good += company->method[row] >= AS_GOOD * method;
        if (company_head(world, row) != company_head(world, own))
            rivals.best = most(rivals.best, company->method[row]);
    }
    return rivals;
}

/* Only one that betters every rival's, and the last that was told of. */
static void invention(Writer *writer, Row company)
{
    const World *world = writer->world;
    Id process = world->company.process[company];
    double method = world->company.method[company];
    Row last = entry_latest(writer, TOPIC_INVENTION, process);
    double known = last == NO_ROW ? 1 : world->chronicle.figure[last];
    if (method < 1.03 * known)
        return;
    Rivals rivals = rivals_of(world, company, method);
    if (method <= rivals.best)
        return;
    Draft *draft =
        draft_add(writer, TOPIC_INVENTION,
                  1 + 10 * (method / known - 1) * sqrt(percent_of_town(writer, rivals.staff)),
                  process, method);
    const char *name = mention_company(draft, world, company),
               *product = product_of(world, process - 1);
    if (last == NO_ROW)
        say(draft, "%s finds a better method for %s, which gives %.0f%% more from the same work.",
            name, product, 100 * (method - 1));
    else
        say(draft,
            "%s sets a new best in %s: its method gives %.0f%% more than the common one, "
            "where the best of day %u gave %.0f%% more.",
            name, product, 100 * (method - 1), world->chronicle.day[last], 100 * (known - 1));
}

/* Once for each method that was told of. */
static void spread(Writer *writer, Row event, Row company)
{
    const World *world = writer->world;
    Id process = world->company.process[company];
    Row found = entry_latest(writer, TOPIC_INVENTION, process),
        source = find_of(world, company, world->company_event.other[event]);
    if (!entry_follows(found, entry_latest(writer, TOPIC_METHOD_SPREAD, process)) ||
        world->company.method[company] < AS_GOOD * world->chronicle.figure[found] ||
        source == NO_ROW || company_head(world, source) == company_head(world, company))
        return;
    Rivals rivals = rivals_of(world, company, world->chronicle.figure[found]);
    Draft *draft = draft_add(writer, TOPIC_METHOD_SPREAD, 1.5 * world->chronicle.weight[found],
                             process, rivals.as_good);
    say(draft,
        "A worker takes what %s knows to %s. The method for %s of day %u is now in use at %u "
        "of the trade's %s.",
        mention_company(draft, world, source), mention_company(draft, world, company),
        product_of(world, process - 1), world->chronicle.day[found], rivals.as_good,
        counted(rivals.companies, "site", "sites").text);
}

static void event(Writer *writer, Row row)
{
    const World *world = writer->world;
    CompanyEventKind kind = world->company_event.kind[row];
    Row company = find_of(world, company, world->company_event.company[row]);
    if (company == NO_ROW)
        return;
    Row head = company_head(world, company);
    double weight = firm_weight(writer, writer->jobs[head]);
    if (weight < WEIGHT_LEAST / 2)
        return;
    if (kind == COMPANY_OPENED_SITE)
        expansion(writer, row, head, weight);
    else if (kind == COMPANY_MERGED)
        merger(writer, row, head);
    else if (kind == COMPANY_INVENTED)
        invention(writer, company);
    else if (kind == COMPANY_LEARNED)
        spread(writer, row, company);
    else if (kind == COMPANY_INHERITED)
        inheritance(writer, row, head,
                    weight * age_factor(writer, world->company.opened_day[head]));
    else if (kind == COMPANY_SOLD || kind == COMPANY_RESCUED)
        new_owner(writer, row, head, weight * age_factor(writer, world->company.opened_day[head]));
}

static const char *end_of(Reason reason)
{
    static const char *const ends[REASONS] = {
        [REASON_NO_CASH] = "goes bankrupt",
        [REASON_LOSSES] = "is closed for its losses",
        [REASON_OWNER_RETIRED] = "closes as its owner retires",
        [REASON_FEW_ORDERS] = "closes for want of orders",
        [REASON_LACKS_INPUT] = "closes for want of supplies",
        [REASON_LACKS_STAFF] = "closes for want of workers",
        [REASON_LACKS_SKILL] = "closes for want of skilled workers",
        [REASON_UNDERCUT] = "is driven out by its rivals",
        [REASON_CUT_OFF] = "closes, cut off from the town",
        [REASON_NO_PREMISES] = "is pulled down",
    };
    return ends[reason] ? ends[reason] : "closes";
}

static bool firm_lives_on(const World *world, Row closed)
{
    const FormerCompanyTable *former = &world->former_company;
    FOR_ROWS (row, &world->company) {
        if (former->owner[closed] && world->company.owner[row] == former->owner[closed] &&
            world->company.process[row] == former->process[closed])
            return true;
    }
    return false;
}

/* A fire's own entry tells of the firm that it closed. */
static void closure(Writer *writer, Row row)
{
    const World *world = writer->world;
    const FormerCompanyTable *former = &world->former_company;
    double years = years_since(writer, former->opened_day[row]);
    double weight = firm_weight(writer, (former->staff[row] + former->most_staff[row]) / 2.0) *
                    age_factor(writer, former->opened_day[row]);
    if (weight < WEIGHT_LEAST || former->reason[row] == REASON_FIRE ||
        find_of(world, company, former->company[row]) != NO_ROW)
        return;
    bool lives_on = firm_lives_on(world, row);
    Draft *draft = draft_add(writer, TOPIC_CLOSURE, weight * (lives_on ? 0.4 : 1.5),
                             (Id)former->company[row], former->staff[row]);
    Row district = find_of(world, district, former->district[row]);
    say(draft, "%s",
        mention(draft, SUBJECT_COMPANY, (Id)former->company[row],
                text_of(world, former_company, name, row)));
    if (district != NO_ROW)
        say(draft, " of %s", mention_district(draft, world, district));
    say(draft, " %s", end_of(former->reason[row]));
    if (years >= 1)
        say(draft, ", after %s", counted(years, "year", "years").text);
    if (former->most_staff[row] > 2 * former->staff[row])
        say(draft, ". It once employed %u, and at the end %u.", former->most_staff[row],
            former->staff[row]);
    else
        say(draft, ". %s lost.", counted(former->staff[row], "job is", "jobs are").text);
    if (lives_on)
        say(draft, " The firm goes on elsewhere.");
}

void draft_firms(Writer *writer)
{
    const World *world = writer->world;
    largest_firm(writer);
    jubilees(writer);
    FOR_RECENT (row, &world->company_event) {
        if (world->company_event.day[row] < writer->day)
            break;
        event(writer, row);
    }
    FOR_RECENT (row, &world->former_company) {
        if (world->former_company.closed_day[row] < writer->day)
            break;
        closure(writer, row);
    }
}

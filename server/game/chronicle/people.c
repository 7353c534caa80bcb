/* Drafts about the notable dead, and about what players have done. */
#include "command/deeds.h"
#include "game/chronicle/draft.h"
#include "sim/economy/money.h"
#include "world/prices.h"

/* So many must have died before a life or an estate can stand out. */
#define ENOUGH_DEAD 100
/* An estate of this many times the mean of those before it is a fortune. */
#define FORTUNE 12.0

/* By person: the row of their latest link, plus one. */
static Map persons_named(const World *world)
{
    const ChronicleLinkTable *link = &world->chronicle_link;
    Map named = {0};
    FOR_RECENT (row, link) {
        if (link->subject[row] == SUBJECT_PERSON && !map_get(&named, link->subject_id[row]))
            map_set(&named, link->subject_id[row], row + 1);
    }
    return named;
}

/* Every entry that names a person does so as the owner of the first company in it. */
static Row company_named_with(const World *world, Row person_link)
{
    const ChronicleLinkTable *link = &world->chronicle_link;
    Row found = NO_ROW;
    FOR_RECENT (row, link) {
        if (link->entry[row] == link->entry[person_link] && link->subject[row] == SUBJECT_COMPANY)
            found = row;
    }
    return found;
}

typedef struct {
    double count, mean_cents, most_cents;
    int oldest;
} EarlierDead;

static EarlierDead earlier_dead(const Writer *writer)
{
    const DepartedTable *departed = &writer->world->departed;
    EarlierDead dead = {0};
    FOR_RECENT (row, departed) {
        if (departed->day[row] >= writer->day || departed->fate[row] != FATE_DIED)
            continue;
        dead.count++;
        dead.mean_cents += ((double)departed->wealth_cents[row] - dead.mean_cents) / dead.count;
        dead.most_cents = most(dead.most_cents, (double)departed->wealth_cents[row]);
        dead.oldest = (int)most(dead.oldest, departed->age[row]);
    }
    return dead;
}

/* Such as that of their firm's inheritance. */
static bool is_in_a_draft(const Writer *writer, Id person)
{
    FOR_EACH (draft, &writer->drafts) {
        FOR_EACH (link, &(*draft)->links) {
            if (link->subject == SUBJECT_PERSON && link->id == person)
                return true;
        }
    }
    return false;
}

static void death(Writer *writer, Row row, const EarlierDead *earlier, Row person_link)
{
    const World *world = writer->world;
    const DepartedTable *departed = &world->departed;
    double cents = (double)departed->wealth_cents[row];
    bool rich = earlier->count >= ENOUGH_DEAD && earlier->mean_cents > 0 &&
                cents >= FORTUNE * earlier->mean_cents;
    bool oldest = earlier->count >= ENOUGH_DEAD && departed->age[row] > earlier->oldest;
    Row firm = person_link == NO_ROW ? NO_ROW : company_named_with(world, person_link),
        entry =
            firm == NO_ROW ? NO_ROW : find_of(world, chronicle, world->chronicle_link.entry[firm]);
    bool known = entry != NO_ROW && entry >= history_first(&world->chronicle.rows);
    double weight = (known ? 0.4 * world->chronicle.weight[entry] : 0) + (oldest ? 4 : 0) +
                    (rich ? least(sqrt(cents / earlier->mean_cents), 10) / 2 : 0);
    if (weight < WEIGHT_LEAST || is_in_a_draft(writer, (Id)departed->person[row]))
        return;
    Draft *draft = draft_add(writer, TOPIC_DEATH, weight, 0, departed->age[row]);
    say(draft, "%s",
        mention(draft, SUBJECT_PERSON, (Id)departed->person[row],
                text_of(world, departed, name, row)));
    if (known)
        say(draft, ", who %s %s on day %u,",
            world->chronicle.topic[entry] == TOPIC_INHERITANCE    ? "inherited"
            : world->chronicle.topic[entry] == TOPIC_TAKEOVER     ? "took on"
            : world->chronicle.topic[entry] == TOPIC_TRADE_GAINED ? "founded"
                                                                  : "was at the head of",
            mention(draft, SUBJECT_COMPANY, world->chronicle_link.subject_id[firm],
                    text_of(world, chronicle_link, name, firm)),
            world->chronicle.day[entry]);
    Row disease = find_of(world, disease, departed->disease[row]);
    say(draft, " dies%s%s at %d", disease == NO_ROW ? "" : " of ",
        disease == NO_ROW ? "" : text_of(world, disease, name, disease), departed->age[row]);
    if (rich)
        say(draft, ", leaving %s%s", cents > earlier->most_cents ? "a record fortune of " : "",
            sum_text(100 * round(cents / 100)).text);
    say(draft, oldest ? ". Nobody in living memory has lived so long." : ".");
}

static void deaths(Writer *writer)
{
    const DepartedTable *departed = &writer->world->departed;
    Map named = persons_named(writer->world);
    EarlierDead earlier = earlier_dead(writer);
    FOR_RECENT (row, departed) {
        if (departed->day[row] < writer->day)
            break;
        if (departed->fate[row] == FATE_DIED)
            death(writer, row, &earlier, map_get(&named, (uint64_t)departed->person[row]) - 1);
    }
    map_free(&named);
}

/* At founding prices, with or without money. */
static double deed_cents(const World *world, Row deed)
{
    Row good = material_good(world);
    return (double)world->deed.price_cents[deed] +
           world->deed.labour_days[deed] * first_wage_cents(world) +
           (good == NO_ROW ? 0 : world->deed.materials[deed] * world->good.world_price_cents[good]);
}

/* The day's costliest deed, with all else that its player did. */
static void great_deed(Writer *writer)
{
    const World *world = writer->world;
    const DeedTable *deed = &world->deed;
    Row best = NO_ROW;
    FOR_ROWS (row, deed) {
        if (deed->day[row] == writer->day && deed_stands(world, row) && deed->summary[row].size &&
            !deed_is_by(world, row, CARETAKER_NAME) &&
            deed_cents(world, row) > (best == NO_ROW ? 0 : deed_cents(world, best)))
            best = row;
    }
    if (best == NO_ROW)
        return;
    const char *player = text_of(world, deed, player, best);
    double cents = 0, works = 0;
    FOR_ROWS (row, deed) {
        if (deed->day[row] == writer->day && deed_stands(world, row) &&
            deed_is_by(world, row, player)) {
            cents += deed_cents(world, row);
            works += deed_cents(world, row) > 0;
        }
    }
    double share =
        cents / most(world->daily.output_cents[writer->figures], first_wage_cents(world));
    Draft *draft = draft_add(writer, TOPIC_DEED, 30 * sqrt(least(share, 10)), 0, cents);
    say(draft, "%s %s %s", player, works > 1 ? "builds up" : "leaves a mark on",
        mention_district(draft, world, district_row(deed->district[best])));
    if (works > 1)
        say(draft, " with %.0f works%s. The greatest: ", works,
            price_text(world, ", for ", cents).text);
    else
        say(draft, ": ");
    say(draft, "%s.", text_of(world, deed, summary, best));
}

static void season(Writer *writer)
{
    const World *world = writer->world;
    const StandingTable *standing = &world->standing;
    FOR_RECENT (row, standing) {
        Row district = find_of(world, district, standing->district[row]);
        if (standing->day[row] != writer->day || standing->rank[row] != 1 || district == NO_ROW)
            continue;
        Draft *draft = draft_add(writer, TOPIC_SEASON, WEIGHT_CERTAIN, 0, standing->score[row]);
        say(draft, "%s. %s comes first with %.0f points, under %s.",
            standing->outcome[row] == SEASON_LOST ? "A season ends in disaster" : "A season ends",
            mention_district(draft, world, district), standing->score[row],
            standing->stewards[row].size ? text_of(world, standing, stewards, row)
                                         : "the caretaker");
    }
}

void draft_people(Writer *writer)
{
    deaths(writer);
    great_deed(writer);
    season(writer);
}

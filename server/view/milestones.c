#include "view/milestones.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "sim/economy/labour.h"
#include "sim/economy/player_founding.h"
#include "sim/land/great_works.h"
#include "view/cards/deals.h"
#include <stdio.h>

#define say(field, ...) snprintf(field, sizeof field, __VA_ARGS__)

/* The milestone that follows `passed` others on a ladder, for a holder whose figure is this. */
typedef struct {
    const World *world;
    Ladder ladder;
    uint32_t passed;
    double figure;
    Row district, firm, entrepreneur; /* Any may be NO_ROW. */
} Position;

static void set_share(Milestone *milestone, double share)
{
    milestone->percent = (int)clamp(100 * share, 0, 99);
}

/* Returns its goal. */
static double place_on_series(const Position *at, Milestone *milestone)
{
    double last = ladder_goal(at->world, at->ladder, at->passed),
           goal = ladder_goal(at->world, at->ladder, at->passed + 1);
    set_share(milestone, (at->figure - last) / most(goal - last, 1));
    return goal;
}

static bool word_residents(const Position *at, Milestone *milestone)
{
    say(milestone->title, "%.0f residents", place_on_series(at, milestone));
    say(milestone->reading, "%.0f now; they come for homes, work and a happy town", at->figure);
    say(milestone->reward, "%s",
        at->ladder == LADDER_RESIDENTS ? "More taxpayers, and more votes in the council"
                                       : "More custom and more skills for every trade");
    return true;
}

static bool word_happiness(const Position *at, Milestone *milestone)
{
    double goal = place_on_series(at, milestone);
    say(milestone->title, "Happiness of %.0f", goal);
    say(milestone->reading, "%.0f now; the petitions say what holds it down", at->figure);
    say(milestone->reward, "Fewer leave, more arrive, and a season's score rises");
    return goal <= UINT8_MAX;
}

/* Of the lowest tier above `tier`, the process that most people could work in; or NO_ROW. */
static Row process_above(const World *world, uint32_t tier)
{
    const ProcessRules *rules = world->rules->process.items;
    Row best = NO_ROW;
    FOR_ROWS (row, &world->process) {
        if (rules[row].tier > (int)tier &&
            (best == NO_ROW || rules[row].tier < rules[best].tier ||
             (rules[row].tier == rules[best].tier &&
              world->process.skilled[row] > world->process.skilled[best])))
            best = row;
    }
    return best;
}

static bool word_tier(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    Row row = process_above(world, at->passed);
    if (row == NO_ROW || (at->ladder == LADDER_FIRM_TIER && at->firm == NO_ROW))
        return false;
    const ProcessRules *process = &world->rules->process.items[row];
    uint32_t skilled = world->process.skilled[row];
    char *skills = process_skills_text(world, process);
    say(milestone->title, "An advanced trade, such as %s", in_words(process->name).text);
    if (skilled < SKILLED_FROM)
        say(milestone->reading, "It takes %d people with level %d in %s; the town has %u",
            SKILLED_FROM, process->least_level, skills, skilled);
    else
        say(milestone->reading, "%u people have the skill for it, and any player can found one",
            skilled);
    free(skills);
    /* The people are half of the way, and the company the rest. */
    set_share(milestone, least((double)skilled / SKILLED_FROM, 1) / 2);
    if (!process->outputs.count)
        return true;
    uint32_t good = process->outputs.items[0].good;
    say(milestone->reward, "The making of %s, which the port does not sell",
        in_words(world->rules->good.items[good].name).text);
    milestone->subject = SUBJECT_GOOD;
    milestone->subject_id = good + 1;
    return true;
}

static bool word_debt(const Position *at, Milestone *milestone)
{
    const DistrictTable *district = &at->world->district;
    double debt = (double)district->debt_cents[at->district],
           held = (double)district->treasury_cents[at->district];
    say(milestone->title, "Out of debt");
    say(milestone->reading, "It owes %s, and holds %s", sum_text(debt).text, sum_text(held).text);
    say(milestone->reward, "No more interest, and all of its credit for a crisis");
    set_share(milestone, held / most(debt, 1));
    return at->passed == 0;
}

/* Says what it costs. Having the means is half of the way. */
static void word_saving(const Position *at, Cost cost, const char *what, const char *then,
                        Milestone *milestone)
{
    const World *world = at->world;
    const DistrictTable *district = &world->district;
    Text price = {0};
    bool affordable = economy_of(world)->quote(world, at->district, cost, &price, &(Error){0});
    say(milestone->reading, "%s %s %s%s", affordable ? "You can afford" : "Save for", what,
        price.items, then);
    vec_free(&price);
    double saved = economy_of(world)->has_accounts
                       ? (double)district->treasury_cents[at->district] /
                             most((double)cost_cents(world, cost), 1)
                       : least(district->materials[at->district] / most(cost.materials, 1),
                               district->labour_days[at->district] / most(cost.labour_days, 1));
    set_share(milestone, least(saved, 1) / 2);
}

static bool word_trade_school(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    say(milestone->title, "A trade school");
    say(milestone->reward, "School leavers train for better pay, and for the next tier's work");
    word_saving(at, building_cost(world, BUILDING_SCHOOL, land_usual_m2(world, BUILDING_SCHOOL)),
                "a school at", "; then set its level to trade, on its card", milestone);
    return at->passed == 0;
}

/* A third each for the town's readiness, the shares and the building; negative if it never can be.
 */
static double work_share_done(const World *world, Row work)
{
    const GreatWorkRules *rules = work_rules(world, work);
    GreatWorkState state = world->great_work.state[work];
    if (state != WORK_UNPLANNED)
        return ((state == WORK_FUNDING ? 1 : 2) + work_percent(world, work) / 100.0) / 3;
    Lacks lacks = work_lacks(world, work);
    if (lacks.count &&
        (lacks.items[0].reason == REASON_RIVAL_WORK || lacks.items[0].reason == REASON_INLAND ||
         lacks.items[0].reason == REASON_NO_RAILWAY))
        return -1;
    return least(least(world->person.rows.count / most(rules->least_residents, 1),
                       world->great_work.skilled[work] / most(rules->least_skilled, 1)),
                 1) /
           3;
}

static void lead_to_work(const World *world, Row work, Milestone *milestone)
{
    say(milestone->reward, "Those with a place in it %s",
        work == WORK_UNIVERSITY ? "learn faster, and their firms use better methods"
        : work == WORK_HOSPITAL ? "fall ill less, and live longer"
        : work == WORK_STATION  ? "gain more from living near a station"
                                : "make and export more");
    milestone->subject = SUBJECT_GREAT_WORK;
    milestone->subject_id = world->great_work.rows.id[work];
}

/* The one that is furthest on or, of a milestone that has been passed, the last to have opened. */
static bool word_great_work(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    bool passed = at->passed < at->figure;
    Row best = NO_ROW;
    double furthest = -1;
    FOR_ROWS (work, &world->great_work) {
        double rank = work_is_open(world, work) != passed ? -1
                      : passed                            ? world->great_work.since_day[work]
                                                          : work_share_done(world, work);
        best = rank > furthest ? work : best;
        furthest = most(rank, furthest);
    }
    if (best == NO_ROW)
        return false;
    say(milestone->title, "A %s", work_name(best));
    Text reading = {0};
    Lacks lacks =
        world->great_work.state[best] == WORK_UNPLANNED ? work_lacks(world, best) : (Lacks){0};
    if (lacks.count)
        work_tell_lack(&reading, world, lacks.items[0].reason, best);
    char *status = told(tell_work_status, world, best);
    say(milestone->reading, "%s", lacks.count ? reading.items : status);
    free(status);
    vec_free(&reading);
    set_share(milestone, furthest);
    lead_to_work(world, best, milestone);
    return true;
}

static bool word_share(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    say(milestone->title, "A share in %s great work", at->passed ? "another" : "a");
    Row best = NO_ROW;
    FOR_ROWS (work, &world->great_work) {
        if (!share_percent(world, work, at->district) &&
            (world->great_work.state[work] != WORK_UNPLANNED || !work_lacks(world, work).count) &&
            (best == NO_ROW || world->great_work.state[work] == WORK_FUNDING))
            best = work;
    }
    if (best == NO_ROW || at->passed < at->figure)
        return false;
    int percent = share_needed_percent(world, best, at->district);
    char what[80];
    say(what, "a %d%% share in the %s, at", percent, work_name(best));
    word_saving(at, share_cost(world, best, percent), what, "", milestone);
    lead_to_work(world, best, milestone);
    return true;
}

static bool word_sites(const Position *at, Milestone *milestone)
{
    static const char *const ordinals[] = {"second", "third", "fourth", "fifth"};
    const World *world = at->world;
    if (at->passed == 0) {
        say(milestone->title, "A company of your own");
        say(milestone->reading, "The market shows what the town lacks; found one to supply it");
        say(milestone->reward, "A starting stake, and a place in the entrepreneurs' table");
        return true;
    }
    if (at->passed <= COUNT_OF(ordinals))
        say(milestone->title, "A %s site", ordinals[at->passed - 1]);
    else
        say(milestone->title, "%u sites", at->passed + 1);
    say(milestone->reading, "Found another company once the firm can pay for it");
    say(milestone->reward, "More custom, or your own supplier");
    return (int)at->passed < world->rules->entrepreneurs.sites;
}

static bool word_profit(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    say(milestone->title, "A profit of %s a day",
        worth_text(world, place_on_series(at, milestone)).text);
    say(milestone->reading, "%s lately", worth_text(world, at->figure).text);
    say(milestone->reward, "The firm is worth more, and has more to grow with");
    return at->firm != NO_ROW;
}

static bool word_stake(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    say(milestone->title, "The stake paid off");
    say(milestone->reward, "You may draw dividends, and deal at any price");
    if (at->firm == NO_ROW || !economy_of(world)->has_accounts)
        return false;
    double owed = (double)world->company.stake_cents[at->firm],
           stake = stake_offered_cents(world, text_of(world, company, player, at->firm));
    say(milestone->reading, "The firm owes %s of it, and repays that out of its profits",
        sum_text(owed).text);
    set_share(milestone, 1 - owed / most(stake, 1));
    return at->passed == 0;
}

static bool word_wealth(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    say(milestone->title, "Wealth of %s", worth_text(world, place_on_series(at, milestone)).text);
    say(milestone->reading, "%s at midnight", worth_text(world, at->figure).text);
    say(milestone->reward, "A higher place in the entrepreneurs' table");
    return true;
}

/* Each returns whether there is such a milestone to aim for. */
static bool (*const wordings[LADDERS])(const Position *, Milestone *) = {
    [LADDER_TOWN_RESIDENTS] = word_residents,
    [LADDER_TOWN_TIER] = word_tier,
    [LADDER_GREAT_WORKS] = word_great_work,
    [LADDER_SHARES] = word_share,
    [LADDER_RESIDENTS] = word_residents,
    [LADDER_HAPPINESS] = word_happiness,
    [LADDER_DEBT] = word_debt,
    [LADDER_TRADE_SCHOOL] = word_trade_school,
    [LADDER_SITES] = word_sites,
    [LADDER_PROFIT] = word_profit,
    [LADDER_STAKE] = word_stake,
    [LADDER_FIRM_TIER] = word_tier,
    [LADDER_WEALTH] = word_wealth,
};

static bool word(const Position *at, Milestone *milestone)
{
    const World *world = at->world;
    HolderKind kind = ladder_holder(at->ladder);
    *milestone = (Milestone){.ladder = at->ladder,
                             .is_own = at->district != NO_ROW || at->entrepreneur != NO_ROW,
                             .holder = kind == HOLDER_TOWN ? "The town" : "You",
                             .subject = SUBJECT_TOWN,
                             .subject_id = 1};
    if (at->district != NO_ROW) {
        milestone->holder = text_of(world, district, name, at->district);
        milestone->subject = SUBJECT_DISTRICT;
        milestone->subject_id = district_id(at->district);
    } else if (at->firm != NO_ROW) {
        milestone->holder = text_of(world, company, name, at->firm);
        milestone->subject = SUBJECT_COMPANY;
        milestone->subject_id = world->company.rows.id[at->firm];
    }
    return wordings[at->ladder](at, milestone);
}

static Position position_of(const World *world, Row row)
{
    const MilestoneTable *milestone = &world->milestone;
    HolderKind kind = ladder_holder(milestone->ladder[row]);
    Id holder = milestone->holder[row];
    return (Position){world,
                      milestone->ladder[row],
                      milestone->passed[row],
                      milestone->figure[row],
                      kind == HOLDER_DISTRICT ? find_of(world, district, holder) : NO_ROW,
                      find_of(world, company, milestone->company[row]),
                      kind == HOLDER_ENTREPRENEUR ? find_of(world, entrepreneur, holder) : NO_ROW};
}

static int compare_nearness(const void *first, const void *second)
{
    const Milestone *a = first, *b = second;
    if (a->is_own != b->is_own)
        return COMPARE(b->is_own, a->is_own);
    return a->percent != b->percent ? COMPARE(b->percent, a->percent)
                                    : COMPARE(a->ladder, b->ladder);
}

void milestones_next(const World *world, const char *player, Milestones *next)
{
    Holders holders = player_holders(world, player);
    next->count = 0;
    FOR_ROWS (row, &world->milestone) {
        if (next->count == LADDERS || !holders_have(&holders, world, row))
            continue;
        Position at = position_of(world, row);
        next->count += word(&at, &next->items[next->count]);
    }
    if (!holders.ids[HOLDER_ENTREPRENEUR] && next->count < LADDERS)
        next->count += word(&(Position){world, LADDER_SITES, 0, 0, NO_ROW, NO_ROW, NO_ROW},
                            &next->items[next->count]);
    qsort(next->items, next->count, sizeof *next->items, compare_nearness);
}

Milestone milestone_reached(const World *world, Row row)
{
    Position at = position_of(world, row);
    at.passed -= at.passed > 0;
    Milestone milestone;
    word(&at, &milestone);
    return milestone;
}

void milestones_write(const World *world, const char *player, Text *answer)
{
    Milestones next;
    milestones_next(world, player, &next);
    text_append(answer, "Next\n");
    FOR_EACH (milestone, &next)
        text_append(answer, "  %s: %s, %d%%. %s. It brings: %s. (%s %u)\n", milestone->holder,
                    milestone->title, milestone->percent, milestone->reading, milestone->reward,
                    enum_subject.values[milestone->subject], milestone->subject_id);
    Holders holders = player_holders(world, player);
    const char *heading = "Reached\n";
    FOR_ROWS (row, &world->milestone) {
        if (!world->milestone.reached_tick[row] || !holders_have(&holders, world, row))
            continue;
        Milestone reached = milestone_reached(world, row);
        text_append(answer, "%s  %s: %s (%s %u)\n", heading, reached.holder, reached.title,
                    enum_subject.values[reached.subject], reached.subject_id);
        heading = "";
    }
}

/* Tenders and subsidies. */
#include "sim/economy/aid.h"
#include "command/authority.h"
#include "sim/economy/economy.h"
#include "sim/economy/entrepreneurs.h"
#include "world/catalogues.h"

enum {
    AIDS_MAX = 12 /* For each district. */
};

static bool find_trade(const World *world, const char *name, bool adds, Row *process,
                       Outcome *outcome)
{
    if (!process_named(world, name, process, &outcome->error))
        return false;
    if (world->rules->process.items[*process].building == BUILDING_SCHOOL)
        return error_set(&outcome->error, "schools are the district's own; set their budget");
    int others = 0;
    FOR_ROWS (row, &world->aid)
        others += world->aid.district[row] == district_id(outcome->district) &&
                  world->aid.process[row] != *process + 1;
    return !adds || others < AIDS_MAX ||
           error_set(&outcome->error, "a district may aid at most %d trades", AIDS_MAX);
}

static Row trade_named(const World *world, const char *name)
{
    Row process;
    process_named(world, name, &process, &(Error){0});
    return process;
}

static int64_t bounty_cents(const World *world, const TenderCommand *command)
{
    return whole_cents((double)command->amount * bounty_unit_cents(world));
}

/* Everyone is told, and told too if a steward of the district stands to gain. */
static const char *own_firm_note(const World *world, Row district, Row process)
{
    FOR_ROWS (row, &world->company) {
        Row steward = company_is_players(world, row)
                          ? steward_named(world, text_of(world, company, player, row))
                          : NO_ROW;
        if (steward != NO_ROW && world->steward.district[steward] == district_id(district) &&
            world->company.process[row] == process + 1)
            return ", and its steward has a firm in that trade";
    }
    return "";
}

static void publish(const Scene *scene, Row process)
{
    World *world = scene->world;
    news_tell(world, NO_ROW, district_point(world, scene->district), "%s has announced %s%s",
              text_of(world, district, name, scene->district), scene->outcome->summary,
              own_firm_note(world, scene->district, process));
}

static const char *tender_prospect(const World *world, Row process, int64_t cents)
{
    if (trade_lacks_skill(world, process))
        return "no resident can take up until more have been trained for that work";
    double lure = tender_lure(world, (double)cents);
    return lure >= 1      ? "should draw a resident within a year"
           : lure >= 0.25 ? "may take a few years to draw a resident"
                          : "is too little to draw many residents";
}

bool check_tender(const World *world, const TenderCommand *command, Outcome *outcome)
{
    Row process, own = outcome->district;
    if (!find_trade(world, command->process, command->amount > 0, &process, outcome))
        return false;
    Words trade = in_words(text_of(world, process, name, process));
    Row aid = aid_find(world, own, process), company = district_company(world, own, process);
    int64_t cents = bounty_cents(world, command);
    if (cents == (aid == NO_ROW ? 0 : world->aid.bounty_cents[aid]))
        return outcome_unchanged(
            outcome, cents ? "that tender for a %s stands already" : "there is no tender for a %s",
            trade.text);
    if (!cents)
        return outcome_accept(outcome, "the end of the tender for a %s", trade.text);
    if (company != NO_ROW)
        return error_set(&outcome->error, "%s has a %s already, in %s; you can subsidise it",
                         text_of(world, district, name, own), trade.text,
                         text_of(world, company, name, company));
    Text price = {0};
    bool ok = economy_of(world)->quote(world, own, outlay_cost(world, (double)cents), &price,
                                       &outcome->error);
    vec_free(&price);
    return ok && outcome_accept(outcome, "a bounty of %s for the first %s to open there, which %s",
                                economy_of(world)->gift_text((double)command->amount).text,
                                trade.text, tender_prospect(world, process, cents));
}

void apply_tender(const Scene *scene, const TenderCommand *command)
{
    Row process = trade_named(scene->world, command->process);
    aid_set(scene->world, scene->district, process, -1, bounty_cents(scene->world, command));
    publish(scene, process);
}

bool check_subsidise(const World *world, const SubsidiseCommand *command, Outcome *outcome)
{
    Row process, own = outcome->district;
    if (!find_trade(world, command->process, command->percent > 0, &process, outcome))
        return false;
    Words trade = in_words(text_of(world, process, name, process));
    Row aid = aid_find(world, own, process);
    if (command->percent == (aid == NO_ROW ? 0 : world->aid.subsidy_percent[aid]))
        return outcome_unchanged(outcome, "the subsidy for each %s is %d%% already", trade.text,
                                 (int)command->percent);
    if (!command->percent)
        return outcome_accept(outcome, "the end of the subsidy for each %s", trade.text);
    return outcome_accept(
        outcome, "a subsidy of %d%% of the wages of each %s there, or about %s a day",
        (int)command->percent, trade.text,
        aid_text(world, trade_wages_cents(world, own, process) * (double)command->percent / 100)
            .text);
}

void apply_subsidise(const Scene *scene, const SubsidiseCommand *command)
{
    Row process = trade_named(scene->world, command->process);
    aid_set(scene->world, scene->district, process, (int)command->percent, -1);
    publish(scene, process);
}

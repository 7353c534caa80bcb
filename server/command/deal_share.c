/* Proposing a great work, and dealing in its shares. They only ever pass at cost, so that none is a
 * gift. */
#include "command/authority.h"
#include "command/deal.h"
#include "sim/economy/economy.h"
#include "sim/economy/public_debt.h"
#include "sim/land/great_works.h"

/* Of a district's credit, the most that the caretaker uses. */
#define PRUDENT_CREDIT 0.5
/* Or a token share would keep others from proposing the same work. */
#define LEAST_FIRST_PERCENT 10

static bool check_holder(const World *world, Row work, Row buyer, int percent, Error *error)
{
    int largest = share_largest_percent(world), held = share_percent(world, work, buyer);
    return held + percent <= largest ||
           error_set(error,
                     "no district may hold over %d%% of a great work, and %s would hold %d%%",
                     largest, text_of(world, district, name, buyer), held + percent);
}

static bool check_price(const World *world, Row work, Row buyer, int percent, Error *error)
{
    Text price = {0};
    bool ok =
        economy_of(world)->quote(world, buyer, share_cost(world, work, percent), &price, error);
    vec_free(&price);
    return ok;
}

static bool is_funding(const World *world, Row work)
{
    return world->great_work.state[work] == WORK_FUNDING;
}

static bool check(const World *world, const Deal *deal, Error *error)
{
    Row work = deal->subject - 1, seller = district_row(deal->parties[OFFER_SELL].id),
        buyer = district_row(deal->parties[OFFER_BUY].id);
    int percent = (int)deal->amount;
    if (world->great_work.state[work] == WORK_UNPLANNED)
        return error_set(error, "nobody has proposed a %s; see propose_work", work_name(work));
    if (is_funding(world, work) && deal->side == OFFER_BUY)
        return error_set(error, "its shares are on offer to all; take some with accept_offer");
    int held = is_funding(world, work) ? 100 - share_percent(world, work, NO_ROW)
                                       : share_percent(world, work, seller);
    if (percent > held && is_funding(world, work))
        return error_set(error, "only %d%% of it is left", held);
    if (percent > held)
        return error_set(error, "%s holds %d%% of it", deal->parties[OFFER_SELL].name, held);
    return buyer == NO_ROW ||
           (check_holder(world, work, buyer, percent, error) &&
            (!buyer_commits(deal) || check_price(world, work, buyer, percent, error)));
}

double share_loan_cents(const World *world, Row work, Row district, int percent)
{
    return economy_of(world)->can_borrow
               ? most((double)(cost_cents(world, share_cost(world, work, percent)) -
                               world->district.treasury_cents[district]),
                      0)
               : 0;
}

static bool is_within_means(const World *world, Row work, Row district, int percent)
{
    if (!economy_of(world)->can_borrow)
        return economy_of(world)->affords(world, district, share_cost(world, work, percent)) >= 1;
    return share_loan_cents(world, work, district, percent) +
               (double)world->district.debt_cents[district] <=
           PRUDENT_CREDIT * (double)treasury_credit_cents(world, district);
}

static int share_lacking_percent(const World *world, Row work, Row district)
{
    return share_needed_percent(world, work, district) - share_percent(world, work, district);
}

int share_wanted_percent(const World *world, Row work, Row district)
{
    int percent = (int)most(share_lacking_percent(world, work, district), 0);
    while (percent > 0 && !is_within_means(world, work, district, percent))
        percent--;
    return percent;
}

static bool suits(const World *world, const Deal *deal, Error *error)
{
    const Party *asked = &deal->parties[!deal->side];
    Row work = deal->subject - 1, district = district_row(asked->id);
    int lacking = share_lacking_percent(world, work, district),
        wanted = share_wanted_percent(world, work, district);
    if (deal->side == OFFER_BUY)
        return deal->amount <= -lacking ||
               error_set(error, "%s can spare %d%%, and needs the rest for its residents",
                         asked->name, (int)most(-lacking, 0));
    return deal->amount <= wanted ||
           error_set(error, wanted < lacking ? "%s can afford %d%%" : "%s has a use for %d%% more",
                     asked->name, wanted);
}

static bool find_taker(const World *world, Deal *deal, Error *error)
{
    Row best = NO_ROW;
    int most_wanted = 0;
    FOR_ROWS (row, &world->district) {
        Party party = party_district(world, row);
        int wanted = party_answers_itself(world, &party)
                         ? share_wanted_percent(world, deal->subject - 1, row)
                         : 0;
        best = wanted > most_wanted ? row : best;
        most_wanted = (int)most(wanted, most_wanted);
    }
    if (best == NO_ROW)
        return error_set(error, "the caretaker's districts have all that they can use or afford");
    deal->parties[OFFER_BUY] = party_district(world, best);
    deal->amount = least(deal->amount, most_wanted);
    return true;
}

/* Keeps the offers of a work that is being funded within what is left of it. */
static void trim_offers(World *world, Row work)
{
    OfferTable *offer = &world->offer;
    int left = 100 - share_percent(world, work, NO_ROW);
    FOR_ROWS (row, offer) {
        if (offer->kind[row] != OFFER_SHARE || offer->subject[row] != work + 1 ||
            offer->state[row] != OFFER_OPEN)
            continue;
        if (left)
            offer->amount[row] = least(offer->amount[row], left);
        else
            offer_close(world, row, OFFER_WITHDRAWN, "others have taken all the shares");
    }
}

static void take_new_share(World *world, Row work, Row district, int percent)
{
    share_sell(world, work, NO_ROW, district, percent);
    trim_offers(world, work);
    work_begin_if_funded(world, work);
}

static void settle(World *world, const Deal *deal, Row offer)
{
    (void)offer;
    Row work = deal->subject - 1, buyer = district_row(deal->parties[OFFER_BUY].id);
    if (is_funding(world, work))
        take_new_share(world, work, buyer, (int)deal->amount);
    else
        share_sell(world, work, district_row(deal->parties[OFFER_SELL].id), buyer,
                   (int)deal->amount);
}

static char *subject_name(const World *world, const Deal *deal)
{
    (void)world;
    return text_format("the %s", work_name(deal->subject - 1));
}

static void tell(Text *text, const World *world, const Deal *deal, const char *subject,
                 OfferSide side)
{
    if (side == OFFER_SELL)
        text_append(text, "%.0f%% of %s", deal->amount, subject);
    else
        share_tell_price(text, world, deal->subject - 1, (int)deal->amount);
}

const DealKind share_deal = {check, NULL, find_taker, suits, settle, subject_name, tell};

static bool terms(const World *world, const OfferShareCommand *command, const char *player,
                  Deal *deal, Error *error)
{
    Row to;
    *deal = (Deal){OFFER_SHARE, (OfferSide)command->side, .subject = (Id)command->work + 1,
                   .amount = (double)command->percent};
    if (!party_own_district(world, player, &deal->parties[deal->side], error) ||
        !find_row(&world->district.rows, command->to, &to, error))
        return false;
    *deal_other(deal) = party_district(world, to);
    return true;
}

OFFER_COMMAND(offer_share, OfferShare, terms)

static bool find_site(const World *world, const ProposeWorkCommand *command, Row district,
                      Siting *siting, Error *error)
{
    Row near = NO_ROW;
    if (command->near && !find_row(&world->building.rows, command->near, &near, error))
        return false;
    return work_find_site(world, (Row)command->work, district,
                          near == NO_ROW ? district_point(world, district)
                                         : building_point(world, near),
                          siting) ||
           error_set(error, "%s has no open land for it near a street%s",
                     text_of(world, district, name, district),
                     command->work == WORK_HARBOUR ? " and the water" : "; lay one on open land");
}

static const char *district_name_at(const World *world, const Siting *siting)
{
    return text_of(world, district, name,
                   district_at(world, ring_centre(siting_footprint(siting))));
}

bool check_propose_work(const World *world, const ProposeWorkCommand *command, Outcome *outcome)
{
    Row work = (Row)command->work, district = outcome->district;
    int percent = (int)command->percent;
    if (world->great_work.state[work] != WORK_UNPLANNED)
        return error_set(&outcome->error, "the town has a %s already%s", work_name(work),
                         is_funding(world, work) ? ", whose shares are on offer" : "");
    Lacks lacks = work_lacks(world, work);
    Text text = {0};
    Siting siting;
    if (lacks.count) {
        work_tell_lack(&text, world, lacks.items[0].reason, lacks.items[0].id - 1);
        error_set(&outcome->error, "no %s can be built. %s", work_name(work), text.items);
    }
    int least_percent =
        (int)least(LEAST_FIRST_PERCENT, share_needed_percent(world, work, district));
    bool ok =
        !lacks.count &&
        (percent >= least_percent ||
         error_set(&outcome->error, "whoever proposes it takes at least %d%%", least_percent)) &&
        check_holder(world, work, district, percent, &outcome->error) &&
        check_price(world, work, district, percent, &outcome->error) &&
        find_site(world, command, district, &siting, &outcome->error);
    if (ok) {
        share_tell_price(&text, world, work, percent);
        outcome->site = ring_centre(siting_footprint(&siting));
        outcome_accept(outcome, "%d%% of a %s in %s, for %s", percent, work_name(work),
                       district_name_at(world, &siting), text.items);
        if (percent < 100)
            outcome_accept(outcome, "%s. It is refunded unless others take the rest within %d days",
                           outcome->summary, world->rules->great_works.funding_days);
    }
    vec_free(&text);
    return ok;
}

void apply_propose_work(const Scene *scene, const ProposeWorkCommand *command)
{
    World *world = scene->world;
    Row work = (Row)command->work;
    Siting siting;
    bool ok = find_site(world, command, scene->district, &siting, &(Error){""});
    assert(ok);
    work_propose(world, work, &siting);
    news_tell(world, NO_ROW, ring_centre(siting_footprint(&siting)), "%s proposes a %s in %s",
              scene->player.name, work_name(work), district_name_at(world, &siting));
    if (command->percent < 100) {
        Deal rest = {OFFER_SHARE,
                     OFFER_SELL,
                     {party_district(world, scene->district)},
                     .subject = work + 1,
                     .amount = (double)(100 - command->percent)};
        Row offer = offer_make(world, &rest, scene->player.name);
        world->offer.last_day[offer] = work_last_funding_day(world, work);
    }
    take_new_share(world, work, scene->district, (int)command->percent);
}

/* Answering an offer, whatever its kind. */
#include "command/authority.h"
#include "command/deal.h"
#include "sim/land/great_works.h"
#include <string.h>

static bool find_offer(const World *world, int64_t id, bool may_run, Deal *deal, Error *error)
{
    Row row;
    if (!find_row(&world->offer.rows, id, &row, error))
        return false;
    OfferState state = world->offer.state[row];
    *deal = deal_of(world, row);
    return state == OFFER_OPEN || (may_run && state == OFFER_RUNNING) ||
           error_set(error, "that offer is no longer open: it is %s",
                     enum_offer_state.values[state]);
}

static bool check_addressee(const World *world, const Party *party, const char *player,
                            Error *error)
{
    return party_is_run_by(world, party, player) ||
           error_set(error, "that offer was made to %s", party->name);
}

static bool take_share(const World *world, const AcceptOfferCommand *command, const char *player,
                       Deal *deal, Error *error)
{
    Party *taker = deal_other(deal);
    bool to_anyone = taker->kind == PARTY_ANYONE;
    Row district;
    if (to_anyone && command->district) {
        if (!find_row(&world->district.rows, command->district, &district, error))
            return false;
        *taker = party_district(world, district);
        if (!party_is_run_by(world, taker, player))
            return error_set(error, "%s is not your district", taker->name);
    } else if (to_anyone && !party_own_district(world, player, taker, error)) {
        return false;
    }
    if ((double)command->percent > deal->amount)
        return error_set(error, "only %.0f%% is on offer", deal->amount);
    int room = share_largest_percent(world) -
               share_percent(world, deal->subject - 1, district_row(taker->id));
    if (command->percent)
        deal->amount = (double)command->percent;
    else if (to_anyone && room > 0)
        deal->amount = least(deal->amount, room);
    return true;
}

static bool acceptance(const World *world, const AcceptOfferCommand *command, const char *player,
                       Deal *deal, Error *error)
{
    if (!find_offer(world, command->offer, false, deal, error))
        return false;
    deal->accepting = true;
    if (deal->kind == OFFER_SHARE) {
        if (!take_share(world, command, player, deal, error))
            return false;
    } else if (command->percent || command->district) {
        return error_set(error, "percent and district are only for a share in a great work");
    } else if (party_is_run_by(world, &deal->parties[deal->side], player)) {
        return error_set(error, "that is your own offer");
    } else if (deal_other(deal)->kind == PARTY_ANYONE &&
               !deal_kind(deal)->take_up(world, deal, player, error)) {
        return false;
    }
    return check_addressee(world, deal_other(deal), player, error) &&
           deal_kind(deal)->check(world, deal, error);
}

bool check_accept_offer(const World *world, const AcceptOfferCommand *command, Outcome *outcome)
{
    Deal deal;
    return acceptance(world, command, outcome->player, &deal, &outcome->error) &&
           deal_summarise(world, &deal, outcome);
}

void apply_accept_offer(const Scene *scene, const AcceptOfferCommand *command)
{
    Deal deal;
    bool ok = acceptance(scene->world, command, scene->player.name, &deal, &(Error){""});
    assert(ok);
    offer_accept(scene->world, &deal);
}

bool check_decline_offer(const World *world, const DeclineOfferCommand *command, Outcome *outcome)
{
    Deal deal;
    if (!find_offer(world, command->offer, false, &deal, &outcome->error))
        return false;
    if (deal_other(&deal)->kind == PARTY_ANYONE)
        return error_set(&outcome->error, "that offer is open to anyone, and needs no answer");
    return check_addressee(world, deal_other(&deal), outcome->player, &outcome->error) &&
           outcome_accept(outcome, "no to the offer from %s", deal.parties[deal.side].name);
}

void apply_decline_offer(const Scene *scene, const DeclineOfferCommand *command)
{
    Row row = row_of(scene->world, offer, command->offer);
    Deal deal = deal_of(scene->world, row);
    offer_announce(scene->world, &deal, "declines");
    offer_close(scene->world, row, OFFER_DECLINED, "");
}

static OfferSide own_side(const World *world, const Deal *deal, const char *player)
{
    return party_is_run_by(world, &deal->parties[deal->side], player) ? deal->side : !deal->side;
}

static bool gives_up_work(const World *world, const Deal *deal)
{
    return deal->kind == OFFER_SHARE &&
           offer_of_work(world, deal->subject - 1) == row_of(world, offer, deal->offer);
}

bool check_withdraw_offer(const World *world, const WithdrawOfferCommand *command, Outcome *outcome)
{
    Deal deal;
    if (!find_offer(world, command->offer, true, &deal, &outcome->error))
        return false;
    Row row = row_of(world, offer, command->offer);
    bool runs = world->offer.state[row] == OFFER_RUNNING;
    OfferSide side = runs ? own_side(world, &deal, outcome->player) : deal.side;
    if (!party_is_run_by(world, &deal.parties[side], outcome->player))
        return error_set(&outcome->error, "that %s is not yours", runs ? "contract" : "offer");
    if (gives_up_work(world, &deal))
        return outcome_accept(outcome, "the %s given up, and all its shares refunded",
                              work_name(deal.subject - 1));
    if (!runs)
        return outcome_accept(outcome, "the offer withdrawn");
    int64_t penalty =
        contract_penalty_cents(world, row, deal.amount * contract_days_left(world, row));
    return outcome_accept(outcome, "the contract with %s broken off%s", deal.parties[!side].name,
                          price_text(world, ", for a penalty of ", (double)penalty).text);
}

void apply_withdraw_offer(const Scene *scene, const WithdrawOfferCommand *command)
{
    World *world = scene->world;
    Row row = row_of(world, offer, command->offer);
    Deal deal = deal_of(world, row);
    if (world->offer.state[row] == OFFER_RUNNING) {
        contract_break(world, row, own_side(world, &deal, scene->player.name));
        return;
    }
    bool gives_up = gives_up_work(world, &deal);
    offer_close(world, row, OFFER_WITHDRAWN, "");
    if (gives_up)
        work_give_up(world, deal.subject - 1);
}

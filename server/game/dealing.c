#include "game/dealing.h"
#include "command/deal.h"
#include "game/caretaker.h"
#include "sim/land/great_works.h"
#include <string.h>

/* What players have to take an open offer, and to begin the great university. */
#define PLAYERS_FIRST_MIN 240
#define PLAYERS_FIRST_YEARS 10

static void borrow_for_share(World *world, Row work, Row district, int percent)
{
    Command command;
    BorrowCommand *borrow = COMMAND_INIT(&command, borrow);
    borrow->district = district_id(district);
    borrow->amount = (int64_t)ceil(share_loan_cents(world, work, district, percent) / 100);
    if (borrow->amount)
        caretaker_do(world, &command);
}

static bool take(World *world, Deal *deal, Error *answer)
{
    if (!deal_would_be_taken(world, deal, answer))
        return false;
    if (deal->kind == OFFER_SHARE && deal->side == OFFER_SELL)
        borrow_for_share(world, deal->subject - 1, district_row(deal_other(deal)->id),
                         (int)deal->amount);
    deal->accepting = true;
    if (!deal_kind(deal)->check(world, deal, answer))
        return false;
    offer_accept(world, deal);
    return true;
}

static void answer(World *world, Id id)
{
    OfferTable *offer = &world->offer;
    Row row = row_of(world, offer, id);
    Deal deal = deal_of(world, row);
    bool to_anyone = deal_other(&deal)->kind == PARTY_ANYONE;
    bool is_theirs = to_anyone ? (double)(world_tick(world) - offer->tick[row]) >=
                                     ticks_in(world, PLAYERS_FIRST_MIN)
                               : party_answers_itself(world, deal_other(&deal));
    Error words;
    if (offer->state[row] != OFFER_OPEN || !is_theirs || take(world, &deal, &words))
        return;
    row = row_of(world, offer, id);
    if (!to_anyone)
        offer_close(world, row, OFFER_DECLINED, words.text);
    else if (strcmp(text_of(world, offer, answer, row), words.text) != 0)
        offer->answer[row] = table_store_text(&offer->rows, words.text);
}

void offers_answer(World *world)
{
    const OfferTable *offer = &world->offer;
    /* The open ones are spread over an hour's ticks, as each may take a pass over the town. */
    uint32_t turns = (uint32_t)most(ticks_in(world, 60), 1), turn = world_ticks_into_hour(world);
    IdList due = {0};
    FOR_ROWS (row, offer) {
        if (offer->state[row] == OFFER_OPEN &&
            (offer->tick[row] == world_tick(world) - 1 || offer->rows.id[row] % turns == turn))
            vec_push(&due, offer->rows.id[row]);
    }
    FOR_EACH (id, &due) {
        answer(world, *id);
        world_settle(world);
    }
    vec_free(&due);
}

void caretaker_propose_works(World *world)
{
    if (!world->rules->great_works.caretaker_proposes || world->steward.rows.count ||
        !year_ends(world) || world_year(world) < PLAYERS_FIRST_YEARS ||
        world->great_work.state[WORK_UNIVERSITY] != WORK_UNPLANNED ||
        work_lacks(world, WORK_UNIVERSITY).count)
        return;
    int wanted = 0;
    FOR_ROWS (row, &world->district)
        wanted += share_wanted_percent(world, WORK_UNIVERSITY, row);
    Row host = world_year(world) % world->district.rows.count;
    int percent = share_wanted_percent(world, WORK_UNIVERSITY, host);
    Siting siting;
    if (wanted < 100 || !percent ||
        !work_find_site(world, WORK_UNIVERSITY, host, district_point(world, host), &siting))
        return;
    Command command;
    ProposeWorkCommand *proposal = COMMAND_INIT(&command, propose_work);
    proposal->work = WORK_UNIVERSITY;
    proposal->district = district_id(host);
    proposal->percent = percent;
    borrow_for_share(world, WORK_UNIVERSITY, host, percent);
    caretaker_do(world, &command);
}

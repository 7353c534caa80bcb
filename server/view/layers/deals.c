/* Offers, great works and the council. */
#include "view/cards/deals.h"
#include "command/deal.h"
#include "sim/council.h"
#include "sim/economy/economy.h"
#include "sim/land/great_works.h"
#include "view/layers/layers.h"

enum {
    CLOSED_OFFERS_LISTED = 100
};

/* Keeps a text until the row that points at it has been added. */
static const char *keep(Strings *kept, char *text)
{
    vec_push(kept, text ? text : text_format("%s", ""));
    return kept->items[kept->count - 1];
}

static char *side_text(const World *world, const Deal *deal, OfferSide side)
{
    Text text = {0};
    deal_tell_side(&text, world, deal, side);
    return text.items;
}

static void add_offer(const World *world, Row row, RowSet *rows)
{
    Deal deal = deal_of(world, row);
    Text makers = {0}, others = {0};
    Strings kept = {0};
    party_list_players(&makers, world, &deal.parties[deal.side]);
    party_list_players(&others, world, deal_other(&deal));
    rows_add(rows, &(OfferRow){deal.offer, (int)deal.kind, world->offer.state[row],
                               keep(&kept, told(tell_offer_title, world, row)),
                               keep(&kept, side_text(world, &deal, OFFER_SELL)),
                               keep(&kept, side_text(world, &deal, OFFER_BUY)),
                               keep(&kept, told(tell_offer_status, world, row)),
                               keep(&kept, makers.items), keep(&kept, others.items),
                               deal_other(&deal)->kind == PARTY_ANYONE,
                               world->offer.reason[row] != REASON_NONE});
    strings_free(&kept);
}

void list_offer(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const OfferTable *offer = &views->world->offer;
    size_t others = 0;
    FOR_ROWS (row, offer)
        others += offer->state[row] != OFFER_OPEN;
    FOR_ROWS (row, offer) {
        if (offer->state[row] == OFFER_OPEN || others-- <= CLOSED_OFFERS_LISTED)
            add_offer(views->world, row, rows);
    }
}

static char *lacks_text(const World *world, Row work)
{
    Text text = {0};
    Lacks lacks =
        world->great_work.state[work] == WORK_UNPLANNED ? work_lacks(world, work) : (Lacks){0};
    FOR_EACH (lack, &lacks) {
        text_append(&text, "%s", text.count ? "\n" : "");
        work_tell_lack(&text, world, lack->reason, lack->id - 1);
    }
    return text.items;
}

void list_great_work(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (work, &world->great_work) {
        Row site = work_building(world, work), offer = offer_of_work(world, work);
        Point at = site == NO_ROW ? (Point){0, 0} : building_point(world, site);
        Strings kept = {0};
        rows_add(rows, &(GreatWorkRow){work + 1,
                                       (int)work,
                                       world->great_work.state[work],
                                       keep(&kept, told(tell_work_title, world, work)),
                                       keep(&kept, told(tell_work_effect, world, work)),
                                       keep(&kept, told(tell_work_price, world, work)),
                                       keep(&kept, told(tell_work_status, world, work)),
                                       keep(&kept, lacks_text(world, work)),
                                       work_percent(world, work),
                                       share_largest_percent(world),
                                       offer == NO_ROW ? 0 : world->offer.rows.id[offer],
                                       {&at, site != NO_ROW},
                                       work_places(world, work)});
        strings_free(&kept);
    }
}

void list_work_share(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const WorkShareTable *share = &world->work_share;
    FOR_ROWS (row, share) {
        double cover = work_covers(world, share->work[row] - 1)[district_row(share->district[row])];
        rows_add(rows, &(WorkShareRow){share->rows.id[row], share->work[row], share->district[row],
                                       share->percent[row], llround(100 * cover)});
    }
}

void list_law(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    for (Law law = 0; law < LAWS; law++) {
        const LawRules *rules = &world->rules->law[law];
        bool can = economy_of(world)->has_law[law];
        Text effect = {0};
        tell_law_effect(&effect, world, law);
        rows_add(rows,
                 &(LawRow){law + 1, (int)law, law_title(law), effect.items, world->law.percent[law],
                           can ? rules->least_percent : 0, can ? rules->most_percent : 0});
        vec_free(&effect);
    }
}

static const char *forecast_of(const Views *views, Id motion)
{
    FOR_EACH (row, views->status) {
        if (row->layer == LAYER_motion && row->as.motion.id == motion)
            return row->as.motion.forecast;
    }
    return "";
}

void list_motion(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (row, &world->motion) {
        Id id = world->motion.rows.id[row];
        Division division = motion_division(world, row);
        Strings kept = {0};
        rows_add(rows, &(MotionRow){id, world->motion.state[row],
                                    keep(&kept, told(tell_motion_title, world, row)),
                                    keep(&kept, told(tell_motion_status, world, row)), division.yes,
                                    division.no, forecast_of(views, id)});
        strings_free(&kept);
    }
}

void list_ballot(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const BallotTable *ballot = &world->ballot;
    FOR_ROWS (row, ballot) {
        Text interest = {0};
        tell_ballot_interest(&interest, world, row);
        rows_add(rows, &(BallotRow){ballot->rows.id[row], ballot->motion[row],
                                    ballot->district[row], ballot_is_for(world, row),
                                    ballot->vote[row] != VOTE_NONE, interest.items});
        vec_free(&interest);
    }
}

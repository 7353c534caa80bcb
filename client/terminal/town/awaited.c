#include "client/terminal/town/awaited.h"
#include "client/terminal/town/districts.h"

bool offer_awaits(const OfferRow *offer, const char *player)
{
    return offer->state == OFFER_OPEN && names_include(offer->answerers, player);
}

static bool has_yet_to_vote(const Replica *replica, const DistrictRow *own)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_ballot);
    for (const BallotRow *ballot; (ballot = replica_next(&rows));) {
        const MotionRow *motion = replica_find(replica, LAYER_motion, ballot->motion);
        if (ballot->district == own->id && !ballot->cast && motion && motion->state == MOTION_OPEN)
            return true;
    }
    return false;
}

static bool holds_share(const Replica *replica, const DistrictRow *own, const GreatWorkRow *work)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_work_share);
    for (const WorkShareRow *share; (share = replica_next(&rows));) {
        if (share->work == work->id && share->district == own->id)
            return true;
    }
    return false;
}

void awaited_describe(const Session *session, Text *text)
{
    const Replica *replica = &session->replica;
    const DistrictRow *own = district_of(replica, session_player(session));
    int offers = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_offer);
    for (const OfferRow *offer; (offer = replica_next(&rows));)
        offers += offer_awaits(offer, session_player(session));
    if (offers)
        text_append(text, "%d offer%s to answer: press D. ", offers, offers == 1 ? "" : "s");
    if (own && has_yet_to_vote(replica, own))
        text_append(text, "The council is voting: press V. ");
    rows = replica_rows(replica, LAYER_great_work);
    for (const GreatWorkRow *work; own && (work = replica_next(&rows));) {
        if (work->state == WORK_FUNDING && !holds_share(replica, own, work))
            text_append(text, "%s shares are on offer: press T. ", work->title);
    }
}

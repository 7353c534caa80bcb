/* Offers and motions that wait for a player, and those that closed while they were away. */
#include "view/cards/deals.h"
#include "command/deal.h"
#include "sim/council.h"
#include "sim/economy/work_shares.h"
#include "view/away/report.h"

static void add_offer(Report *report, Row row)
{
    const World *world = report->world;
    const OfferTable *offer = &world->offer;
    Deal deal = deal_of(world, row);
    bool asked = party_is_run_by(world, deal_other(&deal), report->player);
    if (!asked && !party_is_run_by(world, &deal.parties[deal.side], report->player))
        return;
    Id id = offer->rows.id[row];
    OfferState state = offer->state[row];
    char *title = told(tell_offer_title, world, row), *status = told(tell_offer_status, world, row);
    const char *other = deal.parties[asked ? deal.side : !deal.side].name;
    bool closed_since = offer->last_day[row] >= world->absence.left_day[report->absence];
    if (state == OFFER_OPEN && asked)
        add(report, SECTION_NEEDS, about(SUBJECT_OFFER, id, GRAVE / 4),
            "%s awaits your answer: %s. %s", text_of(world, offer, player, row), title, status);
    else if (state == OFFER_RUNNING && offer->reason[row])
        add(report, SECTION_NEEDS, about(SUBJECT_OFFER, id, GRAVE / 4),
            "Your contract with %s is falling short: %s", other, title);
    else if (state == OFFER_DONE && offer->kind[row] == OFFER_SHARE && !asked && *other &&
             closed_since)
        add(report, SECTION_OTHERS, about(SUBJECT_OFFER, id, GRAVE / 8),
            "%s accepted your offer on day %u: %s", other, offer->last_day[row], title);
    else if (state != OFFER_OPEN && closed_since)
        add(report, SECTION_OTHERS,
            about(SUBJECT_OFFER, id, state == OFFER_BROKEN ? GRAVE / 2 : GRAVE / 8), "%s%s%s. %s",
            title, *other ? ", with " : "", other, status);
    free(title);
    free(status);
}

static void add_motion(Report *report, Row row)
{
    const World *world = report->world;
    const MotionTable *motion = &world->motion;
    Row ballot = report->district == NO_ROW ? NO_ROW : ballot_of(world, row, report->district);
    Entry entry = about(SUBJECT_MOTION, motion->rows.id[row], GRAVE / 4);
    char *title = told(tell_motion_title, world, row);
    if (motion->state[row] == MOTION_OPEN && ballot != NO_ROW && !world->ballot.vote[ballot])
        add(report, SECTION_NEEDS, entry, "The council awaits your vote by the end of day %u: %s",
            motion->last_day[row], title);
    else if (motion->state[row] == MOTION_CARRIED &&
             motion->last_day[row] >= world->absence.left_day[report->absence])
        add(report, SECTION_OTHERS, entry, "The council carried %s's motion: %s",
            text_of(world, motion, player, row), title);
    free(title);
}

static void add_work(Report *report, Row work)
{
    const World *world = report->world;
    if (report->district == NO_ROW)
        return;
    Entry entry = about(SUBJECT_GREAT_WORK, world->great_work.rows.id[work], GRAVE / 4);
    if (world->great_work.state[work] == WORK_FUNDING &&
        !share_percent(world, work, report->district))
        add(report, SECTION_NEEDS, entry, "Shares in the %s are on offer", work_name(work));
    else if (work_is_open(world, work) &&
             world->great_work.since_day[work] >= world->absence.left_day[report->absence])
        add(report, SECTION_OWN, entry,
            "The %s opened on day %u, and serves %.0f%% of your residents", work_name(work),
            world->great_work.since_day[work], 100 * work_covers(world, work)[report->district]);
}

void add_deals(Report *report)
{
    const World *world = report->world;
    FOR_ROWS (row, &world->offer)
        add_offer(report, row);
    FOR_ROWS (row, &world->motion)
        add_motion(report, row);
    FOR_ROWS (work, &world->great_work)
        add_work(report, work);
}

/* The pages for offers, great works and the council. */
#include "client/terminal/pane/pages.h"
#include "client/terminal/town/awaited.h"
#include "client/terminal/town/districts.h"
#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    /* Entries' ids are a row's times this, plus their place among that row's. */
    ENTRIES_PER_ROW = 8,
    FIRST_MOTION_ENTRY = 100,
};

/* It opens on the command line, with its preview, unless the player's role forbids it. */
__attribute__((format(printf, 5, 6))) static void add_order(Sheet *sheet, const Session *session,
                                                            int64_t id, const char *text,
                                                            const char *format, ...)
{
    char order[160];
    va_list args;
    va_start(args, format);
    vsnprintf(order, sizeof order, format, args);
    va_end(args);
    if (session->role >= ROLE_STEWARD)
        sheet_add(sheet, (Entry){.id = id, .kind = ENTRY_TEXT, .order = order}, "%s", text);
}

static void add_note(Sheet *sheet, const char *text)
{
    if (*text)
        sheet_add(sheet, (Entry){.kind = ENTRY_TEXT}, "%s", text);
}

typedef enum {
    TO_ANSWER,
    OWN,
    TO_ANYONE,
    BETWEEN_OTHERS,
    CLOSED,
    GROUPS
} Group;

static Group group_of(const OfferRow *offer, const char *player)
{
    if (offer->state != OFFER_OPEN && offer->state != OFFER_RUNNING)
        return CLOSED;
    if (offer_awaits(offer, player))
        return TO_ANSWER;
    if (names_include(offer->makers, player) || names_include(offer->answerers, player))
        return OWN;
    return offer->to_anyone ? TO_ANYONE : BETWEEN_OTHERS;
}

static void add_deal(Sheet *sheet, const Session *session, const OfferRow *offer, Group group)
{
    int64_t id = offer->id * ENTRIES_PER_ROW;
    char *terms = text_format("%s. %s. %s.%s", offer->seller_gives, offer->buyer_gives,
                              offer->status, offer->troubled ? " The last load fell short." : "");
    sheet_add(sheet,
              (Entry){id, ENTRY_TEXT, terms, .leads_to = card_address(SUBJECT_OFFER, offer->id)},
              "%s", offer->title);
    free(terms);
    if (group == TO_ANSWER || group == TO_ANYONE)
        add_order(sheet, session, id + 1, "Accept", "accept_offer offer=%" PRId64, offer->id);
    if (group == TO_ANSWER)
        add_order(sheet, session, id + 2, "Decline", "decline_offer offer=%" PRId64, offer->id);
    if (group == OWN)
        add_order(sheet, session, id + 3, offer->state == OFFER_OPEN ? "Withdraw" : "Break it off",
                  "withdraw_offer offer=%" PRId64, offer->id);
}

void write_offers(Sheet *sheet, const Page *page, const Session *session)
{
    static const char *const headings[GROUPS] = {"For you to answer", "Yours", "Open to anyone",
                                                 "Between others", "Lately closed"};
    (void)page;
    sheet_title(sheet, "Offers", "Cards have bids and contracts");
    for (Group group = 0; group < GROUPS; group++) {
        bool headed = false;
        ReplicaCursor rows = replica_rows(&session->replica, LAYER_offer);
        for (const OfferRow *offer; (offer = replica_next(&rows));) {
            if (group_of(offer, session_player(session)) != group)
                continue;
            if (!headed)
                sheet_heading(sheet, headings[group]);
            headed = true;
            add_deal(sheet, session, offer, group);
        }
    }
    add_order(sheet, session, 1, "Offer a contract to anyone", "offer_supply good=");
}

static void add_shares(Sheet *sheet, const Replica *replica, const GreatWorkRow *work)
{
    ReplicaCursor rows = replica_rows(replica, LAYER_work_share);
    for (const WorkShareRow *share; (share = replica_next(&rows));) {
        const DistrictRow *district = replica_find(replica, LAYER_district, share->district);
        if (share->work == work->id && district)
            sheet_add(sheet,
                      (Entry){.kind = ENTRY_FACT,
                              .label = district->name,
                              .level = share->percent * UINT8_MAX / 100},
                      "%" PRId64 "%%", share->percent);
    }
}

static void add_work(Sheet *sheet, const Session *session, const GreatWorkRow *work)
{
    const DistrictRow *own = district_of(&session->replica, session_player(session));
    const char *kind = enum_great_work.values[work->kind];
    int64_t id = work->id * ENTRIES_PER_ROW;
    char *about = text_format("%s. %s.", work->effect, work->price);
    sheet_heading(sheet, work->title);
    sheet_add(sheet,
              (Entry){id, ENTRY_TEXT, about, .leads_to = card_address(SUBJECT_GREAT_WORK, work->id),
                      .place = place_of(work->at)},
              "%s", work->status);
    free(about);
    for (const char *line = work->lacking; *line; line += *line == '\n') {
        int length = (int)strcspn(line, "\n");
        sheet_add(sheet, (Entry){.kind = ENTRY_TROUBLE}, "%.*s", length, line);
        line += length;
    }
    add_shares(sheet, &session->replica, work);
    if (!own || *work->lacking)
        return;
    double needed = ceil(100.0 * (double)own->population / fmax((double)work->serves, 1));
    int percent = (int)fmax(
        fmin(fmin(needed, (double)work->largest_percent), (double)(100 - work->percent)), 1);
    if (work->state == WORK_UNPLANNED)
        add_order(sheet, session, id + 1, "Propose it", "propose_work work=%s percent=%d", kind,
                  percent);
    if (work->offer)
        add_order(sheet, session, id + 2, "Take a share",
                  "accept_offer offer=%" PRId64 " percent=%d", work->offer, percent);
    if (work->state != WORK_UNPLANNED)
        add_order(sheet, session, id + 3, work->offer ? "Ask a district" : "Trade shares",
                  "offer_share work=%s percent=10 to=", kind);
}

void write_great_works(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Great works", "Districts share them");
    for (int lacking = 0; lacking <= 1; lacking++) {
        ReplicaCursor rows = replica_rows(&session->replica, LAYER_great_work);
        for (const GreatWorkRow *work; (work = replica_next(&rows));) {
            if ((*work->lacking != '\0') == lacking)
                add_work(sheet, session, work);
        }
    }
}

static void add_motion(Sheet *sheet, const Session *session, const MotionRow *motion)
{
    int64_t id = (FIRST_MOTION_ENTRY + motion->id) * ENTRIES_PER_ROW;
    char *about = text_format("%s. %" PRId64 " for, %" PRId64 " against.", motion->status,
                              motion->yes, motion->no),
         *forecast = text_format("%s%s", *motion->forecast ? "Forecast: " : "", motion->forecast);
    sheet_add(sheet,
              (Entry){id, ENTRY_TEXT, about, .leads_to = card_address(SUBJECT_MOTION, motion->id)},
              "%s", motion->title);
    add_note(sheet, forecast);
    free(forecast);
    free(about);
    if (motion->state != MOTION_OPEN || !district_of(&session->replica, session_player(session)))
        return;
    add_order(sheet, session, id + 1, "Vote for", "vote motion=%" PRId64 " yes=yes", motion->id);
    add_order(sheet, session, id + 2, "Vote against", "vote motion=%" PRId64 " yes=no", motion->id);
}

static void add_motions(Sheet *sheet, const Session *session, bool open)
{
    bool headed = false;
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_motion);
    for (const MotionRow *motion; (motion = replica_next(&rows));) {
        if ((motion->state == MOTION_OPEN) != open)
            continue;
        if (!headed)
            sheet_heading(sheet, open ? "Before the council" : "Lately decided");
        headed = true;
        add_motion(sheet, session, motion);
    }
}

void write_council(Sheet *sheet, const Page *page, const Session *session)
{
    (void)page;
    sheet_title(sheet, "Council", "Votes go by residents");
    add_motions(sheet, session, true);
    sheet_heading(sheet, "Laws: Enter moves one");
    ReplicaCursor rows = replica_rows(&session->replica, LAYER_law);
    for (const LawRow *law; (law = replica_next(&rows));) {
        char *order = text_format("move_law law=%s percent=%" PRId64, enum_law.values[law->kind],
                                  law->percent ? 0 : (law->least_percent + law->most_percent) / 2);
        Entry entry = {law->id * ENTRIES_PER_ROW, ENTRY_TEXT, law->effect,
                       .order = law->most_percent && session->role >= ROLE_STEWARD ? order : NULL};
        if (law->percent)
            sheet_add(sheet, entry, "%s: in force at %" PRId64 "%%", law->title, law->percent);
        else
            sheet_add(sheet, entry, "%s: none", law->title);
        free(order);
    }
    add_motions(sheet, session, false);
}

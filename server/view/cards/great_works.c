/* The great works. */
#include "sim/land/great_works.h"
#include "command/deal.h"
#include "view/cards/deals.h"

void tell_work_title(Text *text, const World *world, Row work)
{
    (void)world;
    text_append(text, "%s", work_name(work));
}

void tell_work_effect(Text *text, const World *world, Row work)
{
    const GreatWorkRules *rules = work_rules(world, work);
    text_append(text, "It serves %u residents, its shareholders' first. ",
                work_places(world, work));
    if (work == WORK_UNIVERSITY)
        text_append(
            text,
            "Their students learn %.0f%% faster. Its scholars find their firms methods that make "
            "about %.1f%% more each year, up to %.0f levels beyond their staff's skill",
            100 * rules->gain,
            100 * SCHOLAR_FINDS_PER_YEAR * rules->gain * world->rules->methods.step,
            ADVICE_LEVELS * rules->gain);
    else if (work == WORK_STATION)
        text_append(text, "Their stations add %.0f%% more to the land around them",
                    100 * rules->gain);
    else if (work == WORK_HOSPITAL)
        text_append(text, "They are %.0f%% less likely to fall ill, or to die at any age",
                    100 * (1 - 1 / (1 + rules->gain)));
    else
        text_append(text,
                    "Their farms and works make %.0f%% more, and the outside buys %.0f%% more",
                    100 * rules->gain, 100 * EXPORT_GAIN * rules->gain);
    if (rules->happiness)
        text_append(text, ". They are %d points happier", rules->happiness);
}

int work_percent(const World *world, Row work)
{
    return world->great_work.state[work] == WORK_BUILDING ? (int)(100 * work_progress(world, work))
                                                          : share_percent(world, work, NO_ROW);
}

void tell_work_status(Text *text, const World *world, Row work)
{
    Row site = work_building(world, work);
    if (world->great_work.state[work] == WORK_UNPLANNED) {
        text_append(text, work_lacks(world, work).count ? "out of reach" : "ready to be proposed");
    } else if (world->great_work.state[work] == WORK_FUNDING) {
        text_append(text, "%d%% paid for; given up unless the rest is by the end of day %u",
                    work_percent(world, work), work_last_funding_day(world, work));
    } else if (work_is_open(world, work)) {
        text_append(text, "open since day %u", world->great_work.since_day[work]);
    } else {
        int64_t ticks = world->building.ready_tick[site] - tick_today(world, 0);
        text_append(text, "being built, to open on day %.0f",
                    world_day(world) + floor(most((double)ticks, 0) / world->world.day_ticks[0]));
        if (world->building.materials_due[site] > 0)
            text_append(text, " if %.0f more materials come",
                        ceil(world->building.materials_due[site]));
    }
}

void tell_work_price(Text *text, const World *world, Row work)
{
    share_tell_price(text, world, work, 100);
}

static void describe_shares(Card card, Row work)
{
    const World *world = card.world;
    card_heading(card, "Shares");
    FOR_ROWS (row, &world->district) {
        int percent = share_percent(world, work, row);
        double cover = work_is_open(world, work) ? work_covers(world, work)[row] : 0;
        CardRow line = {.label = text_of(world, district, name, row),
                        .subject = SUBJECT_DISTRICT,
                        .subject_id = district_id(row)};
        if (work_is_open(world, work))
            card_write(card, line, "%d%%; it serves %.0f%% of its residents", percent, 100 * cover);
        else
            card_write(card, line, "%d%%; %d%% would serve all its residents", percent,
                       share_needed_percent(world, work, row));
    }
}

void describe_great_work(Card card, Row work)
{
    const World *world = card.world;
    card_told(card, "Status", tell_work_status, work);
    card_told(card, "Effect", tell_work_effect, work);
    card_told(card, "Price", tell_work_price, work);
    card_link(card, "Site", SUBJECT_BUILDING, (Id)world->great_work.building[work]);
    Row offer = offer_of_work(world, work);
    if (offer != NO_ROW)
        card_link(card, "Offer", SUBJECT_OFFER, world->offer.rows.id[offer]);
    if (world->great_work.state[work] != WORK_UNPLANNED)
        describe_shares(card, work);
    else if (!work_lacks(world, work).count)
        card_setting(card, "Begin",
                     text_format("propose_work work=%s percent=50", enum_great_work.values[work]),
                     "Pay for a share, and offer the rest");
}

void explain_great_work(Card card, Row work)
{
    const World *world = card.world;
    const WorkShareTable *share = &world->work_share;
    Row site = work_building(world, work);
    if (site == NO_ROW) {
        Lacks lacks = work_lacks(world, work);
        FOR_EACH (lack, &lacks)
            card_trouble(card, *lack, "It cannot be proposed");
        return;
    }
    if (world->building.region[site])
        card_trouble(card, (Cause){REASON_CUT_OFF, world->building.rows.id[site]},
                     "Nobody can get to it");
    else if (world->great_work.state[work] == WORK_FUNDING)
        card_trouble(card, cause_of(&world->building, site), "Building has not begun");
    else if (world->building.materials_due[site] > 0)
        card_trouble(card, cause_of(&world->building, site),
                     "The builders are waiting for %.0f materials",
                     ceil(world->building.materials_due[site]));
    FOR_ROWS (row, share) {
        if (share->work[row] == work + 1 && share->reason[row])
            card_trouble(card, cause_of(share, row),
                         "%s has not paid its upkeep, and goes without its places",
                         text_of(world, district, name, district_row(share->district[row])));
    }
}

void tell_great_works(Text *text, const World *world)
{
    FOR_ROWS (work, &world->great_work) {
        text_append(text, "%s", work ? "\n" : "");
        card_describe((Card){.world = world, .text = text}, SUBJECT_GREAT_WORK, work + 1);
    }
}

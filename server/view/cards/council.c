/* Laws and motions. */
#include "sim/council.h"
#include "sim/economy/economy.h"
#include "sim/economy/laws.h"
#include "view/cards/deals.h"

void tell_law_effect(Text *text, const World *world, Law law)
{
    static const char *const effects[LAWS] = {
        "Low earners are paid more. Prices rise, and the least skilled are not hired.",
        "Trade by the port pays a duty to the districts. Imports cost more, and exporters earn "
        "less.",
        "Dirty trades pay their district, and spend time cleaning up. Their goods cost more.",
        "Tenants in dear homes pay less. Landlords and districts lose that rent, and prices fall."};
    const Economy *economy = economy_of(world);
    text_append(text, "%s",
                !economy->has_law[law]  ? "This town has no money, so it would mean nothing."
                : economy->has_accounts ? effects[law]
                                        : "Dirty trades spend time cleaning up, and so make less.");
}

void tell_motion_title(Text *text, const World *world, Row motion)
{
    law_tell(text, world, world->motion.law[motion], world->motion.percent[motion]);
}

void tell_motion_status(Text *text, const World *world, Row row)
{
    static const char *const states[MOTION_STATES] = {"the vote closes at the end of", "carried on",
                                                      "lost on"};
    text_append(text, "moved by %s; %s day %u", text_of(world, motion, player, row),
                states[world->motion.state[row]], world->motion.last_day[row]);
}

void tell_ballot_interest(Text *text, const World *world, Row ballot)
{
    double percent = 100 * world->ballot.gain[ballot];
    if (fabs(percent) < 0.005)
        text_append(text, "its residents would %s", percent > 0 ? "gain a trifle" : "gain nothing");
    else
        text_append(text, "its residents would %s %.2f%% of their income",
                    percent > 0 ? "gain" : "lose", fabs(percent));
}

void describe_motion(Card card, Row motion)
{
    const World *world = card.world;
    Division division = motion_division(world, motion);
    card_told(card, "Status", tell_motion_status, motion);
    card_setting(card, "Votes",
                 text_format("vote motion=%u yes=yes", world->motion.rows.id[motion]),
                 "%u for, %u against", division.yes, division.no);
    FOR_ROWS (district, &world->district) {
        Row ballot = ballot_of(world, motion, district);
        if (ballot == NO_ROW)
            continue;
        Text interest = {0};
        tell_ballot_interest(&interest, world, ballot);
        bool cast = world->ballot.vote[ballot];
        card_line(card, text_of(world, district, name, district), "%u %s%s%s; %s",
                  world->ballot.residents[ballot], ballot_is_for(world, ballot) ? "for" : "against",
                  cast ? ", cast by " : "", cast ? text_of(world, ballot, player, ballot) : "",
                  interest.items);
        vec_free(&interest);
    }
}

void explain_motion(Card card, Row motion)
{
    const World *world = card.world;
    Division division = motion_division(world, motion);
    FOR_ROWS (district, &world->district) {
        Row ballot = ballot_of(world, motion, district);
        if (division.yes > division.no || ballot == NO_ROW || ballot_is_for(world, ballot))
            continue;
        Text reason = {0};
        if (world->ballot.vote[ballot])
            text_append(&reason, "%s voted so", text_of(world, ballot, player, ballot));
        else
            tell_ballot_interest(&reason, world, ballot);
        card_trouble(card, NO_CAUSE, "%s is against it: %s",
                     text_of(world, district, name, district), reason.items);
        vec_free(&reason);
    }
}

void tell_council(Text *text, const World *world)
{
    for (Law law = 0; law < LAWS; law++) {
        text_append(text, "%s: ", enum_law.values[law]);
        law_tell(text, world, law, law_percent(world, law));
        text_append(text, ". ");
        tell_law_effect(text, world, law);
        text_append(text, "\n");
    }
    FOR_ROWS (row, &world->motion) {
        text_append(text, "\n");
        card_describe((Card){.world = world, .text = text}, SUBJECT_MOTION,
                      world->motion.rows.id[row]);
    }
}

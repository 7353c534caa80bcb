#include "sim/council.h"
#include "sim/economy/economy.h"
#include "sim/economy/laws.h"
#include "sim/law_interests.h"

enum {
    MOTIONS_KEPT_DAYS = 5
};

const char *law_title(Law law)
{
    static const char *const titles[LAWS] = {"Minimum wage", "Tariff", "Pollution charge",
                                             "Rent cap"};
    return titles[law];
}

void law_tell(Text *text, const World *world, Law law, int percent)
{
    static const char *const names[LAWS] = {"minimum wage", "tariff", "pollution charge",
                                            "rent cap"};
    static const char *const bases[LAWS] = {"of mean pay", "on imports and exports", "of the wage",
                                            "of the usual rent"};
    if (!percent)
        text_append(text, "no %s", names[law]);
    else if (law == LAW_POLLUTION_CHARGE && !economy_of(world)->has_accounts)
        text_append(text, "a duty to clean up %.0f%% of industry's dirt",
                    100 * cleaned_share(world, percent));
    else
        text_append(text, "a %s of %d%% %s", names[law], percent, bases[law]);
}

void law_set(World *world, Law law, int percent)
{
    world->law.percent[law] = (uint16_t)percent;
    world->law.since_day[law] = world_day(world);
}

uint32_t motion_last_day(const World *world)
{
    return world_day(world) + (uint32_t)world->rules->council.voting_days - 1;
}

void ballot_cast(World *world, Row ballot, bool yes, const char *player)
{
    world->ballot.vote[ballot] = yes ? VOTE_YES : VOTE_NO;
    world->ballot.player[ballot] = table_store_text(&world->ballot.rows, player);
}

void motion_open(World *world, Law law, int percent, const char *player, Row district)
{
    MotionTable *motion = &world->motion;
    BallotTable *ballot = &world->ballot;
    Row row = table_add(&motion->rows);
    motion->law[row] = (uint8_t)law;
    motion->percent[row] = (uint16_t)percent;
    motion->player[row] = table_store_text(&motion->rows, player);
    motion->district[row] = district_id(district);
    motion->last_day[row] = motion_last_day(world);

    double gains[DISTRICTS_MAX];
    law_weigh(world, law, percent, gains);
    FOR_ROWS (voter, &world->district) {
        Row own = table_add(&ballot->rows);
        ballot->motion[own] = motion->rows.id[row];
        ballot->district[own] = district_id(voter);
        if (voter == district)
            ballot_cast(world, own, true, player);
        ballot->gain[own] = clamp(gains[voter], -1e9, 1e9);
        ballot->residents[own] = world->district.population[voter];
    }
    Text words = {0};
    law_tell(&words, world, law, percent);
    news_tell(world, NO_ROW, (Point){0, 0}, "%s moves that the town have %s", player, words.items);
    vec_free(&words);
}

static bool is_on(const World *world, Row ballot, Row motion)
{
    return world->ballot.motion[ballot] == world->motion.rows.id[motion];
}

Row ballot_of(const World *world, Row motion, Row district)
{
    FOR_ROWS (row, &world->ballot) {
        if (is_on(world, row, motion) && world->ballot.district[row] == district_id(district))
            return row;
    }
    return NO_ROW;
}

bool ballot_is_for(const World *world, Row ballot)
{
    Vote vote = world->ballot.vote[ballot];
    return vote == VOTE_YES || (vote == VOTE_NONE && world->ballot.gain[ballot] > 0);
}

Division motion_division(const World *world, Row motion)
{
    Division division = {0};
    FOR_ROWS (row, &world->ballot) {
        if (is_on(world, row, motion))
            *(ballot_is_for(world, row) ? &division.yes : &division.no) +=
                world->ballot.residents[row];
    }
    return division;
}

/* A vote lapses when its steward leaves, or one could cast them all by taking each district in
 * turn. */
static void review_ballots(World *world)
{
    BallotTable *ballot = &world->ballot;
    FOR_ROWS (row, ballot) {
        Row motion = row_of(world, motion, ballot->motion[row]),
            district = district_row(ballot->district[row]);
        if (world->motion.state[motion] != MOTION_OPEN)
            continue;
        ballot->residents[row] = world->district.population[district];
        Row steward = steward_named(world, text_of(world, ballot, player, row));
        if (steward == NO_ROW || world->steward.district[steward] != ballot->district[row])
            ballot->vote[row] = VOTE_NONE;
    }
}

static void count_votes(World *world, Row row)
{
    MotionTable *motion = &world->motion;
    Division division = motion_division(world, row);
    bool carried = division.yes > division.no;
    motion->state[row] = carried ? MOTION_CARRIED : MOTION_LOST;
    if (carried)
        law_set(world, motion->law[row], motion->percent[row]);
    Text words = {0};
    law_tell(&words, world, motion->law[row], motion->percent[row]);
    news_tell(world, NO_ROW, (Point){0, 0}, "The council has voted %s having %s, by %u to %u",
              carried ? "for" : "against", words.items, carried ? division.yes : division.no,
              carried ? division.no : division.yes);
    vec_free(&words);
}

static void forget(World *world, Row motion)
{
    FOR_ROWS (row, &world->ballot) {
        if (is_on(world, row, motion))
            table_remove(&world->ballot.rows, row);
    }
    table_remove(&world->motion.rows, motion);
}

void council_close_day(World *world)
{
    const MotionTable *motion = &world->motion;
    review_ballots(world);
    FOR_ROWS (row, motion) {
        if (motion->state[row] == MOTION_OPEN && world_day(world) >= motion->last_day[row])
            count_votes(world, row);
        else if (world_day(world) >= motion->last_day[row] + MOTIONS_KEPT_DAYS)
            forget(world, row);
    }
}

/* Moving laws, and voting on them. */
#include "sim/council.h"
#include "command/deal.h"
#include "command/handlers.h"
#include "sim/economy/economy.h"
#include "sim/economy/laws.h"

static bool check_law(const World *world, Law law, int percent, Outcome *outcome)
{
    const LawRules *rules = &world->rules->law[law];
    if (!economy_of(world)->has_law[law])
        return error_set(&outcome->error, "this town has no money, so that law would mean nothing");
    if (percent && (percent < rules->least_percent || percent > rules->most_percent))
        return error_set(&outcome->error, "its level is from %d to %d per cent, or 0 to repeal it",
                         rules->least_percent, rules->most_percent);
    Text words = {0};
    law_tell(&words, world, law, percent);
    outcome_accept(outcome, "%s", words.items);
    vec_free(&words);
    return true;
}

bool check_move_law(const World *world, const MoveLawCommand *command, Outcome *outcome)
{
    const MotionTable *motion = &world->motion;
    if (!check_law(world, command->law, (int)command->percent, outcome))
        return false;
    if (command->percent == law_percent(world, command->law))
        return error_set(&outcome->error, "the town has %s already", outcome->summary);
    FOR_ROWS (row, motion) {
        if (motion->state[row] == MOTION_OPEN &&
            motion->district[row] == district_id(outcome->district))
            return error_set(
                &outcome->error, "%s has a motion before the council until the end of day %u",
                text_of(world, district, name, outcome->district), motion->last_day[row]);
    }
    return outcome_accept(outcome, "a motion for %s. The vote closes at the end of day %u",
                          outcome->summary, motion_last_day(world));
}

void apply_move_law(const Scene *scene, const MoveLawCommand *command)
{
    motion_open(scene->world, command->law, (int)command->percent, scene->player.name,
                scene->district);
}

static bool find_ballot(const World *world, const VoteCommand *command, const char *player,
                        Row *ballot, Error *error)
{
    Row motion;
    Party own;
    if (!find_row(&world->motion.rows, command->motion, &motion, error) ||
        !party_own_district(world, player, &own, error))
        return false;
    *ballot = ballot_of(world, motion, district_row(own.id));
    return (world->motion.state[motion] == MOTION_OPEN && *ballot != NO_ROW) ||
           error_set(error, "that vote closed at the end of day %u",
                     world->motion.last_day[motion]);
}

bool check_vote(const World *world, const VoteCommand *command, Outcome *outcome)
{
    Row ballot;
    return find_ballot(world, command, outcome->player, &ballot, &outcome->error) &&
           outcome_accept(
               outcome, "%u votes %s, for the residents of %s", world->ballot.residents[ballot],
               command->yes ? "yes" : "no",
               text_of(world, district, name, district_row(world->ballot.district[ballot])));
}

void apply_vote(const Scene *scene, const VoteCommand *command)
{
    Row ballot;
    if (find_ballot(scene->world, command, scene->player.name, &ballot, &(Error){""}))
        ballot_cast(scene->world, ballot, command->yes, scene->player.name);
}

bool check_set_law(const World *world, const SetLawCommand *command, Outcome *outcome)
{
    return check_law(world, command->law, (int)command->percent, outcome);
}

void apply_set_law(const Scene *scene, const SetLawCommand *command)
{
    law_set(scene->world, command->law, (int)command->percent);
    news_tell(scene->world, NO_ROW, (Point){0, 0}, "The host has given the town %s",
              scene->outcome->summary);
}

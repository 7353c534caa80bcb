/* Taking, sharing and leaving a district. */
#include "command/authority.h"
#include "command/deeds.h"
#include "sim/economy/player_exit.h"
#include "sim/seasons.h"
#include <string.h>

enum {
    STEWARDS_MAX = 2000,
    SHARERS_MAX = 50, /* So that no district can use up the town's limit. */
};

static bool find_own(const World *world, const char *player, Row *steward, Error *error)
{
    *steward = steward_named(world, player);
    return *steward != NO_ROW ||
           error_set(error, "%s has no district; take_district takes one", player);
}

static const char *district_name_of(const World *world, Row steward)
{
    return text_of(world, district, name, district_row(world->steward.district[steward]));
}

/* Of those that are free, the one with most residents; or NO_ROW. */
static Row district_asked(const World *world, const TakeDistrictCommand *command)
{
    Row best = NO_ROW;
    FOR_ROWS (row, &world->district) {
        if (district_is_free(world, row) &&
            (!command->district || command->district == district_id(row)) &&
            (best == NO_ROW || world->district.population[row] > world->district.population[best]))
            best = row;
    }
    return best;
}

static bool can_be_steward(const World *world, const char *player, Error *error)
{
    if (!is_a_player(player))
        return error_set(error, "%s acts for every district, and needs none", player);
    return check_not_barred(world, player, NO_ROW, error) &&
           (world->steward.rows.count < STEWARDS_MAX ||
            error_set(error, "the town has reached its limit of %d stewards", STEWARDS_MAX));
}

static bool has_acted(const World *world, Row steward)
{
    FOR_ROWS (row, &world->deed) {
        if (world->deed.district[row] == world->steward.district[steward] &&
            deed_is_by(world, row, text_of(world, steward, player, steward)))
            return true;
    }
    return false;
}

/* A district's stewards stand in the order in which they came. */
static bool was_only_admitted(const World *world, Row steward)
{
    FOR_ROWS (row, &world->steward) {
        if (row < steward && world->steward.district[row] == world->steward.district[steward])
            return !has_acted(world, steward);
    }
    return false;
}

/* Or a steward could go round the free districts, sending a gift home from each, or take over the
 * leader as a season ends. Nobody is bound by another's `admit`. */
static bool may_leave(const World *world, const char *player, Error *error)
{
    if (was_only_admitted(world, steward_named(world, player)))
        return true;
    if (season_running(world) != NO_ROW)
        return error_set(error, "you stay with your district until the season ends");
    FOR_ROWS (row, &world->deed) {
        if (world->deed.state[row] == DEED_OPEN && deed_is_by(world, row, player) &&
            strcmp(text_of(world, deed, command, row), "give") == 0)
            return error_set(error,
                             "you gave from your district's treasury on day %u, so you "
                             "stay with it to the end of the next day",
                             world->deed.day[row]);
    }
    return true;
}

static void remove_steward(World *world, Row steward)
{
    Row district = district_row(world->steward.district[steward]);
    news_tell(world, district, district_point(world, district), "%s is no longer a steward of %s",
              text_of(world, steward, player, steward), district_name_of(world, steward));
    table_remove(&world->steward.rows, steward);
}

/* A player is admitted without being asked, so those who have never acted must not hold a district
 * after its first steward has gone. */
static void end_idle_admissions(World *world, Row leaver)
{
    FOR_ROWS (row, &world->steward) {
        if (row == leaver || world->steward.district[row] != world->steward.district[leaver])
            continue;
        if (row < leaver || world->district.rows.count == 1)
            return;
        if (!has_acted(world, row))
            remove_steward(world, row);
    }
}

bool check_take_district(const World *world, const TakeDistrictCommand *command, Outcome *outcome)
{
    Row district, steward = steward_named(world, outcome->player);
    if (!can_be_steward(world, outcome->player, &outcome->error) ||
        (command->district &&
         !find_row(&world->district.rows, command->district, &district, &outcome->error)))
        return false;
    if (steward != NO_ROW &&
        (!command->district || command->district == world->steward.district[steward]))
        return error_set(&outcome->error, "you are the steward of %s already",
                         district_name_of(world, steward));
    if (steward != NO_ROW && !may_leave(world, outcome->player, &outcome->error))
        return false;
    district = district_asked(world, command);
    if (district == NO_ROW && (command->district || world->district.rows.count == 1) &&
        !check_not_barred(world, outcome->player,
                          command->district ? district_row((Id)command->district) : 0,
                          &outcome->error))
        return false;
    if (district == NO_ROW)
        return error_set(&outcome->error, "%s has a steward; ask one to admit you",
                         command->district
                             ? text_of(world, district, name, district_row((Id)command->district))
                             : "every district");
    return outcome_accept(outcome, "%s as the steward of %s, with %u residents", outcome->player,
                          text_of(world, district, name, district),
                          world->district.population[district]);
}

void apply_take_district(const Scene *scene, const TakeDistrictCommand *command)
{
    World *world = scene->world;
    Row district = district_asked(world, command),
        steward = steward_named(world, scene->player.name);
    if (steward != NO_ROW)
        end_idle_admissions(world, steward);
    steward_appoint(world, scene->player.name, district);
}

static bool has_room(const World *world, Row steward, Error *error)
{
    int sharers = 0;
    FOR_ROWS (row, &world->steward)
        sharers += world->steward.district[row] == world->steward.district[steward];
    return sharers < SHARERS_MAX || error_set(error, "%s has reached its limit of %d stewards",
                                              district_name_of(world, steward), SHARERS_MAX);
}

bool check_admit(const World *world, const AdmitCommand *command, Outcome *outcome)
{
    Row own, theirs = steward_named(world, command->name);
    char clean[sizeof command->name];
    text_clean(clean, sizeof clean, command->name);
    if (strcmp(clean, command->name) != 0)
        return error_set(&outcome->error, "no player has control characters in their name");
    return find_own(world, outcome->player, &own, &outcome->error) &&
           can_be_steward(world, command->name, &outcome->error) &&
           has_room(world, own, &outcome->error) &&
           (theirs == NO_ROW ||
            error_set(&outcome->error, "%s is a steward of %s, and must leave it first",
                      command->name, district_name_of(world, theirs))) &&
           outcome_accept(outcome, "%s as a steward of %s", command->name,
                          district_name_of(world, own));
}

void apply_admit(const Scene *scene, const AdmitCommand *command)
{
    World *world = scene->world;
    steward_appoint(
        world, command->name,
        district_row(world->steward.district[steward_named(world, scene->player.name)]));
}

static bool check_leaving(const World *world, const char *player, Outcome *outcome)
{
    Row steward;
    return find_own(world, player, &steward, &outcome->error) &&
           outcome_accept(outcome, "%s no longer a steward of %s", player,
                          district_name_of(world, steward));
}

static void leave(World *world, const char *player)
{
    Row steward = steward_named(world, player);
    end_idle_admissions(world, steward);
    remove_steward(world, steward);
}

bool check_leave_district(const World *world, const LeaveDistrictCommand *command, Outcome *outcome)
{
    (void)command;
    return check_leaving(world, outcome->player, outcome) &&
           may_leave(world, outcome->player, &outcome->error);
}

void apply_leave_district(const Scene *scene, const LeaveDistrictCommand *command)
{
    (void)command;
    leave(scene->world, scene->player.name);
}

bool check_dismiss(const World *world, const DismissCommand *command, Outcome *outcome)
{
    Row head = player_firm(world, command->name);
    bool governs = steward_named(world, command->name) != NO_ROW;
    if (head != NO_ROW && !governs && !command->firm)
        return error_set(&outcome->error, "%s has a firm but no district; add firm=yes",
                         command->name);
    if ((governs || head == NO_ROW) && !check_leaving(world, command->name, outcome))
        return false;
    return head == NO_ROW || !command->firm ||
           outcome_accept(outcome, "%s%s%.80s %s", outcome->summary, governs ? "; " : "",
                          text_of(world, company, name, head),
                          firm_bid(world, head).cents ? "sold" : "closed");
}

void apply_dismiss(const Scene *scene, const DismissCommand *command)
{
    Row head = player_firm(scene->world, command->name);
    if (steward_named(scene->world, command->name) != NO_ROW)
        leave(scene->world, command->name);
    if (head != NO_ROW && command->firm)
        firm_dispose_of(scene->world, head);
}

bool check_set_cover(const World *world, const SetCoverCommand *command, Outcome *outcome)
{
    Row steward;
    if (!find_own(world, outcome->player, &steward, &outcome->error))
        return false;
    if (!command->on)
        return outcome_accept(outcome, "the caretaker keeps out of %s",
                              district_name_of(world, steward));
    return outcome_accept(
        outcome,
        "the caretaker looks after %s once you have done nothing for %g hours of the town's",
        district_name_of(world, steward), world->rules->caretaker.absence_hours);
}

void apply_set_cover(const Scene *scene, const SetCoverCommand *command)
{
    Row steward = steward_named(scene->world, scene->player.name);
    scene->world->steward.covered[steward] = command->on;
    scene->world->steward.active_tick[steward] = world_tick(scene->world);
}

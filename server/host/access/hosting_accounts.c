/* The questions whose answers depend on who asks. */
#include "host/access/hosting_commands.h"
#include "view/away/away.h"
#include "view/milestones.h"

bool hosting_away(const Hosting *hosting, const AwayCommand *command, Error *error)
{
    (void)command;
    World *world = hosting_world(hosting);
    Row player = access_list_find_player(hosting->access, hosting->sender),
        absence = player == NO_ROW ? NO_ROW : absence_of(world, world->player.rows.id[player]);
    if (absence == NO_ROW)
        return error_set(error, "away is for a player who has joined; use `borough-client LINK "
                                "--name NAME send away`");
    away_write(world, absence, hosting->summary);
    world->absence.untold[absence] &= hosting->preview;
    return true;
}

bool hosting_milestones(const Hosting *hosting, const MilestonesCommand *command, Error *error)
{
    (void)command, (void)error;
    milestones_write(hosting_world(hosting), hosting->sender, hosting->summary);
    return true;
}

#include "command/check.h"
#include "command/authority.h"
#include "command/deed_record.h"
#include "command/gifts.h"
#include "command/select.h"

static bool check_deed(const World *world, const Command *command, Outcome *outcome)
{
    if (!authority_check(world, command, outcome) || !command_check_terms(world, command, outcome))
        return false;
    assert(command_has(command, CMD_PRICED) ||
           outcome->cost.materials + outcome->cost.labour_days == 0);
    if (outcome->unchanged)
        outcome->cost = (Cost){0};
    return deed_check_price(world, outcome) && gift_check(world, outcome);
}

bool command_check(const World *world, Player player, const Command *command, Outcome *outcome)
{
    *outcome =
        (Outcome){.player = player.name, .role = player.role, .district = NO_ROW, .firm = NO_ROW};
    const CommandInfo *info = command_info(command->kind);
    if (player.role < info->role)
        return error_set(&outcome->error, "only the %s may use %s", enum_role.values[info->role],
                         info->name);
    if (!command_has(command, CMD_DEED))
        return command_check_terms(world, command, outcome);
    Selection selection;
    bool ok = command_select(world, command, &selection, &outcome->error);
    outcome->selection = selection.count ? &selection : NULL;
    ok = ok && check_deed(world, command, outcome);
    outcome->selection = NULL;
    vec_free(&selection);
    if (!ok)
        outcome->summary[0] = '\0';
    return ok && outcome_accept(outcome, "%s%s", outcome->summary, outcome->warning);
}

bool command_is_possible(const World *world, const Command *command)
{
    Outcome outcome;
    return command_within_limits(command) &&
           command_check(world, (Player){HOST_NAME, ROLE_HOST}, command, &outcome) &&
           !outcome.unchanged;
}

#include "run/recovery.h"
#include "command/command.h"
#include "command/format_1.h"
#include "common/log.h"
#include "run/replay.h"
#include "store/upgrade.h"
#include "world/society.h"
#include <string.h>

typedef struct {
    Replay replay;
    bool (*repeat)(World *world, const LoggedCommand *logged, Error *error);
    uint32_t repeated;
    Strings refused; /* The player of each command that no longer applies. */
} Recovery;

/* With one of a player's commands missing, these would take back or repeat the wrong one. */
static bool depends_on_refused(const Recovery *recovery, const LoggedCommand *command, Error *error)
{
    if (strcmp(command->command, "undo") != 0 && strcmp(command->command, "redo") != 0)
        return false;
    FOR_EACH (player, &recovery->refused) {
        if (strcmp(*player, command->player) == 0)
            return !error_set(error, "command %u (%s) is left out, as is an earlier one of theirs",
                              command->seq, command->command);
    }
    return false;
}

static bool take_command(void *context, const LoggedCommand *command, Error *error)
{
    Recovery *recovery = context;
    World *world = recovery->replay.runner.world;
    if (!replay_tick_to(&recovery->replay, command->tick, error) ||
        !command_is_next(world, command, error))
        return error_context(error, "command %u (%.40s)", command->seq, command->command);
    if (!depends_on_refused(recovery, command, error) && recovery->repeat(world, command, error)) {
        recovery->repeated++;
        return true;
    }
    log_line("%s's %s", command->player, error->text);
    news_tell(world, NO_ROW, (Point){0, 0}, "After the restart, %s's %s", command->player,
              error->text);
    command_log_append(world, command);
    vec_push(&recovery->refused, text_format("%s", command->player));
    return true;
}

JournalReading recover_journal(Save *save, World *world, bool with_access, Progress *progress,
                               Error *error)
{
    bool format_1 = save_format(save) == 1;
    Recovery recovery = {.replay = {.runner = runner_new(world, 1), .progress = progress},
                         .repeat = format_1 ? command_repeat_format_1 : command_repeat};
    JournalReading reading = journal_read(save, world->command_log.rows.next_id - 1, take_command,
                                          &recovery, with_access ? world : NULL, error);
    runner_free(&recovery.replay.runner);
    if (recovery.repeated)
        log_line("recovered %u command%s from the journal", recovery.repeated,
                 recovery.repeated == 1 ? "" : "s");
    if (recovery.refused.count || (format_1 && recovery.repeated)) {
        char *why =
            text_format(format_1 ? "it was upgraded from format 1 at tick %lld"
                                 : "a command no longer applied in a recovery up to tick %lld",
                        (long long)world_tick(world));
        save_move_start(save, world, why);
        free(why);
    }
    strings_free(&recovery.refused);
    return reading;
}

/* server/command/log.h
 *
 * The record of every applied command, from which a town is recovered or replayed.
 */
#pragma once
#include "command/outcome.h"

/* A row of command_log, or of the journal. */
typedef struct {
    Id seq;
    int64_t tick;
    const char *player, *command, *args;
} LoggedCommand;

/* command_run calls this. */
void command_log(World *world, Player player, const Command *command);
/* Logs a command as it is given, as the next one and at the present tick. */
void command_log_append(World *world, const LoggedCommand *logged);
/* Its texts point into the table. */
LoggedCommand command_logged(const World *world, Row row);
/* Whether it could be the log's next row, at the present tick. */
bool command_is_next(const World *world, const LoggedCommand *logged, Error *error);
/* Says that it cannot be repeated, and returns false. */
bool command_refuse_repeat(const LoggedCommand *logged, const Error *why, Error *error);

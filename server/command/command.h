/* server/command/command.h
 *
 * The one way in which anything outside changes a town. Checking changes nothing and gives the
 * preview; a command that passes is applied in the same breath, between ticks, and cannot fail.
 */
#pragma once
#include "protocol/commands.h"
#include "sim/economy/treasury.h"

/* The player behind `borough apply`. */
#define HOST_NAME "host"
/* Governs where no player does. No player may take the name. */
#define CARETAKER_NAME "Caretaker"

/* What commands can ask of the running server, none of it part of the town's state. */
typedef struct {
    int64_t ticks_per_s; /* Kept while paused. */
    bool paused;
    bool save_wanted;
} Controls;

typedef struct {
    const char *name;
    Role role;
} Player;

/* What a deed does for another district at its own district's expense. */
typedef struct {
    Row to;
    double share; /* Of the deed's price. */
    int64_t cents;
} Gift;

typedef struct {
    const char *player;
    char summary[320]; /* What it does and costs, if that needs saying. */
    Error error;
    Role role;
    Row district; /* Of a deed: the district that pays for it. */
    Point site;   /* Where it is. */
    Cost cost;
    Gift gift;
    bool unchanged; /* The town is already as the deed asks, so it is free and is not recorded. */
} Outcome;

bool command_check(const World *world, Player player, const Command *command, Outcome *outcome);
/* Checks, applies and settles the world, for the caretaker, whose commands no log needs. */
bool command_perform(World *world, Player player, const Command *command, Outcome *outcome);
/* Checks, applies, adds a row to command_log and settles the world. */
bool command_run(World *world, Controls *controls, Player player, const Command *command,
                 Outcome *outcome);

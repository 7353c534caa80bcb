/* server/command/outcome.h
 *
 * Who gives a command, and what its check comes to.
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
    bool advancing; /* Although paused, it runs at full speed as far as stop_tick. */
    int64_t stop_tick;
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
    /* Only during the check: the links that it acts on, or NULL. */
    const struct Selection *selection;
    Point site; /* Where a deed is. */
    Cost cost;
    Gift gift;
    Role role;
    Row district; /* Of a deed: the district that pays for it. */
    Row firm;     /* Or the head of the firm that does, in that district; otherwise NO_ROW. */
    uint32_t more_demolitions; /* Beyond the one that a demolition counts as. */
    bool unchanged; /* The town is already as the deed asks, so it is free and is not recorded. */
    char warning[400]; /* What it cuts off, which the summary ends with. */
    char summary[600]; /* What it does and costs, if that needs saying. */
    Error error;
} Outcome;

/* Fills in the summary and returns true. */
bool outcome_accept(Outcome *outcome, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
/* Likewise, for a deed that would change nothing. */
bool outcome_unchanged(Outcome *outcome, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

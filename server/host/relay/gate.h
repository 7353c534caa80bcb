/* server/host/relay/gate.h
 *
 * How fast an arena's senders may send. It is of a fixed size whatever their names, so now and then
 * two share an allowance. A zeroed Gate is open.
 */
#pragma once
#include "common/error.h"

enum {
    GATE_SLOTS = 1 << 16,
    ARENA_BURST = 20000,
};

/* Each is the time until which earlier messages have used up a steady rate. */
typedef struct {
    double arena_s, complaints_s;
    struct {
        double messages_s, complaints_s;
    } senders[GATE_SLOTS];
} Gate;

/* Counts a message, or refuses it. One that its sender's limit refuses costs the arena nothing. */
bool gate_admits(Gate *gate, const char *sender, Error *error);
/* Whether to tell a sender of that refusal, so that a flood is not answered with one. */
bool gate_may_complain(Gate *gate, const char *sender);

/* server/store/peek.h
 *
 * Reads which town a save holds, also while another Borough process has it. Nothing is written.
 */
#pragma once
#include "common/error.h"

typedef struct {
    char town_id[33];  /* In hex; empty if the town has never been hosted. */
    char address[240]; /* Where it was last served, or empty. */
} Peek;

bool save_peek(const char *path, Peek *peek, Error *error);

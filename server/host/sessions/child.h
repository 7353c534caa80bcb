/* server/host/sessions/child.h
 *
 * Runs this program again at a low priority, and collects what it prints. It blocks, so call
 * it on a thread of its own.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"
#include <stdatomic.h>

typedef struct {
    char *const *arguments; /* From the program's name, to a NULL. */
    double seconds;
    size_t output_bytes;
    const atomic_bool *unwanted;
} Child;

/* The process is killed at any of those limits, and is gone by the time this returns. Its exit
 * status is not looked at. */
bool child_run(const Child *child, Text *output, Error *error);

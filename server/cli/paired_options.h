/* server/cli/paired_options.h
 *
 * What `compare` and `what-if` share: the options of their paired runs, and the map of changes.
 */
#pragma once
#include "cli/cli.h"
#include "lab/study/paired_runs.h"

typedef struct {
    int64_t days, runs, threads;
    const char *map;
    bool force;
} PairedOptions;

/* These go in a list of options. */
Option paired_runs_option(PairedOptions *options, int64_t least_runs);
Option paired_map_option(PairedOptions *options);
Option paired_force_option(PairedOptions *options);

/* Fails for the map's path, before any long work is done. */
bool paired_map_can_write(const PairedOptions *options, Error *error);
/* Does nothing if no map was asked for. */
bool paired_map_write(const PairedOptions *options, const PairedRuns *runs, Error *error);

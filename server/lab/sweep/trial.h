/* server/lab/sweep/trial.h
 *
 * One run of a sweep, from JSON to JSON: it founds a town, plays its scenario and measures it.
 */
#pragma once
#include "common/text.h"

/* The caller frees each result. */
char *trial_job(const char *point, int64_t seed);
/* `map` is empty for a generated plan. Gives `hash` and `values`, each of which is a measure's
 * name, its x or null, and its value or null; or else `error`. */
char *trial_run(const char *job, const Text *map);
char *trial_failure(const char *why);

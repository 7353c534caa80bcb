/* tests/fuzz/fuzzing.h
 *
 * What the fuzz targets share. They run in a folder of their own, and write files into it.
 */
#pragma once
#include "common/text.h"
#include "world/world.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Ends the run as a finding, with the error, unless `ok`. */
void must(bool ok, const Error *error);
/* The input up to any NUL, for the caller to free. */
char *input_text(const uint8_t *data, size_t size);
void write_file(const char *name, const void *data, size_t size);
/* Writes the input as "input", and what follows a form feed as "other", which the first may name.
 * Slashes are replaced, so that it can name nothing outside the folder. */
void write_inputs(const uint8_t *data, size_t size);

const RuleBook *default_book(void);
/* A small town in its morning traffic, the same every time. */
const World *sample_town(void);
/* A copy of that to change. */
World *sample_town_copy(void);
/* Runs a town a little, after which it must be sound; then frees it. */
void run_and_free(World *world);

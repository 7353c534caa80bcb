/* server/lab/time/sketch.h
 *
 * A sketch is a list of commands, as command_list_next reads them, each of which may rest on those
 * before.
 */
#pragma once
#include "command/command.h"
#include <jansson.h>

enum {
    SKETCH_MAX_COMMANDS = 50
};

typedef VEC(Command) Sketch;

/* Free it with vec_free whether or not this succeeds. */
bool sketch_parse(Sketch *sketch, const char *text, Error *error);
/* A copy of the town with the sketch carried out, or NULL if any of it is refused. */
World *sketch_try(const Sketch *sketch, const World *world, bool with_history, Player player,
                  Error *error);
/* Uses up the world, and goes on past a refusal. Returns a table as query_run does, of step,
 * verdict (`allowed` or `refused`) and words. */
json_t *sketch_review(const Sketch *sketch, World *world, Player player);

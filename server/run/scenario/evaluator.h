/* server/run/scenario/evaluator.h
 *
 * Runs a cue's queries in a process of its own, where they can be held to limits of time and memory
 * and hold up no other work. The caller's only cost is a copy of the tables that they read. The
 * process is started for the first question, and again if it has been lost.
 */
#pragma once
#include "world/world.h"
#include <jansson.h>

/* The program's only argument when it is to call evaluator_main. */
#define EVALUATOR_ARGUMENT "--evaluate-scenario"

typedef struct Evaluator Evaluator;

/* Each may be empty. A missing condition holds, and for_each is run only if the condition does. */
typedef struct {
    const char *gauge, *condition, *for_each;
} CueQueries;

Evaluator *evaluator_new(void);
void evaluator_free(Evaluator *evaluator);
/* One question at a time. */
void evaluator_ask(Evaluator *evaluator, CueQueries queries);
/* Never waits. Returns NULL until there is an answer: an object of `holds`, and of whichever there
 * are of the gauge's `reading`, the `table` of for_each, and the first `trouble`. */
json_t *evaluator_answer(Evaluator *evaluator, const World *world);
/* Is readable when evaluator_answer has more to do. */
int evaluator_socket(const Evaluator *evaluator);

/* The process itself. Returns its exit status. */
int evaluator_main(void);

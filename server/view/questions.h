/* server/view/questions.h
 *
 * Answers the commands that are declared by QUESTION, as lines of text.
 */
#pragma once
#include "protocol/commands.h"
#include "world/world.h"

/* Appends the answer, or refuses. */
bool question_answer(const World *world, const Command *command, Text *answer, Error *error);

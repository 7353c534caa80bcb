/* server/view/questions.h
 *
 * Answers the commands of protocol/commands/questions.def, as lines of text.
 */
#pragma once
#include "protocol/commands.h"
#include "world/world.h"

bool is_question(const Command *command);
/* Appends the answer, or refuses. */
bool question_answer(const World *world, const Command *command, Text *answer, Error *error);

/* server/command/precautions.h
 *
 * What a district should do next about the crisis that is forecast or under way. Its stewards are
 * offered that as a petition's remedy, and the caretaker does the same.
 */
#pragma once
#include "command/check.h"

/* Marks, by district, those that are not ready. */
void precautions_due(const World *world, bool due[DISTRICTS_MAX]);
/* For one that is not: the next step, or the loan that would pay for it. False if there is none. */
bool precaution_next(const World *world, Row district, Command *command);
/* In a sentence, how a district gets through a crisis. */
const char *precaution_text(Crisis crisis);

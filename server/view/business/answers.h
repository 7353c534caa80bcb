/* server/view/business/answers.h
 *
 * The entrepreneur's questions, as text that a script can read. A line has cells with tabs between.
 * The first says what the line is about, and each has a one-word label, a space and a value. A line
 * may end with a command in brackets.
 */
#pragma once
#include "protocol/commands.h"
#include "world/society.h"

bool answer_market(const World *world, const MarketCommand *command, Text *answer, Error *error);
bool answer_chain(const World *world, const ChainCommand *command, Text *answer, Error *error);
bool answer_firms(const World *world, const FirmsCommand *command, Text *answer, Error *error);
bool answer_company(const World *world, const CompanyCommand *command, Text *answer, Error *error);
bool answer_candidates(const World *world, const CandidatesCommand *command, Text *answer,
                       Error *error);

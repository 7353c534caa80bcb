/* server/lab/study/study_rules.h
 *
 * The rules that make a town a study.
 */
#pragma once
#include "schema/rules.h"

/* Adds them as a layer, which later ones may override. */
void rulebook_make_study(RuleBook *book);

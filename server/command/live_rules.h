/* server/command/live_rules.h
 *
 * Which rules a running town can change.
 */
#pragma once
#include "schema/rules.h"

/* Whether it can be set only at founding. */
bool rule_is_fixed(const RuleLine *line);

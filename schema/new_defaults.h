/* schema/new_defaults.h
 *
 * Named sections that the defaults have gained, beside rules that were written without them. A
 * user's own section wins over a new default of its name, and a new default that cannot work with
 * the user's rules is left out. Those that are taken come after the user's, whose ids they leave
 * alone. `notes` gains a line for each thing to tell. Rules that are at fault themselves stay so,
 * for rules_compile to refuse.
 */
#pragma once
#include "common/text.h"
#include "schema/rules.h"

/* Whether it is a named section that the first release's defaults lacked. */
bool rule_section_is_new(const char *section);
/* For a town about to be founded: the defaults, with all that the user has set over them. */
void rulebook_fit_defaults(RuleBook *book, Text *notes);
/* For a saved town's rules. The notes also list what they gain. */
void rulebook_gain_defaults(RuleBook *book, Text *notes);

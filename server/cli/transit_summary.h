/* server/cli/transit_summary.h
 *
 * What `new` says of a town's lines: what runs, and what was left out and why.
 */
#pragma once
#include "found/found.h"
#include <jansson.h>

/* Appends some lines to the text, and adds the key `transit` to the object, if there were any. */
void summarise_transit(const Founding *founding, Text *text, json_t *figures);

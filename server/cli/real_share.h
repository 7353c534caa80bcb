/* server/cli/real_share.h
 *
 * How much of a town that was founded on a map is real, and how much had to be added.
 */
#pragma once
#include "common/text.h"
#include "found/found.h"
#include <jansson.h>

/* Appends some lines to the text, and adds keys to the object. */
void report_real_share(const Founding *founding, const World *world, Text *text, json_t *figures);

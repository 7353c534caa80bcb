/* server/sql/effect_table.h
 *
 * Reads and words the table that paired runs give, which a server has only as a child's JSON.
 */
#pragma once
#include "common/text.h"
#include <jansson.h>

/* Its columns. */
enum {
    EFFECT_MEASURE,
    EFFECT_UNIT,
    EFFECT_WITHOUT,
    EFFECT_WITH,
    EFFECT_DIFFERENCE,
    EFFECT_VERDICT,
    EFFECT_MARGIN,
    EFFECT_SECTION,
};

const char *effect_section_title(const char *section);
/* Appends how far it ran and how often, with no line break. */
void effect_table_heading(Text *text, const json_t *table);
/* Appends that and its sections, lined up, with these names for the two sides. */
void effect_table_text(Text *text, const json_t *table, const char *without, const char *with);

/* server/sim/people/names.h
 *
 * Names for people, and for what they found.
 */
#pragma once
#include "base/luck.h"
#include "schema/enums.h"

typedef struct {
    char text[32];
} Name;

const char *names_given(Luck *luck, Sex sex);
Name names_surname(Luck *luck);
/* Numbers less than 42 apart give names that start differently. */
Name names_place(uint32_t number);

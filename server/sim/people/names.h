/* server/sim/people/names.h
 *
 * Names for people, and for what they found.
 */
#pragma once
#include "base/luck.h"
#include "common/memory.h"
#include "schema/enums.h"

typedef struct {
    char text[32];
} Name;

typedef VEC(const char *) FullNames;

const char *names_given(Luck *luck, Sex sex);
/* A given name with which none of the full names in `taken` begins. Each of a mother's first 16
 * births has names of its own, so a child is not named as one who has died or left. */
const char *names_for_child(Luck *luck, Sex sex, uint64_t mother_key, uint32_t birth_order,
                            const FullNames *taken);
Name names_surname(Luck *luck);
/* Numbers less than 42 apart give names that start differently. */
Name names_place(uint32_t number);

/* server/found/import/conditions.h
 *
 * The values of `:conditional` tags, such as "no @ (Mo-Fr 07:00-19:00); yes @ delivery". A town's
 * roads have one set of rules, so a time holds if it covers at least half of the year's weekdays
 * from 07:00 to 19:00. The weather, a date with a year and whatever else is unknown do not.
 */
#pragma once
#include "schema/rules.h"

/* Whom a tag is read for. */
typedef struct {
    uint8_t user;             /* One bit. */
    const VehicleRules *size; /* NULL for a walker. */
    bool reaching;            /* They are on their way to an address there. */
} Traveller;

typedef struct {
    char text[64];
} ShortValue;

/* The last value whose condition holds, or "". */
ShortValue conditional_value(const char *tag, const Traveller *who);

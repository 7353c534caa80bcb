/* server/sim/roads/street_names.h
 *
 * Compares a street's name with what someone typed for it.
 */
#pragma once

/* In rising order of likeness. */
typedef enum {
    NAME_UNLIKE,
    NAME_IN_PART,     /* "High St" for North High Street. */
    NAME_ABBREVIATED, /* "N High St", or "Bahnhofstr." for Bahnhofstraße. */
    NAME_ALIKE,       /* But for case, accents, spaces and punctuation. */
} Likeness;

/* Its words, with a space between each, in the form that is compared. The caller frees it. */
char *street_key(const char *name);
/* Of two such keys. */
Likeness street_likeness(const char *typed, const char *name);

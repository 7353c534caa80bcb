/* server/found/import/access_tags.h
 *
 * What a way's or a node's tags allow each user. A tag for a narrower mode overrules one for a
 * wider, then one for a direction, then one with a condition that holds.
 */
#pragma once
#include "found/import/conditions.h"
#include "found/import/tags.h"
#include "world/access.h"

/* Who is asking about which object. */
typedef struct {
    const Rules *rules;
    const OsmData *data;
    const OsmObject *object;
} Tagged;

/* Each bit of a set of users. */
#define FOR_USERS(user, users)                                                                     \
    for (uint8_t user = 1; user; user = (uint8_t)(user << 1))                                      \
        if (user & (users))

typedef struct {
    double value; /* NO_MEANING if no tag says. */
    KeyParts key; /* That of the tag which does. */
} Ruling;

/* Returns NO_MEANING for a value that makes no sense, so that a wider tag decides. */
typedef double ValueReader(const char *value);

/* For one user who is passing through. */
Ruling tags_ruling(const Tagged *tagged, OsmTopic topic, uint8_t user, OsmDirection direction,
                   ValueReader *read);
/* The users that a mode includes. */
uint8_t mode_users(OsmMode mode);

/* Changes what would hold with no tags. The bare `access` opens nothing to those who are barred. */
Rights tags_rights(const Tagged *tagged, OsmDirection direction, Rights usual);

/* 0 for none. */
typedef struct {
    double height_m, weight_t;
} SizeLimits;

/* The limits that hold for everyone. Whoever is over their own loses their rights, which are those
 * forward and backward. */
SizeLimits tags_size_limits(const Tagged *tagged, Rights rights[2]);

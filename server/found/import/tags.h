/* server/found/import/tags.h
 *
 * Reading tag values, which are free text: anything that makes no sense counts as absent.
 */
#pragma once
#include "found/osm/data.h"

enum {
    NO_MEANING = -1
};

typedef struct {
    OsmKey key;
    int meaning;
    const char *values; /* Separated by spaces; "*" is anything but "no". */
} TagRule;

/* Whether the value is one of the words, given as in a TagRule. */
bool value_is(const char *value, const char *words);
/* Whether any of a list such as "bus; bicycle" is. */
bool list_has(const char *list, const char *words);
bool tag_is(const OsmData *data, const OsmObject *object, OsmKey key, const char *words);
/* The meaning of the first rule that matches, or NO_MEANING. */
int tag_meaning(const OsmData *data, const OsmObject *object, const TagRule *rules, size_t count);

/* The number that a value starts with, or 0. `unit` gets what follows it. */
double value_number(const char *value, const char **unit);
/* A whole number from 1, or 0. Of a list such as "2;3", the first. */
int value_count(const char *value);
/* A length in metres or feet, or 0. */
double value_metres(const char *value);
/* A weight in tonnes, kilograms, pounds or short tons, or 0. */
double value_tonnes(const char *value);
/* A duration such as "20" minutes, "1:30", "0:02:30" or "PT1H30M", or 0. */
double value_seconds(const char *value);

typedef struct {
    char text[256];
} CleanName;

/* Of a list such as "A; B", the first. */
CleanName value_name(const char *value);

#include "found/import/tags.h"
#include "common/text.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

#define METRES_PER_FOOT 0.3048
#define NUMBER_MAX 10000.0

bool value_is(const char *value, const char *words)
{
    if (!*value)
        return false;
    if (*words == '*')
        return strcmp(value, "no") != 0;
    size_t size = strlen(value);
    while (*words) {
        size_t word_size = strcspn(words, " ");
        if (word_size == size && memcmp(words, value, size) == 0)
            return true;
        words += word_size + (words[word_size] == ' ');
    }
    return false;
}

bool tag_is(const OsmData *data, const OsmObject *object, OsmKey key, const char *words)
{
    return value_is(osm_tag(data, object, key), words);
}

int tag_meaning(const OsmData *data, const OsmObject *object, const TagRule *rules, size_t count)
{
    for (size_t i = 0; i < count && object->tag_count; i++) {
        if (tag_is(data, object, rules[i].key, rules[i].values))
            return rules[i].meaning;
    }
    return NO_MEANING;
}

double value_number(const char *value, const char **unit)
{
    char *end;
    double number = strtod(value, &end);
    *unit = end + strspn(end, " ");
    return isdigit((unsigned char)*value) && number <= NUMBER_MAX ? number : 0;
}

int value_count(const char *value)
{
    const char *unit;
    double number = value_number(value, &unit);
    return !*unit || strchr(";,", *unit) ? (int)round(number) : 0;
}

double value_metres(const char *value)
{
    const char *unit;
    double number = value_number(value, &unit);
    if (*unit == '\'' || value_is(unit, "ft feet"))
        return number * METRES_PER_FOOT;
    return !*unit || strchr(";,m", *unit) ? number : 0;
}

CleanName value_name(const char *value)
{
    CleanName name;
    text_clean(name.text, sizeof name.text, value);
    name.text[strcspn(name.text, ";")] = '\0';
    const char *trimmed = text_trim(name.text);
    memmove(name.text, trimmed, strlen(trimmed) + 1);
    return name;
}

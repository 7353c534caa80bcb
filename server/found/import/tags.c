#include "found/import/tags.h"
#include "common/text.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

#define METRES_PER_FOOT 0.3048
#define NUMBER_MAX 10000.0

/* The item needs no NUL, and is not empty. */
static bool is_among(const char *item, size_t size, const char *words)
{
    for (const char *at = words; (at = strchr(at, *item)); at++) {
        if ((at == words || at[-1] == ' ') && strncmp(at, item, size) == 0 &&
            (!at[size] || at[size] == ' '))
            return !memchr(item, ' ', size);
    }
    return false;
}

bool value_is(const char *value, const char *words)
{
    if (!*value)
        return false;
    return *words == '*' ? strcmp(value, "no") != 0 : is_among(value, strlen(value), words);
}

bool list_has(const char *list, const char *words)
{
    for (size_t size; *(list += strspn(list, ";, ")); list += size) {
        size = strcspn(list, ";, ");
        if (is_among(list, size, words))
            return true;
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
    if (*unit == '\'')
        return (number + value_number(unit + 1 + (unit[1] == ' '), &unit) / 12) * METRES_PER_FOOT;
    if (value_is(unit, "ft feet"))
        return number * METRES_PER_FOOT;
    return !*unit || strchr(";,m", *unit) ? number : 0;
}

double value_tonnes(const char *value)
{
    if (!isdigit((unsigned char)*value))
        return 0;
    char *end;
    double number = strtod(value, &end);
    if (*end == ',' && isdigit((unsigned char)end[1]) && !isdigit((unsigned char)end[2])) {
        number += (end[1] - '0') / 10.0;
        end += 2;
    }
    const char *unit = end + strspn(end, " ");
    if (value_is(unit, "kg lbs st"))
        return number * (*unit == 'k' ? 0.001 : (*unit == 'l' ? 0.00045359237 : 0.90718474));
    return !*unit || value_is(unit, "t") ? number : 0;
}

double value_seconds(const char *value)
{
    double seconds = 0, unit_s = strchr(value, ':') ? 3600 : 60;
    const char *rest;
    value += strncmp(value, "PT", 2) == 0 ? 2 : 0;
    for (; isdigit((unsigned char)*value); value = rest + (*rest != '\0'), unit_s /= 60) {
        double number = value_number(value, &rest);
        if (*rest && strchr("HhMmSs", *rest))
            unit_s = toupper(*rest) == 'H' ? 3600 : (toupper(*rest) == 'M' ? 60 : 1);
        seconds += number * unit_s;
    }
    return seconds;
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

#include "found/import/conditions.h"
#include "base/geometry.h"
#include "found/import/tags.h"
#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
    DAY_FROM_H = 7,
    DAY_UNTIL_H = 19,
    WEEKDAYS = 0x1F,
};

/* Reads a name of a cycle such as "MoTuWe", or a range of them, into bits. */
static bool take_range(const char **at, const char *names, int size, unsigned *bits)
{
    int count = (int)strlen(names) / size, ends[2] = {-1, -1};
    for (int end = 0; end < 2; end++) {
        const char *text = *at + end;
        for (int i = 0; i < count && (!end || **at == '-'); i++) {
            if (strncmp(text, names + (ptrdiff_t)i * size, (size_t)size) == 0 &&
                !isalpha((unsigned char)text[size]))
                ends[end] = i;
        }
        if (ends[end] < 0)
            break;
        *at = text + size;
    }
    for (int i = ends[0]; i >= 0; i = ends[1] < 0 || i == ends[1] ? -1 : (i + 1) % count)
        *bits |= 1u << i;
    return ends[0] >= 0;
}

static bool take_time(const char **at, double *hour)
{
    static const struct {
        const char *word;
        double hour;
    } sun[] = {{"sunrise", 6}, {"dawn", 6}, {"sunset", 19}, {"dusk", 19}};
    for (size_t i = 0; i < COUNT_OF(sun); i++) {
        if (strncmp(*at, sun[i].word, strlen(sun[i].word)) == 0) {
            *at += strlen(sun[i].word);
            *hour = sun[i].hour;
            return true;
        }
    }
    size_t digits = strspn(*at, "0123456789");
    if (digits < 1 || digits > 2 || (*at)[digits] != ':' ||
        strspn(*at + digits + 1, "0123456789") != 2)
        return false;
    *hour = (double)strtol(*at, NULL, 10) + (double)strtol(*at + digits + 1, NULL, 10) / 60;
    *at += digits + 3;
    return true;
}

/* Adds the daytime hours of a span such as "22:00-08:00". */
static bool take_hours(const char **at, double *hours)
{
    double from, until;
    if (!take_time(at, &from) || **at != '-')
        return false;
    ++*at;
    if (!take_time(at, &until))
        return false;
    double between = clamp(until, DAY_FROM_H, DAY_UNTIL_H) - clamp(from, DAY_FROM_H, DAY_UNTIL_H);
    *hours = most(*hours, 0) + between + (until <= from ? DAY_UNTIL_H - DAY_FROM_H : 0);
    return true;
}

/* The share of the daytime that one rule of opening hours covers. It ends at a semicolon, or where
 * days follow hours. */
static double take_rule(const char **at)
{
    unsigned days = 0, months = 0;
    double hours = -1;
    bool known = true;
    while (*(*at += strspn(*at, " ,")) && **at != ';') {
        const char *before = *at;
        unsigned more = 0;
        if (take_range(at, "MoTuWeThFrSaSuPHSH", 2, &more)) {
            if (hours >= 0) {
                *at = before;
                break;
            }
            days |= more;
        } else if (!take_range(at, "JanFebMarAprMayJunJulAugSepOctNovDec", 3, &months) &&
                   !take_hours(at, &hours)) {
            known = false;
            *at = before + strcspn(before, " ,;");
        }
    }
    *at += **at == ';';
    return !known || (!days && !months && hours < 0)
               ? 0
               : (days ? __builtin_popcount(days & WEEKDAYS) / 5.0 : 1) *
                     (months ? __builtin_popcount(months) / 12.0 : 1) *
                     (hours < 0 ? 1 : hours / (DAY_UNTIL_H - DAY_FROM_H));
}

/* Such as ">7.5". */
static bool compares(double own, const char *text, double (*read)(const char *))
{
    text += strspn(text, " ");
    size_t size = strspn(text, "<>=");
    double limit = read(text + size + strspn(text + size, " "));
    return limit > 0 && memchr(text, own < limit ? '<' : (own > limit ? '>' : '='), size);
}

static bool part_holds(const char *part, const Traveller *who)
{
    const char *comparison = part + strcspn(part, "<>=");
    if (*comparison && !who->size)
        return false;
    if (*comparison && strstr(part, "weight"))
        return compares(who->size->weight_t, comparison, value_tonnes);
    if (*comparison && strncmp(part, "height", 6) == 0)
        return compares(who->size->height_m, comparison, value_metres);
    if (*comparison)
        return strncmp(part, "length", 6) == 0 &&
               compares(who->size->length_m, comparison, value_metres);
    if (value_is(part, "destination customers residents private"))
        return who->reaching;
    if (value_is(part, "delivery"))
        return who->reaching && who->user == ACCESS_LORRY;
    double share = value_is(part, "24/7");
    while (*part)
        share += take_rule(&part);
    return share >= 0.5;
}

static bool condition_holds(char *condition, const Traveller *who)
{
    for (char *bracket = condition; (bracket = strpbrk(bracket, "()"));)
        *bracket = ' ';
    for (char *rest; (rest = strcasestr(condition, " and ")); condition = rest + 4) {
        *rest = '\0';
        if (!part_holds(text_trim(condition), who))
            return false;
    }
    return part_holds(text_trim(condition), who);
}

ShortValue conditional_value(const char *tag, const Traveller *who)
{
    ShortValue found = {""};
    char *copy = text_format("%s", tag);
    for (char *value = copy, *at; value && (at = strchr(value, '@'));) {
        char *end = at;
        for (int depth = 0; *end && (*end != ';' || depth > 0); end++)
            depth += (*end == '(') - (*end == ')');
        char *next = *end ? end + 1 : NULL;
        *at = *end = '\0';
        if (condition_holds(at + 1, who))
            snprintf(found.text, sizeof found.text, "%s", text_trim(value));
        value = next;
    }
    free(copy);
    return found;
}

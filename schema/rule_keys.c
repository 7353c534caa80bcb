#include "schema/rule_keys.h"
#include "common/text.h"
#include <ctype.h>
#include <string.h>

#define FIXED .fixed = true
#define LIVE .fixed = false
#define KEY(key, form, ...) {#key, KEY_##form, .offset = offsetof(Self, key), __VA_ARGS__},
#define INT(key, ...) KEY(key, INT, __VA_ARGS__)
#define REAL(key, ...) KEY(key, REAL, __VA_ARGS__)
#define BOOL(key, ...) KEY(key, BOOL, __VA_ARGS__)
#define TEXT(key, ...) KEY(key, TEXT, __VA_ARGS__)
#define CHOICE(key, set, ...) KEY(key, CHOICE, .choices = &enum_##set, __VA_ARGS__)
#define STYLE(key, ...) KEY(key, STYLE, __VA_ARGS__)
#define TIME(key, ...) KEY(key, TIME, __VA_ARGS__)
#define NAMES(key, ...) KEY(key, NAMES, __VA_ARGS__)
#define RATES(key, ...) KEY(key, RATES, 0, RULE_AGES_MAX, __VA_ARGS__)
#define SKILL_LIST(key, ...) KEY(key, SKILL_LIST, 1, RULE_LIST_MAX, __VA_ARGS__)
#define GOOD_LIST(key, min, ...) KEY(key, GOOD_LIST, min, RULE_LIST_MAX, __VA_ARGS__)
#define DESCRIBE(name, Type, change, kinds, named, ...)                                            \
    case SECTION_##name: {                                                                         \
        typedef Type##Rules Self;                                                                  \
        static const RuleKey list[] = {__VA_ARGS__};                                               \
        static const RuleSection section = {#name,          offsetof(Rules, name),                 \
                                            sizeof(Self),   kinds,                                 \
                                            named,          list,                                  \
                                            COUNT_OF(list), change};                               \
        return &section;                                                                           \
    }
#define SECTION(name, Type, change, ...) DESCRIBE(name, Type, change, NULL, false, __VA_ARGS__)
#define KINDS(name, Type, change, set, count, ...)                                                 \
    DESCRIBE(name, Type, change, &enum_##set, false, __VA_ARGS__)
#define NAMED(name, Type, change, ...) DESCRIBE(name, Type, change, NULL, true, __VA_ARGS__)

const RuleSection *rule_section(RuleSectionId id)
{
    switch (id) {
#include "schema/rules.def"
    default:
        abort();
    }
}

bool rule_parse_name(const char *text, char *name, Error *error)
{
    size_t size = strlen(text);
    if (size == 0 || size > 40)
        return error_set(error, "a name must have 1 to 40 bytes");
    for (size_t i = 0; i <= size; i++) {
        unsigned char byte = (unsigned char)text[i];
        if (i < size && byte < 0x80 && !isalnum(byte) && byte != '_' && byte != '-')
            return error_set(error, "'%s' is not one name of letters, digits, _ and -", text);
        name[i] = (char)tolower(byte);
    }
    return true;
}

static bool parse_number(const RuleKey *key, const char *text, void *field, Error *error)
{
    double value;
    bool whole = key->type == KEY_INT;
    if (!text_to_real(text, &value) || value < key->min || value > key->max ||
        (whole && value != (int32_t)value))
        return error_set(error, "'%.40s' is not a %snumber from %.10g to %.10g%s", text,
                         whole ? "whole " : "", key->min, key->max,
                         strchr(text, ',') ? "; write it with no comma, as in 14400 or 1.5" : "");
    if (whole)
        *(int32_t *)field = (int32_t)value;
    else
        *(double *)field = value;
    return true;
}

bool rule_parse_time(char *text, int32_t *minutes, Error *error)
{
    char *colon = strchr(text, ':');
    int64_t hour, minute;
    if (colon)
        *colon = '\0';
    if (!colon || !text_to_int(text, &hour) || !text_to_int(colon + 1, &minute) || hour < 0 ||
        hour > 23 || minute < 0 || minute > 59)
        return error_set(error, "expected a time from 00:00 to 23:59");
    *minutes = (int32_t)(hour * 60 + minute);
    return true;
}

static bool add_name(NameList *list, const char *text, Error *error)
{
    if (!rule_parse_name(text, list->items[list->count], error))
        return false;
    for (size_t i = 0; i < list->count; i++) {
        if (strcmp(list->items[i], list->items[list->count]) == 0)
            return error_set(error, "'%s' is listed twice", text);
    }
    list->count++;
    return true;
}

static bool add_skill(const Rules *rules, SkillList *list, const char *text, Error *error)
{
    Nearest nearest = {.word = text};
    for (size_t i = 0; i < rules->skills.names.count; i++) {
        if (strcasecmp(text, rules->skills.names.items[i]) != 0) {
            nearest_offer(&nearest, rules->skills.names.items[i]);
            continue;
        }
        if (memchr(list->items, (int)i, list->count))
            return error_set(error, "'%s' is listed twice", text);
        list->items[list->count++] = (uint8_t)i;
        return true;
    }
    return error_set(error, "there is no skill '%.40s'; did you mean '%s'?", text, nearest.best);
}

static bool add_good(const Rules *rules, GoodList *list, char *text, Error *error)
{
    char *name = strpbrk(text, " \t");
    double amount;
    if (name)
        *name++ = '\0';
    if (!name || !text_to_real(text, &amount) || amount < 1e-6 || amount > 1e6)
        return error_set(error, "expected amounts from 0.000001 to 1000000 with their goods, "
                                "such as \"2 flour, 0.5 milk\"");
    Nearest nearest = {.word = text_trim(name)};
    for (uint32_t good = 0; good < rules->good.count; good++) {
        if (strcasecmp(nearest.word, rules->good.items[good].name) != 0) {
            nearest_offer(&nearest, rules->good.items[good].name);
            continue;
        }
        FOR_EACH (listed, list) {
            if (listed->good == good)
                return error_set(error, "'%s' is listed twice", nearest.word);
        }
        list->items[list->count++] = (GoodAmount){good, amount};
        return true;
    }
    return error_set(error, "no [good.%.40s] sets wanted_per_day; add it, or did you mean '%s'?",
                     nearest.word, nearest.best);
}

static bool add_rate(Rates *rates, const char *text, Error *error)
{
    double *rate = &rates->items[rates->count++];
    return (text_to_real(text, rate) && *rate >= 0 && *rate <= 1) ||
           error_set(error, "'%.40s' is not a chance from 0 to 1", text);
}

/* Every kind of list starts with its count. */
static bool parse_list(const Rules *rules, const RuleKey *key, char *text, void *list, Error *error)
{
    const size_t *count = list;
    for (char *item; (item = strsep(&text, ","));) {
        item = text_trim(item);
        if (!*item)
            continue;
        if ((double)*count == key->max)
            return error_set(error, "lists more than %g", key->max);
        bool ok = key->type == KEY_NAMES        ? add_name(list, item, error)
                  : key->type == KEY_RATES      ? add_rate(list, item, error)
                  : key->type == KEY_SKILL_LIST ? add_skill(rules, list, item, error)
                                                : add_good(rules, list, item, error);
        if (!ok)
            return false;
    }
    return (double)*count >= key->min ||
           error_set(error, "lists %zu but needs %g", *count, key->min);
}

bool rule_parse(const Rules *rules, const RuleKey *key, char *text, void *field, Error *error)
{
    switch (key->type) {
    case KEY_INT:
    case KEY_REAL:
        return parse_number(key, text, field, error);
    case KEY_BOOL:
        return text_to_bool(text, field) || error_set(error, "'%.40s' is not yes or no", text);
    case KEY_TEXT:
        if (strlen(text) >= RULE_TEXT_SIZE)
            return error_set(error, "is longer than %d bytes", RULE_TEXT_SIZE - 1);
        text_clean(field, RULE_TEXT_SIZE, text);
        return true;
    case KEY_CHOICE:
        return enum_parse(key->choices, text, field, error);
    case KEY_STYLE:
        return style_parse(text, field, error);
    case KEY_TIME:
        return rule_parse_time(text, field, error);
    default:
        return parse_list(rules, key, text, field, error);
    }
}

#include "sim/people/curriculum.h"
#include "common/text.h"
#include <string.h>
#include <strings.h>

static bool add_subject(const Rules *rules, const char *name, SkillList *subjects, Error *error)
{
    Nearest nearest = {.word = name};
    for (int skill = 0; skill < SKILLS; skill++) {
        nearest_offer(&nearest, rules->skills.names.items[skill]);
        if (strcasecmp(name, rules->skills.names.items[skill]) != 0)
            continue;
        if (!memchr(subjects->items, skill, subjects->count))
            subjects->items[subjects->count++] = (uint8_t)skill;
        return true;
    }
    return nearest.best
               ? error_set(error, "there is no skill '%s'; did you mean '%s'?", name, nearest.best)
               : error_set(error, "there is no skill '%s'", name);
}

bool curriculum_parse(const Rules *rules, const char *text, SkillList *subjects, Error *error)
{
    char *copy = text_cleaned(text), *rest;
    bool ok = true;
    subjects->count = 0;
    for (char *item = strtok_r(copy, ",", &rest); ok && item; item = strtok_r(NULL, ",", &rest)) {
        const char *name = text_trim(item);
        ok = !*name || add_subject(rules, name, subjects, error);
    }
    free(copy);
    return ok;
}

char *curriculum_text(const Rules *rules, const SkillList *subjects)
{
    Text text = {0};
    text_append(&text, "%s", "");
    FOR_EACH (skill, subjects)
        text_append(&text, "%s%s", skill == subjects->items ? "" : ", ",
                    rules->skills.names.items[*skill]);
    return text.items;
}

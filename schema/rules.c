/* Compiles a RuleBook. */
#include "common/text.h"
#include "schema/rule_keys.h"
#include <string.h>

/* Lists name skills and goods, so those must be known first. */
typedef enum {
    PASS_VALUES,
    PASS_LISTS,
} Pass;

static bool refuse_section(const char *name, Error *error)
{
    char *stem = text_format("%.*s", (int)strcspn(name, "."), name);
    Nearest nearest = {.word = stem};
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++)
        nearest_offer(&nearest, rule_section(id)->name);
    bool dotted = false;
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++) {
        const RuleSection *section = rule_section(id);
        dotted |= section->name == nearest.best && (section->kinds || section->named);
    }
    const char *rest = name + strlen(stem);
    error_set(error, "there is no section [%.60s]; did you mean [%s%.40s]?", name, nearest.best,
              !dotted ? "" : (*rest ? rest : ".NAME"));
    free(stem);
    return false;
}

static char *open_named(Rules *rules, const RuleSection *section, const char *name, Error *error)
{
    size_t *count = (size_t *)((char *)rules + section->offset);
    char *values = (char *)(count + 1);
    for (size_t i = 0; i < *count; i++, values += section->size) {
        if (strcmp(values, name) == 0)
            return values;
    }
    if (*count == RULE_SECTIONS_MAX) {
        error_set(error, "over %d [%s] sections", RULE_SECTIONS_MAX, section->name);
        return NULL;
    }
    ++*count;
    return rule_parse_name(name, values, error) ? values : NULL;
}

static const RuleSection *find_section(const char *name)
{
    size_t stem = strcspn(name, ".");
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++) {
        const RuleSection *section = rule_section(id);
        if (strlen(section->name) == stem && strncmp(section->name, name, stem) == 0 &&
            (section->kinds || section->named) == (name[stem] == '.'))
            return section;
    }
    return NULL;
}

bool rule_section_is_named(const char *section)
{
    const RuleSection *found = find_section(section);
    return found && found->named;
}

static const RuleKey *find_key(const RuleSection *section, const char *name)
{
    FOR_EACH (key, section) {
        if (strcmp(key->name, name) == 0)
            return key;
    }
    return NULL;
}

bool rule_is_fixed(const RuleLine *line)
{
    const RuleSection *section = find_section(line->section);
    const RuleKey *key = section ? find_key(section, line->key) : NULL;
    return key && (section->fixed || key->fixed);
}

/* Returns the struct that a [section] fills, or NULL. */
static char *open_section(Rules *rules, const char *name, const RuleSection **found, Error *error)
{
    const RuleSection *section = *found = find_section(name);
    if (!section) {
        refuse_section(name, error);
        return NULL;
    }
    const char *rest = name + strlen(section->name) + 1;
    if (section->named)
        return open_named(rules, section, rest, error);
    int kind = 0;
    if (section->kinds && !enum_parse(section->kinds, rest, &kind, error))
        return NULL;
    return (char *)rules + section->offset + (size_t)kind * section->size;
}

static bool refuse_key(const RuleSection *section, const RuleLine *line, Error *error)
{
    Nearest nearest = {.word = line->key};
    FOR_EACH (key, section)
        nearest_offer(&nearest, key->name);
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++) {
        if (nearest.edits > 2 && find_key(rule_section(id), line->key))
            return error_set(error, "[%s] has no key '%s'; it belongs in [%s]", line->section,
                             line->key, rule_section(id)->name);
    }
    return error_set(error, "[%s] has no key '%.60s'; did you mean '%s'?", line->section, line->key,
                     nearest.best);
}

static bool compile_line(Rules *rules, const RuleLine *line, Pass pass, Error *error)
{
    const RuleSection *section;
    char *values = open_section(rules, line->section, &section, error);
    if (!values)
        return false;
    const RuleKey *key = find_key(section, line->key);
    if (!key)
        return refuse_key(section, line, error);
    if ((key->type == KEY_SKILL_LIST || key->type == KEY_GOOD_LIST) != (pass == PASS_LISTS))
        return true;
    char *text = text_format("%s", line->value);
    bool ok = rule_parse(rules, key, text_trim(text), values + key->offset, error);
    free(text);
    return ok || error_context(error, "%s.%s", line->section, line->key);
}

bool goods_include(const GoodList *goods, uint32_t good)
{
    FOR_EACH (item, goods) {
        if (item->good == good)
            return true;
    }
    return false;
}

static bool add_equipment(const Rules *rules, uint32_t position, GoodList by_kind[BUILDING_KINDS],
                          Error *error)
{
    const GoodRules *good = &rules->good.items[position];
    for (size_t i = 0; i < good->equips.count; i++) {
        int kind;
        if (!enum_parse(&enum_building_kind, good->equips.items[i], &kind, error))
            return false;
        if (good->used_per_shift <= 0)
            return error_set(error, "needs a used_per_shift above 0");
        GoodList *list = &by_kind[kind];
        if (list->count == RULE_LIST_MAX)
            return error_set(error, "over %d goods equip a %s", RULE_LIST_MAX,
                             good->equips.items[i]);
        list->items[list->count++] = (GoodAmount){position, good->used_per_shift};
    }
    return true;
}

static bool compile_equipment(Rules *rules, const RuleBook *book, Error *error)
{
    GoodList by_kind[BUILDING_KINDS] = {{0}};
    for (uint32_t good = 0; good < rules->good.count; good++) {
        if (add_equipment(rules, good, by_kind, error))
            continue;
        char *section = text_format("good.%s", rules->good.items[good].name);
        error_context(error, "%s: %s.equips", rulebook_find(book, section, "equips")->origin,
                      section);
        free(section);
        return false;
    }
    for (size_t i = 0; i < rules->process.count; i++) {
        const ProcessRules *process = &rules->process.items[i];
        GoodList *own = &rules->equipment[i];
        FOR_EACH (item, &by_kind[process->building]) {
            if (process->outputs.count && !goods_include(&process->inputs, item->good) &&
                !goods_include(&process->aids, item->good) &&
                !goods_include(&process->outputs, item->good))
                own->items[own->count++] = *item;
        }
    }
    return true;
}

Rules *rules_compile(const RuleBook *book, Error *error)
{
    Rules *rules = memory_new(1, sizeof *rules);
    bool ok = true;
    FOR_EACH (name, &book->order) {
        const RuleSection *section;
        ok = ok && (!rulebook_has(book, *name) || open_section(rules, *name, &section, error));
    }
    for (Pass pass = PASS_VALUES; pass <= PASS_LISTS; pass++) {
        FOR_EACH (line, &book->lines) {
            if (ok && !compile_line(rules, line, pass, error))
                ok = error_context(error, "%s", line->origin);
        }
    }
    if (ok && compile_equipment(rules, book, error) && rules_check(rules, book, error))
        return rules;
    free(rules);
    return NULL;
}

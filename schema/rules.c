/* Compiles a RuleBook, and refuses rules that cannot work together. */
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

/* Returns the struct that a [section] fills, or NULL. */
static char *open_section(Rules *rules, const char *name, const RuleSection **found, Error *error)
{
    size_t stem = strcspn(name, ".");
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++) {
        const RuleSection *section = *found = rule_section(id);
        if (strlen(section->name) != stem || strncmp(section->name, name, stem) != 0 ||
            (section->kinds || section->named) != (name[stem] == '.'))
            continue;
        if (section->named)
            return open_named(rules, section, name + stem + 1, error);
        int kind = 0;
        if (section->kinds && !enum_parse(section->kinds, name + stem + 1, &kind, error))
            return NULL;
        return (char *)rules + section->offset + (size_t)kind * section->size;
    }
    refuse_section(name, error);
    return NULL;
}

static bool refuse_key(const RuleSection *section, const RuleLine *line, Error *error)
{
    Nearest nearest = {.word = line->key};
    FOR_EACH (key, section)
        nearest_offer(&nearest, key->name);
    for (RuleSectionId id = 0; id < RULE_SECTIONS; id++) {
        FOR_EACH (key, rule_section(id)) {
            if (nearest.edits > 2 && strcmp(key->name, line->key) == 0)
                return error_set(error, "[%s] has no key '%s'; it belongs in [%s]", line->section,
                                 line->key, rule_section(id)->name);
        }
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
    FOR_EACH (key, section) {
        if (strcmp(key->name, line->key) != 0)
            continue;
        if ((key->type == KEY_SKILL_LIST || key->type == KEY_GOOD_LIST) != (pass == PASS_LISTS))
            return true;
        char *text = text_format("%s", line->value);
        bool ok = rule_parse(rules, key, text_trim(text), values + key->offset, error);
        free(text);
        return ok || error_context(error, "%s.%s", line->section, line->key);
    }
    return refuse_key(section, line, error);
}

/* The origin of whichever line was set last among a section's, or among two of its keys. */
static const char *blame(const RuleBook *book, const char *section, const char *key,
                         const char *other_key)
{
    const RuleLine *latest = NULL;
    FOR_EACH (line, &book->lines) {
        bool named = !key || strcmp(line->key, key) == 0 || strcmp(line->key, other_key) == 0;
        if (named && strcmp(line->section, section) == 0 &&
            (!latest || line->layer > latest->layer))
            latest = line;
    }
    return latest ? latest->origin : "the rules";
}

static bool check_order(const Rules *rules, const RuleBook *book, Error *error)
{
#define ORDER(section, low, high)                                                                  \
    {                                                                                              \
#section, #low, #high, rules->section.low, rules->section.high                             \
    }
    const struct {
        const char *section, *low, *high;
        int32_t low_value, high_value;
    } pairs[] = {
        ORDER(life, fertile_from_years, fertile_to_years),
        ORDER(school, opens, closes),
        ORDER(work, from_years, until_years),
        ORDER(work, earliest_start, latest_start),
    };
    for (size_t i = 0; i < COUNT_OF(pairs); i++) {
        if (pairs[i].low_value > pairs[i].high_value)
            return error_set(error, "%s: %s.%s is after %s.%s",
                             blame(book, pairs[i].section, pairs[i].low, pairs[i].high),
                             pairs[i].section, pairs[i].low, pairs[i].section, pairs[i].high);
    }
    if (rules->clock.day_ticks != 0 && rules->clock.day_ticks < DAY_TICKS_MIN)
        return error_set(error, "%s: clock.day_ticks must be 0 or at least %d",
                         blame(book, "clock", "day_ticks", ""), DAY_TICKS_MIN);
    return true;
}

static bool check_process(const ProcessRules *process, const RuleBook *book, const bool *made,
                          const Rules *rules, Error *error)
{
    char *section = text_format("process.%s", process->name);
    bool ok = true;
    FOR_EACH (key, rule_section(SECTION_process)) {
        if (ok && key->min > 0 && !rulebook_find(book, section, key->name))
            ok = error_set(error, "%s: [%s] needs the key '%s'", blame(book, section, NULL, NULL),
                           section, key->name);
    }
    BuildingKind kind = process->building;
    if (ok && (kind == BUILDING_HOUSE || kind == BUILDING_APARTMENTS || kind == BUILDING_SCHOOL))
        ok = error_set(error, "%s: a company cannot work in a home or a school",
                       blame(book, section, "building", ""));
    FOR_EACH (input, &process->inputs) {
        if (ok && !made[input->good])
            ok = error_set(error, "%s: [%s] needs %s, which no chain of processes can supply",
                           blame(book, section, "inputs", ""), section,
                           rules->good.items[input->good].name);
    }
    free(section);
    return ok;
}

static bool check_chains(const Rules *rules, const RuleBook *book, Error *error)
{
    bool made[RULE_SECTIONS_MAX] = {0};
    for (size_t depth = 0; depth < rules->process.count; depth++) {
        FOR_EACH (process, &rules->process) {
            bool supplied = true;
            FOR_EACH (input, &process->inputs)
                supplied &= made[input->good];
            FOR_EACH (output, &process->outputs)
                made[output->good] |= supplied;
        }
    }
    FOR_EACH (process, &rules->process) {
        if (!check_process(process, book, made, rules, error))
            return false;
    }
    for (size_t good = 0; good < rules->good.count; good++) {
        if (made[good] || rules->good.items[good].wanted_per_day == 0)
            continue;
        char *section = text_format("good.%s", rules->good.items[good].name);
        error_set(error, "%s: [%s] is wanted, but no process makes it",
                  blame(book, section, "wanted_per_day", ""), section);
        free(section);
        return false;
    }
    return true;
}

Rules *rules_compile(const RuleBook *book, Error *error)
{
    Rules *rules = memory_new(1, sizeof *rules);
    bool ok = true;
    for (Pass pass = PASS_VALUES; pass <= PASS_LISTS; pass++) {
        FOR_EACH (line, &book->lines) {
            if (ok && !compile_line(rules, line, pass, error))
                ok = error_context(error, "%s", line->origin);
        }
    }
    if (ok && check_order(rules, book, error) && check_chains(rules, book, error))
        return rules;
    free(rules);
    return NULL;
}

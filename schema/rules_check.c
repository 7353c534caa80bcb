/* Rules that are each within their limits, but cannot work together. */
#include "common/text.h"
#include "schema/rule_keys.h"
#include <string.h>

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

static bool in_order(const RuleBook *book, const char *section, const char *low, const char *high,
                     bool ordered, Error *error)
{
    return ordered || error_set(error, "%s: %s.%s is after %s.%s", blame(book, section, low, high),
                                section, low, section, high);
}

#define IN_ORDER(section, values, low, high)                                                       \
    in_order(book, section, #low, #high, (values).low <= (values).high, error)

static bool check_orders(const Rules *rules, const RuleBook *book, Error *error)
{
    bool ok = IN_ORDER("life", rules->life, fertile_from_years, fertile_to_years) &&
              IN_ORDER("work", rules->work, from_years, until_years) &&
              IN_ORDER("work", rules->work, earliest_start, latest_start) &&
              IN_ORDER("rounds", rules->rounds, earliest_start, latest_start);
    for (SchoolLevel level = 0; ok && level < SCHOOL_LEVELS; level++) {
        char *section = text_format("school.%s", enum_school_level.values[level]);
        ok = IN_ORDER(section, rules->school[level], opens, closes) &&
             IN_ORDER(section, rules->school[level], from_years, until_years);
        free(section);
    }
    if (ok && rules->clock.day_ticks != 0 && rules->clock.day_ticks < DAY_TICKS_MIN)
        return error_set(error, "%s: clock.day_ticks must be 0 or at least %d",
                         blame(book, "clock", "day_ticks", ""), DAY_TICKS_MIN);
    return ok;
}

static bool check_needs(const Rules *rules, const ProcessRules *process, const GoodList *needs,
                        const bool *supplied, Error *error)
{
    FOR_EACH (need, needs) {
        const GoodRules *good = &rules->good.items[need->good];
        if (!supplied[need->good])
            return error_set(error, "needs %s, which no chain of processes can supply", good->name);
        FOR_EACH (output, &process->outputs) {
            if (output->good == need->good)
                return error_set(error, "both uses and makes %s; list only the difference",
                                 good->name);
        }
        FOR_EACH (input, &process->inputs) {
            if (input != need && input->good == need->good)
                return error_set(error, "has %s among both its inputs and its aids", good->name);
        }
    }
    return true;
}

/* Returns the key at fault, which is empty for the section as a whole, or NULL. */
static const char *process_fault(const Rules *rules, const RuleBook *book, const char *section,
                                 const ProcessRules *process, const bool *supplied, Error *error)
{
    bool teaches = process->building == BUILDING_SCHOOL;
    const char *const required[] = {"building", "skills", teaches ? "skills" : "outputs"};
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        if (!rulebook_find(book, section, required[i]))
            return error_set(error, "needs the key '%s'", required[i]), "";
    }
    BuildingKind kind = process->building;
    if (teaches != (process == rules->process.items) || kind == BUILDING_HOUSE ||
        kind == BUILDING_APARTMENTS || kind == BUILDING_PARK || kind == BUILDING_PORT ||
        kind == BUILDING_GATEWAY)
        return error_set(error, "cannot work there: a school is for teaching alone, and no company "
                                "works in a home, a park, the port or a gateway"),
               "building";
    if (teaches && process->inputs.count + process->aids.count + process->outputs.count > 0)
        return error_set(error, "can have no inputs or outputs"), "";
    if (!teaches && process->outputs.count == 0)
        return error_set(error, "makes nothing"), "outputs";
    if (!check_needs(rules, process, &process->inputs, supplied, error))
        return "inputs";
    return check_needs(rules, process, &process->aids, supplied, error) ? NULL : "aids";
}

static bool check_process(const Rules *rules, const RuleBook *book, const ProcessRules *process,
                          const bool *supplied, Error *error)
{
    char *section = text_format("process.%s", process->name);
    Error fault;
    const char *key = process_fault(rules, book, section, process, supplied, &fault);
    if (key)
        error_set(error, "%s: [%s] %s", blame(book, section, *key ? key : NULL, ""), section,
                  fault.text);
    free(section);
    return !key;
}

static bool check_good(const RuleBook *book, const GoodRules *good, bool supplied, Error *error)
{
    char *section = text_format("good.%s", good->name);
    bool needed = good->wanted_per_day > 0 || good->care || good->material;
    const char *fault = needed && !supplied ? "is wanted, but no process makes it"
                        : good->service && (good->import_price > 0 || good->material)
                            ? "is a service, so it can be neither imported nor built with"
                            : NULL;
    if (fault)
        error_set(error, "%s: [%s] %s", blame(book, section, NULL, NULL), section, fault);
    free(section);
    return !fault;
}

static bool check_chains(const Rules *rules, const RuleBook *book, Error *error)
{
    bool supplied[RULE_SECTIONS_MAX] = {0};
    for (size_t good = 0; good < rules->good.count; good++)
        supplied[good] = rules->good.items[good].import_price > 0;
    for (size_t depth = 0; depth < rules->process.count; depth++) {
        FOR_EACH (process, &rules->process) {
            bool runs = true;
            FOR_EACH (input, &process->inputs)
                runs &= supplied[input->good];
            FOR_EACH (output, &process->outputs)
                supplied[output->good] |= runs;
        }
    }
    FOR_EACH (process, &rules->process) {
        if (!check_process(rules, book, process, supplied, error))
            return false;
    }
    for (size_t good = 0; good < rules->good.count; good++) {
        if (!check_good(book, &rules->good.items[good], supplied[good], error))
            return false;
    }
    return true;
}

bool rules_check(const Rules *rules, const RuleBook *book, Error *error)
{
    return check_orders(rules, book, error) && check_chains(rules, book, error);
}

/* schema/rule_keys.h
 *
 * Descriptors of rules.def, and the reading of one value.
 */
#pragma once
#include "schema/rules.h"

typedef enum {
    KEY_INT,
    KEY_REAL,
    KEY_BOOL,
    KEY_TEXT,
    KEY_CHOICE,
    KEY_TIME,
    KEY_STYLE,
    KEY_NAMES,
    KEY_RATES,
    KEY_SKILL_LIST,
    KEY_GOOD_LIST,
} KeyType;

typedef struct {
    const char *name;
    KeyType type;
    bool fixed;
    size_t offset;
    double min, max;
    const EnumInfo *choices;
} RuleKey;

typedef struct {
    const char *name;
    size_t offset; /* In Rules: of the struct, the array, or the count before a NAMED array. */
    size_t size;
    const EnumInfo *kinds;
    bool named;
    const RuleKey *items;
    size_t count;
    bool fixed; /* All its keys are. */
} RuleSection;

typedef enum {
#define SECTION(name, ...) SECTION_##name,
#define KINDS SECTION
#define NAMED SECTION
#include "schema/rules.def"
#undef NAMED
#undef KINDS
#undef SECTION
    RULE_SECTIONS
} RuleSectionId;

const RuleSection *rule_section(RuleSectionId id);
/* Lists refer to the skills and goods that `rules` already has. `text` is cut up. */
bool rule_parse(const Rules *rules, const RuleKey *key, char *text, void *field, Error *error);
/* Copies the name of a skill, good or process into RULE_TEXT_SIZE bytes. */
bool rule_parse_name(const char *text, char *name, Error *error);
/* Reads HH:MM as minutes since midnight. `text` is cut up. */
bool rule_parse_time(char *text, int32_t *minutes, Error *error);
/* Refuses rules that cannot work together, with the origin of the line most likely at fault. */
bool rules_check(const Rules *rules, const RuleBook *book, Error *error);

/* schema/rules.h
 *
 * The rules of rules.def as C values. Rules come as a RuleBook, which is their text: the defaults,
 * then a file's lines, then single settings, each replacing what came before. Compiling a book
 * checks it whole. Compiled Rules never change and point at nothing outside themselves.
 */
#pragma once
#include "schema/tables.h"

enum {
    RULE_TEXT_SIZE = 64,
    RULE_LIST_MAX = 16,
    RULE_AGES_MAX = 150,
    RULE_SECTIONS_MAX = 256, /* Of each named kind. */
};

typedef struct {
    size_t count;
    char items[RULE_LIST_MAX][RULE_TEXT_SIZE];
} NameList;

typedef struct {
    size_t count;
    uint8_t items[RULE_LIST_MAX]; /* Positions in skills.names. */
} SkillList;

typedef struct {
    uint32_t good; /* A position in Rules.good; its id is one more. */
    double amount;
} GoodAmount;

typedef struct {
    size_t count;
    GoodAmount items[RULE_LIST_MAX];
} GoodList;

typedef struct {
    size_t count; /* 0 if a formula is used instead. */
    double items[RULE_AGES_MAX];
} Rates;

#define INT(key, ...) int32_t key;
#define REAL(key, ...) double key;
#define BOOL(key, ...) bool key;
#define TEXT(key, ...) char key[RULE_TEXT_SIZE];
#define CHOICE(key, ...) int key;
#define STYLE(key, ...) Style key;
#define TIME(key, ...) int32_t key;
#define NAMES(key, ...) NameList key;
#define RATES(key, ...) Rates key;
#define SKILL_LIST(key, ...) SkillList key;
#define GOOD_LIST(key, ...) GoodList key;
#define SECTION(section, Type, change, ...)                                                        \
    typedef struct {                                                                               \
        char name[RULE_TEXT_SIZE]; /* What follows the dot, if anything. */                        \
        __VA_ARGS__                                                                                \
    } Type##Rules;
#define KINDS(section, Type, change, set, count, ...) SECTION(section, Type, change, __VA_ARGS__)
#define NAMED SECTION
#include "schema/rules.def"
#undef NAMED
#undef KINDS
#undef SECTION
#undef GOOD_LIST
#undef SKILL_LIST
#undef RATES
#undef NAMES
#undef TIME
#undef STYLE
#undef CHOICE
#undef TEXT
#undef BOOL
#undef REAL
#undef INT

typedef struct {
#define SECTION(section, Type, ...) Type##Rules section;
#define KINDS(section, Type, change, set, count, ...) Type##Rules section[count];
#define NAMED(section, Type, ...)                                                                  \
    struct {                                                                                       \
        size_t count;                                                                              \
        Type##Rules items[RULE_SECTIONS_MAX];                                                      \
    } section;
#include "schema/rules.def"
#undef NAMED
#undef KINDS
#undef SECTION
    GoodList equipment[RULE_SECTIONS_MAX]; /* By process. */
} Rules;

bool goods_include(const GoodList *goods, uint32_t good);

/* What equips its kind of building, with what a shift uses, but for what it uses or makes anyway.
 */
static inline const GoodList *process_equipment(const Rules *rules, const ProcessRules *process)
{
    return &rules->equipment[process - rules->process.items];
}

typedef struct {
    char *section, *key, *value;
    char *origin; /* For messages, such as "town.ini line 12". */
    int layer;    /* Which reading set it; the defaults are 0. */
} RuleLine;

/* A zeroed book is empty. */
typedef struct {
    VEC(RuleLine) lines;
    int layers;
    VEC(char *) order; /* Named sections, such as good.grain, that come first among their kind. */
} RuleBook;

/* The text of the .ini files in rules/, joined. */
extern const char default_rules[];

void rulebook_read_defaults(RuleBook *book);
bool rulebook_read_file(RuleBook *book, const char *path, Error *error);
/* Takes SECTION.KEY=VALUE. */
bool rulebook_assign(RuleBook *book, const char *assignment, Error *error);
/* Reads the CSV files that the last layer names into lines of rates, so that the book needs no
 * file. A relative path starts from `folder`, which is empty or ends in a slash. */
bool rulebook_read_tables(RuleBook *book, const char *folder, Error *error);
/* Sets one line, in the layer that was read last. */
void rulebook_set(RuleBook *book, const char *section, const char *key, const char *value,
                  const char *origin);
/* Whether any line is in this section. */
bool rulebook_has(const RuleBook *book, const char *section);
RuleLine *rulebook_find(const RuleBook *book, const char *section, const char *key);
void rulebook_free(RuleBook *book);

/* Whether a section is one of as many as a file likes, such as good.grain. */
bool rule_section_is_named(const char *section);
/* Whether it can be set only at founding. */
bool rule_is_fixed(const RuleLine *line);
/* Returns rules for the caller to free, or NULL with the origin of the line at fault. */
Rules *rules_compile(const RuleBook *book, Error *error);

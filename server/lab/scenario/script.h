/* server/lab/scenario/script.h
 *
 * A scenario's file, as docs/experiments.md describes it. Errors name its line. Once it is
 * installed in a town's tables, the file is no longer needed.
 */
#pragma once
#include "lab/ini_file.h"
#include "world/world.h"

typedef struct {
    char *origin, *text;
    char *folder; /* That its paths start from. */
} ScriptSource;

/* Each is NAME=VALUE for a parameter, or SECTION.KEY=VALUE for a rule. */
typedef struct {
    const char *const *items;
    size_t count;
} Settings;

typedef struct {
    CueKind kind;
    const Section *section;
    int64_t from_min;
    size_t follows; /* One more than a position in Script.cues, or 0. */
} ScriptCue;

typedef struct {
    IniFile ini;
    char *folder;
    const Section *head, *parameters, *rules; /* The last two may be NULL. */
    const char *title, *about;
    char *map; /* NULL for a generated plan. */
    int64_t seed, population, days;
    VEC(ScriptCue) cues;
} Script;

/* A file, by a path from the folder, or else a shipped scenario. */
bool script_find(ScriptSource *source, const char *name, const char *folder, Error *error);
bool script_shipped(ScriptSource *source, const char *name);
/* NULL past the last. */
const char *script_shipped_name(size_t index);
void script_source_free(ScriptSource *source);

/* Reads no file. A zeroed source gives an ordinary town's defaults, with no title. Free the script
 * whether or not this succeeds. */
bool script_parse(Script *script, const ScriptSource *source, Settings settings, Error *error);
void script_free(Script *script);
/* Fills an empty book with the default rules and then the scenario's. */
bool script_rules(const Script *script, RuleBook *book, Error *error);
/* Adds the settings that are not parameters. */
bool script_apply_settings(const Script *script, Settings settings, RuleBook *book, Error *error);
/* Finds what it can without a town: bad rules, queries and commands, and a missing map. */
bool script_check(const Script *script, const RuleBook *book, Error *error);
/* Adds it to a town that has just been founded, and settles that. */
void script_install(const Script *script, World *world);

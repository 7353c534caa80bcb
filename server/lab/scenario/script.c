#include "lab/scenario/script.h"
#include "common/file.h"
#include "found/found.h"
#include <stdio.h>
#include <string.h>

enum {
    DEFAULT_POPULATION = 2000,
    DAYS_MAX = 1000000,
    CUES_MAX = 200,
    WORDS_MAX_BYTES = 380, /* What the news takes. */
};

/* The value that a setting gives to this name, or NULL. */
static const char *setting_for(const char *setting, const char *name)
{
    size_t size = strlen(name);
    return strncasecmp(setting, name, size) == 0 && setting[size] == '=' ? setting + size + 1
                                                                         : NULL;
}

static void fill_everywhere(Script *script, const char *name, const char *value)
{
    FOR_EACH (section, &script->ini.sections) {
        FOR_EACH (entry, &section->entries) {
            if (section == script->parameters)
                break;
            char *filled = text_fill(entry->value, name, value);
            free(entry->value);
            entry->value = filled;
        }
    }
}

static bool fill_parameters(Script *script, Settings settings, Error *error)
{
    if (!section_check(&script->ini, script->parameters, NULL, NULL, error))
        return false;
    FOR_EACH (parameter, &script->parameters->entries) {
        const char *value = parameter->value;
        FOR_EACH (setting, &settings) {
            if (setting_for(*setting, parameter->key))
                value = setting_for(*setting, parameter->key);
        }
        if (!is_plain_name(parameter->key) || text_length(value, strlen(value)) < 0 ||
            strlen(value) > WORDS_MAX_BYTES || strchr(value, '{')) {
            error_set(error, "a parameter has a name of letters, digits and _, and a short value "
                             "with no {");
            return ini_file_blame(&script->ini, parameter->line, error);
        }
        fill_everywhere(script, parameter->key, value);
    }
    return true;
}

static bool check_words(const Script *script, const Section *section, const char *key,
                        bool required, Error *error)
{
    const Entry *entry = section_entry(section, key);
    if (required && (!entry || !*entry->value))
        error_set(error, "this section needs `%s`", key);
    else if (entry && strlen(entry->value) > WORDS_MAX_BYTES)
        error_set(error, "%s is over %d bytes", key, WORDS_MAX_BYTES);
    else
        return true;
    return ini_file_blame(&script->ini, entry ? entry->line : section->line, error);
}

static bool read_head(Script *script, Error *error)
{
    static const char *const keys[] = {"title",      "about", "map",   "seed",
                                       "population", "days",  "rules", NULL};
    const IniFile *ini = &script->ini;
    const Section *head = script->head;
    if (!section_check(ini, head, keys, NULL, error) ||
        !check_words(script, head, "title", true, error) ||
        !check_words(script, head, "about", false, error) ||
        !section_int(ini, head, "seed", 0, INT64_MAX, &script->seed, error) ||
        !section_int(ini, head, "population", 0, FOUNDERS_MAX, &script->population, error) ||
        !section_int(ini, head, "days", 1, DAYS_MAX, &script->days, error))
        return false;
    const Entry *about = section_entry(head, "about"), *map = section_entry(head, "map");
    script->title = section_entry(head, "title")->value;
    script->about = about ? about->value : "";
    script->map = map ? path_from(script->folder, map->value) : NULL;
    return true;
}

/* "day 2" or "day 2 08:30". */
static bool parse_time(const char *text, int64_t *minutes)
{
    char day_text[8], hour_text[3] = "0", minute_text[3] = "0";
    int size = 0;
    int64_t day, hour, minute;
    bool ok = strncasecmp(text, "day", 3) == 0 &&
              sscanf(text + 3, " %7[0-9]%n%*[ ,]%2[0-9]:%2[0-9]%n", day_text, &size, hour_text,
                     minute_text, &size) > 0 &&
              !text[3 + size] && text_to_int(day_text, &day) && text_to_int(hour_text, &hour) &&
              text_to_int(minute_text, &minute) && hour < 24 && minute < 60;
    *minutes = ok ? (day * 24 + hour) * 60 + minute : 0;
    return ok;
}

static bool read_order(const Script *script, ScriptCue *cue, Error *error)
{
    const Entry *at = section_entry(cue->section, "at");
    const Entry *after = section_entry(cue->section, "after");
    if (at && !parse_time(at->value, &cue->from_min)) {
        error_set(error, "'%.40s' is not a time such as day 2, or day 2 08:30", at->value);
        return ini_file_blame(&script->ini, at->line, error);
    }
    for (size_t i = 0; after && i < script->cues.count; i++) {
        if (strcasecmp(script->cues.items[i].section->name, after->value) == 0)
            cue->follows = i + 1;
    }
    if (!after || cue->follows)
        return true;
    error_set(error, "there is no event or goal '%.40s' above this one", after->value);
    return ini_file_blame(&script->ini, after->line, error);
}

static bool check_name(const Script *script, const Section *section, Error *error)
{
    FOR_EACH (other, &script->cues) {
        if (strcmp(other->section->name, section->name) == 0)
            return error_set(error, "line %d already uses this name", other->section->line);
    }
    if (script->cues.count == CUES_MAX)
        return error_set(error, "there are over %d events, goals and losses", CUES_MAX);
    return *section->name || error_set(error, "it needs a name, as in [%s first]", section->kind);
}

static bool read_cue(Script *script, const Section *section, CueKind kind, Error *error)
{
    static const char *const keys[] = {"text", "show", "at",       "after", "when",
                                       "say",  "do",   "for_each", NULL};
    ScriptCue cue = {.kind = kind, .section = section};
    if (!check_name(script, section, error))
        return ini_file_blame(&script->ini, section->line, error);
    if (!section_check(&script->ini, section, keys + (kind == CUE_EVENT ? 2 : 0), "do", error) ||
        !check_words(script, section, "text", kind != CUE_EVENT, error) ||
        !check_words(script, section, "say", false, error) || !read_order(script, &cue, error))
        return false;
    vec_push(&script->cues, cue);
    if (kind == CUE_EVENT || section_entry(section, "when") || section_entry(section, "at"))
        return true;
    error_set(error, "a %s needs `when` or `at`", section->kind);
    return ini_file_blame(&script->ini, section->line, error);
}

static bool find_sections(Script *script, Error *error)
{
    static const char *const kinds[] = {"scenario", "parameters", "rules", "event",
                                        "goal",     "loss",       NULL};
    const Section **singles[] = {&script->head, &script->parameters, &script->rules};
    FOR_EACH (section, &script->ini.sections) {
        bool ok = ini_file_knows(section->kind, kinds, "section", error);
        for (size_t i = 0; ok && i < COUNT_OF(singles); i++) {
            if (strcmp(section->kind, kinds[i]) != 0)
                continue;
            *singles[i] = section;
            ok = !*section->name || error_set(error, "[%s] takes no name", kinds[i]);
        }
        if (!ok)
            return ini_file_blame(&script->ini, section->line, error);
    }
    if (!script->head)
        error_set(error, "%s has no [scenario] section", script->ini.origin);
    return script->head != NULL;
}

bool script_parse(Script *script, const ScriptSource *source, Settings settings, Error *error)
{
    *script = (Script){.seed = 1, .population = DEFAULT_POPULATION};
    if (!source->text)
        return true;
    script->folder = text_format("%s", source->folder);
    if (!ini_file_parse(&script->ini, source->origin, source->text, error) ||
        !find_sections(script, error) ||
        (script->parameters && !fill_parameters(script, settings, error)) ||
        !read_head(script, error))
        return false;
    FOR_EACH (section, &script->ini.sections) {
        int kind;
        if (enum_parse(&enum_cue_kind, section->kind, &kind, error) &&
            !read_cue(script, section, (CueKind)kind, error))
            return false;
    }
    return !script->rules || section_check(&script->ini, script->rules, NULL, NULL, error);
}

void script_free(Script *script)
{
    ini_file_free(&script->ini);
    vec_free(&script->cues);
    free(script->folder);
    free(script->map);
}

static bool set_rule(const Script *script, const Entry *entry, RuleBook *book, Error *error)
{
    const char *dot = strrchr(entry->key, '.');
    if (!dot) {
        error_set(error, "'%.40s' is not SECTION.KEY, such as clock.day_ticks", entry->key);
        return ini_file_blame(&script->ini, entry->line, error);
    }
    char *section = text_format("%.*s", (int)(dot - entry->key), entry->key);
    char *origin = text_format("%s line %d", script->ini.origin, entry->line);
    rulebook_set(book, section, dot + 1, entry->value, origin);
    free(origin);
    free(section);
    return true;
}

bool script_rules(const Script *script, RuleBook *book, Error *error)
{
    rulebook_read_defaults(book);
    const Entry *file = script->head ? section_entry(script->head, "rules") : NULL;
    char *path = file ? path_from(script->folder, file->value) : NULL;
    bool ok = !file || rulebook_read_file(book, path, error) ||
              ini_file_blame(&script->ini, file->line, error);
    free(path);
    if (!script->rules)
        return ok;
    FOR_EACH (entry, &script->rules->entries)
        ok = ok && set_rule(script, entry, book, error);
    ok = ok && rulebook_read_tables(book, script->folder, error);
    book->layers++;
    return ok;
}

bool script_apply_settings(const Script *script, Settings settings, RuleBook *book, Error *error)
{
    FOR_EACH (setting, &settings) {
        bool is_parameter = false;
        for (size_t i = 0; script->parameters && i < script->parameters->entries.count; i++)
            is_parameter |= setting_for(*setting, script->parameters->entries.items[i].key) != NULL;
        if (!is_parameter && !rulebook_assign(book, *setting, error))
            return false;
    }
    return true;
}

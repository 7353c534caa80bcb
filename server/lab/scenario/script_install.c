/* A scenario, as the rows that a town keeps of it. */
#include "lab/scenario/script.h"
#include <string.h>

static Span store_line(Table *table, const char *text)
{
    char *line = text_cleaned(text);
    Span span = table_store_text(table, line);
    free(line);
    return span;
}

static const char *value_of(const Section *section, const char *key)
{
    const Entry *entry = section_entry(section, key);
    return entry ? entry->value : "";
}

static Span store_commands(Table *table, const Section *section)
{
    Text commands = {0};
    FOR_EACH (entry, &section->entries) {
        if (strcmp(entry->key, "do") != 0)
            continue;
        size_t first = commands.count + (commands.count > 0);
        text_append(&commands, "%s%s", first ? "\n" : "", entry->value);
        for (char *gap; (gap = strchr(commands.items + first, '\n'));)
            *gap = ' ';
    }
    Span span = table_store_text(table, commands.count ? commands.items : "");
    vec_free(&commands);
    return span;
}

static void add_cue(CueTable *cue, const ScriptCue *source)
{
    Table *table = &cue->rows;
    const Section *section = source->section;
    Row row = table_add(table);
    cue->kind[row] = (uint8_t)source->kind;
    cue->name[row] = store_line(table, section->name);
    cue->text[row] = store_line(table, value_of(section, "text"));
    cue->from_min[row] = source->from_min;
    cue->follows[row] = (Id)source->follows;
    cue->condition[row] = table_store_text(table, value_of(section, "when"));
    cue->gauge[row] = table_store_text(table, value_of(section, "show"));
    cue->message[row] = store_line(table, value_of(section, "say"));
    cue->commands[row] = store_commands(table, section);
    cue->for_each[row] = table_store_text(table, value_of(section, "for_each"));
}

/* It comes last, so that a goal met at that very midnight counts. */
static void add_deadline(CueTable *cue, int64_t days)
{
    char *text = text_format("Day %lld begins with a goal unmet", (long long)days);
    Row row = table_add(&cue->rows);
    cue->kind[row] = CUE_LOSS;
    cue->name[row] = table_store_text(&cue->rows, "deadline");
    cue->text[row] = table_store_text(&cue->rows, text);
    cue->from_min[row] = days * 1440;
    cue->message[row] = table_store_text(&cue->rows, "Time is up.");
    free(text);
}

void script_install(const Script *script, World *world)
{
    ScenarioTable *scenario = &world->scenario;
    Row row = table_add(&scenario->rows);
    scenario->title[row] = store_line(&scenario->rows, script->title);
    scenario->about[row] = store_line(&scenario->rows, script->about);
    scenario->days[row] = (uint32_t)script->days;
    bool has_goals = false;
    FOR_EACH (cue, &script->cues) {
        add_cue(&world->cue, cue);
        has_goals |= cue->kind == CUE_GOAL;
    }
    if (has_goals && script->days)
        add_deadline(&world->cue, script->days);
    world_settle(world);
}

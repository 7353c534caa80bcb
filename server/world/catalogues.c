#include "world/catalogues.h"
#include "common/text.h"
#include "world/prices.h"
#include <stdio.h>
#include <string.h>

#define add_named(table, text)                                                                     \
    (table_add(&(table)->rows),                                                                    \
     (table)->name[(table)->rows.end - 1] = table_store_text(&(table)->rows, text))

static void add_process(World *world, const ProcessRules *process)
{
    add_named(&world->process, process->name);
    FOR_EACH (skill, &process->skills) {
        Row use = table_add(&world->process_skill.rows);
        world->process_skill.process[use] = world->process.rows.next_id - 1;
        world->process_skill.skill[use] = *skill + 1u;
    }
}

void catalogues_extend(World *world)
{
    const Rules *rules = world->rules;
    Row first_good = world->good.rows.count;
    for (size_t i = world->skill.rows.count; i < rules->skills.names.count; i++)
        add_named(&world->skill, rules->skills.names.items[i]);
    for (size_t i = first_good; i < rules->good.count; i++)
        add_named(&world->good, rules->good.items[i].name);
    for (size_t i = world->process.rows.count; i < rules->process.count; i++)
        add_process(world, &rules->process.items[i]);
    for (size_t i = world->disease.rows.count; i < rules->disease.count; i++)
        add_named(&world->disease, rules->disease.items[i].name);
    prices_begin(world, first_good);
}

static bool find_named(const Table *table, const Span *names, const char *name, Row *row,
                       Error *error)
{
    Nearest nearest = {.word = name};
    for (*row = 0; *row < table->end; ++*row) {
        if (strcasecmp(table_text(table, names[*row]), name) == 0)
            return true;
        nearest_offer(&nearest, table_text(table, names[*row]));
    }
    return error_set(error, "there is no %s '%s'; did you mean '%s'?", table->info->name, name,
                     nearest.best ? nearest.best : "");
}

bool process_named(const World *world, const char *name, Row *row, Error *error)
{
    return find_named(&world->process.rows, world->process.name, name, row, error);
}

bool good_named(const World *world, const char *name, Row *row, Error *error)
{
    return find_named(&world->good.rows, world->good.name, name, row, error);
}

Words in_words(const char *name)
{
    Words words;
    snprintf(words.text, sizeof words.text, "%s", name);
    for (char *gap = words.text; (gap = strchr(gap, '_'));)
        *gap = ' ';
    return words;
}

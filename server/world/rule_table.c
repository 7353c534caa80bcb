#include "common/text.h"
#include "world/routing.h"
#include "world/society.h"
#include <string.h>

static void order_by(RuleBook *book, const Table *catalogue, const Span *names)
{
    for (Row row = table_next(catalogue, 0); row < catalogue->end;
         row = table_next(catalogue, row + 1))
        vec_push(&book->order,
                 text_format("%s.%s", catalogue->info->name, table_text(catalogue, names[row])));
}

void world_read_rules(const World *world, RuleBook *book)
{
    RuleBook defaults = {0};
    rulebook_read_defaults(&defaults);
    book->layers++;
    FOR_ROWS (row, &world->rule) {
        char *origin = text_format("rule %u", world->rule.rows.id[row]);
        rulebook_set(book, text_of(world, rule, section, row), text_of(world, rule, key, row),
                     text_of(world, rule, value, row), origin);
        free(origin);
    }
    FOR_EACH (line, &defaults.lines) {
        if (rule_section_is_named(line->section) || rulebook_find(book, line->section, line->key))
            continue;
        rulebook_set(book, line->section, line->key, line->value, line->origin);
        book->lines.items[book->lines.count - 1].layer = 0;
    }
    book->layers++;
    rulebook_free(&defaults);

    order_by(book, &world->good.rows, world->good.name);
    order_by(book, &world->process.rows, world->process.name);
    order_by(book, &world->disease.rows, world->disease.name);
}

static bool compile(World *world, const RuleBook *book, Error *error)
{
    Rules *rules = rules_compile(book, error);
    if (!rules)
        return false;
    free(world->rules);
    world->rules = rules;
    return true;
}

bool world_compile_rules(World *world, Error *error)
{
    RuleBook book = {0};
    world_read_rules(world, &book);
    bool ok = compile(world, &book, error);
    rulebook_free(&book);
    return ok;
}

bool world_set_rules(World *world, const RuleBook *book, Error *error)
{
    if (!compile(world, book, error))
        return false;
    RuleTable *rule = &world->rule;
    FOR_ROWS (row, rule)
        table_remove(&rule->rows, row);
    FOR_EACH (line, &book->lines) {
        Row row = table_add(&rule->rows);
        rule->section[row] = table_store_text(&rule->rows, line->section);
        rule->key[row] = table_store_text(&rule->rows, line->key);
        rule->value[row] = table_store_text(&rule->rows, line->value);
    }
    return true;
}

void world_change_rules(World *world, const RuleBook *book)
{
    Error error;
    bool ok = world_set_rules(world, book, &error);
    assert(ok);
    if (!world->graph.stale && !world->network.stale)
        routing_build(world);
}

void world_decide_driving_side(World *world, bool on_left)
{
    RuleTable *rule = &world->rule;
    FOR_ROWS (row, rule) {
        if (strcmp(text_of(world, rule, key, row), "drive_on_left") == 0)
            return;
    }
    Row row = table_add(&rule->rows);
    rule->section[row] = table_store_text(&rule->rows, "traffic");
    rule->key[row] = table_store_text(&rule->rows, "drive_on_left");
    rule->value[row] = table_store_text(&rule->rows, on_left ? "yes" : "no");
    world->rules->traffic.drive_on_left = on_left;
}

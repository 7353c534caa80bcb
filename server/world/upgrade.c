#include "world/upgrade.h"
#include "world/catalogues.h"
#include "world/check.h"
#include "world/society.h"
#include "world/styles.h"
#include <string.h>

typedef struct {
    RuleBook own, defaults;
    RuleBook left_out; /* A line for each new section that cannot work; its value says why. */
} Merge;

/* Whether any section of the line's kind, such as any good, sets its key. */
static bool knows_key(const RuleBook *book, const RuleLine *wanted)
{
    size_t stem = strcspn(wanted->section, ".") + 1;
    FOR_EACH (line, &book->lines) {
        if (strncmp(line->section, wanted->section, stem) == 0 &&
            strcmp(line->key, wanted->key) == 0)
            return true;
    }
    return false;
}

static bool is_new_section(const Merge *merge, const char *section)
{
    return !rulebook_has(&merge->own, section) && !rulebook_has(&merge->left_out, section);
}

/* A section that the town has may be its founder's own, which a new default of the same name must
 * not alter. So it gains only keys that are themselves new. */
static bool is_added(const Merge *merge, const RuleLine *line)
{
    return rule_section_is_named(line->section) &&
           (is_new_section(merge, line->section) ||
            (rulebook_has(&merge->own, line->section) && !knows_key(&merge->own, line)));
}

/* An added line's origin is its section. */
static bool try_rules(World *world, const Merge *merge, Error *error)
{
    RuleBook book = {0};
    world_read_rules(world, &book);
    FOR_EACH (line, &merge->defaults.lines) {
        if (is_added(merge, line))
            rulebook_set(&book, line->section, line->key, line->value, line->section);
    }
    bool ok = world_set_rules(world, &book, error);
    rulebook_free(&book);
    return ok;
}

/* False if the error is not about a new section. */
static bool leave_out_culprit(Merge *merge, const Error *error)
{
    FOR_EACH (line, &merge->defaults.lines) {
        size_t size = strlen(line->section);
        if (strncmp(error->text, line->section, size) == 0 && error->text[size] == ':' &&
            is_new_section(merge, line->section)) {
            rulebook_set(&merge->left_out, line->section, "", error->text + size + 2, "");
            return true;
        }
    }
    return false;
}

static void list_changes(const Merge *merge, Text *notes)
{
    const char *listed = "";
    FOR_EACH (line, &merge->defaults.lines) {
        const RuleLine *own = rulebook_find(&merge->own, line->section, line->key);
        if (!is_added(merge, line) && !(own && own->layer == 0))
            continue;
        if (!is_new_section(merge, line->section))
            text_append(notes, "new rule %s.%s = %s\n", line->section, line->key, line->value);
        else if (strcmp(listed, line->section) != 0)
            text_append(notes, "new rules [%s]\n", listed = line->section);
    }
    FOR_EACH (line, &merge->left_out.lines)
        text_append(notes, "the new rules [%s] do not fit this town's, and are left out: %s\n",
                    line->section, line->value);
}

static bool add_rules(World *world, Text *notes, Error *error)
{
    Merge merge = {0};
    world_read_rules(world, &merge.own);
    rulebook_read_defaults(&merge.defaults);
    bool ok;
    while (!(ok = try_rules(world, &merge, error)) && leave_out_culprit(&merge, error))
        continue;
    if (ok) {
        list_changes(&merge, notes);
        catalogues_extend(world);
        FOR_EACH (style, &world->rules->style) {
            char *section = text_format("style.%s", style->name);
            if (is_new_section(&merge, section) && !style_named(world, style->name))
                style_add(world, style->name, &style->lanes);
            free(section);
        }
    }
    rulebook_free(&merge.own);
    rulebook_free(&merge.defaults);
    rulebook_free(&merge.left_out);
    return ok;
}

static void move_row(Table *to, Row row, const Table *from, Row old)
{
    FOR_EACH (column, to->info)
        memcpy(table_cell(to, column, row), table_cell(from, column, old), column->size);
}

/* The systems index these two tables by kind and by category, so a new value moves their rows. */
static void lay_out_again(World *world)
{
    DemandTable demand = world->demand;
    FlowTable flow = world->flow;
    world->demand = (DemandTable){0};
    world->flow = (FlowTable){0};
    table_init(&world->demand.rows, demand.rows.info);
    table_init(&world->flow.rows, flow.rows.info);
    society_lay_out(world);

    FOR_ROWS (old, &demand)
        move_row(&world->demand.rows, demand.kind[old], &demand.rows, old);
    FOR_ROWS (old, &flow) {
        Row page = flow.district[old] ? row_of(world, district, flow.district[old]) + 1 : 0;
        move_row(&world->flow.rows, page * CATEGORIES + flow.category[old], &flow.rows, old);
    }
    table_free(&demand.rows);
    table_free(&flow.rows);
}

bool world_upgrade(World *world, Text *notes, Error *error)
{
    if (!world_check_columns(world, error) || !add_rules(world, notes, error))
        return false;
    lay_out_again(world);
    return true;
}

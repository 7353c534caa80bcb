#include "world/upgrade.h"
#include "schema/new_defaults.h"
#include "world/catalogues.h"
#include "world/check.h"
#include "world/society.h"
#include "world/styles.h"
#include <string.h>

static bool add_rules(World *world, Text *notes, Error *error)
{
    RuleBook own = {0}, book = {0};
    world_read_rules(world, &own);
    world_read_rules(world, &book);
    rulebook_gain_defaults(&book, notes);
    bool ok = world_set_rules(world, &book, error);
    if (ok) {
        catalogues_extend(world);
        FOR_EACH (style, &world->rules->style) {
            char *section = text_format("style.%s", style->name);
            if (!rulebook_has(&own, section) && !style_named(world, style->name))
                style_add(world, style->name, &style->lanes);
            free(section);
        }
        styles_add_classes(world);
    }
    rulebook_free(&own);
    rulebook_free(&book);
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

/* New goods may equip old companies. The index of stocks is otherwise made on opening. */
static void open_stocks(World *world)
{
    society_index_stocks(world);
    FOR_ROWS (row, &world->company) {
        if (world->company.process[row] <= world->rules->process.count)
            company_open_stocks(world, row);
    }
    map_free(&world->stock_ids);
    world->stock_ids = (Map){0};
}

bool world_upgrade(World *world, Text *notes, Error *error)
{
    if (!world_check_columns(world, error) || !add_rules(world, notes, error))
        return false;
    lay_out_again(world);
    open_stocks(world);
    society_list_kinds(world);
    return true;
}

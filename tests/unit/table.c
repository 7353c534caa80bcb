#include "tests/unit/fixtures.h"
#include "world/hash.h"

Test(table, keeps_ids_and_text_through_removal_and_compaction)
{
    ChatTable chat = {0};
    table_init(&chat.rows, table_info(TABLE_chat));
    Luck luck = {4};
    int compactions = 0;
    for (int step = 0; step < 30000; step++) {
        if (chat.rows.count > 40 && luck_chance(&luck, 0.5)) {
            table_remove(&chat.rows, random_row(&chat.rows, &luck));
        } else {
            Row row = table_add(&chat.rows);
            char *text = text_format("line %u", chat.rows.id[row]);
            chat.text[row] = table_store_text(&chat.rows, text);
            free(text);
        }
        uint64_t before = step % 16 ? 0 : table_hash(&chat.rows);
        if (before) {
            compactions += table_compact(&chat.rows);
            cr_assert_eq(table_hash(&chat.rows), before);
        }
    }
    cr_assert_gt(compactions, 50);
    cr_assert_lt(chat.rows.heap.count, 100000, "dead text is let go");

    Id last = 0;
    FOR_ROWS (row, &chat) {
        cr_assert_gt(chat.rows.id[row], last);
        last = chat.rows.id[row];
        cr_assert_eq(table_find(&chat.rows, last), row);
        cr_assert_eq(strtoul(table_text(&chat.rows, chat.text[row]) + 5, NULL, 10), last);
    }
    table_free(&chat.rows);
}

Test(hash, covers_every_state_column_and_nothing_else)
{
    World *world = town(300, 1, NULL);
    while (world->vehicle.rows.count == 0)
        run_ticks(world, 10);
    StateHash before = world_hash(world);
    for (TableId id = 0; id < TABLES; id++) {
        Table *table = world_table(world, id);
        if (table->info->kind != TABLE_STATE)
            table_add(table);
        else if (table->count == 0)
            continue;
        FOR_EACH (column, table->info) {
            uint8_t *cell = table_cell(table, column, table_next(table, 0));
            uint8_t *byte = column_has_spans(column) ? (uint8_t *)&((Span *)cell)->size : cell;
            if (column_has_spans(column) && table->heap.count == 0)
                continue;
            *byte ^= 1;
            cr_assert_eq(strcmp(world_hash(world).hex, before.hex) != 0,
                         table->info->kind == TABLE_STATE, "%s.%s", table->info->name,
                         column->name);
            *byte ^= 1;
        }
    }
    world_free(world);
}

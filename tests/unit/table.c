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

static void say(ChatTable *chat, Row row, const char *word)
{
    char *text = text_format("%s %u", word, chat->rows.id[row]);
    chat->text[row] = table_store_text(&chat->rows, text);
    free(text);
}

Test(table, finds_what_changed_since_a_copy_and_puts_rows_back_in_order)
{
    for (uint64_t seed = 1; seed <= 20; seed++) {
        ChatTable chat = {0}, copy = {0};
        table_init(&chat.rows, table_info(TABLE_chat));
        table_init(&copy.rows, table_info(TABLE_chat));
        Luck luck = {seed};
        for (int i = 0; i < 400; i++)
            say(&chat, table_add(&chat.rows), "line");
        table_remove(&chat.rows, random_row(&chat.rows, &luck));
        table_copy(&copy.rows, &chat.rows);
        uint64_t before = table_hash(&chat.rows);

        bool touched[400] = {false};
        IdList gone = {0};
        FOR_ROWS (row, &chat) {
            touched[row] = luck_chance(&luck, (double)seed / 50);
            if (touched[row] && luck_chance(&luck, 0.6)) {
                vec_push(&gone, chat.rows.id[row]);
                table_remove(&chat.rows, row);
            } else if (touched[row] || luck_chance(&luck, 0.1)) {
                say(&chat, row, touched[row] ? "word" : "line");
            }
        }
        table_compact(&chat.rows);
        bool *changed = table_find_changes(&copy.rows, &chat.rows);
        cr_assert_arr_eq(changed, touched, sizeof touched, "seed %d", (int)seed);

        table_restore_all(&chat.rows, gone.items, gone.count);
        FOR_ROWS (row, &copy) {
            if (changed[row])
                table_copy_row(&chat.rows, table_row(&chat.rows, copy.rows.id[row]), &copy.rows,
                               row);
        }
        cr_assert_eq(table_hash(&chat.rows), before, "seed %d", (int)seed);
        free(changed);
        vec_free(&gone);
        table_free(&chat.rows);
        table_free(&copy.rows);
    }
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

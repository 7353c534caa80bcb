/* Who is playing, and what they say. */
#include "view/layers/layers.h"

static void list_from_status(const Views *views, const Channel *channel, RowSet *rows)
{
    FOR_EACH (row, views->status) {
        if (row->layer == channel->key.layer)
            rows_add(rows, &row->as);
    }
}

void list_player(const Views *views, const Channel *channel, RowSet *rows)
{
    list_from_status(views, channel, rows);
}

void list_cursor(const Views *views, const Channel *channel, RowSet *rows)
{
    list_from_status(views, channel, rows);
}

void list_ping(const Views *views, const Channel *channel, RowSet *rows)
{
    list_from_status(views, channel, rows);
}

void list_chat(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const ChatTable *chat = &views->world->chat;
    Row left = chat->rows.count;
    FOR_ROWS (row, chat) {
        if (left-- <= chat->rows.info->retention.rows)
            rows_add(rows,
                     &(ChatRow){chat->rows.id[row], table_text(&chat->rows, chat->player[row]),
                                table_text(&chat->rows, chat->text[row])});
    }
}

/* Who is playing, and what they say. */
#include "view/hub.h"

void list_player(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    for (size_t i = 0; i < views->status->player_count; i++)
        rows_add(rows, &views->status->players[i]);
}

void list_chat(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const ChatTable *chat = &views->world->chat;
    Row left = chat->rows.count;
    FOR_ROWS (row, chat) {
        if (left-- <= HISTORY_KEPT_ROWS)
            rows_add(rows,
                     &(ChatRow){chat->rows.id[row], table_text(&chat->rows, chat->player[row]),
                                table_text(&chat->rows, chat->text[row])});
    }
}

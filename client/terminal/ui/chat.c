#include "client/terminal/ui/chat.h"
#include "common/stopwatch.h"

#define SHOWN_S 30.0

enum {
    RECENT_MESSAGES = 4
};

void chat_on_frame(Chat *chat, const Replica *replica)
{
    int64_t newest_id = 0;
    ReplicaCursor rows = replica_rows(replica, LAYER_chat);
    for (const ChatRow *message; (message = replica_next(&rows));)
        newest_id = message->id;
    if (newest_id == chat->newest_id)
        return;
    /* A restarted server may count from the start again. */
    if (newest_id < chat->newest_id)
        chat->faded_id = 0;
    else if (stopwatch_s() > chat->fades_at_s)
        chat->faded_id = chat->newest_id;
    chat->newest_id = newest_id;
    chat->fades_at_s = stopwatch_s() + SHOWN_S;
}

static void add_messages(const Replica *replica, int64_t after_id, size_t most, Lines *lines)
{
    size_t left = 0;
    for (ReplicaCursor rows = replica_rows(replica, LAYER_chat); replica_next(&rows);)
        left++;
    ReplicaCursor rows = replica_rows(replica, LAYER_chat);
    for (const ChatRow *message; (message = replica_next(&rows)); left--) {
        if (message->id > after_id && left <= most)
            lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 2, "<%s> %s", message->player,
                      message->text);
    }
}

void chat_add_recent(const Chat *chat, const Replica *replica, Lines *lines)
{
    if (stopwatch_s() < chat->fades_at_s)
        add_messages(replica, chat->faded_id, RECENT_MESSAGES, lines);
}

void chat_add_all(const Replica *replica, Lines *lines)
{
    add_messages(replica, 0, SIZE_MAX, lines);
    Text names = {0};
    ReplicaCursor rows = replica_rows(replica, LAYER_player);
    for (const PlayerRow *player; (player = replica_next(&rows));) {
        bool room = names.count < (size_t)lines->width * 2;
        text_append(&names, "%s%s%s", names.count ? ", " : "", room ? player->name : "…",
                    room && player->role == ROLE_HOST ? " (host)" : "");
        if (!room)
            break;
    }
    if (names.count)
        lines_add(lines, STYLE(COLOUR_MUTED, COLOUR_PANEL), 2, "Here: %s", names.items);
    vec_free(&names);
}

#include "client/terminal/ui/feed.h"
#include "common/stopwatch.h"
#include <string.h>

#define MESSAGE_SHOWN_S 30.0
#define NEWS_SHOWN_S 8.0

enum {
    RECENT_CHAT = 4,
    RECENT_NEWS = 1,
};

/* A scenario's messages come in any order of id. */
static const CueRow *latest_cue(const Replica *replica)
{
    const CueRow *latest = NULL;
    ReplicaCursor rows = replica_rows(replica, LAYER_cue);
    for (const CueRow *cue; (cue = replica_next(&rows));)
        latest = *cue->message && (!latest || cue->tick >= latest->tick) ? cue : latest;
    return latest;
}

void feed_on_frame(Feed *feed, const Replica *replica, Layer layer)
{
    int64_t newest_id = 0;
    ReplicaCursor rows = replica_rows(replica, layer);
    for (const int64_t *id; (id = replica_next(&rows));)
        newest_id = *id;
    if (layer == LAYER_cue)
        newest_id = latest_cue(replica) ? latest_cue(replica)->id : 0;
    if (newest_id == feed->newest_id)
        return;
    /* A restarted server may count from the start again. */
    if (newest_id < feed->newest_id)
        feed->faded_id = 0;
    else if (stopwatch_s() > feed->fades_at_s)
        feed->faded_id = feed->newest_id;
    feed->newest_id = newest_id;
    feed->fades_at_s = stopwatch_s() + (layer == LAYER_news ? NEWS_SHOWN_S : MESSAGE_SHOWN_S);
}

static void add_row(Layer layer, const void *row, Lines *lines)
{
    const ChatRow *chat = row;
    const NewsRow *news = row;
    if (layer == LAYER_chat)
        lines_add(lines, STYLE(COLOUR_TEXT, COLOUR_PANEL), 2, "<%s> %s", chat->player, chat->text);
    else
        lines_add(lines, STYLE(COLOUR_ACCENT, COLOUR_PANEL), 2, "News: %s", news->text);
}

static void add_rows(const Replica *replica, Layer layer, int64_t after_id, size_t most,
                     Lines *lines)
{
    size_t left = replica_count(replica, layer);
    ReplicaCursor rows = replica_rows(replica, layer);
    for (const int64_t *id; (id = replica_next(&rows)); left--) {
        if (*id > after_id && left <= most)
            add_row(layer, id, lines);
    }
}

/* The server also puts a scenario's messages in the news. */
static bool repeats_cue(const Replica *replica, int64_t news_id)
{
    const NewsRow *news = replica_find(replica, LAYER_news, news_id);
    const CueRow *cue = latest_cue(replica);
    return news && cue && strcmp(news->text, cue->message) == 0;
}

void feed_add_recent(const Feed *feed, const Replica *replica, Layer layer, Lines *lines)
{
    if (stopwatch_s() >= feed->fades_at_s)
        return;
    const CueRow *cue = layer == LAYER_cue ? latest_cue(replica) : NULL;
    if (cue)
        lines_add(lines, STYLE(COLOUR_LINK, COLOUR_PANEL), 0, "%s", cue->message);
    else if (layer == LAYER_chat || (layer == LAYER_news && !repeats_cue(replica, feed->newest_id)))
        add_rows(replica, layer, feed->faded_id, layer == LAYER_chat ? RECENT_CHAT : RECENT_NEWS,
                 lines);
}

void feed_add_all_chat(const Replica *replica, Lines *lines)
{
    add_rows(replica, LAYER_chat, 0, SIZE_MAX, lines);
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

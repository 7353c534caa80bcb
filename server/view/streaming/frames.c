/* The frames that keep a client's replica up to date. */
#include "view/streaming/viewer.h"

enum {
    FRAME_BUDGET_BYTES = 256 * 1024,
    LISTING_WEIGHT = 8, /* Listing a byte for the first time counts as sending so many. */
};

/* What a frame may still take of whole parts. */
typedef struct {
    int64_t own_bytes;
    int64_t *shared_bytes; /* For those that are new to the viewer. */
    bool exhausted;
} Budget;

/* Returns how many patches it wrote. */
static size_t catch_up(Views *views, Subscription *subscription, Budget *budget)
{
    Channel *channel = subscription->channel;
    bool is_new = subscription->version == 0;
    if (!is_new && subscription->version == channel->version)
        return 0;
    size_t deltas = subscription->has_part
                        ? channel_write_deltas(channel, subscription->version, &views->patches)
                        : 0;
    if (deltas) {
        subscription->version = channel->version;
        return deltas;
    }
    if (budget->own_bytes <= 0 || (is_new && *budget->shared_bytes <= 0)) {
        budget->exhausted = true;
        return 0;
    }
    if (channel->version == 0) {
        views_refresh(views, channel);
        *budget->shared_bytes -= LISTING_WEIGHT * (int64_t)channel->rows.bytes.count;
    }
    subscription->version = channel->version;
    if (!subscription->has_part && channel->rows.marks.count == 0)
        return 0;
    subscription->has_part = true;
    channel_write_reset(channel, &views->patches);
    budget->own_bytes -= (int64_t)channel->rows.bytes.count;
    *budget->shared_bytes -= is_new ? (int64_t)channel->rows.bytes.count : 0;
    return 1;
}

bool viewer_frame(Viewer *viewer, Bytes *out)
{
    Views *views = viewer->views;
    Bytes *patches = &views->patches;
    Budget budget = {FRAME_BUDGET_BYTES,
                     viewer->settled ? &views->settled_bytes : &views->arriving_bytes, false};
    size_t count = viewer->left.count;
    patches->count = 0;
    FOR_EACH (key, &viewer->left)
        channel_write_forget(*key, patches);
    viewer->left.count = 0;
    FOR_EACH (subscription, &viewer->subscriptions)
        count += catch_up(views, subscription, &budget);
    viewer->settled |= viewer->traffic.count && !budget.exhausted;

    int64_t tick = world_tick(viewer->views->world);
    bool news = count > 0 || tick != viewer->tick;
    viewer->tick = tick;
    if (news)
        encode_message(
            out, &(Message){MESSAGE_frame,
                            .as.frame = {tick, {count, patches->items, patches->count, NULL}}});
    return news;
}

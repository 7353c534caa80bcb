/* One client's subscriptions, and the frames that keep its replica up to date. */
#include "sim/measures.h"
#include "view/hub.h"

#define CROWD_FROM_M_PER_PX 8.0
/* A building belongs to the tile of its centre, and a vehicle drives in from outside. */
#define MARGIN_M 120.0
/* Walkers and signals show in views up to this wide. */
#define CLOSE_VIEW_M 2048.0

enum {
    TILES_ACROSS = 8,
    LAST_BUILDING_LEVEL = 1,
    FIRST_AREA_LEVEL = 2, /* An area is sent with every tile that it touches, so use large ones. */
    VEHICLES_MAX = 3000,
    VEHICLES_AGAIN = 2500, /* Lower, so that the view does not flicker between the two. */
    FRAME_BUDGET_BYTES = 256 * 1024,
    LISTING_WEIGHT = 8, /* Listing a byte for the first time counts as sending so many. */
};

typedef struct {
    Channel *channel;
    uint64_t version;
    bool has_part;    /* An empty channel is not sent until it has rows. */
    float distance_m; /* From the view's centre; nearer ones are sent first. */
} Subscription;

typedef VEC(Subscription) Subscriptions;

/* All of a viewport that decides its channels. Most moves leave it as it is. */
typedef struct {
    int level;
    bool close, far;
    ChannelKey first, last;
} Outlook;

struct Viewer {
    Views *views;
    bool looking, changed, busy_streets;
    bool settled; /* It has once had all of a view. */
    Point centre;
    Outlook outlook;
    ChannelKey card;
    AskMessage asked;
    int64_t tick; /* Of its last frame. */
    Subscriptions subscriptions;
    VEC(Channel *) traffic; /* Those of them that hold vehicles or crowds. */
    /* What the client holds and should not, until the next frame tells it. */
    VEC(ChannelKey) left;
};

Viewer *viewer_open(Views *views)
{
    Viewer *viewer = memory_new(1, sizeof *viewer);
    viewer->views = views;
    viewer->changed = true;
    vec_push(&views->viewers, viewer);
    return viewer;
}

void viewer_close(Viewer *viewer)
{
    Views *views = viewer->views;
    vec_remove(&views->viewers, viewer);
    FOR_EACH (subscription, &viewer->subscriptions)
        views_unwatch(views, subscription->channel);
    vec_free(&viewer->subscriptions);
    vec_free(&viewer->traffic);
    vec_free(&viewer->left);
    free(viewer);
}

static Point within_map(double x, double y)
{
    return (Point){clamp(x, -MAP_LIMIT_M, MAP_LIMIT_M), clamp(y, -MAP_LIMIT_M, MAP_LIMIT_M)};
}

static Outlook outlook_of(Box box, double m_per_px)
{
    double across_m = most(box.max.x - box.min.x, box.max.y - box.min.y);
    int level = 0;
    while (level < TILE_LEVELS - 1 && across_m > TILES_ACROSS * tile_size_m(level))
        level++;
    box = box_grow(box, MARGIN_M);
    return (Outlook){level, across_m <= CLOSE_VIEW_M, m_per_px > CROWD_FROM_M_PER_PX,
                     tile_at(0, level, box.min), tile_at(0, level, box.max)};
}

static bool is_same_outlook(const Outlook *a, const Outlook *b)
{
    return a->close == b->close && a->far == b->far &&
           channel_code(a->first) == channel_code(b->first) &&
           channel_code(a->last) == channel_code(b->last);
}

void viewer_look(Viewer *viewer, const ViewMessage *view)
{
    Box box = segment_box((Segment){within_map(view->west_m, view->south_m),
                                    within_map(view->east_m, view->north_m)});
    Outlook outlook = outlook_of(box, view->m_per_px);
    viewer->changed |= !viewer->looking || !is_same_outlook(&outlook, &viewer->outlook);
    viewer->outlook = outlook;
    viewer->centre = box_centre(box);
    /* Until the vehicles in view have been counted, suppose that there are too many. */
    viewer->busy_streets |= !viewer->looking;
    viewer->looking = true;
}

void viewer_inspect(Viewer *viewer, Subject subject, int64_t id)
{
    viewer->card =
        (ChannelKey){LAYER_card, (int)subject, id > 0 && id <= INT32_MAX ? (int32_t)id : 0, 0};
    viewer->changed = true;
}

bool viewer_hear(Viewer *viewer, const Message *message)
{
    switch (message->type) {
    case MESSAGE_view:
        viewer_look(viewer, &message->as.view);
        return true;
    case MESSAGE_inspect:
        viewer_inspect(viewer, message->as.inspect.subject, message->as.inspect.id);
        return true;
    case MESSAGE_ask:
        viewer->asked = message->as.ask;
        viewer->changed = true;
        return true;
    default:
        return false;
    }
}

static void want(Viewer *viewer, ChannelKey key, double distance_m)
{
    Channel *channel = views_watch(viewer->views, key);
    vec_push(&viewer->subscriptions,
             (Subscription){.channel = channel, .distance_m = (float)distance_m});
    if (key.layer == LAYER_crowd || key.layer == LAYER_vehicle)
        vec_push(&viewer->traffic, channel);
}

static void want_tiles(Viewer *viewer, Layer layer, int level)
{
    ChannelKey first = tile_at(layer, level, box_centre(tile_box(viewer->outlook.first)));
    ChannelKey last = tile_at(layer, level, box_centre(tile_box(viewer->outlook.last)));
    for (ChannelKey key = first; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++)
            want(viewer, key,
                 layer == LAYER_area ? 0
                                     : point_distance(box_centre(tile_box(key)), viewer->centre));
    }
}

static void want_map(Viewer *viewer)
{
    int level = viewer->outlook.level;
    want_tiles(viewer, LAYER_area, level > FIRST_AREA_LEVEL ? level : FIRST_AREA_LEVEL);
    if (level <= LAST_BUILDING_LEVEL)
        want_tiles(viewer, LAYER_building, level);
    bool crowds = viewer->busy_streets || viewer->outlook.far;
    want_tiles(viewer, crowds ? LAYER_crowd : LAYER_vehicle, level);
    for (Layer layer = 0; layer < LAYERS; layer++) {
        Audience audience = layer_policies[layer].audience;
        if (audience == FOR_ANY_TILES || (audience == FOR_FINE_TILES && level == 0) ||
            (audience == FOR_CLOSE_TILES && viewer->outlook.close))
            want_tiles(viewer, layer, level);
    }
}

static void count_traffic(Viewer *viewer)
{
    size_t in_view = viewer->traffic.count ? 0 : viewer->views->world->vehicle.rows.count;
    FOR_EACH (channel, &viewer->traffic)
        in_view += (*channel)->members.count;
    bool busy = in_view > (viewer->busy_streets ? VEHICLES_AGAIN : VEHICLES_MAX);
    viewer->changed |= viewer->looking && busy != viewer->busy_streets;
    viewer->busy_streets = busy;
}

static int compare_subscriptions(const void *a, const void *b)
{
    const Subscription *first = a, *second = b;
    return first->distance_m != second->distance_m
               ? COMPARE(first->distance_m, second->distance_m)
               : COMPARE(channel_code(first->channel->key), channel_code(second->channel->key));
}

/* Carries over what the client has of each channel that stays, and notes those that go. */
static void carry_over(Viewer *viewer, const Subscriptions *old)
{
    Map positions = {0};
    for (size_t i = 0; i < viewer->subscriptions.count; i++)
        map_set(&positions, channel_code(viewer->subscriptions.items[i].channel->key),
                (uint32_t)i + 1);
    FOR_EACH (was, old) {
        uint32_t position = map_get(&positions, channel_code(was->channel->key));
        if (position) {
            viewer->subscriptions.items[position - 1].version = was->version;
            viewer->subscriptions.items[position - 1].has_part = was->has_part;
        } else if (was->has_part) {
            vec_push(&viewer->left, was->channel->key);
        }
        views_unwatch(viewer->views, was->channel);
    }
    map_free(&positions);
}

void viewer_subscribe(Viewer *viewer)
{
    count_traffic(viewer);
    if (!viewer->changed)
        return;
    viewer->changed = false;
    Subscriptions old = viewer->subscriptions;
    viewer->subscriptions = (Subscriptions){0};
    viewer->traffic.count = 0;

    for (Layer layer = 0; layer < LAYERS; layer++) {
        if (layer_policies[layer].audience == FOR_EVERYONE)
            want(viewer, (ChannelKey){.layer = layer}, -1);
    }
    if (viewer->card.level != SUBJECT_NONE)
        want(viewer, viewer->card, -1);
    if (viewer->asked.measure > 0 && viewer->asked.measure <= (int64_t)measure_count())
        want(viewer, (ChannelKey){LAYER_paint, (int)viewer->asked.measure, 0, 0}, 0);
    if (viewer->asked.statistics) {
        want(viewer, (ChannelKey){.layer = LAYER_day}, 0);
        want(viewer, (ChannelKey){.layer = LAYER_age_band}, 0);
    }
    if (viewer->looking)
        want_map(viewer);
    vec_sort(&viewer->subscriptions, compare_subscriptions);
    carry_over(viewer, &old);
    vec_free(&old);
}

/* What a frame may still take of whole parts. */
typedef struct {
    int64_t own_bytes;
    int64_t *shared_bytes; /* For those that are new to the viewer. */
    bool exhausted;
} Budget;

/* Returns whether it wrote a patch. */
static bool catch_up(Views *views, Subscription *subscription, Budget *budget)
{
    Channel *channel = subscription->channel;
    bool is_new = subscription->version == 0;
    if (!is_new && subscription->version == channel->version)
        return false;
    if (subscription->has_part && subscription->version + 1 == channel->version) {
        subscription->version++;
        bytes_append(&views->patches, channel->delta.items, channel->delta.count);
        return true;
    }
    if (budget->own_bytes <= 0 || (is_new && *budget->shared_bytes <= 0)) {
        budget->exhausted = true;
        return false;
    }
    if (channel->version == 0) {
        views_refresh(views, channel);
        *budget->shared_bytes -= LISTING_WEIGHT * (int64_t)channel->rows.bytes.count;
    }
    subscription->version = channel->version;
    if (!subscription->has_part && channel->rows.marks.count == 0)
        return false;
    subscription->has_part = true;
    channel_write_reset(channel, &views->patches);
    budget->own_bytes -= (int64_t)channel->rows.bytes.count;
    *budget->shared_bytes -= is_new ? (int64_t)channel->rows.bytes.count : 0;
    return true;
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

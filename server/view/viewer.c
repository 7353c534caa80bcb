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
};

typedef struct {
    Channel *channel;
    uint64_t version;
    bool has_part;     /* An empty channel is not sent until it has rows. */
    double distance_m; /* From the view's centre; nearer ones are sent first. */
} Subscription;

typedef VEC(Subscription) Subscriptions;

struct Viewer {
    Views *views;
    bool looking, changed, busy_streets;
    Box box;
    double m_per_px;
    ChannelKey card;
    AskMessage asked;
    int64_t tick; /* Of its last frame. */
    Subscriptions subscriptions;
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
    vec_free(&viewer->left);
    free(viewer);
}

static Point within_map(double x, double y)
{
    return (Point){clamp(x, -MAP_LIMIT_M, MAP_LIMIT_M), clamp(y, -MAP_LIMIT_M, MAP_LIMIT_M)};
}

void viewer_look(Viewer *viewer, const ViewMessage *view)
{
    viewer->box = segment_box((Segment){within_map(view->west_m, view->south_m),
                                        within_map(view->east_m, view->north_m)});
    viewer->m_per_px = view->m_per_px;
    /* Until the vehicles in view have been counted, suppose that there are too many. */
    viewer->busy_streets |= !viewer->looking;
    viewer->looking = viewer->changed = true;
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
    vec_push(&viewer->subscriptions,
             (Subscription){.channel = views_watch(viewer->views, key), .distance_m = distance_m});
}

static void want_tiles(Viewer *viewer, Layer layer, int level)
{
    Box box = box_grow(viewer->box, MARGIN_M);
    ChannelKey first = tile_at(layer, level, box.min), last = tile_at(layer, level, box.max);
    for (ChannelKey key = first; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++)
            want(viewer, key,
                 layer == LAYER_area ? 0
                                     : point_distance(box_centre(tile_box(key)), box_centre(box)));
    }
}

static void want_map(Viewer *viewer)
{
    Point size = point_sub(viewer->box.max, viewer->box.min);
    int level = 0;
    while (level < TILE_LEVELS - 1 && most(size.x, size.y) > TILES_ACROSS * tile_size_m(level))
        level++;
    want_tiles(viewer, LAYER_area, level > FIRST_AREA_LEVEL ? level : FIRST_AREA_LEVEL);
    if (level <= LAST_BUILDING_LEVEL)
        want_tiles(viewer, LAYER_building, level);
    bool crowds = viewer->busy_streets || viewer->m_per_px > CROWD_FROM_M_PER_PX;
    want_tiles(viewer, crowds ? LAYER_crowd : LAYER_vehicle, level);
    for (Layer layer = 0; layer < LAYERS; layer++) {
        Audience audience = layer_policies[layer].audience;
        if (audience == FOR_ANY_TILES || (audience == FOR_FINE_TILES && level == 0) ||
            (audience == FOR_CLOSE_TILES && most(size.x, size.y) <= CLOSE_VIEW_M))
            want_tiles(viewer, layer, level);
    }
}

static void count_traffic(Viewer *viewer)
{
    size_t in_view = 0;
    bool counted = false;
    FOR_EACH (subscription, &viewer->subscriptions) {
        Layer layer = subscription->channel->key.layer;
        if (layer == LAYER_crowd || layer == LAYER_vehicle) {
            in_view += subscription->channel->members.count;
            counted = true;
        }
    }
    if (!counted)
        in_view = viewer->views->world->vehicle.rows.count;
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

/* Returns whether it wrote a patch. `spent` counts the bytes of whole parts in this frame. */
static bool catch_up(Views *views, Subscription *subscription, Bytes *patches, size_t *spent)
{
    Channel *channel = subscription->channel;
    if (*spent >= FRAME_BUDGET_BYTES && subscription->version == 0)
        return false;
    views_refresh(views, channel);
    if (subscription->version == channel->version)
        return false;

    bool follows = subscription->has_part && subscription->version + 1 == channel->version;
    if (!follows && *spent >= FRAME_BUDGET_BYTES)
        return false;
    subscription->version = channel->version;
    if (!subscription->has_part && channel->rows.marks.count == 0)
        return false;
    subscription->has_part = true;
    if (follows) {
        bytes_append(patches, channel->delta.items, channel->delta.count);
    } else {
        channel_write_reset(channel, patches);
        *spent += channel->rows.bytes.count;
    }
    return true;
}

bool viewer_frame(Viewer *viewer, Bytes *out)
{
    Bytes patches = {0};
    size_t count = viewer->left.count, spent = 0;
    FOR_EACH (key, &viewer->left)
        channel_write_forget(*key, &patches);
    viewer->left.count = 0;
    FOR_EACH (subscription, &viewer->subscriptions)
        count += catch_up(viewer->views, subscription, &patches, &spent);

    int64_t tick = world_tick(viewer->views->world);
    bool news = count > 0 || tick != viewer->tick;
    viewer->tick = tick;
    if (news)
        encode_message(out,
                       &(Message){MESSAGE_frame,
                                  .as.frame = {tick, {count, patches.items, patches.count, NULL}}});
    vec_free(&patches);
    return news;
}

/* One client's subscriptions. */
#include "view/streaming/viewer.h"
#include "sim/measures.h"
#include "view/cards/card.h"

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
};

Viewer *viewer_open(Views *views, Id player)
{
    Viewer *viewer = memory_new(1, sizeof *viewer);
    viewer->views = views;
    viewer->player = player;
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
    Box box = segment_box((Segment){point_on_map((Point){view->west_m, view->south_m}),
                                    point_on_map((Point){view->east_m, view->north_m})});
    Outlook outlook = outlook_of(box, view->m_per_px);
    viewer->changed |= !viewer->looking || !is_same_outlook(&outlook, &viewer->outlook);
    viewer->outlook = outlook;
    viewer->centre = box_centre(box);
    /* Until the vehicles in view have been counted, suppose that there are too many. */
    viewer->busy_streets |= !viewer->looking;
    viewer->looking = true;
}

static ChannelKey key_of(Layer layer, int kind, int64_t id)
{
    return (ChannelKey){layer, kind, id > 0 && id <= INT32_MAX ? (int32_t)id : 0, 0};
}

void viewer_inspect(Viewer *viewer, Subject subject, int64_t id)
{
    viewer->card = key_of(LAYER_card, (int)subject, id);
    if (subject_has_place(subject))
        viewer->focuses[FOCUS_PLACE] = viewer->card;
    if (subject == SUBJECT_LINK)
        viewer->focuses[FOCUS_ROAD] = viewer->card;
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
    case MESSAGE_open_page: {
        const OpenPageMessage *open = &message->as.open_page;
        viewer->page =
            key_of(LAYER_page_line, open->page, open->page == BUSINESS_MARKET ? 0 : open->id);
        viewer->changed = true;
        return true;
    }
    case MESSAGE_ask:
        viewer->asked = message->as.ask;
        viewer->changed = true;
        return true;
    default:
        return false;
    }
}

/* Keeps what the client has of a channel that was among the `old`. */
static void want(Viewer *viewer, const Subscriptions *old, ChannelKey key)
{
    Channel *channel = views_watch(viewer->views, key);
    vec_push(&viewer->subscriptions, channel->held_at ? old->items[channel->held_at - 1]
                                                      : (Subscription){.channel = channel});
    channel->held_at = 0;
    if (key.layer == LAYER_crowd || key.layer == LAYER_vehicle)
        vec_push(&viewer->traffic, channel);
}

static bool shows_in_tiles(const Viewer *viewer, Layer layer)
{
    const Outlook *outlook = &viewer->outlook;
    Audience audience = layer_policies[layer].audience;
    return audience == FOR_ANY_TILES || (audience == FOR_FINE_TILES && outlook->level == 0) ||
           (audience == FOR_CLOSE_TILES && outlook->close) ||
           (layer == LAYER_building && outlook->level <= LAST_BUILDING_LEVEL) ||
           layer == (viewer->busy_streets || outlook->far ? LAYER_crowd : LAYER_vehicle);
}

static void want_areas(Viewer *viewer, const Subscriptions *old)
{
    const Outlook *outlook = &viewer->outlook;
    int level = outlook->level > FIRST_AREA_LEVEL ? outlook->level : FIRST_AREA_LEVEL;
    ChannelKey first = tile_at(LAYER_area, level, box_centre(tile_box(outlook->first)));
    ChannelKey last = tile_at(LAYER_area, level, box_centre(tile_box(outlook->last)));
    for (ChannelKey key = first; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++)
            want(viewer, old, key);
    }
}

/* Nearest to the view's centre first. */
static void want_tiles(Viewer *viewer, const Subscriptions *old)
{
    Layer layers[LAYERS];
    size_t layer_count = 0;
    for (Layer layer = 0; layer < LAYERS; layer++) {
        if (shows_in_tiles(viewer, layer))
            layers[layer_count++] = layer;
    }
    ChannelKey first = viewer->outlook.first, last = viewer->outlook.last;
    int32_t across = last.x - first.x + 1;
    Heap by_distance = {0};
    for (ChannelKey key = first; key.x <= last.x; key.x++) {
        for (key.y = first.y; key.y <= last.y; key.y++)
            heap_push(&by_distance,
                      (uint64_t)point_distance(box_centre(tile_box(key)), viewer->centre),
                      (uint32_t)((key.y - first.y) * across + key.x - first.x));
    }
    while (by_distance.count) {
        int32_t place = (int32_t)heap_pop(&by_distance).value;
        for (size_t i = 0; i < layer_count; i++)
            want(viewer, old,
                 (ChannelKey){layers[i], first.level, first.x + place % across,
                              first.y + place / across});
    }
    vec_free(&by_distance);
}

static void want_panels(Viewer *viewer, const Subscriptions *old)
{
    for (Layer layer = 0; layer < LAYERS; layer++) {
        if (layer_policies[layer].audience == FOR_EVERYONE)
            want(viewer, old, (ChannelKey){.layer = layer});
        else if (layer_policies[layer].audience == FOR_PLAYER)
            want(viewer, old, (ChannelKey){.layer = layer, .x = (int32_t)viewer->player});
    }
    if (viewer->card.level != SUBJECT_NONE)
        want(viewer, old, viewer->card);
    if (viewer->page.level != BUSINESS_NONE)
        want(viewer, old, viewer->page);
    if (viewer->asked.measure > 0 && viewer->asked.measure <= (int64_t)measure_count()) {
        ChannelKey focus = viewer->focuses[measures[viewer->asked.measure - 1].focus];
        want(viewer, old,
             (ChannelKey){LAYER_paint, (int)viewer->asked.measure, focus.x, focus.level});
    }
    static const Layer statistics[] = {LAYER_day,       LAYER_age_band,   LAYER_distribution,
                                       LAYER_trade,     LAYER_trade_year, LAYER_skill,
                                       LAYER_skill_year};
    for (size_t i = 0; viewer->asked.statistics && i < COUNT_OF(statistics); i++)
        want(viewer, old, (ChannelKey){.layer = statistics[i]});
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

void viewer_subscribe(Viewer *viewer)
{
    count_traffic(viewer);
    if (!viewer->changed)
        return;
    viewer->changed = false;
    Subscriptions old = viewer->subscriptions;
    viewer->subscriptions = (Subscriptions){0};
    vec_reserve(&viewer->subscriptions, old.count);
    viewer->traffic.count = 0;
    for (size_t i = 0; i < old.count; i++)
        old.items[i].channel->held_at = (uint32_t)i + 1;

    want_panels(viewer, &old);
    if (viewer->looking) {
        want_areas(viewer, &old);
        want_tiles(viewer, &old);
    }
    FOR_EACH (was, &old) {
        if (was->channel->held_at && was->has_part)
            vec_push(&viewer->left, was->channel->key);
        was->channel->held_at = 0;
        views_unwatch(viewer->views, was->channel);
    }
    vec_free(&old);
}

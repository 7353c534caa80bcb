#include "view/hub.h"

enum {
    /* Any card but a person's counts heads, so it is listed less often. */
    CARD_EVERY_FRAMES = 5
};

Views *views_new(void)
{
    return memory_new(1, sizeof(Views));
}

void views_free(Views *views)
{
    assert(views->viewers.count == 0 && views->channels.count == 0);
    vec_free(&views->channels);
    vec_free(&views->viewers);
    map_free(&views->positions);
    vec_free(&views->tracks);
    free(views);
}

Channel *views_find(const Views *views, ChannelKey key)
{
    uint32_t position = map_get(&views->positions, channel_code(key));
    return position ? views->channels.items[position - 1] : NULL;
}

Channel *views_watch(Views *views, ChannelKey key)
{
    Channel *channel = views_find(views, key);
    if (!channel) {
        channel = channel_new(key);
        vec_push(&views->channels, channel);
        map_set(&views->positions, channel_code(key), (uint32_t)views->channels.count);
    }
    channel->watchers++;
    return channel;
}

void views_unwatch(Views *views, Channel *channel)
{
    if (--channel->watchers > 0)
        return;
    uint32_t position = map_get(&views->positions, channel_code(channel->key));
    Channel *last = views->channels.items[--views->channels.count];
    views->channels.items[position - 1] = last;
    map_set(&views->positions, channel_code(last->key), position);
    map_set(&views->positions, channel_code(channel->key), 0);
    channel_free(channel);
}

void views_refresh(Views *views, Channel *channel)
{
    static void (*const producers[LAYERS])(const Views *, const Channel *, RowSet *) = {
#define LAYER(name, ...) list_##name,
#include "protocol/layers.def"
#undef LAYER
    };
    if (!channel->stale)
        return;
    RowSet rows = {.layer = channel->key.layer};
    producers[rows.layer](views, channel, &rows);
    channel_swap_rows(channel, &rows);
    channel->tick = world_tick(views->world);
    rows_free(&rows);
}

static bool was_edited(const World *world, ChannelKey tile)
{
    FOR_EACH (edit, &world->edits) {
        if (boxes_touch(*edit, tile_box(tile)))
            return true;
    }
    return false;
}

static bool may_have_changed(const Views *views, const Channel *channel, bool commanded)
{
    bool ticked = channel->tick != world_tick(views->world);
    switch (channel->key.layer) {
    case LAYER_area:
    case LAYER_road:
    case LAYER_building:
        return was_edited(views->world, channel->key);
    case LAYER_vehicle:
    case LAYER_crowd:
        return ticked || commanded;
    case LAYER_card:
        return commanded || (ticked && (channel->key.level == SUBJECT_PERSON ||
                                        views->frame % CARD_EVERY_FRAMES == 0));
    case LAYER_chat:
        return commanded;
    default:
        return true;
    }
}

void views_update(Views *views, World *world, const ServerStatus *status)
{
    bool commanded = views->next_command != world->command_log.rows.next_id;
    views->next_command = world->command_log.rows.next_id;
    views->world = world;
    views->status = status;
    views->frame++;

    FOR_EACH (viewer, &views->viewers)
        viewer_subscribe(*viewer);
    bool traffic_is_stale = false;
    FOR_EACH (each, &views->channels) {
        Channel *channel = *each;
        channel->stale |= may_have_changed(views, channel, commanded);
        traffic_is_stale |= channel->stale && (channel->key.layer == LAYER_vehicle ||
                                               channel->key.layer == LAYER_crowd);
    }
    if (traffic_is_stale)
        tracks_update(views);
    world->edits.count = 0;
}

#include "view/pages/page.h"
#include "view/streaming/hub.h"
#include "world/roads.h"
#include <string.h>

/* How far from an edit nodes may join or leave a merged junction. */
#define JUNCTION_REACH_M 120.0

enum {
    /* Walkers, and cards that count heads, are listed less often. */
    SLOW_EVERY_FRAMES = 5,
    RARE_EVERY_FRAMES = VIEWS_SETTLE_FRAMES,
    /* They follow a command at once, unless so many frames in a row have had one. */
    PROMPT_FRAMES = 3,
    /* What all viewers together may take on in a frame, which bounds the time that it takes. */
    ARRIVING_BUDGET_BYTES = 4 * 1024 * 1024,
    SETTLED_BUDGET_BYTES = 4 * 1024 * 1024,
};

const LayerPolicy layer_policies[LAYERS] = {
#define LAYER(name, Type, audience, pace, ...) {FOR_##audience, PACE_##pace, list_##name},
#include "protocol/layers.def"
#undef LAYER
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
    job_reach_free(&views->job_reach);
    tracks_free(&views->tracks);
    bus_legs_free(&views->bus_legs);
    rows_free(&views->listing);
    vec_free(&views->patches);
    free(views);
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
    if (!channel->stale)
        return;
    RowSet *rows = &views->listing;
    rows->layer = channel->key.layer;
    rows->bytes.count = rows->marks.count = 0;
    layer_policies[rows->layer].list(views, channel, rows);
    channel_take_rows(channel, rows);
    channel->tick = world_tick(views->world);
    channel->next_command = views->next_command;
}

/* An edit reshapes the links around it, which are also listed in every other tile that they touch.
 */
static void spread_edits(World *world)
{
    IdList ids = {0};
    FOR_EACH (edit, &world->edits) {
        *edit = box_grow(*edit, JUNCTION_REACH_M);
        grid_find(&world->link_grid, *edit, &ids);
        FOR_EACH (id, &ids) {
            Segment link = link_segment(world, table_row(&world->link.rows, *id));
            *edit = box_join(*edit, box_grow(segment_box(link), LINK_REACH_M));
        }
    }
    vec_free(&ids);
}

static bool was_edited(const World *world, ChannelKey tile)
{
    FOR_EACH (edit, &world->edits) {
        if (boxes_touch(*edit, tile_box(tile)))
            return true;
    }
    return false;
}

/* Whether the player whose channel it is has given a command since it was listed. One given before
 * the last frame has made it stale already. */
static bool has_own_command(const Views *views, const Channel *channel)
{
    const World *world = views->world;
    Id first = (Id)most(channel->next_command, views->first_command);
    const char *player =
        channel->key.layer == LAYER_page_line
            ? page_player(world, (BusinessPage)channel->key.level, (Id)channel->key.x)
            : channel_player(world, channel);
    const Table *log = &world->command_log.rows;
    for (Row row = log->end; row-- > 0 && log->id[row] >= first;) {
        if (strcmp(text_of(world, command_log, player, row), player) == 0)
            return true;
    }
    return false;
}

/* Finding people to hire takes a pass over the town, and jobs seldom change but at midnight. */
static bool lasts_the_hour(const World *world, const Channel *channel)
{
    return channel->key.layer == LAYER_page_line && channel->key.level == BUSINESS_HIRING &&
           channel->tick >= world_tick(world) - world_ticks_into_hour(world);
}

static bool may_have_changed(const Views *views, const Channel *channel)
{
    Layer layer = channel->key.layer;
    bool commanded = channel->next_command != views->next_command;
    bool outdated = commanded || channel->tick != world_tick(views->world);
    bool fresh = views->status->fresh;
    bool prompt = fresh ? outdated : commanded && views->commanded_frames <= PROMPT_FRAMES;
    uint64_t turn = views->frame + layer; /* So that the layers share out the frames. */
    bool follows = layer == LAYER_card && channel->key.level == SUBJECT_PERSON;
    switch (layer_policies[layer].pace) {
    case PACE_EDITS:
        return was_edited(views->world, channel->key);
    case PACE_TICKS:
        return outdated;
    case PACE_SLOWLY:
        return prompt || (outdated && (turn % SLOW_EVERY_FRAMES == 0 || follows));
    case PACE_RARELY:
        return prompt || (outdated && turn % RARE_EVERY_FRAMES == 0);
    case PACE_PLAYER:
        return (outdated && (fresh || ((turn + (uint64_t)channel->key.x) % RARE_EVERY_FRAMES == 0 &&
                                       !lasts_the_hour(views->world, channel)))) ||
               (commanded && has_own_command(views, channel));
    case PACE_DAILY:
        return channel->tick < tick_today(views->world, 0) &&
               (fresh || turn % SLOW_EVERY_FRAMES == 0);
    case PACE_COMMANDS:
        return commanded;
    case PACE_LINES:
        return views->relined || channel->tick < tick_today(views->world, 0);
    case PACE_ROUTING:
        return views->rerouted;
    default:
        return true;
    }
}

void views_update(Views *views, World *world, const ServerStatus *status)
{
    bool commanded = views->next_command != world->command_log.rows.next_id;
    views->first_command = views->next_command;
    views->next_command = world->command_log.rows.next_id;
    views->commanded_frames = commanded ? views->commanded_frames + 1 : 0;
    views->arriving_bytes = ARRIVING_BUDGET_BYTES;
    views->settled_bytes = SETTLED_BUDGET_BYTES;
    views->world = world;
    views->status = status;
    views->frame++;

    FOR_EACH (viewer, &views->viewers)
        viewer_subscribe(*viewer);
    spread_edits(world);
    views->relined = views->bus_legs.changes != world->transit.changes ||
                     views->road_changes != world->transit.road_changes;
    views->road_changes = world->transit.road_changes;
    views->rerouted = bus_legs_update(
        &views->bus_legs, world, views->viewers.count && views->frame % SLOW_EVERY_FRAMES == 0);
    bool stale[LAYERS] = {0};
    FOR_EACH (channel, &views->channels) {
        if ((*channel)->key.layer == LAYER_paint)
            paint_advance(views, *channel);
        (*channel)->stale |= may_have_changed(views, *channel);
        stale[(*channel)->key.layer] |= (*channel)->stale;
    }
    views->reshaped |= world->edits.count > 0;
    world->edits.count = 0;

    /* The same tracks fill both layers. */
    stale[LAYER_vehicle] = stale[LAYER_crowd] = stale[LAYER_vehicle] || stale[LAYER_crowd];
    FOR_EACH (channel, &views->channels) {
        if (stale[(*channel)->key.layer])
            (*channel)->members.count = 0;
    }
    if (stale[LAYER_vehicle])
        tracks_update(views);
    if (stale[LAYER_signal])
        signals_enlist(views);
    if (stale[LAYER_walker])
        walkers_enlist(views);
    /* A new channel waits until a viewer has room for it. */
    FOR_EACH (channel, &views->channels) {
        if ((*channel)->version)
            views_refresh(views, *channel);
    }
}

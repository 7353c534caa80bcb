/* server/view/channel.h
 *
 * One part of a client's replica, as the server keeps it. Its layer's producer lists the rows
 * afresh, and the channel finds the delta by comparing their bytes. Private to view/.
 */
#pragma once
#include "protocol/encode.h"
#include "world/world.h"

enum {
    TILE_LEVELS = 5,
    DELTAS_KEPT =
        4, /* So that missing a frame or two does not cost a client more than the frames. */
};

/* For a card or a page, `level` is the subject or the page and `x` its id. For paint, `level` is
 * the measure, and `y` and `x` the subject and the id of any focus. Other panels use only the
 * layer. */
typedef struct {
    Layer layer;
    int level;
    int32_t x, y;
} ChannelKey;

typedef struct {
    char text[28];
} PartName;

typedef struct {
    int64_t id;
    size_t end; /* Of its bytes. */
} RowMark;

typedef struct {
    Layer layer;
    Bytes bytes;
    VEC(RowMark) marks;
} RowSet;

typedef struct {
    ChannelKey key;
    PartName part;
    uint32_t watchers;
    uint32_t held_at; /* While a viewer subscribes anew: one more than its place in the old list. */
    bool stale;
    int64_t tick;     /* When its rows were listed, */
    Id next_command;  /* and before which command. */
    uint64_t version; /* Rises when they change. */
    RowSet rows;
    Bytes deltas[DELTAS_KEPT]; /* The patch from each of the last versions, by its remainder. */
    IdList members; /* What is in its tile in this frame: tracks, walks or signalled roads. */
} Channel;

/* Adds a row, whose id must be above the last. */
void rows_add(RowSet *rows, const void *row);
void rows_free(RowSet *rows);

Channel *channel_new(ChannelKey key);
void channel_free(Channel *channel);
/* Makes a copy of these its rows. */
void channel_take_rows(Channel *channel, const RowSet *rows);
/* Appends the patches that lead on from an earlier version, and returns how many. It gives none if
 * they are no longer kept, or a reset would be shorter. */
size_t channel_write_deltas(const Channel *channel, uint64_t version, Bytes *out);
/* Each appends a patch. */
void channel_write_reset(const Channel *channel, Bytes *out);
void channel_write_forget(ChannelKey key, Bytes *out);

/* Each level's tiles are four times as wide as the last's. */
static inline double tile_size_m(int level)
{
    return 512 << 2 * level;
}

static inline ChannelKey tile_at(Layer layer, int level, Point point)
{
    return (ChannelKey){layer, level, (int32_t)floor(point.x / tile_size_m(level)),
                        (int32_t)floor(point.y / tile_size_m(level))};
}

static inline bool tile_holds(ChannelKey key, Point point)
{
    ChannelKey home = tile_at(key.layer, key.level, point);
    return home.x == key.x && home.y == key.y;
}

static inline Box tile_box(ChannelKey key)
{
    double size_m = tile_size_m(key.level);
    return (Box){{key.x * size_m, key.y * size_m}, {(key.x + 1) * size_m, (key.y + 1) * size_m}};
}

static inline uint64_t channel_code(ChannelKey key)
{
    return map_key((uint32_t)key.x,
                   (uint32_t)key.layer << 24 | (uint32_t)key.level << 16 | (uint16_t)key.y);
}

#include "view/channel.h"
#include <stdio.h>
#include <string.h>

void rows_add(RowSet *rows, const void *row)
{
    int64_t id = *(const int64_t *)row;
    assert(rows->marks.count == 0 || rows->marks.items[rows->marks.count - 1].id < id);
    encode_row(&rows->bytes, rows->layer, row);
    vec_push(&rows->marks, (RowMark){id, rows->bytes.count});
}

void rows_free(RowSet *rows)
{
    vec_free(&rows->bytes);
    vec_free(&rows->marks);
}

static PartName part_name(ChannelKey key)
{
    PartName name;
    snprintf(name.text, sizeof name.text, "%hd/%d/%hd", (short)key.level, key.x, (short)key.y);
    return name;
}

Channel *channel_new(ChannelKey key)
{
    Channel *channel = memory_new(1, sizeof *channel);
    channel->key = key;
    channel->part = part_name(key);
    channel->rows.layer = key.layer;
    channel->stale = true;
    return channel;
}

void channel_free(Channel *channel)
{
    rows_free(&channel->rows);
    for (size_t i = 0; i < DELTAS_KEPT; i++)
        vec_free(&channel->deltas[i]);
    vec_free(&channel->members);
    free(channel);
}

static void write_patch(const Channel *channel, Patch patch, Bytes *out)
{
    patch.layer = channel->key.layer;
    patch.part = channel->part.text;
    encode_patch(out, &patch);
}

static const char *row_bytes(const RowSet *rows, size_t index, size_t *size)
{
    size_t start = index ? rows->marks.items[index - 1].end : 0;
    *size = rows->marks.items[index].end - start;
    return rows->bytes.items + start;
}

/* Returns whether anything differs. */
static bool encode_delta(Channel *channel, const RowSet *old, const RowSet *new)
{
    Bytes put = {0};
    VEC(int64_t) dropped = {0};
    size_t put_count = 0, was = 0;
    for (size_t now = 0; now < new->marks.count; now++) {
        int64_t id = new->marks.items[now].id;
        for (; was < old->marks.count && old->marks.items[was].id < id; was++)
            vec_push(&dropped, old->marks.items[was].id);

        size_t size, old_size = 0;
        const char *bytes = row_bytes(new, now, &size), *old_bytes = NULL;
        if (was < old->marks.count && old->marks.items[was].id == id)
            old_bytes = row_bytes(old, was++, &old_size);
        if (!old_bytes || size != old_size || memcmp(bytes, old_bytes, size) != 0) {
            bytes_append(&put, bytes, size);
            put_count++;
        }
    }
    for (; was < old->marks.count; was++)
        vec_push(&dropped, old->marks.items[was].id);

    bool differs = put_count || dropped.count;
    if (differs) {
        Bytes *delta = &channel->deltas[channel->version % DELTAS_KEPT];
        delta->count = 0;
        write_patch(channel,
                    (Patch){.action = PATCH_CHANGE,
                            .rows = put.items,
                            .rows_size = put.count,
                            .row_count = put_count,
                            .dropped = dropped.items,
                            .dropped_count = dropped.count},
                    delta);
    }
    vec_free(&put);
    vec_free(&dropped);
    return differs;
}

void channel_take_rows(Channel *channel, const RowSet *rows)
{
    channel->stale = false;
    /* Nobody has the version before the first. */
    if (channel->version && !encode_delta(channel, &channel->rows, rows))
        return;
    channel->version++;
    RowSet *own = &channel->rows;
    own->bytes.count = 0;
    bytes_append(&own->bytes, rows->bytes.items, rows->bytes.count);
    own->marks.count = 0;
    FOR_EACH (mark, &rows->marks)
        vec_push(&own->marks, *mark);
}

size_t channel_write_deltas(const Channel *channel, uint64_t version, Bytes *out)
{
    size_t count = channel->version - version, start = out->count;
    for (; count <= DELTAS_KEPT && version < channel->version; version++) {
        const Bytes *delta = &channel->deltas[version % DELTAS_KEPT];
        bytes_append(out, delta->items, delta->count);
    }
    if (count == 1 || (count <= DELTAS_KEPT && out->count - start <= channel->rows.bytes.count))
        return count;
    out->count = start;
    return 0;
}

void channel_write_reset(const Channel *channel, Bytes *out)
{
    const RowSet *rows = &channel->rows;
    write_patch(channel,
                (Patch){.action = PATCH_RESET,
                        .rows = rows->bytes.items,
                        .rows_size = rows->bytes.count,
                        .row_count = rows->marks.count},
                out);
}

void channel_write_forget(ChannelKey key, Bytes *out)
{
    PartName part = part_name(key);
    encode_patch(out, &(Patch){key.layer, part.text, .action = PATCH_FORGET});
}

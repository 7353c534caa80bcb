/* The layers that a client has wherever it looks. */
#include "view/cards/card.h"
#include "view/layers/layers.h"
#include "world/transit.h"

void list_town(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    rows_add(rows, &(TownRow){
                       .id = 1,
                       .day = world_day(world),
                       .minute = world_minute(world),
                       .ticks_per_s = views->status->ticks_per_s,
                       .population = world->person.rows.count,
                       .vehicles = world->vehicle.rows.count,
                       .warning = views->status->warning,
                       .slowed_ticks_per_s = views->status->slowed_ticks_per_s,
                   });
}

/* A style's lanes as they lie on the road. */
static Style style_as_seen(const World *world, Row row)
{
    const Style *layout = &world->style.layout[row];
    Style seen = *layout;
    for (size_t i = 0; world->rules->traffic.drive_on_left && i < seen.count; i++)
        seen.items[i] = layout->items[seen.count - 1 - i];
    return seen;
}

void list_style(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const StyleTable *style = &views->world->style;
    FOR_ROWS (row, style) {
        Style seen = style_as_seen(views->world, row);
        Text lanes = {0};
        style_format(&lanes, &seen);
        rows_add(rows, &(StyleRow){style->rows.id[row], table_text(&style->rows, style->name[row]),
                                   lanes.items});
        vec_free(&lanes);
    }
}

void list_lane(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    FOR_ROWS (row, &views->world->style) {
        Style seen = style_as_seen(views->world, row);
        int64_t style = views->world->style.rows.id[row], id = style * STYLE_LANES_MAX;
        FOR_EACH (lane, &seen)
            rows_add(rows, &(LaneRow){id++, style, lane->kind, lane->direction, lane->width_cm});
    }
}

void list_card(const Views *views, const Channel *channel, RowSet *rows)
{
    Card card = {.world = views->world, .rows = rows};
    Subject subject = (Subject)channel->key.level;
    if (!card_describe(card, subject, (Id)channel->key.x))
        card_describe_gone(card, subject, (Id)channel->key.x);
}

/* What the map can be coloured by, and its colours. */
#include "sim/measures.h"
#include "view/cards/card.h"
#include "view/layers/layers.h"
#include "world/records.h"

enum {
    PAINT_STEP = 5,             /* So that small changes are not sent. */
    JOB_LINKS_A_FRAME = 250000, /* Isochrones times the town's links: some 10 ms. */
    JOB_LIST_EVERY_FRAMES = 10,
};

void list_measure(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)views, (void)channel;
    for (const Measure *measure = measures; measure->name; measure++)
        rows_add(rows,
                 &(MeasureRow){measure - measures + 1, measure->name, measure->title, measure->unit,
                               measure->low, measure->high, measure->high_is_good,
                               measure->table == TABLE_link, (int)measure->focus});
}

void list_paint(const Views *views, const Channel *channel, RowSet *rows)
{
    const Measure *measure = &measures[channel->key.level - 1];
    const Table *table = world_table(views->world, measure->table);
    Focus focus = {.link = (Id)channel->key.x};
    if (measure->focus &&
        !subject_is_at(views->world, (Subject)channel->key.y, (Id)channel->key.x, &focus.at))
        return;
    double *values = measure->is_job_reach ? measure_blank(measure, views->world)
                                           : measure_take(measure, views->world, focus);
    if (measure->is_job_reach)
        job_reach_fill(&views->job_reach, views->world, values);
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        double share = measure_share(measure, values[row]);
        if (!isnan(share))
            rows_add(rows,
                     &(PaintRow){table->id[row], PAINT_STEP * llround(clamp(share, 0, 1) *
                                                                      UINT8_MAX / PAINT_STEP)});
    }
    free(values);
}

void paint_advance(Views *views, Channel *channel)
{
    const World *world = views->world;
    JobReach *reach = &views->job_reach;
    if (!measures[channel->key.level - 1].is_job_reach)
        return;
    Hour hour = counting_hour(world);
    uint64_t stamp = map_key(hour.day * DAY_HOURS + hour.hour + 1,
                             (uint32_t)(world->transit.changes + world->transit.road_changes));
    if (!reach->left && stamp != views->job_reach_stamp) {
        job_reach_begin(reach, world);
        views->job_reach_stamp = stamp;
    }
    if (!reach->left)
        return;
    job_reach_advance(reach, world, JOB_LINKS_A_FRAME / (world->link.rows.count + 1) + 1);
    channel->stale |= !reach->left || views->frame % JOB_LIST_EVERY_FRAMES == 0;
}

/* The layers that a client asks for: figures, and a measure to colour the map by. */
#include "sim/measures.h"
#include "view/cards/card.h"
#include "view/layers/layers.h"

enum {
    BAND_YEARS = 5,
    BANDS = 20,
    PAINT_STEP = 5, /* So that small changes are not sent. */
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
    double *values = measure_take(measure, views->world, focus);
    for (Row row = table_next(table, 0); row < table->end; row = table_next(table, row + 1)) {
        double share = measure_share(measure, values[row]);
        if (!isnan(share))
            rows_add(rows,
                     &(PaintRow){table->id[row], PAINT_STEP * llround(clamp(share, 0, 1) *
                                                                      UINT8_MAX / PAINT_STEP)});
    }
    free(values);
}

void list_day(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const DailyTable *daily = &views->world->daily;
    int64_t last = 0;
    FOR_ROWS (row, daily) {
        if (daily->day[row] < last)
            continue;
        last = daily->day[row] + INT64_C(1);
        rows_add(rows, &(DayRow){last,
                                 daily->population[row],
                                 daily->births[row],
                                 daily->deaths[row],
                                 daily->arrivals[row],
                                 daily->departures[row],
                                 daily->employed[row],
                                 daily->unemployed[row],
                                 daily->pupils[row],
                                 daily->hungry[row],
                                 daily->infected[row],
                                 daily->ill[row],
                                 daily->short_of_goods[row],
                                 daily->companies[row],
                                 daily->opened[row],
                                 daily->closed[row],
                                 daily->trips[row],
                                 daily->cycled[row],
                                 daily->rides[row],
                                 daily->walks[row],
                                 daily->lorries[row],
                                 daily->gridlocks[row],
                                 daily->happiness[row],
                                 daily->skill[row],
                                 daily->price_index[row],
                                 daily->wage_cents[row],
                                 daily->output_cents[row],
                                 daily->mean_travel_s[row]});
    }
}

void list_age_band(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const PersonTable *person = &views->world->person;
    int64_t counts[BANDS][SEXES] = {{0}};
    FOR_ROWS (row, person)
        counts[person->age[row] / BAND_YEARS < BANDS ? person->age[row] / BAND_YEARS : BANDS - 1]
              [person->sex[row]]++;
    for (int64_t band = 0; band < BANDS; band++)
        rows_add(rows, &(AgeBandRow){band + 1, band * BAND_YEARS, counts[band][SEX_FEMALE],
                                     counts[band][SEX_MALE]});
}

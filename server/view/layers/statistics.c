/* The layers that a client asks for: figures of the town. */
#include "view/layers/layers.h"

enum {
    BAND_YEARS = 5,
    BANDS = 20,
};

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

#include "cli/moment.h"

/* -1 if the town does not record it. */
static int64_t day_first_tick(const World *world, int64_t day)
{
    FOR_ROWS (row, &world->daily) {
        if (world->daily.day[row] + INT64_C(1) == day)
            return world->daily.tick[row];
    }
    return day == 0 ? 0 : -1;
}

bool moment_find(Moment moment, const TownCopy *town, int64_t *tick, Error *error)
{
    int64_t now = world_tick(town->world);
    *tick = moment.day >= 0    ? day_first_tick(town->world, moment.day)
            : moment.tick >= 0 ? moment.tick
                               : now;
    if (*tick < 0 || *tick > now)
        return error_set(error, "the town has only reached day %u, tick %lld",
                         world_day(town->world), (long long)now);
    return *tick >= world_tick(town->start) ||
           error_set(error, "the town cannot go back to tick %lld: %s", (long long)*tick,
                     town->restart ? town->restart : "it starts later");
}

#include "cli/moment.h"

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

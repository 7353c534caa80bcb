#include "host/access/limits.h"
#include "common/stopwatch.h"
#include <math.h>

static const struct {
    const char *what;
    int burst, per_s;
} limits[] = {
    [LIMIT_COMMANDS] = {"commands", 2000, 100},
    [LIMIT_SKETCHES] = {"sketches", 20, 1},
    [LIMIT_QUESTIONS] = {"previews and questions", 2000, 100},
    [LIMIT_CHAT] = {"messages and pings", 500, 2},
    [LIMIT_JOINS] = {"joins under this name", 1000, 20},
    [LIMIT_NAMES] = {"new names by this link", 2000, 1},
    [LIMIT_PAGES] = {"pages by this link", 2000, 50},
};

bool rate_allows(double *owed_s, int burst, int per_s)
{
    double now_s = stopwatch_s(), from_s = fmax(*owed_s, now_s);
    if ((from_s - now_s) * per_s > burst - 0.5)
        return false;
    *owed_s = from_s + 1.0 / per_s;
    return true;
}

bool limit_allows(Limit limit, double *owed_s, Error *error)
{
    return rate_allows(owed_s, limits[limit].burst, limits[limit].per_s) ||
           error_set(error, "too many %s: the limit is %d at once, then %d a second",
                     limits[limit].what, limits[limit].burst, limits[limit].per_s);
}

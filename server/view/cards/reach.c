/* How far one gets from a place. */
#include "sim/measures.h"
#include "sim/travel/isochrone.h"
#include "view/cards/records.h"
#include "world/roads.h"

static const Mode modes[] = {MODE_WALK, MODE_BICYCLE, MODE_CAR, MODE_TRANSIT};

int64_t measure_id(const char *name)
{
    return measure_named(name, &(Error){""}) - measures + 1;
}

void describe_reach(Card card, Point from)
{
    if (card.text) {
        card_setting(card, "Within reach", text_format("reach at=%.0f,%.0f", from.x, from.y),
                     "Ask how many homes and jobs");
        return;
    }
    card_heading(card, "15 minutes from here");
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        char *name = text_format("reach_%s", enum_mode.values[modes[i]]);
        card_write(
            card,
            (CardRow){.label = capitalised(mode_words(modes[i])).text, .measure = measure_id(name)},
            "Show on the map");
        free(name);
    }
}

/* Returns whether it gets anywhere. */
static bool tell_reach(Text *answer, const World *world, Mode mode, Point from, double limit_s)
{
    double *link_s = isochrone(world, mode, from, limit_s), ways_m = 0, furthest_m = 0;
    FOR_ROWS (row, &world->link) {
        if (isnan(link_s[row]))
            continue;
        ways_m += world->link.length_m[row];
        furthest_m =
            most(furthest_m, point_distance(from, segment_at(link_segment(world, row), 0.5)));
    }
    text_append(answer, "%s: %u residents, %u jobs and %.1f km of ways, up to %.1f km away\n",
                capitalised(mode_words(mode)).text, residents_within(world, link_s),
                jobs_within(world, link_s), ways_m / 1000, furthest_m / 1000);
    free(link_s);
    return ways_m > 0;
}

bool answer_reach(const World *world, const ReachCommand *command, Text *answer, Error *error)
{
    Point from = command->at.items[0];
    bool any = false;
    text_append(answer, "Within %d min of %.0f,%.0f, leaving now:\n", (int)command->minutes, from.x,
                from.y);
    for (size_t i = 0; i < COUNT_OF(modes); i++)
        any |= tell_reach(answer, world, modes[i], from, 60.0 * (double)command->minutes);
    return any || error_set(error, "no road or path is within %d min of %.0f,%.0f",
                            (int)command->minutes, from.x, from.y);
}

#include "schema/signal_plan.h"
#include <string.h>

static const char *const compass[COMPASS_POINTS] = {"N",  "NNE", "NE", "ENE", "E",  "ESE",
                                                    "SE", "SSE", "S",  "SSW", "SW", "WSW",
                                                    "W",  "WNW", "NW", "NNW"};

static bool parse_state(char *text, SignalState *state, Error *error)
{
    char *rest, *word = strtok_r(text, " \t,", &rest);
    int64_t seconds;
    if (!word || !text_to_int(word, &seconds) || seconds < 1 || seconds > 600)
        return error_set(error, "each state starts with its seconds, from 1 to 600, as in "
                                "\"30 N S; 4; 20 E W; 4\"");
    *state = (SignalState){(uint16_t)seconds, 0};
    while ((word = strtok_r(NULL, " \t,", &rest))) {
        int point = 0;
        while (point < COMPASS_POINTS && strcasecmp(word, compass[point]) != 0)
            point++;
        if (point == COMPASS_POINTS)
            return error_set(error, "'%.20s' is not a compass point such as N, NE or NNE", word);
        state->green |= (uint16_t)(1u << point);
    }
    return true;
}

bool signal_plan_parse(const char *text, SignalPlan *plan, Error *error)
{
    *plan = (SignalPlan){0};
    char *copy = text_format("%s", text), *rest = copy;
    bool ok = true;
    for (char *item; ok && (item = strsep(&rest, ";"));) {
        if (!*text_trim(item))
            continue;
        ok = plan->count < SIGNAL_STATES_MAX
                 ? parse_state(item, &plan->items[plan->count++], error)
                 : error_set(error, "has over %d states", SIGNAL_STATES_MAX);
    }
    free(copy);
    unsigned green = 0;
    FOR_EACH (state, plan)
        green |= state->green;
    return ok && (green || error_set(error, "never shows green"));
}

void signal_plan_format(Text *text, const SignalPlan *plan)
{
    FOR_EACH (state, plan) {
        text_append(text, "%s%d", state == plan->items ? "" : "; ", state->seconds);
        for (int point = 0; point < COMPASS_POINTS; point++) {
            if (state->green >> point & 1)
                text_append(text, " %s", compass[point]);
        }
    }
}

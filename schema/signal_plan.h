/* schema/signal_plan.h
 *
 * The timed states of a junction's signals, and their text: "30 N S; 4; 20 E W; 4". Each state is
 * its seconds, then the compass points from which traffic has green. An approach obeys the nearest
 * point that the plan names, so every approach gets its turn however the roads are edited.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"

enum {
    SIGNAL_STATES_MAX = 16,
    COMPASS_POINTS = 16, /* Numbered clockwise from north. */
};

typedef struct {
    uint16_t seconds;
    uint16_t green; /* A bit for each compass point. */
} SignalState;

typedef struct {
    uint32_t count;
    SignalState items[SIGNAL_STATES_MAX];
} SignalPlan;

bool signal_plan_parse(const char *text, SignalPlan *plan, Error *error);
void signal_plan_format(Text *text, const SignalPlan *plan);

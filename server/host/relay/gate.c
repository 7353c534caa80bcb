#include "host/relay/gate.h"
#include "base/luck.h"
#include "common/stopwatch.h"
#include <math.h>

enum {
    SENDER_BURST = 200,
    SENDER_PER_S = 50,
    ARENA_PER_S = 2000,
    COMPLAINTS_PER_S = 100,
};

static bool allows(double *owed_s, int burst, int per_s)
{
    double now_s = stopwatch_s(), from_s = fmax(*owed_s, now_s);
    if ((from_s - now_s) * per_s > burst - 0.5)
        return false;
    *owed_s = from_s + 1.0 / per_s;
    return true;
}

static size_t slot_of(const char *sender)
{
    return luck_for(0, sender, 0, 0).state % GATE_SLOTS;
}

bool gate_admits(Gate *gate, const char *sender, Error *error)
{
    if (!allows(&gate->senders[slot_of(sender)].messages_s, SENDER_BURST, SENDER_PER_S))
        return error_set(error, "too many messages: a sender may send %d at once, then %d a second",
                         SENDER_BURST, SENDER_PER_S);
    return allows(&gate->arena_s, ARENA_BURST, ARENA_PER_S) ||
           error_set(error, "too many messages: an arena takes %d at once, then %d a second",
                     ARENA_BURST, ARENA_PER_S);
}

bool gate_may_complain(Gate *gate, const char *sender)
{
    return allows(&gate->senders[slot_of(sender)].complaints_s, 1, 1) &&
           allows(&gate->complaints_s, COMPLAINTS_PER_S, COMPLAINTS_PER_S);
}

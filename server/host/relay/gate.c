#include "host/relay/gate.h"
#include "base/luck.h"
#include "host/access/limits.h"
#include <stddef.h>

enum {
    SENDER_BURST = 200,
    SENDER_PER_S = 50,
    ARENA_PER_S = 2000,
    COMPLAINTS_PER_S = 100,
};

static size_t slot_of(const char *sender)
{
    return luck_for(0, sender, 0, 0).state % GATE_SLOTS;
}

bool gate_admits(Gate *gate, const char *sender, Error *error)
{
    if (!rate_allows(&gate->senders[slot_of(sender)].messages_s, SENDER_BURST, SENDER_PER_S))
        return error_set(error, "too many messages: a sender may send %d at once, then %d a second",
                         SENDER_BURST, SENDER_PER_S);
    return rate_allows(&gate->arena_s, ARENA_BURST, ARENA_PER_S) ||
           error_set(error, "too many messages: an arena takes %d at once, then %d a second",
                     ARENA_BURST, ARENA_PER_S);
}

bool gate_may_complain(Gate *gate, const char *sender)
{
    return rate_allows(&gate->senders[slot_of(sender)].complaints_s, 1, 1) &&
           rate_allows(&gate->complaints_s, COMPLAINTS_PER_S, COMPLAINTS_PER_S);
}

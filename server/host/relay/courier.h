/* server/host/relay/courier.h
 *
 * A thread for one Redis server, which connects, and connects again, for as long as it runs. It
 * parses what comes, answers what is wrong, and queues the rest. Both of its queues are bounded,
 * and no call here but courier_stop waits for Redis.
 */
#pragma once
#include "host/relay/messages.h"

typedef struct Courier Courier;

/* It writes to the eventfd `wake` when there are requests to take. */
Courier *courier_start(const RelayOptions *options, int wake);
void courier_stop(Courier *courier);

/* The oldest request. False if there is none. */
bool courier_take(Courier *courier, RelayRequest *request);
/* False while Redis is away or behind, when a post would only be dropped. */
bool courier_has_room(Courier *courier);
/* Takes over the post. */
void courier_post(Courier *courier, Post post);

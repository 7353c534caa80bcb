/* server/host/relay/redis_worker.h
 *
 * A thread for one Redis server, which connects, and connects again, for as long as it runs. It
 * parses what comes, answers what is wrong, and queues the rest. Both of its queues are bounded,
 * and no call here but redis_worker_stop waits for Redis.
 */
#pragma once
#include "host/relay/messages.h"

typedef struct RedisWorker RedisWorker;

/* It writes to the eventfd `wake` when there are requests to take. */
RedisWorker *redis_worker_start(const RelayOptions *options, int wake);
void redis_worker_stop(RedisWorker *worker);

/* The oldest request. False if there is none. */
bool redis_worker_take(RedisWorker *worker, RelayRequest *request);
/* False while Redis is away or behind, when a post would only be dropped. */
bool redis_worker_has_room(RedisWorker *worker);
/* Takes over the post. */
void redis_worker_post(RedisWorker *worker, Post post);

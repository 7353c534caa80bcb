/* server/host/relay/redis.h
 *
 * Connections to one Redis server: one that publishes and, for an arena, one that listens. A call
 * blocks for a few seconds at most. After any failure, close it.
 */
#pragma once
#include "host/relay/status_log.h"

typedef struct {
    struct redisContext *publisher, *listener;
    double heard_s; /* When the listener last was. */
} Redis;

typedef VEC(Post) Posts;
typedef void RedisHear(void *context, const char *bytes, size_t size);

bool redis_open(Redis *redis, const RelayOptions *options, Error *error);
void redis_close(Redis *redis);
/* To poll for reading; -1 if there is none. */
int redis_descriptor(const Redis *redis);
/* Hands over each message that has come whole, reading more first if that is `readable`. */
bool redis_receive(Redis *redis, bool readable, RedisHear *hear, void *context, Error *error);
/* A post that Redis refuses is no failure: it is dropped, and `log` is told. */
bool redis_publish(Redis *redis, const Posts *posts, StatusLog *log, Error *error);
/* Every few seconds, to notice a server that has gone without a word. */
bool redis_ping(Redis *redis, Error *error);

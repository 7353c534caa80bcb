#include "host/relay/redis.h"
#include "common/stopwatch.h"
#include <errno.h>
#include <hiredis/hiredis.h>
#include <string.h>

#define TIMEOUT ((struct timeval){.tv_sec = 3})
#define SILENCE_S 15.0

enum {
    /* hiredis holds a whole message before anyone can refuse it. */
    BUFFER_MAX_BYTES = 16 << 20
};

static bool fail(const redisContext *context, Error *error)
{
    bool timed_out = context->err == REDIS_ERR_IO && errno == EAGAIN;
    return error_set(error, "%s", timed_out ? "it does not answer" : context->errstr);
}

/* Frees the reply. */
static bool check_reply(const redisContext *context, redisReply *reply, Error *error)
{
    if (!reply)
        return fail(context, error);
    bool ok = reply->type != REDIS_REPLY_ERROR || error_set(error, "it says: %.200s", reply->str);
    freeReplyObject(reply);
    return ok;
}

static bool dial(redisContext **made, const RelayOptions *options, Error *error)
{
    redisContext *context = *made = redisConnectWithTimeout(options->host, options->port, TIMEOUT);
    if (!context)
        return error_set(error, "out of memory");
    if (context->err || redisSetTimeout(context, TIMEOUT) != REDIS_OK)
        return fail(context, error);
    if (!*options->password)
        return true;
    return check_reply(context,
                       *options->user
                           ? redisCommand(context, "AUTH %s %s", options->user, options->password)
                           : redisCommand(context, "AUTH %s", options->password),
                       error);
}

/* A user who may only publish and subscribe is refused, which shows as well that Redis is there. */
static bool ping_publisher(Redis *redis, Error *error)
{
    redisReply *reply = redisCommand(redis->publisher, "PING");
    if (!reply || reply->type != REDIS_REPLY_ERROR || strncmp(reply->str, "NOPERM", 6) != 0)
        return check_reply(redis->publisher, reply, error);
    freeReplyObject(reply);
    return true;
}

bool redis_open(Redis *redis, const RelayOptions *options, Error *error)
{
    *redis = (Redis){.heard_s = stopwatch_s()};
    if (!dial(&redis->publisher, options, error) || !ping_publisher(redis, error))
        return false;
    return !options->arena ||
           (dial(&redis->listener, options, error) &&
            check_reply(redis->listener,
                        redisCommand(redis->listener, "SUBSCRIBE %s:agents", options->space),
                        error));
}

void redis_close(Redis *redis)
{
    redisFree(redis->publisher);
    redisFree(redis->listener);
    *redis = (Redis){0};
}

int redis_descriptor(const Redis *redis)
{
    return redis->listener ? redis->listener->fd : -1;
}

/* Anything else is the answer to a ping. */
static bool is_message(const redisReply *reply)
{
    return reply->type == REDIS_REPLY_ARRAY && reply->elements == 3 &&
           reply->element[2]->type == REDIS_REPLY_STRING;
}

bool redis_receive(Redis *redis, bool readable, RedisHear *hear, void *context, Error *error)
{
    redisContext *listener = redis->listener;
    if (!listener)
        return true;
    if (readable && redisBufferRead(listener) != REDIS_OK)
        return fail(listener, error);
    redis->heard_s = readable ? stopwatch_s() : redis->heard_s;
    for (;;) {
        void *next = NULL;
        if (redisGetReplyFromReader(listener, &next) != REDIS_OK)
            return fail(listener, error);
        const redisReply *reply = next;
        if (!reply)
            break;
        if (is_message(reply))
            hear(context, reply->element[2]->str, reply->element[2]->len);
        freeReplyObject(next);
    }
    return listener->reader->len <= BUFFER_MAX_BYTES ||
           error_set(error, "someone sent a message of over %d MiB", BUFFER_MAX_BYTES >> 20);
}

bool redis_publish(Redis *redis, const Posts *posts, StatusLog *log, Error *error)
{
    FOR_EACH (post, posts) {
        if (redisAppendCommand(redis->publisher, "PUBLISH %s %s", post->channel, post->json) !=
            REDIS_OK)
            return fail(redis->publisher, error);
    }
    FOR_EACH (post, posts) {
        void *next = NULL;
        if (redisGetReply(redis->publisher, &next) != REDIS_OK)
            return fail(redis->publisher, error);
        const redisReply *reply = next;
        status_log_published(log, post, reply->type == REDIS_REPLY_ERROR ? reply->str : NULL);
        freeReplyObject(next);
    }
    return true;
}

bool redis_ping(Redis *redis, Error *error)
{
    if (!ping_publisher(redis, error))
        return false;
    if (!redis->listener)
        return true;
    if (stopwatch_s() > redis->heard_s + SILENCE_S)
        return error_set(error, "it does not answer");
    bool ok = redisAppendCommand(redis->listener, "PING") == REDIS_OK;
    for (int done = 0; ok && !done;)
        ok = redisBufferWrite(redis->listener, &done) == REDIS_OK;
    return ok || fail(redis->listener, error);
}

#include "host/relay/courier.h"
#include "common/stopwatch.h"
#include "host/relay/gate.h"
#include "host/relay/redis.h"
#include <assert.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <sys/eventfd.h>
#include <unistd.h>

#define PING_EVERY_S 4.0

enum {
    INBOX_MAX = ARENA_BURST,
    OUTBOX_MAX = 50000,
    RETRY_FIRST_MS = 100,
    RETRY_LONGEST_MS = 2000,
};

struct Courier {
    RelayOptions options;
    int wake, nudge;
    pthread_t thread;
    Gate gate;
    StatusLog log;

    pthread_mutex_t lock; /* Guards the rest, and is never held across a call to Redis. */
    bool stopping, connected;
    Posts outbox;
    size_t first, waiting;
    RelayRequest inbox[INBOX_MAX]; /* A ring. */
};

static bool is_stopping(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    bool stopping = courier->stopping;
    pthread_mutex_unlock(&courier->lock);
    return stopping;
}

static bool has_room(const Courier *courier)
{
    return courier->connected && courier->outbox.count < OUTBOX_MAX;
}

bool courier_has_room(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    bool room = has_room(courier);
    pthread_mutex_unlock(&courier->lock);
    return room;
}

void courier_post(Courier *courier, Post post)
{
    pthread_mutex_lock(&courier->lock);
    if (courier->connected && !courier->outbox.count)
        eventfd_write(courier->nudge, 1);
    if (has_room(courier))
        vec_push(&courier->outbox, post);
    else
        post_free(&post);
    pthread_mutex_unlock(&courier->lock);
}

bool courier_take(Courier *courier, RelayRequest *request)
{
    pthread_mutex_lock(&courier->lock);
    bool any = courier->waiting > 0;
    if (any) {
        *request = courier->inbox[courier->first];
        courier->first = --courier->waiting ? (courier->first + 1) % INBOX_MAX : 0;
    }
    pthread_mutex_unlock(&courier->lock);
    return any;
}

static bool enqueue(Courier *courier, const RelayRequest *request, Error *error)
{
    pthread_mutex_lock(&courier->lock);
    bool room = courier->waiting < INBOX_MAX;
    if (!courier->waiting)
        eventfd_write(courier->wake, 1);
    if (room)
        courier->inbox[(courier->first + courier->waiting++) % INBOX_MAX] = *request;
    pthread_mutex_unlock(&courier->lock);
    return room || error_set(error, "too many messages: the town is %d behind", INBOX_MAX);
}

static void hear(void *context, const char *bytes, size_t size)
{
    Courier *courier = context;
    RelayRequest request;
    Error error;
    bool parsed = relay_parse(&request, courier->options.space, bytes, size, &error);
    const char *sender = request.flight.name;
    bool flooding = !gate_admits(&courier->gate, sender, &error) ||
                    (parsed && !enqueue(courier, &request, &error));
    if (flooding ? gate_may_complain(&courier->gate, sender) : !parsed)
        courier_post(courier, post_error(courier->options.space, sender, error.text));
}

/* Empties the outbox, and says whether it takes more. */
static Posts take_posts(Courier *courier, bool connected)
{
    pthread_mutex_lock(&courier->lock);
    Posts posts = courier->outbox;
    courier->outbox = (Posts){0};
    courier->connected = connected;
    pthread_mutex_unlock(&courier->lock);
    return posts;
}

static void posts_free(Posts *posts)
{
    FOR_EACH (post, posts)
        post_free(post);
    vec_free(posts);
}

/* Returns whether the descriptor, which may be -1, is readable. */
static bool await(Courier *courier, int descriptor, int wait_ms)
{
    struct pollfd sources[] = {{courier->nudge, POLLIN, 0}, {descriptor, POLLIN, 0}};
    poll(sources, COUNT_OF(sources), wait_ms);
    eventfd_t nudges;
    eventfd_read(courier->nudge, &nudges);
    return sources[1].revents;
}

/* Until it is stopped, or something fails. */
static bool converse(Courier *courier, Redis *redis, Error *error)
{
    double ping_s = stopwatch_s() + PING_EVERY_S;
    for (bool readable = false;; readable = await(courier, redis_descriptor(redis), 1000)) {
        bool stopping = is_stopping(courier);
        Posts posts = take_posts(courier, true);
        bool ok = redis_publish(redis, &posts, &courier->log, error);
        posts_free(&posts);
        if (!ok || stopping)
            return ok;
        if (!redis_receive(redis, readable, hear, courier, error))
            return false;
        if (stopwatch_s() < ping_s)
            continue;
        if (!redis_ping(redis, error))
            return false;
        status_log_connected(&courier->log, true);
        ping_s = stopwatch_s() + PING_EVERY_S;
    }
}

static void *run(void *context)
{
    Courier *courier = context;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    for (int retry_ms = RETRY_FIRST_MS; !is_stopping(courier);) {
        Redis redis;
        Error error;
        double began_s = stopwatch_s();
        bool ok = redis_open(&redis, &courier->options, &error);
        if (ok)
            status_log_connected(&courier->log, false);
        ok = ok && converse(courier, &redis, &error);
        redis_close(&redis);
        Posts stale = take_posts(courier, false);
        posts_free(&stale);
        if (ok || is_stopping(courier))
            break;
        status_log_failed(&courier->log, error.text);
        retry_ms = stopwatch_s() > began_s + PING_EVERY_S ? RETRY_FIRST_MS : retry_ms;
        await(courier, -1, retry_ms);
        retry_ms = 2 * retry_ms < RETRY_LONGEST_MS ? 2 * retry_ms : RETRY_LONGEST_MS;
    }
    return NULL;
}

Courier *courier_start(const RelayOptions *options, int wake)
{
    Courier *courier = memory_new(1, sizeof *courier);
    courier->options = *options;
    courier->log.options = &courier->options;
    courier->wake = wake;
    courier->nudge = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&courier->lock, NULL);
    int failure = pthread_create(&courier->thread, NULL, run, courier);
    assert(courier->nudge >= 0 && !failure);
    return courier;
}

void courier_stop(Courier *courier)
{
    pthread_mutex_lock(&courier->lock);
    courier->stopping = true;
    pthread_mutex_unlock(&courier->lock);
    eventfd_write(courier->nudge, 1);
    pthread_join(courier->thread, NULL);
    pthread_mutex_destroy(&courier->lock);
    close(courier->nudge);
    status_log_free(&courier->log);
    free(courier);
}

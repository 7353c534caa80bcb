#include "host/relay/redis_worker.h"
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

struct RedisWorker {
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

static bool is_stopping(RedisWorker *worker)
{
    pthread_mutex_lock(&worker->lock);
    bool stopping = worker->stopping;
    pthread_mutex_unlock(&worker->lock);
    return stopping;
}

static bool has_room(const RedisWorker *worker)
{
    return worker->connected && worker->outbox.count < OUTBOX_MAX;
}

bool redis_worker_has_room(RedisWorker *worker)
{
    pthread_mutex_lock(&worker->lock);
    bool room = has_room(worker);
    pthread_mutex_unlock(&worker->lock);
    return room;
}

void redis_worker_post(RedisWorker *worker, Post post)
{
    pthread_mutex_lock(&worker->lock);
    if (worker->connected && !worker->outbox.count)
        eventfd_write(worker->nudge, 1);
    if (has_room(worker))
        vec_push(&worker->outbox, post);
    else
        post_free(&post);
    pthread_mutex_unlock(&worker->lock);
}

bool redis_worker_take(RedisWorker *worker, RelayRequest *request)
{
    pthread_mutex_lock(&worker->lock);
    bool any = worker->waiting > 0;
    if (any) {
        *request = worker->inbox[worker->first];
        worker->first = --worker->waiting ? (worker->first + 1) % INBOX_MAX : 0;
    }
    pthread_mutex_unlock(&worker->lock);
    return any;
}

static bool enqueue(RedisWorker *worker, const RelayRequest *request, Error *error)
{
    pthread_mutex_lock(&worker->lock);
    bool room = worker->waiting < INBOX_MAX;
    if (!worker->waiting)
        eventfd_write(worker->wake, 1);
    if (room)
        worker->inbox[(worker->first + worker->waiting++) % INBOX_MAX] = *request;
    pthread_mutex_unlock(&worker->lock);
    return room || error_set(error, "too many messages: the town is %d behind", INBOX_MAX);
}

static void hear(void *context, const char *bytes, size_t size)
{
    RedisWorker *worker = context;
    RelayRequest request;
    Error error;
    bool parsed = relay_parse(&request, worker->options.space, bytes, size, &error);
    const char *sender = request.flight.name;
    bool flooding = !gate_admits(&worker->gate, sender, &error) ||
                    (parsed && !enqueue(worker, &request, &error));
    if (flooding ? gate_may_complain(&worker->gate, sender) : !parsed)
        redis_worker_post(worker, post_error(worker->options.space, sender, error.text));
}

/* Empties the outbox, and says whether it takes more. */
static Posts take_posts(RedisWorker *worker, bool connected)
{
    pthread_mutex_lock(&worker->lock);
    Posts posts = worker->outbox;
    worker->outbox = (Posts){0};
    worker->connected = connected;
    pthread_mutex_unlock(&worker->lock);
    return posts;
}

static void posts_free(Posts *posts)
{
    FOR_EACH (post, posts)
        post_free(post);
    vec_free(posts);
}

/* Returns whether the descriptor, which may be -1, is readable. */
static bool await(RedisWorker *worker, int descriptor, int wait_ms)
{
    struct pollfd sources[] = {{worker->nudge, POLLIN, 0}, {descriptor, POLLIN, 0}};
    poll(sources, COUNT_OF(sources), wait_ms);
    eventfd_t nudges;
    eventfd_read(worker->nudge, &nudges);
    return sources[1].revents;
}

/* Until it is stopped, or something fails. */
static bool converse(RedisWorker *worker, Redis *redis, Error *error)
{
    double ping_s = stopwatch_s() + PING_EVERY_S;
    for (bool readable = false;; readable = await(worker, redis_descriptor(redis), 1000)) {
        bool stopping = is_stopping(worker);
        Posts posts = take_posts(worker, true);
        bool ok = redis_publish(redis, &posts, &worker->log, error);
        posts_free(&posts);
        if (!ok || stopping)
            return ok;
        if (!redis_receive(redis, readable, hear, worker, error))
            return false;
        if (stopwatch_s() < ping_s)
            continue;
        if (!redis_ping(redis, error))
            return false;
        status_log_connected(&worker->log, true);
        ping_s = stopwatch_s() + PING_EVERY_S;
    }
}

static void *run(void *context)
{
    RedisWorker *worker = context;
    sigset_t broken_pipe;
    sigemptyset(&broken_pipe);
    sigaddset(&broken_pipe, SIGPIPE);
    pthread_sigmask(SIG_BLOCK, &broken_pipe, NULL);

    for (int retry_ms = RETRY_FIRST_MS; !is_stopping(worker);) {
        Redis redis;
        Error error;
        double began_s = stopwatch_s();
        bool ok = redis_open(&redis, &worker->options, &error);
        if (ok)
            status_log_connected(&worker->log, false);
        ok = ok && converse(worker, &redis, &error);
        redis_close(&redis);
        Posts stale = take_posts(worker, false);
        posts_free(&stale);
        if (ok || is_stopping(worker))
            break;
        status_log_failed(&worker->log, error.text);
        retry_ms = stopwatch_s() > began_s + PING_EVERY_S ? RETRY_FIRST_MS : retry_ms;
        await(worker, -1, retry_ms);
        retry_ms = 2 * retry_ms < RETRY_LONGEST_MS ? 2 * retry_ms : RETRY_LONGEST_MS;
    }
    return NULL;
}

RedisWorker *redis_worker_start(const RelayOptions *options, int wake)
{
    RedisWorker *worker = memory_new(1, sizeof *worker);
    worker->options = *options;
    worker->log.options = &worker->options;
    worker->wake = wake;
    worker->nudge = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    pthread_mutex_init(&worker->lock, NULL);
    int failure = pthread_create(&worker->thread, NULL, run, worker);
    assert(worker->nudge >= 0 && !failure);
    return worker;
}

void redis_worker_stop(RedisWorker *worker)
{
    pthread_mutex_lock(&worker->lock);
    worker->stopping = true;
    pthread_mutex_unlock(&worker->lock);
    eventfd_write(worker->nudge, 1);
    pthread_join(worker->thread, NULL);
    pthread_mutex_destroy(&worker->lock);
    close(worker->nudge);
    status_log_free(&worker->log);
    free(worker);
}

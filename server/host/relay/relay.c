#include "host/relay/relay.h"
#include "common/stopwatch.h"
#include "host/outside.h"
#include "host/relay/redis_worker.h"
#include "sim/air/notices.h"
#include "sim/disease/outbreak.h"
#include <string.h>

/* Who the command log says sent them. */
#define RELAY_PLAYER ((Player){"Redis", ROLE_HOST})
#define STATUS_EVERY_S 1.0
/* How long one arena's requests may keep the ticks and the players waiting. */
#define TURN_S 0.005

typedef struct {
    RelayOptions options;
    RedisWorker *worker;
} Relay;

struct Relays {
    VEC(Relay) list;
    Id next_news;
    double next_status_s;
};

Relays *relays_start(const Server *server, const RelayList *list)
{
    Relays *relays = memory_new(1, sizeof *relays);
    relays->next_news = server->town->world->news.rows.next_id;
    FOR_EACH (options, list)
        vec_push(&relays->list, (Relay){*options, redis_worker_start(options, server->wake)});
    return relays;
}

void relays_stop(Relays *relays)
{
    FOR_EACH (relay, &relays->list)
        redis_worker_stop(relay->worker);
    vec_free(&relays->list);
    free(relays);
}

static json_t *vector_json(Vector vector)
{
    return json_pack("{sf sf sf}", "x", vector.x, "y", vector.y, "z", vector.z);
}

static bool answer_position(const Relay *relay, const World *world, const char *name, Error *error)
{
    const char *space = relay->options.space;
    Row row = agent_find(world, (Callsign){PILOT_RELAY, space, name});
    if (row == NO_ROW)
        return error_set(error, "%s has no agent called '%s'", space, name);
    json_t *payload =
        json_pack("{so so sf}", "position", vector_json(agent_position(world, row)), "velocity",
                  vector_json(agent_flight(world, row).velocity), "time_s", air_now_s(world));
    redis_worker_post(relay->worker, post_to_agent(space, name, "position", payload));
    return true;
}

static bool carry_out(const Relay *relay, Server *server, const RelayRequest *request, Error *error)
{
    const RelayFlyCommand *flight = &request->flight;
    if (request->verb == RELAY_POSITION)
        return answer_position(relay, server->town->world, flight->name, error);
    Command command = {COMMAND_relay_fly, .as.relay_fly = *flight};
    if (request->verb == RELAY_REMOVE) {
        command.kind = COMMAND_relay_remove;
        memcpy(command.as.relay_remove.arena, flight->arena, sizeof flight->arena);
        memcpy(command.as.relay_remove.name, flight->name, sizeof flight->name);
    }
    return outside_run(server, RELAY_PLAYER, &command, error);
}

/* False if its turn ran out first. */
static bool hear_arena(const Relay *relay, Server *server)
{
    RelayRequest request;
    for (double until_s = stopwatch_s() + TURN_S; stopwatch_s() < until_s;) {
        Error error;
        if (!redis_worker_take(relay->worker, &request))
            return true;
        if (!carry_out(relay, server, &request, &error))
            redis_worker_post(relay->worker,
                              post_error(relay->options.space, request.flight.name, error.text));
    }
    return false;
}

/* Takes over the payload. */
static void tell_systems(const Relays *relays, const char *event, json_t *payload)
{
    FOR_EACH (relay, &relays->list) {
        if (relay->options.system)
            redis_worker_post(relay->worker,
                              post_to_town(relay->options.space, event, json_incref(payload)));
    }
    json_decref(payload);
}

static void send_news(Relays *relays, const World *world)
{
    const NewsTable *news = &world->news;
    for (; relays->next_news < news->rows.next_id; relays->next_news++) {
        Row row = table_find(&news->rows, relays->next_news);
        if (row == NO_ROW)
            continue;
        Row district = find_of(world, district, news->district[row]);
        tell_systems(relays, "news",
                     json_pack("{ss sf sI ss? sf sf}", "text", text_of(world, news, text, row),
                               "time_s", (double)news->tick[row] * TICK_S, "day",
                               (json_int_t)news->day[row], "district",
                               district == NO_ROW ? NULL : text_of(world, district, name, district),
                               "x", news->x_m[row], "y", news->y_m[row]));
    }
}

static void send_status(const Relays *relays, const Server *server)
{
    const World *world = server->town->world;
    const struct {
        const char *key;
        json_int_t value;
    } figures[] = {
        {"tick", world_tick(world)},
        {"day", world_day(world)},
        {"minute", world_minute(world)},
        {"ticks_per_s", server->controls.paused ? 0 : server->controls.ticks_per_s},
        {"population", world->person.rows.count},
        {"infected", outbreaks_ill(world)},
        {"vehicles", world->vehicle.rows.count},
        {"agents", world->agent.rows.count},
    };
    json_t *payload = json_pack("{ss sf}", "town", server->town_name, "time_s", air_now_s(world));
    for (size_t i = 0; i < COUNT_OF(figures); i++)
        json_object_set_new(payload, figures[i].key, json_integer(figures[i].value));
    tell_systems(relays, "status", payload);
}

double relays_serve(Relays *relays, Server *server)
{
    if (!relays->list.count)
        return INFINITY;
    bool done = true;
    FOR_EACH (relay, &relays->list)
        done &= hear_arena(relay, server);
    send_news(relays, server->town->world);
    if (stopwatch_s() >= relays->next_status_s) {
        send_status(relays, server);
        relays->next_status_s = stopwatch_s() + STATUS_EVERY_S;
    }
    return done ? relays->next_status_s : 0;
}

static Post notice_post(const AirNotice *notice)
{
    static const char *const events[AIR_EVENT_KINDS] = {"warning", "nearMiss", "collision",
                                                        "error"};
    json_t *payload =
        notice->kind == AIR_LOST
            ? json_pack("{ss sf}", "message", "it has flown beyond the map's limit, and is removed",
                        "time_s", notice->time_s)
            : json_pack("{ss ss sf sf so}", "other", notice->other.name, "other_pilot",
                        enum_pilot.values[notice->other.pilot], "time_s", notice->time_s,
                        "distance_m", notice->distance_m, "position", vector_json(notice->at));
    return post_to_agent(notice->to.owner, notice->to.name, events[notice->kind], payload);
}

void relays_announce(Relays *relays, const Server *server)
{
    AirNotice notice;
    for (size_t at = 0; relays->list.count && notices_next(server->town->world, &at, &notice);) {
        FOR_EACH (relay, &relays->list) {
            if (notice.to.pilot == PILOT_RELAY && relay->options.arena &&
                strcmp(notice.to.owner, relay->options.space) == 0 &&
                redis_worker_has_room(relay->worker))
                redis_worker_post(relay->worker, notice_post(&notice));
        }
    }
}

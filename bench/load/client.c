/* What one player does and sees. */
#include "bench/load/load.h"
#include "common/stopwatch.h"
#include "protocol/decode.h"
#include <stdio.h>
#include <string.h>
#include <sys/epoll.h>

#define SCREEN_PX 1600.0
#define PAN_WIDTHS_PER_S 0.05
#define SITE_M 1800.0
#define ROAD_GAP_M 50.0

enum {
    SMALL_BYTES = 400 /* Enough for any message to the crowd but a frame. */
};

/* Six in ten look at a few streets, three at a district and one at the whole town. */
static void choose_view(Client *client)
{
    Load *load = client->load;
    Box town = load->town;
    double kind = luck_between(&load->luck, 0, 1), heading = luck_between(&load->luck, 0, 2 * M_PI);
    client->width_m = kind < 0.6   ? luck_between(&load->luck, 300, 1500)
                      : kind < 0.9 ? luck_between(&load->luck, 1500, 4000)
                                   : 2 * (town.max.x - town.min.x);
    client->at = (Point){luck_between(&load->luck, town.min.x, town.max.x),
                         luck_between(&load->luck, town.min.y, town.max.y)};
    client->velocity_m_per_s =
        point_scale((Point){cos(heading), sin(heading)}, client->width_m * PAN_WIDTHS_PER_S);
}

void client_look(Client *client, double passed_s)
{
    Box town = client->load->town;
    Point *at = &client->at, *velocity = &client->velocity_m_per_s;
    /* One who has stalled leaps about, so that the server has the most to hold back. */
    if (client->width_m == 0 || client->stalled)
        choose_view(client);
    *at = point_add(*at, point_scale(*velocity, passed_s));
    if (at->x < town.min.x || at->x > town.max.x)
        velocity->x = copysign(velocity->x, town.min.x - at->x);
    if (at->y < town.min.y || at->y > town.max.y)
        velocity->y = copysign(velocity->y, town.min.y - at->y);

    Point half = {client->width_m / 2, client->width_m * 9 / 32};
    Box box = client->index == ONLOOKER ? box_around(client->load->site, SITE_M / 2)
                                        : (Box){point_sub(*at, half), point_add(*at, half)};
    line_send(&client->line,
              (Message){MESSAGE_view, .as.view = {box.min.x, box.min.y, box.max.x, box.max.y,
                                                  (box.max.x - box.min.x) / SCREEN_PX}});
}

static int64_t send_timed(Client *client, const char *name, Arguments arguments)
{
    Load *load = client->load;
    int64_t id = (int64_t)load->sent_s.count;
    vec_push(&load->sent_s, stopwatch_s());
    load->awaited++;
    line_send(&client->line, (Message){MESSAGE_command, .as.command = {id, name, arguments}});
    return id;
}

/* The command's id goes into the text under `key`, for the witnesses to find. */
static int64_t command(Client *client, const char *name, const char *key, Argument more)
{
    char text[48];
    snprintf(text, sizeof text, "%zu from player %u", client->load->sent_s.count, client->index);
    Argument arguments[] = {{key, text}, more};
    return send_timed(client, name, (Arguments){arguments, more.key ? 2 : 1});
}

typedef struct {
    const char *name;
    Argument argument;
} Errand;

static void send_any(Client *client, const Errand *errands, uint32_t count)
{
    const Errand *errand = &errands[luck_below(&client->load->luck, count)];
    send_timed(client, errand->name, (Arguments){&errand->argument, 1});
}

void client_found(Client *client)
{
    static const Errand errands[] = {
        {"found_company", {"process", "bakery"}}, {"found_company", {"process", "cafe"}},
        {"found_company", {"process", "mill"}},   {"found_company", {"process", "joinery"}},
        {"found_company", {"process", "farm"}},   {"found_company", {"process", "office"}}};
    send_any(client, errands, COUNT_OF(errands));
}

void client_open_page(Client *client, BusinessPage page, int64_t company)
{
    line_send(&client->line, (Message){MESSAGE_open_page, .as.open_page = {(int)page, company}});
}

void client_manage(Client *client)
{
    static const Errand errands[] = {
        {"set_price", {"percent", "95"}},   {"set_price", {"percent", "0"}},
        {"set_pay", {"percent", "110"}},    {"set_staff", {"count", "0"}},
        {"set_quality", {"grade", "fine"}}, {"company_borrow", {"amount", "1"}}};
    send_any(client, errands, COUNT_OF(errands));
}

void client_study(Client *client)
{
    static const Errand errands[] = {
        {"market", {"process", ""}}, {"chain", {"good", "flour"}}, {"firms", {"name", ""}}};
    send_any(client, errands, COUNT_OF(errands));
}

void client_chat(Client *client)
{
    client->load->last_chat = command(client, "chat", "text", (Argument){0});
}

void client_build(Client *client)
{
    Load *load = client->load;
    size_t across = (size_t)(SITE_M / ROAD_GAP_M), row = load->roads / across;
    Point from = {load->site.x - SITE_M / 2 + ROAD_GAP_M * (double)(load->roads++ % across),
                  load->site.y - SITE_M / 2 + ROAD_GAP_M * (double)row};
    char points[64];
    snprintf(points, sizeof points, "%.0f,%.0f;%.0f,%.0f", from.x, from.y, from.x + 20, from.y);
    load->last_road = command(client, "build_road", "name", (Argument){"points", points});
}

/* Times the commands that a layer's rows show for the first time. */
static void notice(Client *client, Layer layer, size_t text_offset, int64_t *last)
{
    Load *load = client->load;
    int64_t before = *last;
    ReplicaCursor cursor = replica_rows(&client->replica, layer);
    for (const char *row; (row = replica_next(&cursor));) {
        long long id = strtoll(*(const char *const *)(row + text_offset), NULL, 10);
        if (id <= before || id >= (long long)load->sent_s.count)
            continue;
        vec_push(&load->seen_s, stopwatch_s() - load->sent_s.items[id]);
        *last = id > *last ? id : *last;
    }
}

static void hear_frame(Client *client, const FrameMessage *frame)
{
    Error error;
    if (client->index >= WITNESSES)
        return;
    if (!replica_apply(&client->replica, frame, &error))
        give_up("a frame does not apply: %s", error.text);
    notice(client, LAYER_chat, offsetof(ChatRow, text), &client->last_chat);
    if (client->index == ONLOOKER)
        notice(client, LAYER_road, offsetof(RoadRow, name), &client->last_road);
}

/* Players look where people live, which is the middle half of the roads' bounds. */
static void hear_welcome(Load *load, const WelcomeMessage *welcome)
{
    Point low = welcome->bounds.items[0], high = welcome->bounds.items[1];
    load->town = box_around(welcome->centre.items[0], least(high.x - low.x, high.y - low.y) / 4);
    load->site = (Point){high.x + 20000, high.y + 20000};
}

static void hear_result(Client *client, const ResultMessage *result)
{
    Load *load = client->load;
    if (!result->ok)
        give_up("a command was refused: %s", result->error);
    vec_push(&load->acknowledged_s, stopwatch_s() - load->sent_s.items[result->id]);
    load->awaited--;
}

static void on_message(void *owner, const char *bytes, size_t size)
{
    Client *client = owner;
    Load *load = client->load;
    vec_push(&load->deliveries, (Delivery){client->index, (uint32_t)size});
    Error error;
    Message *message = bytes ? decode_message(bytes, size, FROM_SERVER, &error) : NULL;
    if (bytes && !message)
        give_up("a message does not decode: %s", error.text);

    MessageType type = message ? message->type : MESSAGE_TYPES;
    if (type == MESSAGE_frame) {
        hear_frame(client, &message->as.frame);
    } else if (type == MESSAGE_result) {
        hear_result(client, &message->as.result);
    } else if (type == MESSAGE_welcome && load->joined == 0) {
        hear_welcome(load, &message->as.welcome);
    } else if (type == MESSAGE_joined) {
        if (!message->as.joined.ok)
            give_up("cannot join: %s", message->as.joined.error);
        client->joined = true;
        load->joined++;
        client_look(client, 0);
    }
    message_free(message);
}

static void on_open(void *owner)
{
    Client *client = owner;
    bool host = client->index == BUILDER;
    char name[32], key[48];
    snprintf(name, sizeof name, host ? "host" : "Player %u", client->index);
    snprintf(key, sizeof key, "the key of player %u", client->index);
    const char *token = host ? client->load->host_token : client->load->invite_token;
    line_send(&client->line, (Message){MESSAGE_hello, .as.hello = {WIRE_VERSION, token}});
    line_send(&client->line, (Message){MESSAGE_join, .as.join = {name, key}});
}

void client_read(Client *client)
{
    line_read(&client->line, &(LineHandlers){on_open, on_message}, client);
}

static void listen_to(Client *client, int change)
{
    epoll_ctl(client->load->poller, change, client->line.socket,
              &(struct epoll_event){EPOLLIN, .data.ptr = client});
}

void client_connect(Client *client)
{
    line_open(&client->line, &client->load->url);
    client->line.kept_bytes = client->index < WITNESSES ? SIZE_MAX : SMALL_BYTES;
    listen_to(client, EPOLL_CTL_ADD);
}

void client_disconnect(Client *client)
{
    client->load->joined -= client->joined;
    client->joined = client->stalled = false;
    line_close(&client->line);
    replica_free(&client->replica);
}

void client_stall(Client *client, bool stalled)
{
    client->stalled = stalled;
    listen_to(client, stalled ? EPOLL_CTL_DEL : EPOLL_CTL_ADD);
}

#include "bench/load/line.h"
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

/* RFC 6455, section 5.2. */
enum {
    FINAL = 0x80,
    MASKED = 0x80,
    CONTROL = 0x08,
    BINARY = 0x02,
    CLOSE = 0x08,
    PING = 0x09,
    PONG = 0x0A,
    TWO_BYTES = 126,
    EIGHT_BYTES = 127,
};

void give_up(const char *format, ...)
{
    va_list args;
    va_start(args, format);
    fputs("borough-load: ", stderr);
    vfprintf(stderr, format, args);
    fputs("\n", stderr);
    va_end(args);
    _exit(1);
}

int loopback_connect(int port)
{
    struct sockaddr_in from = {AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK + 1)}};
    struct sockaddr_in to = {AF_INET, htons((uint16_t)port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int fd = socket(AF_INET, SOCK_STREAM, 0);
    if (fd < 0 || setsockopt(fd, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)) != 0 ||
        setsockopt(fd, IPPROTO_IP, IP_BIND_ADDRESS_NO_PORT, &(int){1}, sizeof(int)) != 0 ||
        bind(fd, (struct sockaddr *)&from, sizeof from) != 0 ||
        connect(fd, (struct sockaddr *)&to, sizeof to) != 0)
        give_up("cannot connect to port %d: %s", port, strerror(errno));
    return fd;
}

void write_all(int socket, const void *bytes, size_t size)
{
    if (write(socket, bytes, size) != (ssize_t)size)
        give_up("cannot write: %s", strerror(errno));
}

void line_open(Line *line, const Url *url)
{
    *line = (Line){.socket = loopback_connect(url->port)};
    char request[512];
    int size = snprintf(request, sizeof request,
                        "GET " WIRE_PATH " HTTP/1.1\r\nHost: %s\r\nConnection: Upgrade\r\n"
                        "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n"
                        "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n"
                        "Sec-WebSocket-Protocol: " WIRE_SUBPROTOCOL "\r\n\r\n",
                        url->authority);
    write_all(line->socket, request, (size_t)size);
}

void line_close(Line *line)
{
    close(line->socket);
    vec_free(&line->unread);
    vec_free(&line->control);
    vec_free(&line->message);
}

/* Under a mask of zeros. */
static void send_payload(Line *line, uint8_t opcode, const Bytes *payload)
{
    size_t size = payload->count;
    bool small = size < TWO_BYTES;
    uint8_t header[8] = {FINAL | opcode, MASKED | (small ? (uint8_t)size : TWO_BYTES),
                         small ? 0 : (uint8_t)(size >> 8), small ? 0 : (uint8_t)size};
    Bytes whole = {0};
    bytes_append(&whole, header, small ? 6 : 8);
    bytes_append(&whole, payload->items, size);
    write_all(line->socket, whole.items, whole.count);
    vec_free(&whole);
}

void line_send(Line *line, Message message)
{
    Bytes payload = {0};
    encode_message(&payload, &message);
    send_payload(line, BINARY, &payload);
    vec_free(&payload);
}

/* Whether `unread` now holds a whole header. */
static bool take_header(Line *line)
{
    const uint8_t *header = (const uint8_t *)line->unread.items;
    if (line->unread.count < 2)
        return false;
    size_t more = header[1] == EIGHT_BYTES ? 8 : header[1] == TWO_BYTES ? 2 : 0;
    if (line->unread.count < 2 + more)
        return false;
    line->start = header[0];
    line->left = more ? 0 : header[1];
    for (size_t i = 0; i < more; i++)
        line->left = line->left << 8 | header[2 + i];
    line->unread.count = 0;
    return true;
}

static void end_payload(Line *line, const LineHandlers *handlers, void *owner)
{
    if (line->start == (FINAL | CLOSE)) {
        int size = (int)line->control.count - 2;
        give_up("the server hung up: %.*s", size > 0 ? size : 0,
                size > 0 ? line->control.items + 2 : "");
    }
    if (line->start == (FINAL | PING))
        send_payload(line, PONG, &line->control);
    line->control.count = 0;
    if ((line->start & (FINAL | CONTROL)) == FINAL) {
        handlers->heard(owner, line->size > line->kept_bytes ? NULL : line->message.items,
                        line->size);
        line->size = line->message.count = 0;
    }
}

/* The server says no more until it has had a hello. */
static bool take_upgrade(Line *line, const char *bytes, size_t size)
{
    Bytes *head = &line->unread;
    bytes_append(head, bytes, size);
    if (!memmem(head->items, head->count, "\r\n\r\n", 4))
        return false;
    if (strncmp(head->items, "HTTP/1.1 101", 12) != 0)
        give_up("the server refused the handshake");
    head->count = 0;
    return line->upgraded = true;
}

void line_read(Line *line, const LineHandlers *handlers, void *owner)
{
    static char buffer[256 * 1024];
    ssize_t got = recv(line->socket, buffer, sizeof buffer, MSG_DONTWAIT);
    if (got < 0 && errno == EAGAIN)
        return;
    if (got <= 0)
        give_up("the server dropped a connection");
    if (!line->upgraded) {
        if (take_upgrade(line, buffer, (size_t)got))
            handlers->opened(owner);
        return;
    }
    for (const char *at = buffer, *end = buffer + got; at < end;) {
        if (line->left == 0) {
            vec_push(&line->unread, *at++);
            if (!take_header(line))
                continue;
        }
        size_t size = line->left < (size_t)(end - at) ? line->left : (size_t)(end - at);
        if (line->start & CONTROL)
            bytes_append(&line->control, at, size);
        else if (line->size + size <= line->kept_bytes)
            bytes_append(&line->message, at, size);
        line->size += line->start & CONTROL ? 0 : size;
        line->left -= size;
        at += size;
        if (line->left == 0)
            end_payload(line, handlers, owner);
    }
}

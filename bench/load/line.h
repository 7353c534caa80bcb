/* bench/load/line.h
 *
 * A WebSocket to a server on this machine, cheap enough that a thousand leave the server its
 * cores: libwebsockets' client reads a byte at a time. Any failure ends the program.
 */
#pragma once
#include "protocol/encode.h"
#include "protocol/url.h"

typedef struct {
    int socket;
    bool upgraded;
    Bytes unread;  /* The start of a header. */
    size_t left;   /* Of the payload that is being read. */
    uint8_t start; /* The first byte of its header. */
    Bytes control;
    Bytes message;
    size_t size;       /* Of the message so far. */
    size_t kept_bytes; /* A larger message is only counted. */
} Line;

typedef struct {
    void (*opened)(void *owner);
    /* `bytes` is NULL for one that was only counted. */
    void (*heard)(void *owner, const char *bytes, size_t size);
} LineHandlers;

_Noreturn void give_up(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A blocking socket to a port of 127.0.0.1. It comes from 127.0.0.2, which a server counts
 * against its limit as it does any other machine. */
int loopback_connect(int port);
void write_all(int socket, const void *bytes, size_t size);

void line_open(Line *line, const Url *url);
void line_close(Line *line);
void line_send(Line *line, Message message);
/* Reads what has come, without waiting. */
void line_read(Line *line, const LineHandlers *handlers, void *owner);

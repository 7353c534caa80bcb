/* protocol/wire.h
 *
 * The messages of messages.def and the rows of layers.def as C structs, with descriptors for
 * the codec and the generators. The structs borrow their text and points.
 */
#pragma once
#include "protocol/commands.h"

#define WIRE_PATH "/ws"
#define WIRE_SUBPROTOCOL "borough"
/* The length of a tick on the street. */
#define WIRE_TICK_S 0.5

enum {
    WIRE_VERSION = 1,
    WIRE_MAX_CLIENT_BYTES = 16 * 1024,
    WIRE_MAX_SERVER_BYTES = 64 * 1024 * 1024,
};

/* WebSocket close codes; each comes with a reason to show. */
typedef enum {
    CLOSE_STOPPING = 1001,
    CLOSE_TOO_LARGE = 1009,
    CLOSE_MALFORMED = 4000,
    CLOSE_WRONG_TOKEN = 4001,
    CLOSE_WRONG_VERSION = 4002,
    CLOSE_FULL = 4003,
    /* From here on the host has decided, and a client does not come back by itself. */
    CLOSE_KICKED = 4004,
    CLOSE_BANNED = 4005,
    CLOSE_LINK_ENDED = 4006,
} CloseCode;

/* A frame's patches: already packed when sending, and `count` msgpack objects when received. */
typedef struct {
    size_t count;
    const char *packed;
    size_t packed_size;
    const struct msgpack_object *objects;
} Patches;

#define WIRE_C_INT int64_t
#define WIRE_C_REAL double
#define WIRE_C_BOOL bool
#define WIRE_C_TEXT const char * /* NULL is sent as empty text. */
#define WIRE_C_POINTS Points     /* Sent in whole decimetres. */
#define WIRE_C_ARGUMENTS Arguments
#define WIRE_C_PATCHES Patches
#define FIELD(type, name, help) WIRE_C_##type name;
#define CHOICE(set, name, help) int name;
#define MESSAGE(name, Type, sender, help, ...)                                                     \
    typedef struct {                                                                               \
        __VA_ARGS__                                                                                \
    } Type##Message;
#define LAYER(name, Type, audience, pace, help, ...)                                               \
    typedef struct {                                                                               \
        __VA_ARGS__                                                                                \
    } Type##Row;
#include "protocol/layers.def"
#include "protocol/messages.def"
#undef LAYER
#undef MESSAGE
#undef CHOICE
#undef FIELD

typedef enum {
#define MESSAGE(name, ...) MESSAGE_##name,
#include "protocol/messages.def"
#undef MESSAGE
    MESSAGE_TYPES
} MessageType;

typedef enum {
#define LAYER(name, ...) LAYER_##name,
#include "protocol/layers.def"
#undef LAYER
    LAYERS
} Layer;

typedef struct {
    MessageType type;
    union {
#define MESSAGE(name, Type, ...) Type##Message name;
#include "protocol/messages.def"
#undef MESSAGE
    } as;
} Message;

typedef enum {
    FIELD_INT,
    FIELD_REAL,
    FIELD_BOOL,
    FIELD_TEXT,
    FIELD_POINTS,
    FIELD_ARGUMENTS,
    FIELD_PATCHES,
    FIELD_CHOICE,
} FieldType;

typedef struct {
    const char *name;
    FieldType type;
    size_t offset;
    const EnumInfo *choices;
    const char *help;
} Field;

typedef enum {
    FROM_CLIENT,
    FROM_SERVER,
} Sender;

/* Describes a message or a row. */
typedef struct {
    const char *name;
    const char *type_name;
    Sender sender;
    const char *help;
    size_t size;
    const Field *items;
    size_t count;
} Shape;

const Shape *message_shape(MessageType type);
const Shape *layer_shape(Layer layer);

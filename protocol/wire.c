#include "protocol/wire.h"

#define FIELD(type, name, help) {#name, FIELD_##type, offsetof(Self, name), NULL, help},
#define CHOICE(set, name, help) {#name, FIELD_CHOICE, offsetof(Self, name), &enum_##set, help},
#define SHAPE(label, name, Type, sender, help, ...)                                                \
    case label: {                                                                                  \
        typedef Type Self;                                                                         \
        static const Field list[] = {__VA_ARGS__};                                                 \
        static const Shape shape = {                                                               \
            #name, #Type, sender, help, sizeof(Self), list, COUNT_OF(list)};                       \
        return &shape;                                                                             \
    }
#define MESSAGE(name, Type, ...) SHAPE(MESSAGE_##name, name, Type##Message, __VA_ARGS__)
#define LAYER(name, Type, audience, pace, ...)                                                     \
    SHAPE(LAYER_##name, name, Type##Row, FROM_SERVER, __VA_ARGS__)

const Shape *message_shape(MessageType type)
{
    switch (type) {
#include "protocol/messages.def"
    default:
        abort();
    }
}

const Shape *layer_shape(Layer layer)
{
    switch (layer) {
#include "protocol/layers.def"
    default:
        abort();
    }
}

/* protocol/decode.h
 *
 * Reads messages from an untrusted peer. Memory is proportional to the bytes received, whatever
 * their headers claim. A decoded value has every declared field, finite numbers, choices in
 * range and UTF-8 text without NULs. Fields that are not declared are ignored.
 */
#pragma once
#include "protocol/wire.h"

/* Returns NULL unless the bytes are one whole message that `sender` may send. The result does
 * not point into `bytes`; release it with message_free. */
Message *decode_message(const void *bytes, size_t size, Sender sender, Error *error);
void message_free(Message *message);

/* Returns the layer's struct, such as a RoadRow, in one block with its text and points for the
 * caller to free, or NULL. */
void *decode_row(Layer layer, const struct msgpack_object *object, Error *error);
/* Whether the object is exactly this text. */
bool decode_is_text(const struct msgpack_object *object, const char *text);

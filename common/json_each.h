/* common/json_each.h
 *
 * Reading jansson values, such as the results of queries and the pages of help.
 */
#pragma once
#include <jansson.h>

/* Declares `item`, and `item_index`, for each element of an array. */
#define JSON_EACH(item, array)                                                                     \
    for (size_t item##_index = 0; item##_index < json_array_size(array); item##_index++)           \
        for (json_t *item = json_array_get(array, item##_index); item; (item) = NULL)

/* Empty unless it is text. */
static inline const char *json_text(const json_t *value)
{
    return json_is_string(value) ? json_string_value(value) : "";
}

static inline const char *json_text_at(const json_t *object, const char *key)
{
    return json_text(json_object_get(object, key));
}

static inline json_int_t json_int_at(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

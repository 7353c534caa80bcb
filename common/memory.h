/* common/memory.h
 *
 * Allocation that ends the process instead of failing, and a growable array. Inputs are bounded
 * before they size an allocation, so running out is the machine's fault, and the journal
 * already holds whatever was acknowledged.
 */
#pragma once
#include <stddef.h>
#include <stdlib.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For a program whose large arrays grow: has each go back to the system when it is freed or moved.
 */
void memory_map_large_blocks(void);
/* Zeroed. Never NULL, even for a count of 0. */
void *memory_new(size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_resize(void *block, size_t count, size_t size) __attribute__((returns_nonnull));
void *memory_copy(const void *source, size_t size) __attribute__((returns_nonnull));
/* Returns the block with room for `wanted` items, doubling so that appends stay linear. */
void *memory_reserve(void *block, size_t *capacity, size_t wanted, size_t size)
    __attribute__((returns_nonnull));
/* qsort, allowing NULL for an empty array. `compare` must not leave ties that matter. */
void memory_sort(void *items, size_t count, size_t size,
                 int (*compare)(const void *, const void *));

/* Three-way comparison for memory_sort. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

/* A zeroed VEC is empty. Growing it moves its items. */
#define VEC(Type)                                                                                  \
    struct {                                                                                       \
        Type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

#define vec_reserve(vec, wanted)                                                                   \
    ((vec)->items = memory_reserve((vec)->items, &(vec)->capacity, wanted, sizeof *(vec)->items))
/* New items are left uninitialised. */
#define vec_resize(vec, wanted) (vec_reserve(vec, wanted), (vec)->count = (wanted))
#define vec_push(vec, ...)                                                                         \
    do {                                                                                           \
        if ((vec)->count >= (vec)->capacity)                                                       \
            vec_reserve(vec, (vec)->count + 1);                                                    \
        (vec)->items[(vec)->count] = __VA_ARGS__;                                                  \
        (vec)->count++;                                                                            \
    } while (0)
/* Removes an item that equals the value, if there is one, and moves the last into its place. */
#define vec_remove(vec, value)                                                                     \
    FOR_EACH (vec_item, vec) {                                                                     \
        if (*vec_item == (value))                                                                  \
            *vec_item = (vec)->items[--(vec)->count];                                              \
    }
#define vec_sort(vec, compare)                                                                     \
    memory_sort((vec)->items, (vec)->count, sizeof *(vec)->items, compare)
#define vec_free(vec) (free((vec)->items), (vec)->items = NULL, (vec)->count = (vec)->capacity = 0)

/* Points `item` at each element of anything with `items` and `count`. */
#define FOR_EACH(item, vec)                                                                        \
    for (__typeof__((vec)->items[0]) *item = (vec)->items;                                         \
         item && item < (vec)->items + (vec)->count; item++)

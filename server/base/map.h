/* server/base/map.h
 *
 * A hash map from 64-bit keys to non-zero 32-bit values. It cannot be iterated, so no result can
 * depend on its order. A zeroed Map is empty.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t value;
} MapSlot;

typedef struct {
    MapSlot *slots;
    size_t count, capacity;
} Map;

static inline uint64_t map_key(uint32_t high, uint32_t low)
{
    return (uint64_t)high << 32 | low;
}

/* 0 if the key is absent. */
uint32_t map_get(const Map *map, uint64_t key);
/* A value of 0 removes the key. */
void map_set(Map *map, uint64_t key, uint32_t value);
/* For a map that is a set: gives the key the value 1, and returns whether it was absent. */
bool map_add(Map *map, uint64_t key);
void map_free(Map *map);

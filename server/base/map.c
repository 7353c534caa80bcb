#include "base/map.h"
#include "base/luck.h"
#include "common/memory.h"

static size_t home_of(const Map *map, uint64_t key)
{
    return luck_mix(key) & (map->capacity - 1);
}

static MapSlot *slot_of(const Map *map, uint64_t key)
{
    size_t at = home_of(map, key);
    while (map->slots[at].value && map->slots[at].key != key)
        at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

uint32_t map_get(const Map *map, uint64_t key)
{
    return map->count ? slot_of(map, key)->value : 0;
}

static void grow(Map *map)
{
    Map old = *map;
    map->capacity = old.capacity ? old.capacity * 2 : 16;
    map->slots = memory_new(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].value)
            *slot_of(map, old.slots[i].key) = old.slots[i];
    }
    free(old.slots);
}

/* Moves later entries back over the hole, so that probing needs no tombstones. */
static void close_hole(Map *map, size_t hole)
{
    size_t mask = map->capacity - 1;
    for (size_t at = (hole + 1) & mask; map->slots[at].value; at = (at + 1) & mask) {
        if (((at - home_of(map, map->slots[at].key)) & mask) >= ((at - hole) & mask)) {
            map->slots[hole] = map->slots[at];
            hole = at;
        }
    }
    map->slots[hole].value = 0;
    map->count--;
}

void map_set(Map *map, uint64_t key, uint32_t value)
{
    if (map->count * 4 >= map->capacity * 3)
        grow(map);
    MapSlot *slot = slot_of(map, key);
    if (value) {
        map->count += !slot->value;
        *slot = (MapSlot){key, value};
    } else if (slot->value) {
        close_hole(map, (size_t)(slot - map->slots));
    }
}

bool map_add(Map *map, uint64_t key)
{
    size_t before = map->count;
    map_set(map, key, 1);
    return map->count > before;
}

void map_free(Map *map)
{
    free(map->slots);
    *map = (Map){0};
}

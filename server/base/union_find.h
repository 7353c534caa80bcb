/* server/base/union_find.h
 *
 * Disjoint sets, as an array that has each item's parent. The root of a set is its own parent.
 */
#pragma once
#include <stdint.h>

/* Shortens the path as it goes. */
static inline uint32_t union_find_root(uint32_t *parent, uint32_t item)
{
    while (parent[item] != item)
        item = parent[item] = parent[parent[item]];
    return item;
}

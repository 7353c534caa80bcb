/* server/base/luck.h
 *
 * Randomness as a hash of (seed, purpose, key, occurrence). There is no generator to save or to
 * disturb: what happens to one key does not depend on what else was drawn.
 */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* A short run of draws for one decision. */
typedef struct {
    uint64_t state;
} Luck;

/* SplitMix64's finaliser. */
static inline uint64_t luck_mix(uint64_t x)
{
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9u;
    x = (x ^ x >> 27) * 0x94D049BB133111EBu;
    return x ^ x >> 31;
}

static inline uint64_t luck_bits(Luck *luck)
{
    return luck_mix(luck->state += 0x9E3779B97F4A7C15u);
}

/* `purpose` is a word used nowhere else, such as "death". */
static inline Luck luck_for(int64_t seed, const char *purpose, uint64_t key, uint64_t occurrence)
{
    Luck luck = {(uint64_t)seed};
    luck.state = luck_bits(&luck);
    for (; *purpose; purpose++)
        luck.state = (luck.state ^ (unsigned char)*purpose) * 0x100000001B3u;
    luck.state = luck_bits(&luck) ^ key;
    luck.state = luck_bits(&luck) ^ occurrence;
    luck.state = luck_bits(&luck);
    return luck;
}

/* From 0 up to, but not including, 1. */
static inline double luck_share(Luck *luck)
{
    return (double)(luck_bits(luck) >> 11) / 9007199254740992.0;
}

static inline double luck_between(Luck *luck, double low, double high)
{
    return low + (high - low) * luck_share(luck);
}

static inline uint32_t luck_below(Luck *luck, uint32_t count)
{
    return (uint32_t)((luck_bits(luck) >> 32) * count >> 32);
}

static inline bool luck_chance(Luck *luck, double chance)
{
    return luck_share(luck) < chance;
}

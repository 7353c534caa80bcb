/* A word has six fields of ten bits: a box's least x, y and z, then TOP less its greatest. Each
 * field's high bit is spare. A search sets those bits, subtracts, and sees whether any was
 * borrowed. */
#include "base/box_index.h"
#include "base/vectorised.h"
#include <assert.h>
#include <wchar.h>

#define SPARE_BITS UINT64_C(0x0802008020080200)
#define HEIGHT_STEP_M 2.0

enum {
    FIELD_BITS = 10,
    TOP = 511,
    /* A step of 0 means that the box began in an earlier square. */
    STEPS = TOP - 1,
};

/* A box in whole steps from the origin. */
typedef struct {
    int64_t min[3], max[3];
    int64_t west, south, east, north; /* Its squares. */
} Cover;

/* Far enough that no coordinate is negative, so that conversion and division round down. */
#define ORIGIN_STEPS 1073741824.0

static Cover cover_of(const BoxIndex *index, SpaceBox box)
{
    double per_m = STEPS / index->square_m;
    Cover cover = {
        .min = {(int64_t)(box.min.x * per_m + ORIGIN_STEPS),
                (int64_t)(box.min.y * per_m + ORIGIN_STEPS), (int64_t)(box.min.z / HEIGHT_STEP_M)},
        .max = {(int64_t)(box.max.x * per_m + ORIGIN_STEPS),
                (int64_t)(box.max.y * per_m + ORIGIN_STEPS), (int64_t)(box.max.z / HEIGHT_STEP_M)},
    };
    cover.west = cover.min[0] / STEPS;
    cover.south = cover.min[1] / STEPS;
    cover.east = cover.max[0] / STEPS;
    cover.north = cover.max[1] / STEPS;
    return cover;
}

static uint64_t field(int64_t step)
{
    return (uint64_t)(step < 0 ? 0 : step > TOP ? TOP : step);
}

static uint64_t corner(const int64_t steps[3], int64_t x, int64_t y)
{
    return field(steps[0] - x * STEPS + 1) | field(steps[1] - y * STEPS + 1) << FIELD_BITS |
           field(steps[2]) << 2 * FIELD_BITS;
}

static uint64_t word_of(uint64_t low, uint64_t high)
{
    const uint64_t tops = TOP | TOP << FIELD_BITS | TOP << 2 * FIELD_BITS;
    return low | (tops - high) << 3 * FIELD_BITS;
}

#define FOR_SQUARES(x, y, cover)                                                                   \
    for (int64_t x = (cover).west; x <= (cover).east; x++)                                         \
        for (int64_t y = (cover).south; y <= (cover).north; y++)

static BoxSquare *open_square(BoxIndex *index, uint64_t key)
{
    uint32_t position = map_get(&index->positions, key);
    if (!position) {
        if (index->unused.count == 0) {
            vec_push(&index->squares, (BoxSquare){0});
            vec_push(&index->unused, (uint32_t)index->squares.count);
        }
        position = index->unused.items[--index->unused.count];
        map_set(&index->positions, key, position);
    }
    return &index->squares.items[position - 1];
}

void box_index_insert(BoxIndex *index, uint32_t value, SpaceBox box)
{
    Cover cover = cover_of(index, box);
    FOR_SQUARES(x, y, cover)
    {
        BoxSquare *square = open_square(index, map_key((uint32_t)x, (uint32_t)y));
        vec_push(&square->words, word_of(corner(cover.min, x, y), corner(cover.max, x, y)));
        vec_push(&square->values, value);
    }
}

/* The C library's search for a wide character compares many at once. */
static size_t place_of(const IdList *values, uint32_t value)
{
    _Static_assert(sizeof(wchar_t) == sizeof value, "a wide character has 32 bits");
    const wchar_t *first = (const wchar_t *)values->items;
    const wchar_t *found = wmemchr(first, (wchar_t)value, values->count);
    assert(found);
    return (size_t)(found - first);
}

void box_index_remove(BoxIndex *index, uint32_t value, SpaceBox box)
{
    Cover cover = cover_of(index, box);
    FOR_SQUARES(x, y, cover)
    {
        uint64_t key = map_key((uint32_t)x, (uint32_t)y);
        uint32_t position = map_get(&index->positions, key);
        assert(position);
        BoxSquare *square = &index->squares.items[position - 1];
        size_t at = place_of(&square->values, value);
        square->values.items[at] = square->values.items[--square->values.count];
        square->words.items[at] = square->words.items[--square->words.count];
        if (square->words.count == 0) {
            map_set(&index->positions, key, 0);
            vec_push(&index->unused, position);
        }
    }
}

/* A bit for each of up to 64 words that is within bounds, and whose least x and y are each above 0
 * or excused. Adding TOP to a field carries into its spare bit unless the field is 0. */
VECTORISED static uint64_t match(const uint64_t *words, uint64_t count, uint64_t bounds,
                                 uint64_t excused)
{
    uint64_t hits = 0;
    for (uint64_t i = 0; i < count; i++) {
        uint64_t passed = (bounds - words[i]) & ((words[i] + (TOP | TOP << FIELD_BITS)) | excused);
        hits |= (uint64_t)((passed & SPARE_BITS) == SPARE_BITS) << i;
    }
    return hits;
}

void box_index_find(const BoxIndex *index, SpaceBox box, IdList *found)
{
    Cover cover = cover_of(index, box);
    found->count = 0;
    FOR_SQUARES(x, y, cover)
    {
        uint32_t position = map_get(&index->positions, map_key((uint32_t)x, (uint32_t)y));
        if (!position)
            continue;
        const BoxSquare *square = &index->squares.items[position - 1];
        uint64_t bounds = word_of(corner(cover.max, x, y), corner(cover.min, x, y)) | SPARE_BITS;
        /* Two boxes that both began further west, or south, have met in an earlier square. */
        uint64_t excused = SPARE_BITS ^ (uint64_t)(x > cover.west) << (FIELD_BITS - 1) ^
                           (uint64_t)(y > cover.south) << (2 * FIELD_BITS - 1);

        size_t size = square->words.count, count = found->count;
        vec_reserve(found, count + size);
        for (size_t first = 0; first < size; first += 64) {
            uint64_t hits = match(square->words.items + first,
                                  size - first < 64 ? size - first : 64, bounds, excused);
            for (; hits; hits &= hits - 1)
                found->items[count++] = square->values.items[first + (size_t)__builtin_ctzll(hits)];
        }
        found->count = count;
    }
}

void box_index_free(BoxIndex *index)
{
    FOR_EACH (square, &index->squares) {
        vec_free(&square->words);
        vec_free(&square->values);
    }
    vec_free(&index->squares);
    vec_free(&index->unused);
    map_free(&index->positions);
}

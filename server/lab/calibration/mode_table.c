#include "lab/calibration/mode_table.h"
#include "schema/sheet.h"
#include <ctype.h>
#include <math.h>
#include <string.h>

#define MILE_M 1609.344
/* Bounds with no unit are in metres if any is this large, and otherwise in kilometres. */
#define LEAST_IN_METRES 200.0

enum {
    COLUMN_SHARE = SURVEYED_MODES,
    COLUMN_FROM_KM,
    COLUMN_TO_KM,
    COLUMN_FROM_M,
    COLUMN_TO_M,
    COLUMN_DISTANCE,
    COLUMN_MODE,
};

typedef struct {
    ModeTable *table;
    bool row_a_mode;
    bool lacks_unit[BANDS_MAX];
} Reader;

typedef struct {
    double bounds[2];
    bool lacks_unit;
} Range;

static bool is_header(void *context, bool *present)
{
    Reader *reader = context;
    int modes = 0;
    reader->row_a_mode = present[COLUMN_MODE] && present[COLUMN_SHARE];
    for (Mode mode = 0; mode < (Mode)SURVEYED_MODES; mode++) {
        present[mode] &= !reader->row_a_mode;
        modes += reader->table->has[mode] = present[mode];
    }
    present[COLUMN_SHARE] = reader->row_a_mode;
    return reader->row_a_mode || modes > 1;
}

static bool has_any(const char *text, const char *const *words)
{
    while (*words && !strcasestr(text, *words))
        words++;
    return *words != NULL;
}

/* 0 if none follows. */
static double unit_m(const char *after)
{
    after += strspn(after, " +");
    return strncasecmp(after, "k", 1) == 0    ? 1000
           : strncasecmp(after, "mi", 2) == 0 ? MILE_M
                                              : strncasecmp(after, "m", 1) == 0;
}

/* Such as "Under 1 km", "500 m - 1,5 km", "0 - 1000", "20000+" or "All". */
static bool read_range(const char *text, Range *range, Error *error)
{
    char *copy = text_format("%s", text);
    double numbers[3], units[3] = {0};
    size_t count = 0;
    for (char *at = copy; *at && count < COUNT_OF(numbers);) {
        if (!isdigit((unsigned char)*at)) {
            at++;
            continue;
        }
        char *comma = at + strspn(at, "0123456789");
        if (*comma == ',' && strspn(comma + 1, "0123456789") == 3)
            memmove(comma, comma + 1, strlen(comma));
        else if (*comma == ',')
            *comma = '.';
        numbers[count] = strtod(at, &at);
        units[count++] = unit_m(at);
    }
    free(copy);
    double unit = units[1] ? units[1] : units[0] ? units[0] : 1;
    bool under = has_any(text, (const char *[]){"<", "≤", "under", "below", "less", "up to", NULL}),
         over = has_any(text, (const char *[]){">", "≥", "+", "over", "above", "more", NULL});
    *range = (Range){{0, INFINITY}, count > 0 && !units[0] && !units[1]};
    for (size_t i = 0; i < count && count < 3; i++)
        range->bounds[count == 1 ? under : i] = numbers[i] * (units[i] ? units[i] : unit);
    return count == 2 || (count == 1 && under != over) ||
           (count == 0 && has_any(text, (const char *[]){"all", "total", "any", NULL})) ||
           error_set(error, "'%.60s' is not a band of distances, such as 'under 1 km' or '1-2 km'",
                     text);
}

/* An empty cell leaves the value as it is. */
static bool read_amount(const char *column, const char *cell, double unit, double *value,
                        Error *error)
{
    double amount = 0;
    if (!*cell)
        return true;
    if (!text_to_real(cell, &amount) || amount < 0 || amount > 1e12)
        return error_set(error, "%s '%.40s' is not a number from 0 up", column, cell);
    *value = amount * unit;
    return true;
}

static Band *find_band(Reader *reader, char **cells, Error *error)
{
    Range range = {.bounds = {0, INFINITY}};
    if ((*cells[COLUMN_DISTANCE] && !read_range(cells[COLUMN_DISTANCE], &range, error)) ||
        !read_amount("from_km", cells[COLUMN_FROM_KM], 1000, &range.bounds[0], error) ||
        !read_amount("to_km", cells[COLUMN_TO_KM], 1000, &range.bounds[1], error) ||
        !read_amount("from_m", cells[COLUMN_FROM_M], 1, &range.bounds[0], error) ||
        !read_amount("to_m", cells[COLUMN_TO_M], 1, &range.bounds[1], error))
        return NULL;
    ModeTable *table = reader->table;
    FOR_EACH (band, table) {
        if (band->from_m == range.bounds[0] && band->to_m == range.bounds[1])
            return band;
    }
    if (range.bounds[0] >= range.bounds[1] || table->count == BANDS_MAX) {
        if (table->count == BANDS_MAX)
            error_set(error, "there may be %d bands of distance at most", BANDS_MAX);
        else
            error_set(error, "the band must end at a greater distance than it begins");
        return NULL;
    }
    reader->lacks_unit[table->count] = range.lacks_unit;
    table->items[table->count] = (Band){.from_m = range.bounds[0], .to_m = range.bounds[1]};
    return &table->items[table->count++];
}

static bool add_share(Band *band, Mode mode, const char *cell, Error *error)
{
    double share = 0;
    bool ok = read_amount(enum_mode.values[mode], cell, 1, &share, error);
    band->percent[mode] += share;
    return ok;
}

static bool read_row(void *context, char **cells, Error *error)
{
    Reader *reader = context;
    Band *band = find_band(reader, cells, error);
    if (!band)
        return false;
    for (Mode mode = 0; mode < (Mode)SURVEYED_MODES; mode++) {
        if (reader->row_a_mode && sheet_is_called(cells[COLUMN_MODE], enum_mode.values[mode])) {
            reader->table->has[mode] = true;
            return add_share(band, mode, cells[COLUMN_SHARE], error);
        }
        if (!add_share(band, mode, cells[mode], error))
            return false;
    }
    return !reader->row_a_mode || sheet_is_called(cells[COLUMN_MODE], "other") ||
           sheet_is_called(cells[COLUMN_MODE], "total") ||
           error_set(error, "'%.40s' is not walk, bicycle, car, passenger, transit or other",
                     cells[COLUMN_MODE]);
}

static void settle_units(Reader *reader)
{
    ModeTable *table = reader->table;
    bool in_metres = false;
    for (size_t i = 0; i < table->count; i++) {
        const Band *band = &table->items[i];
        in_metres |= reader->lacks_unit[i] &&
                     (isinf(band->to_m) ? band->from_m : band->to_m) >= LEAST_IN_METRES;
    }
    for (size_t i = 0; i < table->count && !in_metres; i++) {
        table->items[i].from_m *= reader->lacks_unit[i] ? 1000 : 1;
        table->items[i].to_m *= reader->lacks_unit[i] ? 1000 : 1;
    }
}

static double sum_of(const double values[SURVEYED_MODES])
{
    double sum = 0;
    for (size_t mode = 0; mode < SURVEYED_MODES; mode++)
        sum += values[mode];
    return sum;
}

void mode_table_share_out(const ModeTable *table, double journeys[SURVEYED_MODES])
{
    journeys[MODE_CAR] += table->has[MODE_PASSENGER] ? 0 : journeys[MODE_PASSENGER];
    for (size_t mode = 0; mode < SURVEYED_MODES; mode++)
        journeys[mode] *= table->has[mode];
    double sum = sum_of(journeys);
    for (size_t mode = 0; mode < SURVEYED_MODES && sum > 0; mode++)
        journeys[mode] *= 100 / sum;
}

bool mode_table_read(ModeTable *table, const char *path, Error *error)
{
    *table = (ModeTable){0};
    Reader reader = {.table = table};
    Sheet sheet = {
        {[COLUMN_SHARE] = "share", "from_km", "to_km", "from_m", "to_m", "distance", "mode"},
        .numbers = COLUMN_DISTANCE,
        .take = read_row,
        .context = &reader,
        .is_header = is_header,
        .wanted = "columns such as walk, bicycle, car, passenger and transit, or with "
                  "mode and share",
        .has_percents = true};
    memcpy(sheet.columns, enum_mode.values, SURVEYED_MODES * sizeof *sheet.columns);
    if (!sheet_read(&sheet, path, error))
        return false;
    settle_units(&reader);
    size_t modes = 0;
    for (size_t mode = 0; mode < SURVEYED_MODES; mode++)
        modes += table->has[mode];
    if (table->count == 0 || modes < 2)
        return error_set(error, "%s needs the shares of two modes at least", path);
    FOR_EACH (band, table) {
        if (sum_of(band->percent) == 0) {
            char *name = band_name(band);
            error_set(error, "%s: all the shares are 0 for %s", path, name);
            free(name);
            return false;
        }
        mode_table_share_out(table, band->percent);
    }
    return true;
}

char *band_name(const Band *band)
{
    if (isinf(band->to_m))
        return band->from_m > 0 ? text_format("over %.4g km", band->from_m / 1000)
                                : text_format("all distances");
    return band->from_m > 0 ? text_format("%.4g to %.4g km", band->from_m / 1000, band->to_m / 1000)
                            : text_format("under %.4g km", band->to_m / 1000);
}

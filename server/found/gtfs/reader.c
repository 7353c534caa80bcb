#include "found/gtfs/reader.h"
#include "common/date.h"
#include "common/line.h"
#include "common/text.h"
#include <math.h>
#include <string.h>
#include <utf8proc.h>
#include <xxhash.h>

enum {
    TEXT_MAX_BYTES = 256,
    TEXTS_MAX_BYTES = 1000000000,
    HOURS_MAX = 144,
};

void reader_fail(FeedReader *reader, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    if (!reader->failed)
        error_set(reader->error, "%s", line_format(format, args).text);
    va_end(args);
    reader->failed = true;
}

static void refuse_cell(FeedReader *reader, int column, const char *wanted)
{
    if (*reader->cells[column])
        reader_fail(reader, "%s '%.40s' is not %s", reader->columns[column], reader->cells[column],
                    wanted);
    else
        reader_fail(reader, "%s is empty", reader->columns[column]);
}

FeedText cell_text(FeedReader *reader, int column)
{
    const char *cell = reader->cells[column];
    if (!*cell)
        return 0;
    utf8proc_uint8_t recoded[TEXT_MAX_BYTES * 2 + 1] = {0};
    bool latin = text_length(cell, strlen(cell)) < 0;
    for (size_t i = 0, size = 0; latin && cell[i] && i < TEXT_MAX_BYTES; i++)
        size += (size_t)utf8proc_encode_char((unsigned char)cell[i], recoded + size);

    Feed *feed = reader->feed;
    size_t at = feed->text.count;
    vec_reserve(&feed->text, at + TEXT_MAX_BYTES);
    text_clean(feed->text.items + at, TEXT_MAX_BYTES, latin ? (const char *)recoded : cell);
    feed->text.count += strlen(feed->text.items + at) + 1;
    if (feed->text.count > TEXTS_MAX_BYTES)
        reader_fail(reader, "the feed has over %d GB of names", TEXTS_MAX_BYTES / 1000000000);
    return (FeedText)at;
}

/* Moves past the digits. Returns -1 if there are none, or too many. */
static int64_t read_digits(const char **text)
{
    int64_t value = 0;
    int count = 0;
    for (; **text >= '0' && **text <= '9' && count < 12; count++)
        value = value * 10 + *(*text)++ - '0';
    return count && count < 12 ? value : -1;
}

int32_t cell_int(FeedReader *reader, int column, int32_t max, int32_t blank)
{
    const char *rest = reader->cells[column];
    if (!*rest && blank != CELL_REQUIRED)
        return blank;
    int64_t value = read_digits(&rest);
    /* Tools that take a column with gaps for fractions write 1.0. */
    if (*rest == '.')
        rest += 1 + strspn(rest + 1, "0");
    if (!*rest && value >= 0 && value <= max)
        return (int32_t)value;
    char *wanted = text_format("a whole number from 0 to %d", max);
    refuse_cell(reader, column, wanted);
    free(wanted);
    return 0;
}

static int64_t read_sixtieths(const char **text)
{
    if (**text != ':')
        return -1;
    ++*text;
    int64_t value = read_digits(text);
    return value < 60 ? value : -1;
}

int32_t cell_time(FeedReader *reader, int column, int32_t blank)
{
    const char *rest = reader->cells[column];
    if (!*rest && blank != CELL_REQUIRED)
        return blank;
    int64_t hours = read_digits(&rest), minutes = read_sixtieths(&rest);
    int64_t seconds = *rest ? read_sixtieths(&rest) : 0;
    if (!*rest && hours >= 0 && hours < HOURS_MAX && minutes >= 0 && seconds >= 0)
        return (int32_t)(hours * 3600 + minutes * 60 + seconds);
    refuse_cell(reader, column, "a time from 00:00:00 to 143:59:59");
    return 0;
}

int32_t cell_date(FeedReader *reader, int column)
{
    int32_t date = 0;
    if (!date_parse(reader->cells[column], &date))
        refuse_cell(reader, column, "a date such as 20190514");
    return date;
}

static double cell_angle(FeedReader *reader, int column, double max, const char *wanted)
{
    double degrees = 0;
    if (text_to_real(reader->cells[column], &degrees) && fabs(degrees) <= max)
        return degrees;
    refuse_cell(reader, column, wanted);
    return 0;
}

Degrees cell_degrees(FeedReader *reader, int column)
{
    double lat = cell_angle(reader, column, 90, "in degrees from -90 to 90");
    return (Degrees){cell_angle(reader, column + 1, 180, "in degrees from -180 to 180"), lat};
}

uint64_t id_hash(const char *id)
{
    return XXH3_64bits(id, strlen(id));
}

FeedText cell_define(FeedReader *reader, int column, Map *ids, size_t position)
{
    if (!*reader->cells[column])
        refuse_cell(reader, column, "an id");
    map_set(ids, id_hash(reader->cells[column]), (uint32_t)position + 1);
    return cell_text(reader, column);
}

uint32_t cell_find(const FeedReader *reader, int column, const Map *ids)
{
    return map_get(ids, id_hash(reader->cells[column])) - 1;
}

uint32_t cell_refer(FeedReader *reader, int column, const Map *ids, const char *file)
{
    uint32_t position = cell_find(reader, column, ids);
    if (position == NO_ITEM) {
        char *wanted = text_format("in %s", file);
        refuse_cell(reader, column, wanted);
        free(wanted);
    }
    return position;
}

/* server/export/gtfs/writer.h
 *
 * The files of a feed as they are written, and the ids that the town's rows have in it.
 */
#pragma once
#include "common/text.h"
#include "world/transit.h"
#include <stdio.h>

typedef struct {
    const char *name;
    Text text;
} FeedFile;

/* By row, and one more for a calendar's: that of departures which run every day. */
typedef Strings FeedIds;

typedef struct {
    const World *world;
    VEC(FeedFile) files;
    FeedIds stops, lines, calendars, departures;
} FeedWriter;

/* A row keeps the id that it was imported with, unless an earlier one has that too. */
FeedIds feed_ids_of(const Table *table, const Span *imported);

/* Returns a position in `files`. */
size_t writer_begin(FeedWriter *writer, const char *name, const char *header);
/* Both append to a file's row: a cell and its comma, or anything. */
void writer_cell(FeedWriter *writer, size_t file, const char *text);
#define writer_print(writer, file, ...) text_append(&(writer)->files.items[file].text, __VA_ARGS__)
/* A latitude and a longitude, each with its comma. */
void writer_place(FeedWriter *writer, size_t file, Point at);
/* Likewise. */
void writer_time(FeedWriter *writer, size_t file, uint32_t time_s);
/* Leaves out the files that have no rows. */
bool writer_zip(const FeedWriter *writer, FILE *out, Error *error);

void write_calendars(FeedWriter *writer);
void write_trips(FeedWriter *writer);

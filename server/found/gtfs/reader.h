/* server/found/gtfs/reader.h
 *
 * The row of a feed that is being read, and its cells as values. A cell that is not what it should
 * be fails the row, with the column's name, and gives a harmless value; so a row's cells can all be
 * read before `failed` is looked at.
 */
#pragma once
#include "base/map.h"
#include "found/gtfs/feed.h"

typedef struct {
    Feed *feed;
    Error *error;
    bool failed;
    size_t line;
    const char *const *columns;
    char **cells;

    /* By the hash of an id: a position plus one, or an agency's name. */
    Map agencies, stops, routes, services, shapes, trips;
    FeedText only_agency; /* Its name, if there is just one. */
} FeedReader;

/* Keeps the first of a row's failures. */
void reader_fail(FeedReader *reader, const char *format, ...) __attribute__((format(printf, 2, 3)));

enum {
    CELL_REQUIRED = INT32_MIN
};

/* Cleaned. Bytes that are not UTF-8 are taken as Latin-1. */
FeedText cell_text(FeedReader *reader, int column);
/* An empty cell gives `blank`, unless that is CELL_REQUIRED. */
int32_t cell_int(FeedReader *reader, int column, int32_t max, int32_t blank);
/* Seconds from the start of the day of service, or likewise `blank`. */
int32_t cell_time(FeedReader *reader, int column, int32_t blank);
int32_t cell_date(FeedReader *reader, int column);
/* The latitude's column, which that of the longitude follows. */
Degrees cell_degrees(FeedReader *reader, int column);

uint64_t id_hash(const char *id);
/* Gives the cell's id the position, and returns its text. */
FeedText cell_define(FeedReader *reader, int column, Map *ids, size_t position);
/* NO_ITEM if there is no such id. */
uint32_t cell_find(const FeedReader *reader, int column, const Map *ids);
/* Likewise, but that fails the row. `file` is where it should have been. */
uint32_t cell_refer(FeedReader *reader, int column, const Map *ids, const char *file);

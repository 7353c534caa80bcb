/* schema/tables.h
 *
 * The tables of tables.def as structs of column arrays, such as PersonTable, and the descriptors
 * through which generic code saves, hashes and checks them. world/table.h manages the rows.
 */
#pragma once
#include "common/memory.h"
#include "common/point.h"
#include "schema/style.h"
#include <stdint.h>

/* The length of a tick on the street. */
#define TICK_S 0.5
#define TICK_MAX (INT64_C(1) << 52)
#define CENTS_MAX (INT64_C(1) << 52)
#define AMOUNT_MAX 1e15

enum {
    SKILLS = 16,
    RIGHT_OF_WAY_MAX_M = 100,
    LAYER_MAX = 5,
    DELAY_MAX_MS = 3600000,
    DISTRICTS_MAX = 36,
    DAY_TICKS_MIN = 24,
    DAY_TICKS_MAX = 1728000,
};

/* Names a row for good: ids count from 1, are never reused, and 0 means none. */
typedef uint32_t Id;
/* Where a row is at present. It holds until the world is next settled. */
typedef uint32_t Row;
#define NO_ROW UINT32_MAX

/* A link with a direction: its id, negated if driven from to_node. */
typedef int32_t Leg;

/* How much of a link each end's junction takes up. */
typedef struct {
    float from_m, to_m;
} LinkTrims;

/* The roads that start on a link, going along it and against it: their indexes, or NO_INDEX. */
typedef struct {
    uint32_t along, against;
} LinkRoads;

/* Text, points or a route, held in its table's heap. */
typedef struct {
    uint32_t offset, size;
} Span;

typedef enum {
    COLUMN_INT,
    COLUMN_REAL,
    COLUMN_BOOL,
    COLUMN_REF,
    COLUMN_FOREIGN_ID,
    COLUMN_CHOICE,
    COLUMN_TEXT,
    COLUMN_RING,
    COLUMN_LINE,
    COLUMN_ROUTE, /* Or, with a `max`, NUMBERS. */
    COLUMN_BYTES,
    COLUMN_LEVELS,
    COLUMN_CACHE,
} ColumnType;

typedef enum {
#define TABLE(name, ...) TABLE_##name,
#include "schema/tables.def"
#undef TABLE
    TABLES
} TableId;

typedef struct {
    const char *name;
    ColumnType type;
    TableId target;
    size_t offset; /* Of the array's pointer in the table's struct. */
    size_t size;   /* Of one row's value. */
    const char *help;
    bool optional;
    double min, max;
    const EnumInfo *choices;
} Column;

typedef enum {
    TABLE_STATE,
    TABLE_HISTORY,
    TABLE_ACCESS,
} TableKind;

/* How much of a history table is kept, and for whom. */
typedef struct {
    uint32_t rows; /* The newest, which stay in memory once they are saved: what clients show. */
    /* A save that is over its budget drops the oldest rows of the tables with the lowest turn
     * first, beginning with what a bot can fill. 0 is never. */
    uint8_t thin_turn;
    uint8_t minor_turn;    /* An earlier turn, for the rows that meet */
    const char *minor;     /* this SQL condition. */
    bool for_scenarios;    /* Their queries may read it, though they see only what memory holds. */
    size_t limit_offset;   /* Of its LIMITED_BY rule in HistoryRules, or 0. */
    size_t person_offset;  /* Of its WHILE_LIVING column, as in Column, or 0. */
    size_t command_offset; /* Of its command_seq, or 0. */
    size_t day_offset;     /* Of its `day`, if a game keeps only its RECENT_DAYS; or 0. */
    bool only_newest;      /* Of those, a game keeps only as many rows as memory does. */
} Retention;

typedef struct {
    const char *name;
    const char *id_name;
    const char *help;
    const Column *items;
    size_t count;       /* Of those that are saved. */
    size_t with_caches; /* The caches follow them. */
    TableKind kind;
    Retention retention; /* Of history. */
} TableInfo;

/* What every table has, before its columns. */
typedef struct {
    const TableInfo *info;
    Row end;      /* Rows in use, removed ones included. */
    Row count;    /* Rows that are not removed. */
    Row capacity; /* Of every column. */
    Id next_id;
    Id *id; /* Rising, apart from the 0 of each removed row. */
    VEC(char) heap;
    size_t heap_kept; /* The heap's size when it last held no garbage. */
    VEC(struct RowPage *) pages;
} Table;

#define INT(Type, name, ...) Type *name;
#define REAL(name, ...) double *name;
#define FLOAT(name, ...) float *name;
#define CACHE(Type, name) Type *name;
#define LINE(name, ...) Span *name;
#define BOOL(name, ...) bool *name;
#define REF(name, ...) Id *name;
#define FOREIGN_ID(name, ...) int64_t *name;
#define PAST_REF(name, ...) Id *name;
#define CHOICE(name, ...) uint8_t *name;
#define TEXT(name, ...) Span *name;
#define RING(name, ...) Span *name;
#define ROUTE(name, ...) Span *name;
#define NUMBERS(name, ...) Span *name;
#define BYTES(name, size, ...) uint8_t(*name)[size];
#define LEVELS(name, count, ...) uint8_t(*name)[count];
#define TABLE(name, Type, kind, id_name, help, ...)                                                \
    typedef struct {                                                                               \
        Table rows;                                                                                \
        __VA_ARGS__                                                                                \
    } Type##Table;
#include "schema/tables.def"
#include "schema/undefine.def"

const TableInfo *table_info(TableId table);

static inline bool column_has_spans(const Column *column)
{
    return column->type == COLUMN_TEXT || column->type == COLUMN_RING ||
           column->type == COLUMN_LINE || column->type == COLUMN_ROUTE;
}

typedef struct {
    const char *name, *help, *select;
} ViewInfo;

/* Ends with a NULL name. */
extern const ViewInfo all_views[];

#include "schema/tables.h"
#include "schema/rules.h"

/* First, count each table's caches. */
#define INT(...)
#define REAL(...)
#define FLOAT(...)
#define BOOL(...)
#define REF(...)
#define FOREIGN_ID(...)
#define PAST_REF(...)
#define CHOICE(...)
#define TEXT(...)
#define RING(...)
#define LINE(...)
#define ROUTE(...)
#define NUMBERS(...)
#define BYTES(...)
#define LEVELS(...)
#define CACHE(...) +1
#define TABLE(name, Type, kind, id_name, help, ...) CACHES_##name = 0 __VA_ARGS__,
enum {
#include "schema/tables.def"
};
#include "schema/undefine.def"

#define REQUIRED false
#define OPTIONAL true
#define COLUMN(member, kind, ...)                                                                  \
    {.name = #member,                                                                              \
     .type = COLUMN_##kind,                                                                        \
     .offset = offsetof(Self, member),                                                             \
     .size = sizeof *((Self *)0)->member,                                                          \
     .help = __VA_ARGS__},
#define INT(Type, name, low, high, help) COLUMN(name, INT, help, .min = low, .max = (double)(high))
#define REAL(name, low, high, help) COLUMN(name, REAL, help, .min = low, .max = high)
#define BOOL(name, help) COLUMN(name, BOOL, help, .max = 1)
#define REF(name, table, need, help)                                                               \
    COLUMN(name, REF, help, .optional = need, .target = TABLE_##table, .max = INT32_MAX)
#define FOREIGN_ID(name, help)                                                                     \
    COLUMN(name, FOREIGN_ID, help, .optional = true, .min = (double)INT64_MIN,                     \
           .max = (double)INT64_MAX)
#define PAST_REF(name, help) COLUMN(name, FOREIGN_ID, help, .optional = true, .max = INT32_MAX)
#define CHOICE(name, set, help) COLUMN(name, CHOICE, help, .choices = &enum_##set)
#define TEXT(name, need, help) COLUMN(name, TEXT, help, .optional = need)
#define RING(name, help) COLUMN(name, RING, help)
#define ROUTE(name, help) COLUMN(name, ROUTE, help)
#define NUMBERS(name, help) COLUMN(name, ROUTE, help, .max = INT32_MAX)
#define BYTES(name, size, help) COLUMN(name, BYTES, help)
#define LEVELS(name, count, help) COLUMN(name, LEVELS, help, .min = 1, .max = 255)
#define FLOAT REAL
#define LINE(name, help) COLUMN(name, LINE, help)
#define CACHE(Type, name) COLUMN(name, CACHE, NULL)
#define STATE .kind = TABLE_STATE
#define ACCESS .kind = TABLE_ACCESS
#define HISTORY(...) .kind = TABLE_HISTORY, .retention = {.rows = __VA_ARGS__}
#define LIMITED_BY(key) .limit_offset = offsetof(HistoryRules, key)
#define MARKS_COMMANDS .command_offset = offsetof(Self, command_seq)
#define RECENT_DAYS .day_offset = offsetof(Self, day)
#define WHILE_LIVING(column) .person_offset = offsetof(Self, column)
#define TABLE(name, Type, kind, id_name, help, ...)                                                \
    case TABLE_##name: {                                                                           \
        typedef Type##Table Self;                                                                  \
        static const Column list[] = {__VA_ARGS__};                                                \
        static const TableInfo info = {                                                            \
            #name, #id_name, help, list, COUNT_OF(list) - CACHES_##name, COUNT_OF(list), kind};    \
        return &info;                                                                              \
    }

const TableInfo *table_info(TableId table)
{
    switch (table) {
#include "schema/tables.def"
    default:
        abort();
    }
}

#define VIEW(name, help, select) {#name, help, select},
const ViewInfo all_views[] = {
#include "schema/views.def"
    {NULL, NULL, NULL}};

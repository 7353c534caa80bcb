#include "cli/trip_file.h"
#include "command/command.h"
#include "sim/travel/trips.h"
#include <csv.h>
#include <errno.h>
#include <string.h>

enum {
    FIELDS_MAX = 64,
    LINE_MAX_BYTES = 65536,
    COMMAND_BYTES = 3900,
    TRIPS_MAX = 10000000,
};

enum {
    DEPART,
    FROM,
    TO,
    KIND,
    COLUMNS
};

static const char *const column_names[COLUMNS] = {"depart_s", "from_node", "to_node", "kind"};

typedef struct {
    const World *world;
    Map nodes; /* By OpenStreetMap id. */
    Error *error;
    bool failed;
    bool has_header;
    size_t header_count;
    size_t positions[COLUMNS]; /* One more than each column's, or 0. */
    Text row;                  /* Its fields so far, each ending in a NUL. */
    size_t starts[FIELDS_MAX], field_count;
    size_t trip_count;
    Text trips; /* The commands' arguments, with a NUL between. */
    size_t command_start;
} Reader;

static void on_field(void *bytes, size_t size, void *context)
{
    Reader *reader = context;
    if (reader->field_count == FIELDS_MAX)
        return;
    reader->starts[reader->field_count++] = reader->row.count;
    vec_reserve(&reader->row, reader->row.count + size + 1);
    if (size)
        memcpy(reader->row.items + reader->row.count, bytes, size);
    reader->row.count += size;
    vec_push(&reader->row, '\0');
}

static char *field(Reader *reader, size_t position)
{
    static char none[1];
    return position && position <= reader->field_count
               ? text_trim(reader->row.items + reader->starts[position - 1])
               : none;
}

/* Rows above the header, such as a title, are passed over. */
static bool read_header(Reader *reader)
{
    memset(reader->positions, 0, sizeof reader->positions);
    reader->header_count = reader->field_count;
    const char *twice = NULL;
    for (size_t position = 1; position <= reader->field_count; position++) {
        for (char *space; (space = strchr(field(reader, position), ' '));)
            *space = '_';
        for (int column = 0; column < COLUMNS; column++) {
            if (strcasecmp(field(reader, position), column_names[column]) != 0)
                continue;
            twice = reader->positions[column] ? column_names[column] : twice;
            reader->positions[column] = position;
        }
    }
    reader->has_header =
        reader->positions[DEPART] && reader->positions[FROM] && reader->positions[TO];
    return !reader->has_header || !twice ||
           error_set(reader->error, "two columns are called %s", twice);
}

static bool read_node(Reader *reader, int column, Id *node)
{
    char *text = field(reader, reader->positions[column]);
    /* Data frames write whole numbers with a point. */
    char *point = strchr(text, '.');
    if (point && !point[1 + strspn(point + 1, "0")])
        *point = '\0';
    int64_t id;
    if (!text_to_int(text, &id))
        return error_set(reader->error, "%s '%.40s' is not a node's id", column_names[column],
                         text);
    if (reader->nodes.count)
        *node = map_get(&reader->nodes, (uint64_t)id);
    else
        *node = id > 0 && id <= INT32_MAX && table_find(&reader->world->node.rows, (Id)id) != NO_ROW
                    ? (Id)id
                    : 0;
    return *node || error_set(reader->error, "%s %s is not on any of the town's roads",
                              column_names[column], text);
}

static bool read_trip(Reader *reader)
{
    const char *depart = field(reader, reader->positions[DEPART]);
    const char *kind_name = field(reader, reader->positions[KIND]);
    double depart_s;
    Id from = 0, to = 0;
    int kind = VEHICLE_CAR;
    /* As a decimal comma would give. */
    if (*field(reader, reader->header_count + 1))
        return error_set(reader->error, "the row has more fields than the header");
    if (!text_to_real(depart, &depart_s) || depart_s < 0 || depart_s > TRIP_WAIT_MAX_TICKS * TICK_S)
        return error_set(reader->error,
                         "depart_s '%.40s' is not a number of seconds, such as 0 or 12.5", depart);
    if (!read_node(reader, FROM, &from) || !read_node(reader, TO, &to) ||
        (*kind_name && !enum_parse(&enum_vehicle_kind, kind_name, &kind, reader->error)))
        return false;
    if (++reader->trip_count + reader->world->trip.rows.count > TRIPS_MAX)
        return error_set(reader->error, "over %d trips", TRIPS_MAX);

    if (reader->trips.count - reader->command_start > COMMAND_BYTES) {
        vec_push(&reader->trips, '\0');
        reader->command_start = reader->trips.count;
    }
    text_append(&reader->trips, kind == VEHICLE_CAR ? "%u %u %u;" : "%u %u %u %s;",
                (unsigned)ceil(depart_s / TICK_S), from, to, enum_vehicle_kind.values[kind]);
    return true;
}

static void on_row(int terminator, void *context)
{
    (void)terminator;
    Reader *reader = context;
    bool empty = true;
    for (size_t position = 1; empty && position <= reader->field_count; position++)
        empty = !*field(reader, position);
    if (!empty && !reader->failed)
        reader->failed = !(reader->has_header ? read_trip(reader) : read_header(reader));
    reader->field_count = reader->row.count = 0;
}

/* Up to and including its end, which may be CR, LF or both. Returns its size. */
static size_t read_line(FILE *file, char *line)
{
    size_t size = 0;
    int byte = 0;
    while (byte != '\n' && byte != '\r' && size < LINE_MAX_BYTES &&
           (byte = getc_unlocked(file)) != EOF)
        line[size++] = (char)byte;
    if (byte == '\r' && (byte = getc_unlocked(file)) != '\n')
        ungetc(byte, file);
    line[size] = '\0';
    return size;
}

/* Returns the number of the line at which it stopped. */
static size_t read_lines(Reader *reader, FILE *file, struct csv_parser *parser)
{
    char *line = memory_new(LINE_MAX_BYTES + 1, 1);
    size_t number = 0;
    for (size_t size; !reader->failed && (size = read_line(file, line));) {
        size_t mark = number++ == 0 && strncmp(line, "\uFEFF", 3) == 0 ? 3 : 0;
        /* The header says which separator the file uses. */
        if (!reader->has_header)
            csv_set_delim(parser, strchr(line, '\t') ? '\t' : (strchr(line, ';') ? ';' : ','));
        if (strlen(line) != size)
            reader->failed =
                !error_set(reader->error, "this is not UTF-8 text; save it as CSV UTF-8");
        else if (size == LINE_MAX_BYTES || parser->entry_pos > LINE_MAX_BYTES)
            reader->failed = !error_set(reader->error, "a row is over %d bytes", LINE_MAX_BYTES);
        else
            csv_parse(parser, line + mark, size - mark, on_field, on_row, reader);
    }
    csv_set_opts(parser, CSV_STRICT | CSV_STRICT_FINI);
    if (csv_fini(parser, on_field, on_row, reader) != 0 && !reader->failed)
        reader->failed = !error_set(reader->error, "a quotation is never closed");
    free(line);
    return number;
}

static bool read_file(Reader *reader, const char *path)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(reader->error, "cannot read %s: %s", path, strerror(errno));
    struct csv_parser parser;
    csv_init(&parser, 0);
    size_t line = read_lines(reader, file, &parser);
    int failure = ferror(file) ? errno : 0;
    csv_free(&parser);
    fclose(file);
    if (failure)
        return error_set(reader->error, "cannot read %s: %s", path, strerror(failure));
    if (reader->failed)
        return error_context(reader->error, "%s line %zu", path, line);
    return reader->has_header ||
           error_set(reader->error, "%s has no header line with depart_s, from_node and to_node",
                     path);
}

bool trip_file_apply(World *world, const char *path, Error *error)
{
    Reader reader = {.world = world, .error = error};
    FOR_ROWS (row, &world->node) {
        if (world->node.osm_id[row])
            map_set(&reader.nodes, (uint64_t)world->node.osm_id[row], world->node.rows.id[row]);
    }
    bool ok = read_file(&reader, path);
    for (size_t at = 0; ok && at < reader.trips.count; at += strlen(reader.trips.items + at) + 1) {
        Command command;
        Outcome outcome;
        Arguments arguments = {&(Argument){"trips", reader.trips.items + at}, 1};
        ok = (command_parse(&command, "add_trips", arguments, &outcome.error) &&
              command_run(world, &(Controls){0}, (Player){HOST_NAME, ROLE_HOST}, &command,
                          &outcome)) ||
             error_set(error, "%s: %s", path, outcome.error.text);
    }
    map_free(&reader.nodes);
    vec_free(&reader.row);
    vec_free(&reader.trips);
    return ok;
}

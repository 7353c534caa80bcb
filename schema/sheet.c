#include "schema/sheet.h"
#include "common/text.h"
#include "schema/sheet_number.h"
#include <csv.h>
#include <errno.h>
#include <string.h>

enum {
    FIELDS_MAX = 64,
    LINE_MAX_BYTES = 65536,
    CELLS_MAX_BYTES = 1000000000,
};

typedef struct {
    const Sheet *sheet;
    Error *error;
    bool failed;
    bool has_header;
    size_t header_count;
    size_t positions[SHEET_COLUMNS_MAX]; /* One more than each column's, or 0. */
    Text row;                            /* Its fields so far, each ending in a NUL. */
    size_t starts[FIELDS_MAX], field_count;
    size_t *line;

    /* A number may depend on those below it, so the rows are held until all are read. */
    NumberStyle style, column_styles[SHEET_COLUMNS_MAX];
    Text cells;        /* Those of the named columns, each ending in a NUL. */
    VEC(size_t) lines; /* Of the rows. */
} Reader;

static void append_field(Text *fields, const char *bytes, size_t size)
{
    vec_reserve(fields, fields->count + size + 1);
    if (size)
        memcpy(fields->items + fields->count, bytes, size);
    fields->count += size;
    vec_push(fields, '\0');
}

static void on_field(void *bytes, size_t size, void *context)
{
    Reader *reader = context;
    if (reader->field_count == FIELDS_MAX)
        return;
    reader->starts[reader->field_count++] = reader->row.count;
    append_field(&reader->row, bytes, size);
}

static char *field(Reader *reader, size_t position)
{
    static char none[1];
    return position && position <= reader->field_count
               ? text_trim(reader->row.items + reader->starts[position - 1])
               : none;
}

/* What follows the name, or a word for it, at the start of a heading; or NULL. */
static const char *after_word(const char *heading, const char *name, size_t length, char then)
{
    static const char *const synonyms[][2] = {{"lon", "longitude"},
                                              {"lon", "long"},
                                              {"lon", "lng"},
                                              {"lat", "latitude"},
                                              {"x", "x_m"},
                                              {"y", "y_m"},
                                              {"from", "origin"},
                                              {"from", "orig"},
                                              {"from", "o"},
                                              {"from", "start"},
                                              {"to", "destination"},
                                              {"to", "dest"},
                                              {"to", "d"},
                                              {"to", "end"},
                                              {"vehicles", "count"},
                                              {"vehicles", "trips"},
                                              {"vehicles", "flow"},
                                              {"vehicles", "volume"},
                                              {"vehicles", "aadt"},
                                              {"vehicles", "adt"},
                                              {"vehicles", "dtv"},
                                              {"link", "link_id"},
                                              {"direction", "dir"},
                                              {"from", "min"},
                                              {"to", "max"},
                                              {"distance", "dist_group"},
                                              {"distance", "band"},
                                              {"distance", "distance_band"},
                                              {"distance", "distance_km"},
                                              {"distance", "distance_m"},
                                              {"distance", "distance_(km)"},
                                              {"distance", "distance_(m)"},
                                              {"mode", "main_mode"},
                                              {"share", "percent"},
                                              {"share", "trips"},
                                              {"share", "mode_share"},
                                              {"walk", "foot"},
                                              {"walk", "walking"},
                                              {"bicycle", "bike"},
                                              {"bicycle", "cycle"},
                                              {"bicycle", "cycling"},
                                              {"car", "driver"},
                                              {"car", "car_driver"},
                                              {"passenger", "ride"},
                                              {"passenger", "car_passenger"},
                                              {"transit", "pt"},
                                              {"transit", "bus"},
                                              {"transit", "public_transport"}};
    if (strncasecmp(heading, name, length) == 0 && heading[length] == then)
        return heading + length;
    for (size_t i = 0; i < COUNT_OF(synonyms); i++) {
        size_t other = strlen(synonyms[i][1]);
        if (strlen(synonyms[i][0]) == length && strncmp(name, synonyms[i][0], length) == 0 &&
            strncasecmp(heading, synonyms[i][1], other) == 0 && heading[other] == then)
            return heading + other;
    }
    return NULL;
}

/* Word by word, so that origin_latitude is from_lat. */
static bool is_called(const char *heading, const char *name)
{
    for (;;) {
        size_t length = strcspn(name, "_");
        heading = after_word(heading, name, length, name[length]);
        if (!heading || !name[length])
            return heading != NULL;
        heading++;
        name += length + 1;
    }
}

/* Joins its words as a column's name does, and drops a per cent sign that follows them. */
static void tidy_heading(char *heading)
{
    static const char *const units[] = {"_(%)", "_%"};
    for (char *space; (space = strchr(heading, ' '));)
        *space = '_';
    char *last = strrchr(heading, '_');
    for (size_t i = 0; last && i < COUNT_OF(units); i++) {
        if (strcmp(last, units[i]) == 0)
            *last = '\0';
    }
}

bool sheet_is_called(char *cell, const char *name)
{
    tidy_heading(cell);
    return is_called(cell, name);
}

/* Rows above the header, such as a title, are passed over. */
static bool read_header(Reader *reader)
{
    memset(reader->positions, 0, sizeof reader->positions);
    reader->header_count = reader->field_count;
    const char *const *names = reader->sheet->columns;
    bool present[SHEET_COLUMNS_MAX] = {0}, exact[SHEET_COLUMNS_MAX] = {0},
         twice[SHEET_COLUMNS_MAX] = {0};
    for (size_t position = 1; position <= reader->field_count; position++) {
        char *heading = field(reader, position);
        tidy_heading(heading);
        for (int column = 0; names[column]; column++) {
            /* A column's own name goes before a synonym. */
            bool is_exact = strcasecmp(heading, names[column]) == 0;
            if (!is_called(heading, names[column]) || is_exact < exact[column])
                continue;
            twice[column] = present[column] && is_exact == exact[column];
            present[column] = true;
            exact[column] = is_exact;
            reader->positions[column] = position;
        }
    }
    const Sheet *sheet = reader->sheet;
    reader->has_header = !sheet->is_header || sheet->is_header(sheet->context, present);
    for (size_t column = 0; column < sheet->required; column++)
        reader->has_header &= present[column];
    for (size_t column = 0; reader->has_header && names[column]; column++) {
        reader->positions[column] *= present[column];
        if (present[column] && twice[column])
            return error_set(reader->error, "two columns are called %s", names[column]);
    }
    return true;
}

static bool hold_row(Reader *reader)
{
    for (size_t column = 0; reader->sheet->columns[column]; column++) {
        char *cell = field(reader, reader->positions[column]);
        if (column < reader->sheet->numbers) {
            if (reader->sheet->has_percents && *cell && cell[strlen(cell) - 1] == '%') {
                cell[strlen(cell) - 1] = '\0';
                cell = text_trim(cell);
            }
            number_style_learn(&reader->style, cell);
            number_style_learn(&reader->column_styles[column], cell);
        }
        append_field(&reader->cells, cell, strlen(cell));
    }
    vec_push(&reader->lines, *reader->line);
    return reader->cells.count + reader->lines.count * sizeof(size_t) <= CELLS_MAX_BYTES ||
           error_set(reader->error, "the table is over %d GB", CELLS_MAX_BYTES / 1000000000);
}

static bool read_row(Reader *reader)
{
    /* As a decimal comma would give. */
    if (*field(reader, reader->header_count + 1))
        return error_set(reader->error, "the row has more fields than the header");
    if (reader->sheet->numbers)
        return hold_row(reader);
    char *cells[SHEET_COLUMNS_MAX];
    for (size_t column = 0; reader->sheet->columns[column]; column++)
        cells[column] = field(reader, reader->positions[column]);
    return reader->sheet->take(reader->sheet->context, cells, reader->error);
}

static bool take_held_rows(Reader *reader)
{
    const Sheet *sheet = reader->sheet;
    char *next = reader->cells.items, *cells[SHEET_COLUMNS_MAX];
    NumberStyle styles[SHEET_COLUMNS_MAX];
    for (size_t column = 0; column < sheet->numbers; column++)
        styles[column] = number_style_of_column(&reader->column_styles[column], &reader->style);
    FOR_EACH (line, &reader->lines) {
        *reader->line = *line;
        for (size_t column = 0; sheet->columns[column]; column++) {
            cells[column] = next;
            next += strlen(next) + 1;
            if (column < sheet->numbers &&
                !number_make_plain(&styles[column], cells[column], reader->error))
                return error_context(reader->error, "%s", sheet->columns[column]);
        }
        if (!sheet->take(sheet->context, cells, reader->error))
            return false;
    }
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
        reader->failed = !(reader->has_header ? read_row(reader) : read_header(reader));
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

static void read_lines(Reader *reader, FILE *file, struct csv_parser *parser)
{
    char *line = memory_new(LINE_MAX_BYTES + 1, 1);
    for (size_t size; !reader->failed && (size = read_line(file, line));) {
        size_t mark = (*reader->line)++ == 0 && strncmp(line, "\uFEFF", 3) == 0 ? 3 : 0;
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
    reader->style.semicolons = csv_get_delim(parser) == ';';
}

static bool refuse_headless(const Sheet *sheet, const char *path, Error *error)
{
    Text names = {0};
    for (size_t i = 0; i < sheet->required; i++)
        text_append(&names, "%s%s", !i ? "" : (i + 1 < sheet->required ? ", " : " and "),
                    sheet->columns[i]);
    error_set(error, "%s has no header line with %s", path,
              sheet->wanted ? sheet->wanted : names.items);
    vec_free(&names);
    return false;
}

bool sheet_read_stream(const Sheet *sheet, FILE *file, const char *name, size_t *line, Error *error)
{
    Reader reader = {.sheet = sheet, .error = error, .line = line};
    *line = 0;
    struct csv_parser parser;
    csv_init(&parser, 0);
    read_lines(&reader, file, &parser);
    int failure = ferror(file) ? errno : 0;
    csv_free(&parser);
    bool ok = !failure && !reader.failed && take_held_rows(&reader);
    vec_free(&reader.row);
    vec_free(&reader.cells);
    vec_free(&reader.lines);
    if (failure)
        return error_set(error, "cannot read %s: %s", name, strerror(failure));
    if (!ok)
        return error_context(error, "%s line %zu", name, *line);
    return reader.has_header || refuse_headless(sheet, name, error);
}

bool sheet_read(const Sheet *sheet, const char *path, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return error_set(error, "cannot read %s: %s", path, strerror(errno));
    size_t line;
    bool ok = sheet_read_stream(sheet, file, path, &line, error);
    fclose(file);
    return ok;
}

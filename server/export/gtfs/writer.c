#include "export/gtfs/writer.h"
#include "export/degrees.h"
#include "found/import/projection.h"
#include <csv.h>
#include <string.h>
#include <xxhash.h>
#include <zip.h>

enum {
    /* 2000-01-01, so that the same town gives the same bytes. */
    DOS_DATE = (2000 - 1980) << 9 | 1 << 5 | 1,
    COMPRESSION_LEVEL = 6,
};

static bool claim(Map *taken, const char *id)
{
    return *id && map_add(taken, XXH3_64bits(id, strlen(id)));
}

FeedIds feed_ids_of(const Table *table, const Span *imported)
{
    FeedIds ids = {0};
    Map taken = {0};
    for (Row row = 0; row <= table->end; row++) {
        const char *id = row < table->end && table->id[row] ? table_text(table, imported[row]) : "";
        vec_push(&ids, claim(&taken, id) ? text_format("%s", id) : NULL);
    }
    uint32_t number = 0;
    FOR_EACH (id, &ids) {
        for (bool is_new = *id; !is_new; is_new = claim(&taken, *id)) {
            free(*id);
            *id = text_format("borough-%u", ++number);
        }
    }
    map_free(&taken);
    return ids;
}

size_t writer_begin(FeedWriter *writer, const char *name, const char *header)
{
    vec_push(&writer->files, (FeedFile){.name = name});
    writer_print(writer, writer->files.count - 1, "%s\n", header);
    return writer->files.count - 1;
}

void writer_cell(FeedWriter *writer, size_t file, const char *text)
{
    Text *out = &writer->files.items[file].text;
    if (strpbrk(text, ",\"\r\n")) {
        size_t size = csv_write(NULL, 0, text, strlen(text));
        vec_reserve(out, out->count + size);
        out->count += csv_write(out->items + out->count, size, text, strlen(text));
        text = "";
    }
    text_append(out, "%s,", text);
}

void writer_place(FeedWriter *writer, size_t file, Point at)
{
    /* To a millimetre, which gives the same centimetre back. */
    Point degrees = degrees_of(writer->world, at);
    writer_print(writer, file, "%.8f,%.8f,", degrees.y, longitude_wrap(degrees.x));
}

void writer_time(FeedWriter *writer, size_t file, uint32_t time_s)
{
    writer_print(writer, file, "%02u:%02u:%02u,", time_s / 3600, time_s / 60 % 60, time_s % 60);
}

static bool add_file(zip_t *zip, const FeedFile *file)
{
    if (!strchr(file->text.items, '\n')[1])
        return true;
    zip_source_t *source = zip_source_buffer(zip, file->text.items, file->text.count, 0);
    zip_int64_t index = source ? zip_file_add(zip, file->name, source, 0) : -1;
    if (index < 0)
        zip_source_free(source);
    return index >= 0 && zip_file_set_dostime(zip, (zip_uint64_t)index, 0, DOS_DATE, 0) == 0 &&
           zip_set_file_compression(zip, (zip_uint64_t)index, ZIP_CM_DEFLATE, COMPRESSION_LEVEL) ==
               0;
}

bool writer_zip(const FeedWriter *writer, FILE *out, Error *error)
{
    zip_source_t *bytes = zip_source_buffer_create(NULL, 0, 0, NULL);
    zip_t *zip = bytes ? zip_open_from_source(bytes, ZIP_TRUNCATE, NULL) : NULL;
    bool ok = zip || error_set(error, "there is no memory for the zip");
    if (ok) {
        zip_source_keep(bytes);
        FOR_EACH (file, &writer->files)
            ok = ok && add_file(zip, file);
        if (!ok || zip_close(zip) != 0) {
            ok = error_set(error, "cannot make the zip: %s", zip_strerror(zip));
            zip_discard(zip);
        }
    }
    if (ok && zip_source_open(bytes) == 0) {
        char buffer[1 << 16];
        for (zip_int64_t size; (size = zip_source_read(bytes, buffer, sizeof buffer)) > 0;)
            fwrite(buffer, 1, (size_t)size, out);
        zip_source_close(bytes);
    }
    zip_source_free(bytes);
    return ok;
}

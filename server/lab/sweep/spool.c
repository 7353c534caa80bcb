#include "lab/sweep/spool.h"
#include "store/database.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

bool spool_append(const char *path, const json_t *entry, Error *error)
{
    FILE *file = fopen(path, "abe");
    bool ok = (file && json_dumpf(entry, file, JSON_COMPACT) == 0 && fputc('\n', file) != EOF &&
               fflush(file) == 0 && fsync(fileno(file)) == 0) ||
              error_set(error, "cannot write %s: %s", path, strerror(errno));
    if (file)
        fclose(file);
    folder_sync(path);
    return ok;
}

json_t *spool_read(const char *path, Error *error)
{
    FILE *file = fopen(path, "rbe");
    if (!file && errno == ENOENT)
        return json_array();
    json_t *entries = json_array();
    char *line = NULL;
    for (size_t room = 0; file && getline(&line, &room, file) > 0;)
        json_array_append_new(entries, json_loads(line, 0, NULL));
    if (!file || ferror(file)) {
        error_set(error, "cannot read %s: %s", path, strerror(errno));
        json_decref(entries);
        entries = NULL;
    }
    free(line);
    if (file)
        fclose(file);
    return entries;
}

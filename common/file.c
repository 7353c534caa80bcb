#include "common/file.h"
#include <errno.h>
#include <stdio.h>
#include <string.h>

enum {
    READ_BYTES = 65536
};

int file_read(Text *bytes, const char *path, size_t max_bytes)
{
    FILE *file = fopen(path, "rbe");
    if (!file)
        return errno;
    do {
        vec_reserve(bytes, bytes->count + READ_BYTES + 1);
        bytes->count += fread(bytes->items + bytes->count, 1, READ_BYTES, file);
    } while (!feof(file) && !ferror(file) && bytes->count <= max_bytes);
    bytes->items[bytes->count] = '\0';
    int failure = ferror(file) ? errno : bytes->count > max_bytes ? EFBIG : 0;
    fclose(file);
    return failure;
}

char *path_folder(const char *path)
{
    const char *slash = strrchr(path, '/');
    return text_format("%.*s", slash ? (int)(slash + 1 - path) : 0, path);
}

char *path_from(const char *folder, const char *path)
{
    return text_format("%s%s", *path == '/' ? "" : folder, path);
}

char *path_stem(const char *path)
{
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return text_format("%.*s", (int)(dot && dot > name ? (size_t)(dot - name) : strlen(name)),
                       name);
}

/* client/web/assets.h
 *
 * The web client's files, embedded by the build. Everything returned lives as long as the program.
 */
#pragma once
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    const char *path, *content_type;
    const char *bytes;
    size_t size;
    const char *gzipped;
    size_t gzipped_size;
} WebAsset;

/* Looks a file up by its URL path. "/" and "/index.html" are the page. */
bool web_asset_find(const char *path, WebAsset *asset);

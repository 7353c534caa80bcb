/* common/file.h
 *
 * Whole files in memory, and the parts of their paths.
 */
#pragma once
#include "common/text.h"

/* Fills an empty Text, with a NUL after its bytes. Returns 0 or an errno, which is EFBIG for a file
 * of more than max_bytes. Free the Text either way. */
int file_read(Text *bytes, const char *path, size_t max_bytes);

/* Each returns a text for the caller to free. A folder is empty or ends in a slash. */
char *path_folder(const char *path);
char *path_from(const char *folder, const char *path);
/* A file's name without its folder or ending. */
char *path_stem(const char *path);

/* server/lab/ini_file.h
 *
 * The INI text of a scenario or a sweep, with the line of each part. A value goes on over the lines
 * that are indented further than its key. Sections and keys are in lower case.
 */
#pragma once
#include "common/error.h"
#include "common/text.h"

typedef struct {
    char *key, *value;
    int line;
} Entry;

typedef struct {
    char *kind, *name; /* Of [kind name]; the name may be empty. */
    int line;
    VEC(Entry) entries;
} Section;

typedef struct {
    char *origin; /* What messages call the file. */
    VEC(Section) sections;
} IniFile;

/* Returns a UTF-8 file of up to 1 MiB, for the caller to free. */
char *ini_file_read_file(const char *path, Error *error);
/* Free it whether or not this succeeds. */
bool ini_file_parse(IniFile *ini, const char *origin, const char *text, Error *error);
void ini_file_free(IniFile *ini);

/* Puts the file and the line before the error, and returns false. */
bool ini_file_blame(const IniFile *ini, int line, Error *error);
/* Refuses a word that is not in a list that ends with NULL, and suggests the nearest. */
bool ini_file_knows(const char *word, const char *const *known, const char *what, Error *error);
/* Refuses a key that is not known, or is given twice. NULL knows any; `repeatable` may be NULL. */
bool section_check(const IniFile *ini, const Section *section, const char *const *known,
                   const char *repeatable, Error *error);
/* NULL if it is not there. */
const Entry *section_entry(const Section *section, const char *key);
/* Leaves `value` as it is if the key is not there. */
bool section_int(const IniFile *ini, const Section *section, const char *key, int64_t min,
                 int64_t max, int64_t *value, Error *error);
/* Whether it is a lower-case letter, and then up to 59 more of those, digits and underscores. */
bool is_plain_name(const char *name);

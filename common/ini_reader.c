#include "common/ini_reader.h"
#include "common/text.h"
#include <ctype.h>
#include <ini.h>
#include <string.h>

/* Handing a continuation to inih as a key's value has it strip the comment as well. */
#define CONTINUATION_PREFIX "more="

/* inih tells its handler neither the line's number nor of an empty section, and cuts a section's
 * name short. So it is given one line at a time, and those are kept track of here. */
typedef struct {
    const IniDialect *dialect;
    IniHandler *handler;
    void *context;
    Error *error;
    IniLine line;
    Text section;
    size_t key_indent; /* SIZE_MAX while there is no value to continue. */
    bool refused;      /* By the handler. */
} Reader;

static int on_value(void *user, const char *section, const char *key, const char *value)
{
    (void)section;
    Reader *reader = user;
    IniLine line = reader->line;
    line.key = key;
    line.value = value;
    reader->refused = !reader->handler(reader->context, &line, reader->error);
    return !reader->refused;
}

static bool read_line(Reader *reader, size_t indent, const char *text, size_t size)
{
    const IniDialect *dialect = reader->dialect;
    if (size > (size_t)dialect->line_max_bytes)
        return error_set(reader->error, "longer than %d bytes", dialect->line_max_bytes);
    bool continues = dialect->continues && indent > reader->key_indent;
    if (size == 0 || *text == '#' || (*text == ';' && !continues))
        return true;
    reader->line.kind = continues ? INI_CONTINUATION : *text == '[' ? INI_HEADING : INI_ENTRY;

    char *copy = text_format("%s%.*s", continues ? CONTINUATION_PREFIX : "", (int)size, text);
    int status = ini_parse_string(copy, on_value, reader);
    free(copy);
    if (status != 0)
        return !reader->refused && error_set(reader->error, "%s", dialect->expected);
    if (reader->line.kind == INI_ENTRY)
        reader->key_indent = indent;
    if (reader->line.kind != INI_HEADING)
        return true;
    reader->key_indent = SIZE_MAX;
    reader->section.count = 0;
    text_append(&reader->section, "%.*s", (int)strcspn(text + 1, "]"), text + 1);
    reader->line.section = reader->section.items;
    return reader->handler(reader->context, &reader->line, reader->error);
}

bool ini_read(const char *origin, const char *text, const IniDialect *dialect, IniHandler *handler,
              void *context, Error *error)
{
    ini_allow_multiline = false;
    ini_inline_comment_prefixes = (char *)dialect->comment_marks;
    ini_use_stack = true;
    ini_max_line = dialect->line_max_bytes + (int)sizeof(CONTINUATION_PREFIX "\r\n");

    Reader reader = {dialect, handler, context, error, .line.section = "", .key_indent = SIZE_MAX};
    bool ok = true;
    while (ok && *text) {
        reader.line.number++;
        text += strncmp(text, "\uFEFF", 3) == 0 ? 3 : 0;
        size_t indent = strspn(text, " \t\f\v"), size = strcspn(text + indent, "\r\n");
        ok = read_line(&reader, indent, text + indent, size);
        text += indent + size;
        text += *text == '\r';
        text += *text == '\n';
    }
    vec_free(&reader.section);
    return ok || error_context(error, "%s line %d", origin, reader.line.number);
}

char *ini_name(const char *text)
{
    char *copy = text_format("%s", text);
    const char *trimmed = text_trim(copy);
    memmove(copy, trimmed, strlen(trimmed) + 1);
    for (char *at = copy; *at; at++)
        *at = (char)tolower((unsigned char)*at);
    return copy;
}

char *ini_unquoted(const char *text)
{
    size_t size = strlen(text);
    if (size >= 2 && (*text == '"' || *text == '\'') && text[size - 1] == *text)
        return text_format("%.*s", (int)size - 2, text + 1);
    return text_format("%s", text);
}

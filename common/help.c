#include "common/help.h"
#include "common/json_each.h"
#include "common/text.h"
#include <string.h>

enum {
    PAGE_WIDTH = 80,
    TEXT_COLUMN = 24,
    HANGING_INDENT = 6,
};

struct Help {
    json_t *page;
    json_t *entries, *arguments; /* The latest of each, owned by the page. */
};

static void append(json_t *object, const char *key, json_t *item)
{
    json_array_append_new(json_object_get(object, key), item);
}

Help *help_new(const char *program, const char *subcommand, const char *usage, const char *summary,
               const char *details, const Example *examples)
{
    Help *help = memory_new(1, sizeof *help);
    help->page = json_pack("{ss ss? ss ss ss ss? s[] s[] s[]}", "program", program, "subcommand",
                           subcommand, "version", BOROUGH_VERSION, "usage", usage, "summary",
                           summary, "details", details, "options", "lists", "examples");
    for (; examples && examples->command; examples++)
        append(help->page, "examples",
               json_pack("{ss ss}", "purpose", examples->purpose, "command", examples->command));
    return help;
}

void help_add_option(Help *help, const char *name, const char *placeholder, const char *text)
{
    append(help->page, "options",
           json_pack("{ss+++ ss}", "term", "--", name, placeholder ? " " : "",
                     placeholder ? placeholder : "", "text", text));
}

void help_add_list(Help *help, const char *heading, const char *place)
{
    help->entries = json_array();
    append(help->page, "lists",
           json_pack("{ss ss so}", "heading", heading, "place", place, "entries", help->entries));
}

void help_add_entry(Help *help, const char *term, const char *text)
{
    help->arguments = json_array();
    json_array_append_new(help->entries, json_pack("{ss ss so}", "term", term, "text", text,
                                                   "arguments", help->arguments));
}

void help_add_argument(Help *help, const char *key, const char *text, const char *const *choices,
                       size_t count)
{
    json_t *names = json_array();
    Text all = {0};
    text_append(&all, "%s", text);
    for (size_t i = 0; i < count; i++) {
        json_array_append_new(names, json_string(choices[i]));
        text_append(&all, "%s%s%s", i ? ", " : " One of: ", choices[i], i + 1 < count ? "" : ".");
    }
    json_array_append_new(
        help->arguments, json_pack("{ss ss so}", "term", key, "text", all.items, "choices", names));
    vec_free(&all);
}

/* Starts at `column`, goes on at `indent` when a line is full, and returns the last column. */
static int print_wrapped(FILE *out, const char *text, int column, int indent)
{
    for (bool first = true; *(text += strspn(text, " ")); first = false) {
        int length = (int)strcspn(text, " ");
        if (!first && column + 1 + length > PAGE_WIDTH)
            column = fprintf(out, "\n%*s", indent, "") - 1;
        else if (!first)
            column += fprintf(out, " ");
        column += fprintf(out, "%.*s", length, text);
        text += length;
    }
    return column;
}

static void print_paragraph(FILE *out, const char *text)
{
    fputc('\n', out);
    print_wrapped(out, text, 0, 0);
    fputc('\n', out);
}

static void print_entries(FILE *out, const char *heading, const json_t *owner, const char *key)
{
    int column = 0;
    JSON_EACH (entry, json_object_get(owner, key)) {
        int wanted = (int)strlen(json_text_at(entry, "term")) + 4;
        column = wanted > column ? wanted : column;
    }
    /* Where a term takes over half the line, every text goes below its term. */
    column = column > PAGE_WIDTH / 2 ? HANGING_INDENT : column > TEXT_COLUMN ? TEXT_COLUMN : column;

    fprintf(out, "\n%s:\n", heading);
    JSON_EACH (entry, json_object_get(owner, key)) {
        int end = print_wrapped(out, json_text_at(entry, "term"), fprintf(out, "  "), 4);
        if (end + 2 > column)
            fprintf(out, "\n%*s", column, "");
        else
            fprintf(out, "%*s", column - end, "");
        print_wrapped(out, json_text_at(entry, "text"), column, column);
        fputc('\n', out);
    }
}

static void print_page(FILE *out, const json_t *page)
{
    fprintf(out, "Usage: %s %s [OPTION]...\n", json_text_at(page, "program"),
            json_text_at(page, "usage"));
    print_paragraph(out, json_text_at(page, "summary"));
    if (*json_text_at(page, "details"))
        print_paragraph(out, json_text_at(page, "details"));
    JSON_EACH (list, json_object_get(page, "lists"))
        print_entries(out, json_text_at(list, "heading"), list, "entries");
    print_entries(out, "Options", page, "options");
    JSON_EACH (example, json_object_get(page, "examples"))
        fprintf(out, "%s  # %s\n  %s\n", example_index ? "" : "\nExamples:\n",
                json_text_at(example, "purpose"), json_text_at(example, "command"));
}

static const json_t *find_topic(const json_t *page, const char *topic)
{
    JSON_EACH (list, json_object_get(page, "lists")) {
        JSON_EACH (entry, json_object_get(list, "entries")) {
            const char *term = json_text_at(entry, "term");
            if (json_array_size(json_object_get(entry, "arguments")) > 0 &&
                strcspn(term, " ") == strlen(topic) && strncmp(term, topic, strlen(topic)) == 0)
                return entry;
        }
    }
    return NULL;
}

static void help_free(Help *help)
{
    json_decref(help->page);
    free(help);
}

void help_print(Help *help, FILE *out, const char *topic)
{
    const json_t *entry = topic ? find_topic(help->page, topic) : NULL;
    if (entry) {
        print_wrapped(out, json_text_at(entry, "term"), 0, 4);
        fputc('\n', out);
        print_paragraph(out, json_text_at(entry, "text"));
        print_entries(out, "Arguments", entry, "arguments");
    } else {
        print_page(out, help->page);
    }
    help_free(help);
}

void help_print_json(Help *help, FILE *out)
{
    json_dumpf(help->page, out, JSON_COMPACT);
    fputc('\n', out);
    help_free(help);
}

/* What a command returned, a line to an entry, with the cards and places that it names as links. */
#include "client/terminal/pane/pages.h"
#include <ctype.h>
#include <string.h>

/* Reads the likes of "person 12", if `ending` follows. */
static Address read_address(const char *text, char ending)
{
    for (int subject = SUBJECT_NONE + 1; subject < SUBJECTS; subject++) {
        size_t size = strlen(enum_subject.values[subject]);
        if (strncmp(text, enum_subject.values[subject], size) != 0 || text[size] != ' ' ||
            !isdigit((unsigned char)text[size + 1]))
            continue;
        char *end;
        long long id = strtoll(text + size, &end, 10);
        if (*end == ending && id <= INT32_MAX)
            return card_address((Subject)subject, id);
    }
    return (Address){0};
}

static Place read_place(const char *line)
{
    for (const char *at = line; (at = strstr(at, " at ")); at++) {
        char *comma, *end;
        double x = (double)strtol(at + strlen(" at "), &comma, 10);
        if (*comma != ',')
            continue;
        double y = (double)strtol(comma + 1, &end, 10);
        if (end > comma + 1)
            return (Place){true, {x, y}};
    }
    return (Place){0};
}

/* A line may end in " (subject id)" and " [order]". */
static void add_line(Sheet *sheet, char *line, bool at_once)
{
    static const char cause[] = "  ← ";
    Entry entry = {
        .kind = ENTRY_TEXT, .leads_to = read_address(line, ','), .place = read_place(line)};
    char *bracket = strrchr(line, '['), *last = line + strlen(line) - 1;
    if (bracket && *last == ']') {
        *bracket = *last = 0;
        entry.order = bracket + 1;
        entry.at_once = at_once;
    }
    char *parenthesis = strrchr(line, '(');
    if (parenthesis && read_address(parenthesis + 1, ')').kind) {
        entry.leads_to = read_address(parenthesis + 1, ')');
        *parenthesis = 0;
    }
    if (strncmp(line, cause, strlen(cause)) == 0) {
        entry.kind = ENTRY_CAUSE;
        line += strlen(cause);
    }
    sheet_add(sheet, entry, "%s", line);
}

void write_answer(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    sheet_title(sheet, page->question, "");
    char *copy = text_format("%s", page->answer), *rest = copy;
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line)
            add_line(sheet, line, false);
    }
    free(copy);
}

/* Days are headings, and entries are indented less than their links. */
void write_chronicle(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    sheet_title(sheet, "Chronicle", "");
    char *copy = text_format("%s", page->answer), *rest = copy;
    for (char *line; (line = strsep(&rest, "\n"));) {
        size_t indent = strspn(line, " ");
        if (strncmp(line, "Day ", strlen("Day ")) == 0)
            sheet_heading(sheet, line);
        else if (indent == 2)
            sheet_add(sheet, (Entry){.kind = ENTRY_TEXT}, "%s", line + indent);
        else if (line[indent])
            add_line(sheet, line + indent, true);
    }
    free(copy);
}

/* The first line says since when, and entries are indented under their headings. */
void write_away(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    sheet_title(sheet, "While you were away", "Enter opens a line");
    char *copy = text_format("%s", page->answer), *rest = copy;
    sheet_add(sheet, (Entry){.kind = ENTRY_TEXT}, "%s", strsep(&rest, "\n"));
    for (char *line; (line = strsep(&rest, "\n"));) {
        if (*line == ' ')
            add_line(sheet, line + strspn(line, " "), false);
        else if (*line)
            sheet_heading(sheet, line);
    }
    free(copy);
}

void write_found(Sheet *sheet, const Page *page, const Session *session)
{
    (void)session;
    sheet_title(sheet, "Found", "");
    char *copy = text_format("%s", page->answer), *rest = copy;
    for (char *line; (line = strsep(&rest, "\n"));) {
        Address address = read_address(strsep(&line, "\t"), 0);
        const char *name = strsep(&line, "\t");
        if (name)
            sheet_add(sheet, (Entry){.kind = ENTRY_TEXT, .label = line, .leads_to = address}, "%s",
                      name);
    }
    free(copy);
}

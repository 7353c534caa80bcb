#include "schema/sheet_number.h"
#include "common/memory.h"
#include <string.h>

static const char digits[] = "0123456789";
/* The marks come first. The rest only ever stand between thousands. */
static const char *const separators[] = {".",      ",",      " ",      "'",
                                         "\u00A0", "\u202F", "\u2009", "\u2019"};

enum {
    NONE = -1
};

/* Positions in `separators`, or NONE. */
typedef struct {
    int grouping, decimal;
    int either; /* The only mark of a number such as 1,234. */
} Marks;

static int separator_at(const char *text)
{
    for (int i = 0; *text && i < (int)COUNT_OF(separators); i++) {
        if (strncmp(text, separators[i], strlen(separators[i])) == 0)
            return i;
    }
    return NONE;
}

static bool is_exponent(const char *text)
{
    if (*text != 'e' && *text != 'E')
        return false;
    text += 1 + (text[1] == '+' || text[1] == '-');
    return *text && !text[strspn(text, digits)];
}

/* Finds none in what is not a number. */
static Marks find_marks(const char *text)
{
    const Marks none = {NONE, NONE, NONE};
    text += *text == '+' || *text == '-';
    size_t leading = strspn(text, digits), groups = 0;
    bool may_group = leading >= 1 && leading <= 3 && *text != '0';
    text += leading;
    int first = separator_at(text);
    for (; may_group && first != NONE && separator_at(text) == first; groups++) {
        const char *group = text + strlen(separators[first]);
        if (strspn(group, digits) != 3 || is_exponent(group + 3))
            break;
        text = group + 3;
    }
    if (groups == 1 && first < MARKS && !*text)
        return (Marks){NONE, NONE, first};
    Marks marks = {groups ? first : NONE, separator_at(text), NONE};
    if (marks.decimal == NONE)
        return *text ? none : marks;
    if (marks.decimal >= MARKS || marks.decimal == marks.grouping)
        return none;
    size_t fraction = strspn(++text, digits);
    return leading + fraction && (!text[fraction] || is_exponent(text + fraction)) ? marks : none;
}

void number_style_learn(NumberStyle *style, const char *text)
{
    Marks marks = find_marks(text);
    if (marks.decimal != NONE)
        style->decimal[marks.decimal] = true;
    if (marks.grouping != NONE && marks.grouping < MARKS)
        style->grouping[marks.grouping] = true;
    style->whole |= *text && !text[strspn(text, digits)];
}

NumberStyle number_style_of_column(const NumberStyle *column, const NumberStyle *file)
{
    NumberStyle style = *file;
    if (!column->whole || column->decimal[MARK_POINT] || column->decimal[MARK_COMMA])
        return style;
    /* Among counts, the mark that the file's fractions do not have is that of thousands. */
    style.grouping[MARK_POINT] |= file->decimal[MARK_COMMA] && !file->decimal[MARK_POINT];
    style.grouping[MARK_COMMA] |= file->decimal[MARK_POINT] && !file->decimal[MARK_COMMA];
    /* A spreadsheet with decimal commas keeps what was pasted with points as it was. */
    style.decimal[MARK_POINT] &= !file->semicolons;
    return style;
}

static bool refuse(const char *text, Mark mark, Error *error)
{
    int whole = (int)strcspn(text, separators[mark]);
    return error_set(error,
                     "'%s' could be a fraction or thousands; write %s0 for the one, or %.*s%s for "
                     "the other",
                     text, text, whole, text, text + whole + 1);
}

bool number_make_plain(const NumberStyle *style, char *text, Error *error)
{
    Marks marks = find_marks(text);
    if (marks.either != NONE) {
        Mark mark = (Mark)marks.either;
        bool usual = mark == MARK_POINT && !style->semicolons && !style->decimal[MARK_COMMA];
        bool grouping = style->grouping[mark];
        bool decimal = style->decimal[mark] || (usual && !grouping);
        if (decimal == grouping)
            return refuse(text, mark, error);
        *(decimal ? &marks.decimal : &marks.grouping) = marks.either;
    }
    if (marks.decimal == NONE && marks.grouping == NONE)
        return true;
    char *out = text;
    while (*text) {
        int separator = separator_at(text);
        if (separator == NONE)
            *out++ = *text;
        else if (separator == marks.decimal)
            *out++ = '.';
        text += separator == NONE ? 1 : strlen(separators[separator]);
    }
    *out = '\0';
    return true;
}

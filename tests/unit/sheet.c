#include "schema/sheet.h"
#include "common/text.h"
#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static bool take(void *context, char **cells, Error *error)
{
    (void)error;
    text_append(context, "%s|", cells[0]);
    return true;
}

/* `expected` is the cells of the column n, each with a bar after it, or a part of the refusal. */
static void expect(const char *csv, const char *expected)
{
    int file = memfd_create("sheet", 0);
    dprintf(file, "%s", csv);
    char *path = text_format("/proc/self/fd/%d", file);
    Text cells = {0};
    Error error;
    if (sheet_read(&(Sheet){{"n", "x", "note"}, 1, 2, take, .context = &cells}, path, &error))
        cr_expect_str_eq(cells.items, expected);
    else
        cr_expect(strstr(error.text, expected), "%s gave: %s", csv, error.text);
    vec_free(&cells);
    free(path);
    close(file);
}

Test(sheet, a_number_may_have_either_decimal_mark_and_groups_of_thousands)
{
    expect("n;note\n10,5\n-0,125\n,5\n1234,567\n1,234E-05\n", "10.5|-0.125|.5|1234.567|1.234E-05|");
    expect("n;note\n1.234,5\n9.000.000.001\n1 234,5\n1\u202F234\n1'234.5\n",
           "1234.5|9000000001|1234.5|1234|1234.5|");
    expect("n,note\n\"1,234.5\"\n\"10,5\"\n", "1234.5|10.5|");
}

Test(sheet, the_other_numbers_say_what_a_mark_means)
{
    expect("n;note\n1,000\n0,005\n", "1.000|0.005|");
    expect("n;note\n1.234\n10.5\n", "1.234|10.5|");
    expect("n;note\n1.234\n1.234.567\n", "1234|1234567|");
    expect("n,note\n\"1,234\"\n\"1,234.5\"\n", "1234|1234.5|");
    expect("n,note\n1.234\n", "1.234|");
    expect("n\tnote\n1.234\n", "1.234|");
}

Test(sheet, an_ambiguous_number_is_refused_with_its_line_and_the_fix)
{
    expect("n;note\n7;0,5\n\n1,234\n", "line 4: n: '1,234' could be a fraction or thousands; write "
                                       "1,2340 for the one, or 1234 for the other");
    expect("n;note\n1.234\n", "line 2: n: '1.234' could be");
    expect("n,note\n\"1,234\"\n0.5\n", "line 2: n: '1,234' could be");
    expect("n\tnote\n1.234\n0,5\n", "line 2: n: '1.234' could be");
    expect("n;note\n1,234\n0,5\n1,234,567\n", "line 2: n: '1,234' could be");
}

Test(sheet, a_column_of_counts_is_read_by_the_fractions_beside_it)
{
    expect("n;x\n1.008;-51,15\n7;0\n", "1008|7|");
    expect("n,x\n\"1,008\",-51.15\n7,0\n", "1008|7|");
    expect("n;x\n1.008;-51.15\n7;0\n", "line 2: n: '1.008' could be");
}

Test(sheet, what_is_no_number_is_left_alone)
{
    expect("n;note\n1,2,3\n1.23.456\n12 34\n1,5 s\n,\n1.234.5\n",
           "1,2,3|1.23.456|12 34|1,5 s|,|1.234.5|");
}

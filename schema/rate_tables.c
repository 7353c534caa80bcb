/* Turns the CSV tables that a rule names into lines of rates by age. */
#include "common/file.h"
#include "schema/rules.h"
#include "schema/sheet.h"
#include <string.h>

/* A life table must go on at least to here. Its last rate holds from then on. */
enum {
    OLD_AGE_YEARS = 85
};

typedef struct {
    const char *key;
    const char *columns[2], *rate_keys[2]; /* The second of each may be NULL. */
    bool whole_life;
} TableForm;

static const TableForm forms[] = {
    {"mortality_table",
     {"male_qx", "female_qx"},
     {"male_deaths_by_age", "female_deaths_by_age"},
     true},
    {"fertility_table", {"births_per_woman_year"}, {"births_by_age"}, false},
};

typedef struct {
    const TableForm *form;
    bool seen[RULE_AGES_MAX];
    double rates[2][RULE_AGES_MAX];
    int first_age, last_age;
} Reading;

static bool take_row(void *context, char **cells, Error *error)
{
    Reading *reading = context;
    double years;
    if (!text_to_real(cells[0], &years) || years < 0 || years >= RULE_AGES_MAX ||
        years != (int)years)
        return error_set(error, "age '%.40s' is not a whole number from 0 to %d", cells[0],
                         RULE_AGES_MAX - 1);
    int age = (int)years;
    if (reading->seen[age])
        return error_set(error, "age %d comes twice", age);
    reading->seen[age] = true;
    reading->first_age = age < reading->first_age ? age : reading->first_age;
    reading->last_age = age > reading->last_age ? age : reading->last_age;

    for (int i = 0; i < 2 && reading->form->columns[i]; i++) {
        double *rate = &reading->rates[i][age];
        if (!text_to_real(cells[1 + i], rate) || *rate < 0 || *rate > 1)
            return error_set(error, "%s '%.40s' is not a chance from 0 to 1",
                             reading->form->columns[i], cells[1 + i]);
    }
    return true;
}

static bool check_ages(const Reading *reading, const char *path, Error *error)
{
    bool whole_life = reading->form->whole_life;
    if (reading->last_age < 0)
        return error_set(error, "%s has no rows", path);
    int last = whole_life && reading->last_age < OLD_AGE_YEARS ? OLD_AGE_YEARS : reading->last_age;
    for (int age = whole_life ? 0 : reading->first_age; age <= last; age++) {
        if (!reading->seen[age])
            return error_set(error, "%s has a gap: no row for age %d", path, age);
    }
    return true;
}

static void store_rates(RuleBook *book, const Reading *reading, const char *origin)
{
    for (int i = 0; i < 2 && reading->form->columns[i]; i++) {
        Text list = {0};
        text_append(&list, "%s", "");
        for (int age = 0; age <= reading->last_age; age++)
            text_append(&list, "%s%.12g", age ? ", " : "", reading->rates[i][age]);
        rulebook_set(book, "life", reading->form->rate_keys[i], list.items, origin);
        vec_free(&list);
    }
}

/* An empty name goes back to the formula. */
static bool read_table(RuleBook *book, const TableForm *form, const RuleLine *line,
                       const char *folder, Error *error)
{
    char *path = path_from(folder, line->value);
    char *origin = text_format("%s", line->origin);
    Reading reading = {.form = form, .first_age = RULE_AGES_MAX, .last_age = -1};
    size_t count = form->columns[1] ? 3 : 2;
    Sheet sheet = {{"age", form->columns[0], form->columns[1]},
                   count,
                   count,
                   .take = take_row,
                   .context = &reading};
    bool ok =
        !*line->value || (sheet_read(&sheet, path, error) && check_ages(&reading, path, error));
    if (ok) {
        /* Only the file's name is kept, so that the town's hash does not depend on its folder. */
        const char *slash = strrchr(line->value, '/');
        char name[RULE_TEXT_SIZE];
        text_clean(name, sizeof name, slash ? slash + 1 : line->value);
        rulebook_set(book, "life", form->key, name, origin);
        store_rates(book, &reading, origin);
    } else {
        error_context(error, "%s", origin);
    }
    free(origin);
    free(path);
    return ok;
}

bool rulebook_read_tables(RuleBook *book, const char *folder, Error *error)
{
    for (const TableForm *form = forms; form < forms + COUNT_OF(forms); form++) {
        const RuleLine *line = rulebook_find(book, "life", form->key);
        if (line && line->layer == book->layers && !read_table(book, form, line, folder, error))
            return false;
    }
    return true;
}

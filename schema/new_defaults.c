#include "schema/new_defaults.h"
#include <string.h>

/* What the first release had. A file sets only what it changes in these sections. */
static const char first_sections[] =
    "good.grain good.flour good.bread good.milk good.cheese good.timber good.planks "
    "good.furniture good.wool good.cloth good.clothes good.stone good.materials good.ore "
    "good.tools good.care good.meals good.shows good.paperwork good.repairs process.teaching "
    "process.farm process.mill process.bakery process.dairy process.creamery process.forestry "
    "process.sawmill process.joinery process.pasture process.weaver process.tailor process.quarry "
    "process.yard process.smithy process.clinic process.cafe process.theatre process.office "
    "process.garage disease.flu style.footpath style.cycle_path style.cycle_street "
    "style.parking_street style.bus_street style.wide_street style.avenue";
static const char first_keys_of_goods_and_processes[] =
    "wanted_per_day food service care material spoils_per_day import_price title building skills "
    "inputs aids outputs land visited";

typedef struct {
    RuleBook given; /* All but the new sections' default lines. */
    RuleBook defaults;
    bool saved;
    /* A line for each default section that the user has replaced, and for each that cannot work,
     * whose value says why. */
    RuleBook replaced, left_out;
} Merge;

static const char gaps[] = ", \t";

static bool has_word(const char *list, const char *word)
{
    for (size_t size, wanted = strlen(word); *(list += strspn(list, gaps)); list += size) {
        size = strcspn(list, gaps);
        if (size == wanted && strncasecmp(list, word, size) == 0)
            return true;
    }
    return false;
}

static Strings split_words(const char *list)
{
    Strings words = {0};
    for (size_t size; *(list += strspn(list, gaps)); list += size) {
        size = strcspn(list, gaps);
        vec_push(&words, text_format("%.*s", (int)size, list));
    }
    return words;
}

bool rule_section_is_new(const char *section)
{
    return rule_section_is_named(section) && !has_word(first_sections, section);
}

/* What follows a prefix such as "good.", or NULL. */
static const char *name_after(const char *prefix, const char *section)
{
    return strncmp(section, prefix, strlen(prefix)) == 0 ? section + strlen(prefix) : NULL;
}

static bool lists_good(const RuleLine *line, const char *good_section)
{
    const char *name = name_after("good.", good_section);
    return name && has_word("inputs aids outputs", line->key) && has_word(line->value, name);
}

/* Whether a good or process was written by someone who knew of the new defaults. A setting that is
 * laid over it later says nothing of that. */
static bool uses_new_key(const RuleBook *book, const char *section)
{
    const RuleLine *first = NULL;
    bool uses = false;
    FOR_EACH (line, &book->lines) {
        if (line->layer == 0 || strcmp(line->section, section) != 0 ||
            (first && line->layer > first->layer))
            continue;
        uses = (uses && line->layer == first->layer) ||
               !has_word(first_keys_of_goods_and_processes, line->key);
        first = line;
    }
    return uses;
}

/* Whether a process or a disease has the keys that it cannot do without. */
static bool is_whole(const RuleBook *book, const char *section)
{
    if (name_after("disease.", section))
        return rulebook_find(book, section, "transmission_per_day") &&
               rulebook_find(book, section, "infectious_days");
    return rulebook_find(book, section, "building") && rulebook_find(book, section, "skills") &&
           rulebook_find(book, section, "outputs");
}

/* A good is the user's own if their rules supply it without the new defaults. */
static bool is_own_good(const Merge *merge, const char *section)
{
    const RuleBook *given = &merge->given;
    bool made = false, used = rulebook_find(given, section, "wanted_per_day");
    FOR_EACH (line, &given->lines) {
        if (!lists_good(line, section))
            continue;
        bool amends = rule_section_is_new(line->section) && !is_whole(given, line->section);
        bool makes = strcmp(line->key, "outputs") == 0;
        if (makes && (amends || uses_new_key(given, line->section)))
            return false;
        made |= makes;
        used |= !amends;
    }
    return !uses_new_key(given, section) &&
           (merge->saved || made || (used && rulebook_find(given, section, "import_price")));
}

/* Any other lines under a new default's name are changes to it. */
static void find_replaced(Merge *merge)
{
    FOR_EACH (line, &merge->defaults.lines) {
        const char *section = line->section;
        if (rule_section_is_new(section) && rulebook_has(&merge->given, section) &&
            !rulebook_find(&merge->given, section, line->key) &&
            (name_after("good.", section) ? is_own_good(merge, section)
                                          : is_whole(&merge->given, section)))
            rulebook_set(&merge->replaced, section, "", "", "");
    }
}

static bool is_gained(const Merge *merge, const char *section)
{
    return rule_section_is_named(section) && !rulebook_has(&merge->given, section) &&
           !rulebook_has(&merge->left_out, section);
}

/* Whether any section of the line's kind, such as any good, sets its key. */
static bool knows_key(const RuleBook *book, const RuleLine *wanted)
{
    size_t stem = strcspn(wanted->section, ".") + 1;
    FOR_EACH (line, &book->lines) {
        if (strncmp(line->section, wanted->section, stem) == 0 &&
            strcmp(line->key, wanted->key) == 0)
            return true;
    }
    return false;
}

/* A saved town may have dropped a line on purpose, so its sections gain only keys that are new. */
static bool is_added(const Merge *merge, const RuleLine *line)
{
    if (!rulebook_has(&merge->given, line->section))
        return is_gained(merge, line->section);
    return rule_section_is_named(line->section) && !rulebook_has(&merge->replaced, line->section) &&
           !rulebook_find(&merge->given, line->section, line->key) &&
           !(merge->saved && knows_key(&merge->given, line));
}

static void copy_line(RuleBook *book, const RuleLine *line, const char *origin)
{
    rulebook_set(book, line->section, line->key, line->value, origin);
    rulebook_find(book, line->section, line->key)->layer = line->layer;
}

static bool is_amended(const Merge *merge, const char *section)
{
    return !merge->saved && rule_section_is_new(section) &&
           rulebook_has(&merge->defaults, section) && !rulebook_has(&merge->replaced, section);
}

/* A change to a new section does not move it. The origin of a line that may yet be left out is its
 * section. */
static RuleBook assemble(const Merge *merge)
{
    RuleBook book = {.layers = merge->given.layers};
    FOR_EACH (line, &merge->given.lines) {
        if (!is_amended(merge, line->section))
            copy_line(&book, line, line->origin);
    }
    FOR_EACH (line, &merge->defaults.lines) {
        const RuleLine *given = rulebook_find(&merge->given, line->section, line->key);
        if (is_added(merge, line))
            copy_line(&book, line, is_gained(merge, line->section) ? line->section : line->origin);
        else if (given && is_amended(merge, line->section))
            copy_line(&book, given, given->origin);
    }
    FOR_EACH (line, &merge->given.lines) {
        if (is_amended(merge, line->section))
            copy_line(&book, line, line->origin);
    }
    FOR_EACH (section, &merge->given.order)
        vec_push(&book.order, text_format("%s", *section));
    return book;
}

static void leave_out(Merge *merge, const char *section, const char *why)
{
    rulebook_set(&merge->left_out, section, "", why, "");
}

/* The user's good is not the one that a new process means. */
static void leave_out_users_of_replaced_goods(Merge *merge)
{
    FOR_EACH (good, &merge->replaced.lines) {
        char *why = text_format("this town has its own [%s]", good->section);
        FOR_EACH (line, &merge->defaults.lines) {
            if (lists_good(line, good->section) && is_gained(merge, line->section))
                leave_out(merge, line->section, why);
        }
        free(why);
    }
}

/* False if the error is not about a section that would be gained. */
static bool leave_out_culprit(Merge *merge, const Error *error)
{
    FOR_EACH (line, &merge->defaults.lines) {
        const char *rest = name_after(line->section, error->text);
        if (rest && *rest == ':' && is_gained(merge, line->section)) {
            leave_out(merge, line->section, rest + 2);
            return true;
        }
    }
    return false;
}

/* False if every good that would be gained is imported, or is listed by a process. */
static bool leave_out_unmade_good(Merge *merge, const RuleBook *book)
{
    FOR_EACH (good, &merge->defaults.lines) {
        if (!name_after("good.", good->section) || !is_gained(merge, good->section))
            continue;
        bool listed = rulebook_find(book, good->section, "import_price");
        FOR_EACH (line, &book->lines)
            listed = listed || lists_good(line, good->section);
        if (!listed) {
            leave_out(merge, good->section, "no process makes it");
            return true;
        }
    }
    return false;
}

/* False once nothing more is to be left out. */
static bool leave_out_next(Merge *merge, const RuleBook *book)
{
    Error error;
    Rules *rules = rules_compile(book, &error);
    bool more = rules ? leave_out_unmade_good(merge, book) : leave_out_culprit(merge, &error);
    free(rules);
    return more;
}

/* A section that every town has, such as a great work, cannot be left out. For a skill that the
 * user has removed, its default takes the one that they put in that place. */
static void follow_renamed_skills(Merge *merge, Text *notes)
{
    const char *names = rulebook_find(&merge->given, "skills", "names")->value;
    Strings own = split_words(names),
            usual = split_words(rulebook_find(&merge->defaults, "skills", "names")->value);
    FOR_EACH (line, &merge->given.lines) {
        if (line->layer > 0 || strcmp(line->key, "skills") != 0 ||
            rule_section_is_named(line->section) || own.count != usual.count)
            continue;
        Text list = {0};
        bool renamed = false;
        for (size_t i = 0; i < usual.count; i++) {
            if (!has_word(line->value, usual.items[i]))
                continue;
            bool kept = has_word(names, usual.items[i]);
            renamed |= !kept;
            if (kept || !has_word(line->value, own.items[i]))
                text_append(&list, "%s%s", list.count ? ", " : "",
                            kept ? usual.items[i] : own.items[i]);
        }
        if (renamed) {
            text_append(notes, "with this town's skills, %s.skills = %s\n", line->section,
                        list.items);
            free(line->value);
            line->value = text_format("%s", list.items);
        }
        vec_free(&list);
    }
    strings_free(&own);
    strings_free(&usual);
}

static void list_gains(const Merge *merge, Text *notes)
{
    const char *listed = "";
    FOR_EACH (line, &merge->defaults.lines) {
        const RuleLine *given = rulebook_find(&merge->given, line->section, line->key);
        if (!is_added(merge, line) && !(given && given->layer == 0))
            continue;
        if (!is_gained(merge, line->section))
            text_append(notes, "new rule %s.%s = %s\n", line->section, line->key,
                        (given ? given : line)->value);
        else if (strcmp(listed, line->section) != 0)
            text_append(notes, "new rules [%s]\n", listed = line->section);
    }
}

static void merge_defaults(RuleBook *book, bool saved, Text *notes)
{
    Merge merge = {.given.layers = book->layers, .saved = saved};
    rulebook_read_defaults(&merge.defaults);
    FOR_EACH (line, &book->lines) {
        if (line->layer > 0 || !rule_section_is_new(line->section))
            copy_line(&merge.given, line, line->origin);
    }
    FOR_EACH (section, &book->order)
        vec_push(&merge.given.order, text_format("%s", *section));
    follow_renamed_skills(&merge, notes);
    find_replaced(&merge);
    leave_out_users_of_replaced_goods(&merge);
    do {
        rulebook_free(book);
        *book = assemble(&merge);
    } while (leave_out_next(&merge, book));

    if (saved)
        list_gains(&merge, notes);
    FOR_EACH (line, &merge.replaced.lines)
        text_append(notes, "this town's own [%s] takes the place of the new default\n",
                    line->section);
    FOR_EACH (line, &merge.left_out.lines)
        text_append(notes, "the new rules [%s] do not fit this town's, and are left out: %s\n",
                    line->section, line->value);
    rulebook_free(&merge.given);
    rulebook_free(&merge.defaults);
    rulebook_free(&merge.replaced);
    rulebook_free(&merge.left_out);
}

/* All that a merge would do to the defaults alone. */
static void put_new_sections_last(RuleBook *book)
{
    VEC(RuleLine) later = {0};
    size_t kept = 0;
    FOR_EACH (line, &book->lines) {
        if (rule_section_is_new(line->section))
            vec_push(&later, *line);
        else
            book->lines.items[kept++] = *line;
    }
    FOR_EACH (line, &later)
        book->lines.items[kept++] = *line;
    vec_free(&later);
}

void rulebook_fit_defaults(RuleBook *book, Text *notes)
{
    bool changed = false;
    FOR_EACH (line, &book->lines)
        changed |= line->layer > 0;
    if (changed)
        merge_defaults(book, false, notes);
    else
        put_new_sections_last(book);
}

void rulebook_gain_defaults(RuleBook *book, Text *notes)
{
    merge_defaults(book, true, notes);
}

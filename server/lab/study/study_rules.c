#include "lab/study/study_rules.h"

void rulebook_make_study(RuleBook *book)
{
    static const struct {
        const char *section, *key, *value;
    } lines[] = {
        {"clock", "day_ticks", "172800"}, {"clock", "days_per_year", "365"},
        {"clock", "starts", "00:00"},     {"clock", "steady", "yes"},
        {"history", "whole", "yes"},      {"shocks", "enabled", "no"},
        {"caretaker", "enabled", "no"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        rulebook_set(book, lines[i].section, lines[i].key, lines[i].value, "--study");
    book->layers++;
}

#include "sim/roads/street_names.h"
#include "common/text.h"
#include <ctype.h>
#include <string.h>

enum {
    CONTRACTION_LETTERS_MAX = 4, /* As in "rd" and "blvd". */
    PREFIX_LETTERS_LEAST = 3,
};

char *street_key(const char *name)
{
    char *key = text_folded(name), *end = key, before = ' ';
    for (const char *at = key; *at; at++) {
        char letter = (char)(*at & 0x80 || isalnum((unsigned char)*at) ? *at : ' ');
        /* Those who have no key for ü type ue. */
        bool stands_for_umlaut = letter == 'e' && strchr("aou", before);
        if (*at != '\'' && !stands_for_umlaut && (letter != ' ' || before != ' '))
            before = *end++ = letter;
    }
    end -= end > key && before == ' ';
    *end = '\0';
    return key;
}

/* What is left of a name that starts with the typed letters, whatever the spaces; or NULL. */
static const char *after_letters(const char *typed, const char *name)
{
    for (; *typed; typed++) {
        if (*typed == ' ')
            continue;
        name += *name == ' ';
        if (*name++ != *typed)
            return NULL;
    }
    return name;
}

static const char *next_word(const char *word)
{
    word += strcspn(word, " ");
    return word + (*word == ' ');
}

/* A number is never short for another. */
static bool word_stands_for(const char *typed, const char *word)
{
    size_t letters = strcspn(typed, " "), size = strcspn(word, " "), matched = 0;
    if (letters <= size && memcmp(typed, word, letters) == 0)
        return !isdigit((unsigned char)word[letters]);
    if (letters > CONTRACTION_LETTERS_MAX || *typed != *word || !isalpha((unsigned char)*typed))
        return false;
    for (size_t i = 0; i < size && matched < letters; i++)
        matched += word[i] == typed[matched];
    return matched == letters && (letters < 2 || strcspn(typed + 1, "aeiou") >= letters - 1);
}

Likeness street_likeness(const char *typed, const char *name)
{
    if (!*typed || !*name)
        return NAME_UNLIKE;
    const char *rest = after_letters(typed, name);
    if (rest && !*rest)
        return NAME_ALIKE;
    if (strlen(typed) < PREFIX_LETTERS_LEAST)
        return NAME_UNLIKE;
    bool skipped = false;
    for (; *name; name = next_word(name)) {
        if (*typed && word_stands_for(typed, name))
            typed = next_word(typed);
        else
            skipped = true;
    }
    if (!*typed)
        return skipped ? NAME_IN_PART : NAME_ABBREVIATED;
    return rest && !isdigit((unsigned char)*rest) ? NAME_IN_PART : NAME_UNLIKE;
}

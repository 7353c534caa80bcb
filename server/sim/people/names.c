#include "sim/people/names.h"
#include <stdio.h>
#include <string.h>

#define PICK(luck, list) (list)[luck_below(luck, COUNT_OF(list))]

static const char *const female[] = {
    "Ada",     "Agnes",  "Aiko",   "Alice", "Alma",   "Amara", "Amina", "Ana",    "Anika", "Astrid",
    "Beatriz", "Bianca", "Carmen", "Celia", "Chiara", "Clara", "Dalia", "Daphne", "Edith", "Elena",
    "Elif",    "Eliza",  "Emma",   "Esme",  "Esther", "Eva",   "Farah", "Fatima", "Freya", "Grace",
    "Greta",   "Hana",   "Hazel",  "Helen", "Ida",    "Imani", "Ines",  "Ingrid", "Irene", "Iris",
    "Ivy",     "Jana",   "Joy",    "Julia", "June",   "Kaja",  "Keiko", "Lara",   "Leila", "Lena",
    "Lily",    "Lucia",  "Maja",   "Mara",  "Marta",  "Maya",  "Mei",   "Mina",   "Nadia", "Naomi",
    "Nina",    "Nora",   "Olga",   "Paula", "Petra",  "Priya", "Rosa",  "Ruth",   "Sana",  "Sara",
    "Sofia",   "Stella", "Tessa",  "Una",   "Vera",   "Wanda", "Yara",  "Yuki",   "Zara",  "Zoe",
};

static const char *const male[] = {
    "Aaron",  "Adam",  "Ahmed",  "Albert", "Ali",   "Amir",   "Anton",  "Arjun",  "Arthur", "Ben",
    "Boris",  "Bruno", "Carl",   "Daniel", "David", "Diego",  "Edwin",  "Elias",  "Emil",   "Eric",
    "Felix",  "Finn",  "Frank",  "George", "Hamid", "Hans",   "Henry",  "Hugo",   "Ian",    "Idris",
    "Isaac",  "Ivan",  "Jakob",  "James",  "Jonas", "Jorge",  "Josef",  "Kai",    "Kenji",  "Kofi",
    "Lars",   "Leo",   "Liam",   "Louis",  "Luca",  "Marco",  "Martin", "Mateo",  "Max",    "Milan",
    "Nico",   "Noah",  "Oliver", "Omar",   "Oscar", "Otto",   "Pablo",  "Paul",   "Pavel",  "Peter",
    "Rafael", "Ravi",  "Robin",  "Rowan",  "Sami",  "Samuel", "Simon",  "Stefan", "Tariq",  "Theo",
    "Tomas",  "Umar",  "Victor", "Walter", "Wei",   "Xavier", "Yusuf",  "Zane",   "Zoltan", "Emeka",
};

static const char *const surnames[] = {
    "Abara",  "Alvarez", "Andersen", "Bauer",   "Becker",   "Bianchi", "Chen",     "Costa",
    "Diallo", "Dubois",  "Duarte",   "Eriksen", "Fischer",  "Garcia",  "Gruber",   "Haddad",
    "Hansen", "Horvat",  "Huber",    "Ibrahim", "Ito",      "Jansen",  "Kaya",     "Khan",
    "Kim",    "Kovacs",  "Kowalski", "Laine",   "Larsen",   "Lopez",   "Martin",   "Mendes",
    "Mensah", "Meyer",   "Moreau",   "Moretti", "Murphy",   "Nagy",    "Nakamura", "Nguyen",
    "Novak",  "Okafor",  "Olsen",    "Park",    "Patel",    "Pereira", "Petrov",   "Popescu",
    "Quinn",  "Rahman",  "Reyes",    "Rossi",   "Santos",   "Sato",    "Schmid",   "Sharma",
    "Silva",  "Singh",   "Tanaka",   "Torres",  "Virtanen", "Wagner",  "Weber",    "Yilmaz",
};

static const char *const stems[] = {
    "Alder", "Ash",  "Bar",  "Beck", "Black", "Brad", "Bright", "Brook", "Cald", "Clay", "Cross",
    "Dal",   "East", "Elm",  "Fair", "Fen",   "Glen", "Green",  "Hal",   "Hart", "Haw",  "Hazel",
    "Holm",  "King", "Lang", "Lock", "Marl",  "Mill", "Moor",   "North", "Oak",  "Pen",  "Red",
    "Rush",  "Sand", "Shel", "Stan", "Thorn", "Wake", "West",   "Whit",  "Win",
};

static const char *const endings[] = {
    "bridge", "brook", "bury", "by",    "combe", "cott",  "croft", "dale",  "den",
    "field",  "ford",  "gate", "grove", "ham",   "hurst", "land",  "ley",   "low",
    "more",   "ridge", "shaw", "ton",   "well",  "wick",  "wood",  "worth",
};

const char *names_given(Luck *luck, Sex sex)
{
    return sex == SEX_FEMALE ? PICK(luck, female) : PICK(luck, male);
}

static bool is_taken(const char *given, const FullNames *taken)
{
    FOR_EACH (name, taken) {
        if (strcspn(*name, " ") == strlen(given) && strncmp(*name, given, strlen(given)) == 0)
            return true;
    }
    return false;
}

const char *names_for_child(Luck *luck, Sex sex, uint64_t mother_key, uint32_t birth_order,
                            const FullNames *taken)
{
    enum {
        NAMES = COUNT_OF(female),
        PER_BIRTH = NAMES / 16,
        STRIDE = 37, /* Prime to NAMES, and scatters a family over the alphabet. */
    };
    _Static_assert(COUNT_OF(male) == NAMES && NAMES % STRIDE, "every name must be reached");
    uint32_t first = luck_below(luck, PER_BIRTH);
    const char *given = NULL;
    for (uint32_t tried = 0; tried < NAMES && (!given || is_taken(given, taken)); tried++) {
        uint64_t place = mother_key % NAMES +
                         (uint64_t)PER_BIRTH * (birth_order + tried / PER_BIRTH) +
                         (first + tried) % PER_BIRTH;
        given = (sex == SEX_FEMALE ? female : male)[place * STRIDE % NAMES];
    }
    return given;
}

Name names_surname(Luck *luck)
{
    bool compound = luck_chance(luck, 0.6);
    const char *start = compound ? PICK(luck, stems) : PICK(luck, surnames);
    Name name;
    snprintf(name.text, sizeof name.text, "%s%s", start, compound ? PICK(luck, endings) : "");
    return name;
}

Name names_place(uint32_t number)
{
    Name name;
    snprintf(name.text, sizeof name.text, "%s%s", stems[(size_t)number * 11 % COUNT_OF(stems)],
             endings[(size_t)number * 7 % COUNT_OF(endings)]);
    return name;
}

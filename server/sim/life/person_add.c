#include "sim/life/person_add.h"
#include "common/text.h"
#include "sim/life/happiness.h"
#include "sim/life/households.h"
#include "sim/people/names.h"

#define NEWBORN_LEVEL 20.0

static Row add(World *world, Luck *luck, Sex sex, const char *given, const char *surname,
               Row household)
{
    /* The surname may be in the heap that storing the name moves. */
    char *name = text_format("%s %s", given, surname);
    PersonTable *person = &world->person;
    Row row = table_add(&person->rows);
    person->name[row] = table_store_text(&person->rows, name);
    person->sex[row] = (uint8_t)sex;
    person->luck[row] = (int64_t)(luck_bits(luck) >> 1);
    person->health[row] = UINT8_MAX;
    person->happiness[row] = CONTENT_HAPPINESS;
    person->place[row] = world->household.home[household];
    person->since_tick[row] = world_tick(world);
    household_join(world, row, household);
    free(name);
    return row;
}

/* How many of these bits are set in a run of the genome's bytes. Traits share bits with talents. */
static int dose(const uint8_t *genome, int first, int count, unsigned mask)
{
    int bits = 0;
    for (int i = first; i < first + count; i++)
        bits += __builtin_popcount(genome[i] & mask);
    return bits;
}

static void express_genome(World *world, Row row)
{
    static const Eyes eyes[] = {EYES_BLUE,  EYES_BLUE,  EYES_BLUE,  EYES_GREEN, EYES_HAZEL,
                                EYES_BROWN, EYES_BROWN, EYES_BROWN, EYES_BROWN};
    static const Hair hair[] = {HAIR_RED,   HAIR_RED,   HAIR_RED,   HAIR_BLOND, HAIR_BROWN,
                                HAIR_BLACK, HAIR_BLACK, HAIR_BLACK, HAIR_BLACK};
    PersonTable *person = &world->person;
    const uint8_t *genome = person->genome[row];
    person->height_cm[row] = (uint8_t)((person->sex[row] == SEX_MALE ? 177 : 164) +
                                       2.3 * (dose(genome, 0, 16, 0x03) - 16));
    person->eyes[row] = (uint8_t)eyes[dose(genome, 0, 8, 0x80)];
    person->hair[row] = (uint8_t)hair[dose(genome, 8, 8, 0x80)];
    for (int skill = 0; skill < SKILLS; skill++)
        person->skill[row][skill] = (uint8_t)(NEWBORN_LEVEL * person_talent(world, row, skill));
}

Row person_add_stranger(World *world, Luck *luck, Sex sex, const char *surname, Row household)
{
    Name own = names_surname(luck);
    Row row =
        add(world, luck, sex, names_given(luck, sex), surname ? surname : own.text, household);
    for (size_t i = 0; i < sizeof *world->person.genome; i++)
        world->person.genome[row][i] = (uint8_t)luck_bits(luck);
    express_genome(world, row);
    return row;
}

static const char *name_child(const World *world, Luck *luck, Sex sex, Row mother, Row father,
                              Members elder)
{
    const PersonTable *person = &world->person;
    FullNames taken = {0};
    vec_push(&taken, text_of(world, person, name, sex == SEX_FEMALE ? mother : father));
    FOR_EACH (other, &elder) {
        if (person->mother[*other] == person->rows.id[mother] ||
            person->father[*other] == person->rows.id[father])
            vec_push(&taken, text_of(world, person, name, *other));
    }
    const char *given = names_for_child(luck, sex, (uint64_t)person->luck[mother],
                                        person->children[mother], &taken);
    vec_free(&taken);
    return given;
}

Row person_add_child(World *world, Row mother, Row father, Members elder)
{
    PersonTable *person = &world->person;
    Luck luck = luck_for(world_seed(world), "child", (uint64_t)person->luck[mother],
                         person->children[mother]++);
    Sex sex = luck_chance(&luck, 0.512) ? SEX_MALE : SEX_FEMALE;
    const char *given = name_child(world, &luck, sex, mother, father, elder);
    Row row = add(world, &luck, sex, given, person_surname(world, father),
                  person_household(world, mother));
    person->mother[row] = person->rows.id[mother];
    person->father[row] = person->rows.id[father];
    person->birthday[row] =
        (uint16_t)(world_day(world) % (uint32_t)world->rules->clock.days_per_year);
    for (size_t i = 0; i < sizeof *person->genome; i++) {
        uint8_t mask = (uint8_t)luck_bits(&luck);
        person->genome[row][i] =
            (person->genome[father][i] & mask) | (person->genome[mother][i] & ~mask);
    }
    express_genome(world, row);
    return row;
}

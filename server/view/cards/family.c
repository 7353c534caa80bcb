/* A person's family tree and biography. */
#include "view/cards/card.h"

enum {
    RELATIVES_MAX = 12, /* Of each kind. */
    EVENTS_MAX = 40,
};

char *person_face(const World *world, Row row)
{
    const PersonTable *person = &world->person;
    Text face = {0};
    text_append(&face, "%s %d %s %s %d %d ", enum_sex.values[person->sex[row]], person->age[row],
                enum_eyes.values[person->eyes[row]], enum_hair.values[person->hair[row]],
                person->height_cm[row], person->happiness[row]);
    for (size_t i = 0; i < sizeof *person->genome; i++)
        text_append(&face, "%02x", person->genome[row][i]);
    return face.items;
}

static void card_person(Card card, CardRow line, Row person)
{
    char *face = person_face(card.world, person);
    line.subject = SUBJECT_PERSON;
    line.subject_id = card.world->person.rows.id[person];
    line.face = face;
    card_write(card, line, "%s", text_of(card.world, person, name, person));
    free(face);
}

void card_person_aged(Card card, Row person)
{
    char *age = text_format("Aged %d", card.world->person.age[person]);
    card_person(card, (CardRow){.label = age}, person);
    free(age);
}

typedef struct {
    int64_t mother, father;
} Parents;

/* Returns their parents, as far as they are known. */
static Parents list_relative(Card card, const char *label, int64_t id)
{
    const World *world = card.world;
    const DepartedTable *departed = &world->departed;
    Row row = find_of(world, person, id);
    CardRow line = {.label = label, .part = PART_FAMILY};
    if (row != NO_ROW) {
        card_person(card, line, row);
        return (Parents){world->person.mother[row], world->person.father[row]};
    }
    Row record = id ? departed_row(world, id) : NO_ROW;
    if (record == NO_ROW)
        return (Parents){0, 0};
    line.subject = SUBJECT_PERSON;
    line.subject_id = id;
    card_write(card, line, "%s, %s at %d", text_of(world, departed, name, record),
               departed->fate[record] == FATE_DIED ? "died" : "left", departed->age[record]);
    return (Parents){departed->mother[record], departed->father[record]};
}

static void list_ancestors(Card card, Parents parents)
{
    Parents mothers = list_relative(card, "Mother", parents.mother),
            fathers = list_relative(card, "Father", parents.father);
    list_relative(card, "Mother's mother", mothers.mother);
    list_relative(card, "Mother's father", mothers.father);
    list_relative(card, "Father's mother", fathers.mother);
    list_relative(card, "Father's father", fathers.father);
}

void describe_family_of_departed(Card card, Row row)
{
    const PersonTable *person = &card.world->person;
    const DepartedTable *departed = &card.world->departed;
    int64_t id = departed->person[row];
    VEC(struct Child {
        Id id;
        Sex sex;
    }) children = {0};
    FOR_ROWS (other, departed) {
        if (departed->mother[other] == id || departed->father[other] == id)
            vec_push(&children, (struct Child){(Id)departed->person[other], departed->sex[other]});
    }
    FOR_ROWS (other, person) {
        if (person->mother[other] == id || person->father[other] == id)
            vec_push(&children, (struct Child){person->rows.id[other], person->sex[other]});
    }
    if (departed->mother[row] || children.count)
        card_heading(card, "Family");
    list_ancestors(card, (Parents){departed->mother[row], departed->father[row]});
    for (size_t i = 0; i < children.count && i < RELATIVES_MAX; i++)
        list_relative(card, children.items[i].sex == SEX_FEMALE ? "Daughter" : "Son",
                      children.items[i].id);
    vec_free(&children);
}

void describe_family(Card card, Row row)
{
    const PersonTable *person = &card.world->person;
    int64_t id = person->rows.id[row];
    Row kin[3][RELATIVES_MAX];
    size_t counts[3] = {0};
    FOR_ROWS (other, person) {
        bool sibling = (person->mother[row] && person->mother[other] == person->mother[row]) ||
                       (person->father[row] && person->father[other] == person->father[row]);
        bool lodger = person->household[other] == person->household[row] &&
                      person->partner[other] != id &&
                      person->mother[row] != person->rows.id[other] &&
                      person->father[row] != person->rows.id[other];
        int kind = person->mother[other] == id || person->father[other] == id
                       ? 0
                       : (sibling ? 1 : (lodger ? 2 : -1));
        if (other != row && kind >= 0 && counts[kind] < RELATIVES_MAX)
            kin[kind][counts[kind]++] = other;
    }
    if (!person->mother[row] && !person->partner[row] && counts[0] + counts[1] + counts[2] == 0)
        return;
    card_heading(card, "Family");
    list_ancestors(card, (Parents){person->mother[row], person->father[row]});
    list_relative(card, "Partner", person->partner[row]);
    static const char *const labels[3][SEXES] = {
        {"Daughter", "Son"}, {"Sister", "Brother"}, {"Lives with", "Lives with"}};
    for (int kind = 0; kind < 3; kind++) {
        for (size_t i = 0; i < counts[kind]; i++)
            card_person(
                card,
                (CardRow){.label = labels[kind][person->sex[kin[kind][i]]], .part = PART_FAMILY},
                kin[kind][i]);
    }
}

static void describe_event(Card card, Row row)
{
    static const struct {
        const char *words;
        Subject subject;
    } kinds[LIFE_EVENT_KINDS] = {
        [LIFE_FELL_ILL] = {"Fell ill", SUBJECT_NONE},
        [LIFE_MOVED] = {"Moved to ", SUBJECT_BUILDING},
        [LIFE_ENROLLED] = {"Went to ", SUBJECT_SCHOOL},
        [LIFE_HIRED] = {"Began work at ", SUBJECT_COMPANY},
        [LIFE_LOST_JOB] = {"Lost their job at ", SUBJECT_COMPANY},
        [LIFE_RETIRED] = {"Retired from ", SUBJECT_COMPANY},
        [LIFE_FOUNDED_COMPANY] = {"Founded ", SUBJECT_COMPANY},
        [LIFE_BORN] = {"Born to ", SUBJECT_PERSON},
        [LIFE_ARRIVED] = {"Came to town", SUBJECT_NONE},
        [LIFE_PAIRED] = {"Paired with ", SUBJECT_PERSON},
        [LIFE_PARTED] = {"Parted from ", SUBJECT_PERSON},
        [LIFE_WIDOWED] = {"Mourned ", SUBJECT_PERSON},
        [LIFE_HAD_CHILD] = {"Had a child, ", SUBJECT_PERSON},
        [LIFE_DIED] = {"Died", SUBJECT_NONE},
        [LIFE_EMIGRATED] = {"Left town", SUBJECT_NONE},
        [LIFE_GRADUATED] = {"Graduated from ", SUBJECT_SCHOOL},
        [LIFE_BOUGHT_HOME] = {"Bought their home, ", SUBJECT_BUILDING},
        [LIFE_LOST_HOME] = {"Fell into arrears, and lost ", SUBJECT_BUILDING},
        [LIFE_INHERITED] = {"Inherited from ", SUBJECT_PERSON},
    };
    const LifeEventTable *event = &card.world->life_event;
    LifeEventKind kind = event->kind[row];
    char *label = text_format("Aged %d", event->age[row]);
    CardRow line = {.label = label, .part = PART_EVENT};
    card_lead_to(card, &line, kinds[kind].subject, (Id)event->other[row]);
    card_write(card, line, "%s%s",
               kind == LIFE_MOVED && !event->name[row].size ? "Moved house" : kinds[kind].words,
               text_of(card.world, life_event, name, row));
    free(label);
}

void describe_life(Card card, Id person)
{
    const LifeEventTable *event = &card.world->life_event;
    VEC(Row) own = {0};
    FOR_ROWS (row, event) {
        if (event->person[row] == person)
            vec_push(&own, row);
    }
    if (own.count)
        card_heading(card, "Life");
    /* A long life keeps its great events, and the latest of its small ones. */
    for (size_t i = 0; i < own.count; i++) {
        if (i + EVENTS_MAX / 2 >= own.count || own.count <= EVENTS_MAX ||
            event->kind[own.items[i]] >= LIFE_RETIRED || event->kind[own.items[i]] == LIFE_ENROLLED)
            describe_event(card, own.items[i]);
    }
    vec_free(&own);
}

#include "world/kin.h"
#include "world/society.h"

static const char *const roles[SEXES] = {[SEX_FEMALE] = "mother", [SEX_MALE] = "father"};

static int64_t parent_of(const World *world, Row child, Sex sex)
{
    return sex == SEX_FEMALE ? world->person.mother[child] : world->person.father[child];
}

/* One of the living whose mother, or father, has this id; or NO_ROW. */
static Row any_child(const World *world, int64_t parent, Sex sex)
{
    FOR_ROWS (row, &world->person) {
        if (parent_of(world, row, sex) == parent)
            return row;
    }
    return NO_ROW;
}

static bool descends_from(const World *world, Row person, Row ancestor)
{
    Map seen = {0};
    VEC(Row) line = {0};
    vec_push(&line, person);
    for (size_t i = 0; i < line.count; i++) {
        for (Sex sex = 0; sex < SEXES; sex++) {
            Row parent = find_of(world, person, parent_of(world, line.items[i], sex));
            if (parent != NO_ROW && map_add(&seen, world->person.rows.id[parent]))
                vec_push(&line, parent);
        }
    }
    bool found = map_get(&seen, world->person.rows.id[ancestor]);
    map_free(&seen);
    vec_free(&line);
    return found;
}

/* Why someone cannot become a child's parent, or NULL. */
static const char *parent_fault(const World *world, Row child, int64_t id, Sex sex)
{
    const PersonTable *person = &world->person;
    Row parent = find_of(world, person, id),
        partner = find_of(world, person, person->partner[child]);
    if (parent == child)
        return "that is the same person";
    if (partner != NO_ROW && parent == partner)
        return "they are partners";
    if (partner != NO_ROW && parent_of(world, partner, sex) == id)
        return "that would make siblings of two partners";
    if (parent == NO_ROW && any_child(world, id, sex) == NO_ROW)
        return "nobody in town has that id, or has such a parent";
    if (parent == NO_ROW)
        return id > person->rows.id[child] ? "they have gone, and came to town later" : NULL;
    if (descends_from(world, parent, child))
        return "they would be their own ancestor";
    if (person->sex[parent] != sex)
        return sex == SEX_FEMALE ? "he is male" : "she is female";
    return person->age[parent] <= person->age[child] ? "a parent must be the elder" : NULL;
}

bool kin_check_edit(const World *before, const World *after, Id person, Error *error)
{
    Row was = row_of(before, person, person), is = row_of(after, person, person);
    for (Sex sex = 0; sex < SEXES; sex++) {
        int64_t parent = parent_of(after, is, sex);
        const char *fault = parent && parent != parent_of(before, was, sex)
                                ? parent_fault(before, was, parent, sex)
                                : NULL;
        if (fault)
            return error_set(error, "person %lld cannot be the %s of person %u: %s",
                             (long long)parent, roles[sex], person, fault);
    }
    Sex sex = before->person.sex[was];
    Row child = after->person.sex[is] == sex ? NO_ROW : any_child(before, person, sex);
    return child == NO_ROW ||
           error_set(error, "person %u is the %s of person %u, and so must be %s", person,
                     roles[sex], before->person.rows.id[child], enum_sex.values[sex]);
}

#include "world/disease.h"
#include "common/text.h"
#include "world/check.h"
#include <string.h>

static bool check_strains(const World *world, Error *error)
{
    const StrainTable *strain = &world->strain;
    FOR_ROWS (row, strain) {
        Id parent = strain->parent[row];
        if (strain->rows.id[row] != row + 1)
            return check_broken(error, &strain->rows, row, "the strain before it is missing");
        if (parent > row || (parent && strain->disease[parent - 1] != strain->disease[row]))
            return check_broken(error, &strain->rows, row,
                                "its parent is not an earlier strain of its disease");
    }
    return true;
}

static bool is_only(Map *seen, uint64_t key, const Table *table, Row row, Error *error)
{
    bool first = !map_get(seen, key);
    map_set(seen, key, 1);
    return first || check_broken(error, table, row, "repeats an earlier row");
}

static bool check_repeats(const World *world, Map seen[3], Error *error)
{
    FOR_ROWS (row, &world->illness) {
        if (!is_only(&seen[0], world->illness.person[row], &world->illness.rows, row, error))
            return false;
    }
    const ImmunityTable *immunity = &world->immunity;
    FOR_ROWS (row, immunity) {
        uint64_t key = map_key(immunity->person[row], strain_disease(world, immunity->strain[row]));
        if (!is_only(&seen[1], key, &immunity->rows, row, error))
            return false;
    }
    const ShutdownTable *shutdown = &world->shutdown;
    FOR_ROWS (row, shutdown) {
        if (!is_only(&seen[2], (Id)shutdown->building[row], &shutdown->rows, row, error))
            return false;
    }
    return true;
}

bool disease_check(const World *world, Error *error)
{
    Map seen[3] = {0};
    bool ok = check_strains(world, error) && check_repeats(world, seen, error);
    for (size_t i = 0; i < COUNT_OF(seen); i++)
        map_free(&seen[i]);
    return ok;
}

void disease_open(World *world)
{
    FOR_ROWS (row, &world->illness)
        world->person.illness[illness_person(world, row)] = world->illness.rows.id[row];
    const ImmunityTable *immunity = &world->immunity;
    FOR_ROWS (row, immunity)
        map_set(&world->immunity_ids,
                map_key(immunity->person[row], strain_disease(world, immunity->strain[row])),
                immunity->rows.id[row]);
    FOR_ROWS (row, &world->shutdown)
        map_set(&world->shutdown_ids, (Id)world->shutdown.building[row],
                world->shutdown.rows.id[row]);
}

bool disease_named(const World *world, const char *name, Row *disease, Error *error)
{
    FOR_ROWS (row, &world->disease) {
        *disease = row;
        if (strcasecmp(text_of(world, disease, name, row), name) == 0)
            return true;
    }
    Text names = {0};
    FOR_ROWS (row, &world->disease)
        text_append(&names, "%s%s", row ? ", " : "", text_of(world, disease, name, row));
    error_set(error, "there is no disease '%.40s'; the rules have %s", name, names.items);
    vec_free(&names);
    return false;
}

Row infection_of(const World *world, int64_t illness)
{
    /* Illnesses rise with the rows, and only the oldest rows are ever dropped. */
    const InfectionTable *infection = &world->infection;
    Row low = table_next(&infection->rows, 0), high = infection->rows.end;
    while (low < high) {
        Row middle = low + (high - low) / 2;
        if (infection->illness[middle] < illness)
            low = middle + 1;
        else
            high = middle;
    }
    return low < infection->rows.end && infection->illness[low] == illness ? low : NO_ROW;
}

Row toll_of(const World *world, Row district)
{
    FOR_ROWS (row, &world->toll) {
        if (world->toll.district[row] == district_id(district))
            return row;
    }
    return NO_ROW;
}

Row carry_held_by(const World *world, const char *player)
{
    FOR_ROWS (row, &world->carry) {
        if (world->carry.held[row] && strcmp(text_of(world, carry, player, row), player) == 0)
            return row;
    }
    return NO_ROW;
}

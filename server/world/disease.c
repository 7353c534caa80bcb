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

static uint64_t immunity_key(const World *world, Row row)
{
    return map_key(world->immunity.person[row], strain_disease(world, world->immunity.strain[row]));
}

static const char *repeat_fault(Map *seen, uint64_t key)
{
    return map_add(seen, key) ? NULL : "repeats an earlier row";
}

static const char *illness_fault(const World *world, Row row, Map *seen)
{
    return repeat_fault(seen, world->illness.person[row]);
}

static const char *immunity_fault(const World *world, Row row, Map *seen)
{
    return repeat_fault(seen, immunity_key(world, row));
}

static const char *shutdown_fault(const World *world, Row row, Map *seen)
{
    return repeat_fault(seen, (Id)world->shutdown.building[row]);
}

bool disease_check(const World *world, Error *error)
{
    return check_strains(world, error) &&
           check_rows(world, &world->illness.rows, illness_fault, error) &&
           check_rows(world, &world->immunity.rows, immunity_fault, error) &&
           check_rows(world, &world->shutdown.rows, shutdown_fault, error);
}

void disease_open(World *world)
{
    FOR_ROWS (row, &world->illness)
        world->person.illness[illness_person(world, row)] = world->illness.rows.id[row];
    FOR_ROWS (row, &world->immunity)
        map_set(&world->immunity_ids, immunity_key(world, row), world->immunity.rows.id[row]);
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

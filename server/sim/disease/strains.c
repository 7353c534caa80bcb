#include "sim/disease/strains.h"
#include "base/maths.h"
#include "common/text.h"
#include "sim/travel/walking.h"

/* A mutation changes each by up to this factor, either way. */
#define TRANSMISSION_DRIFT 1.2
#define SEVERITY_DRIFT 1.4

static Row add_strain(World *world, Row disease)
{
    StrainTable *strain = &world->strain;
    Row row = table_add(&strain->rows);
    char *name = text_format("%s-%u", text_of(world, disease, name, disease), row + 1);
    strain->name[row] = table_store_text(&strain->rows, name);
    free(name);
    strain->disease[row] = disease + 1;
    strain->day[row] = world_days(world);
    strain->transmission[row] = strain->severity[row] = 1;
    return row;
}

Id strain_original(World *world, Row disease)
{
    FOR_ROWS (row, &world->strain) {
        if (world->strain.disease[row] == disease + 1)
            return row + 1;
    }
    return add_strain(world, disease) + 1;
}

Id strain_commonest(World *world, Row disease)
{
    Row best = strain_original(world, disease) - 1;
    FOR_ROWS (row, &world->strain) {
        if (world->strain.disease[row] == disease + 1 &&
            world->strain.carriers[row] > world->strain.carriers[best])
            best = row;
    }
    return best + 1;
}

static double drifted(double value, double drift, Luck *luck)
{
    double factor = luck_between(luck, 1, drift);
    return clamp(luck_chance(luck, 0.5) ? value * factor : value / factor, 0.1, 10);
}

Id strain_pass_on(World *world, Id parent, Row person, Luck *luck)
{
    StrainTable *strain = &world->strain;
    const DiseaseRules *rules = strain_rules(world, parent);
    if (!luck_chance(luck, rules->mutation_chance) || strain->rows.count >= STRAINS_MAX)
        return parent;
    Row row = add_strain(world, strain_disease(world, parent)), old = parent - 1;
    strain->parent[row] = parent;
    strain->transmission[row] = drifted(strain->transmission[old], TRANSMISSION_DRIFT, luck);
    strain->severity[row] = drifted(strain->severity[old], SEVERITY_DRIFT, luck);
    strain->sociable[row] = strain->sociable[old] || luck_chance(luck, rules->sociable_chance);
    if (strain->sociable[row] && !strain->sociable[old])
        news_tell(world, NO_ROW, person_point(world, person),
                  "A new strain, %s, makes its carriers seek out healthy company",
                  text_of(world, strain, name, row));
    return row + 1;
}

/* A parent's id is below its child's, so the later of the two is never their common ancestor. */
static int mutations_between(const World *world, Id first, Id second)
{
    int count = 0;
    for (; first != second; count++) {
        Id *later = first > second ? &first : &second;
        *later = world->strain.parent[*later - 1];
    }
    return count;
}

double immunity_against(const World *world, Row person, Id strain)
{
    const ImmunityTable *immunity = &world->immunity;
    const DiseaseRules *rules = strain_rules(world, strain);
    Row row = immunity_of(world, person, strain_disease(world, strain));
    if (row == NO_ROW || immunity->from_day[row] > world_days(world))
        return 0;
    double lost =
        rules->escape_per_mutation * mutations_between(world, immunity->strain[row], strain);
    return (immunity->vaccine[row] ? rules->vaccine_protection : 1) * most(1 - lost, 0);
}

void immunity_give(World *world, Row person, Id strain, bool vaccine)
{
    ImmunityTable *immunity = &world->immunity;
    Row disease = strain_disease(world, strain), row = immunity_of(world, person, disease);
    if (row == NO_ROW) {
        row = table_add(&immunity->rows);
        immunity->person[row] = world->person.rows.id[person];
        map_set(&world->immunity_ids, map_key(immunity->person[row], disease),
                immunity->rows.id[row]);
        world->disease.immune[disease]++;
    }
    immunity->strain[row] = strain;
    immunity->vaccine[row] = vaccine;
    immunity->from_day[row] =
        world_days(world) + (vaccine ? strain_rules(world, strain)->vaccine_days : 0);
}

void immunity_remove(World *world, Row row)
{
    Row disease = strain_disease(world, world->immunity.strain[row]);
    map_set(&world->immunity_ids, map_key(world->immunity.person[row], disease), 0);
    world->disease.immune[disease] -= world->disease.immune[disease] > 0;
    table_remove(&world->immunity.rows, row);
}

void immunities_wane(World *world)
{
    double chances[RULE_SECTIONS_MAX] = {0};
    FOR_ROWS (disease, &world->disease) {
        double days = world->rules->disease.items[disease].immunity_days;
        chances[disease] = days > 0 ? 1 - maths_exp(-1 / days) : 0;
    }
    FOR_ROWS (row, &world->immunity) {
        Row disease = strain_disease(world, world->immunity.strain[row]);
        uint64_t key =
            (uint64_t)world->person.luck[row_of(world, person, world->immunity.person[row])];
        Luck luck = luck_for(world_seed(world), "waning", key, map_key(disease, world_day(world)));
        if (luck_chance(&luck, chances[disease]))
            immunity_remove(world, row);
    }
}

#include "world/catalogues.h"
#include "world/prices.h"

#define add_named(table, text)                                                                     \
    (table_add(&(table)->rows),                                                                    \
     (table)->name[(table)->rows.end - 1] = table_store_text(&(table)->rows, text))

static void add_process(World *world, const ProcessRules *process)
{
    add_named(&world->process, process->name);
    FOR_EACH (skill, &process->skills) {
        Row use = table_add(&world->process_skill.rows);
        world->process_skill.process[use] = world->process.rows.next_id - 1;
        world->process_skill.skill[use] = *skill + 1u;
    }
}

void catalogues_extend(World *world)
{
    const Rules *rules = world->rules;
    Row first_good = world->good.rows.count;
    for (size_t i = world->skill.rows.count; i < rules->skills.names.count; i++)
        add_named(&world->skill, rules->skills.names.items[i]);
    for (size_t i = first_good; i < rules->good.count; i++)
        add_named(&world->good, rules->good.items[i].name);
    for (size_t i = world->process.rows.count; i < rules->process.count; i++)
        add_process(world, &rules->process.items[i]);
    for (size_t i = world->disease.rows.count; i < rules->disease.count; i++)
        add_named(&world->disease, rules->disease.items[i].name);
    prices_begin(world, first_good);
}

/* Starting and stopping outbreaks, and vaccinating against them. */
#include "command/handlers.h"
#include "sim/disease/outbreak.h"
#include "sim/disease/strains.h"

/* For a name that has passed its check. */
static Row disease_of(const World *world, const char *name)
{
    Row disease = 0;
    Error error;
    disease_named(world, name, &disease, &error);
    return disease;
}

bool check_start_outbreak(const World *world, const StartOutbreakCommand *command, Outcome *outcome)
{
    Row disease;
    if (!disease_named(world, command->disease, &disease, &outcome->error))
        return false;
    const DiseaseRules *rules = &world->rules->disease.items[disease];
    if (rules->infectious_days == 0)
        return error_set(&outcome->error, "[disease.%s] needs infectious_days above 0",
                         rules->name);
    uint32_t candidates = outbreak_candidates(world, disease);
    if (command->cases > candidates)
        return error_set(&outcome->error, "only %u residents are neither infected nor immune",
                         candidates);
    return outcome_accept(outcome, "%d case%s of %s", (int)command->cases,
                          command->cases == 1 ? "" : "s", rules->name);
}

void apply_start_outbreak(const Scene *scene, const StartOutbreakCommand *command)
{
    outbreak_start(scene->world, disease_of(scene->world, command->disease),
                   (uint32_t)command->cases);
}

bool check_stop_outbreak(const World *world, const StopOutbreakCommand *command, Outcome *outcome)
{
    Row row;
    if (!disease_named(world, command->disease, &row, &outcome->error))
        return false;
    const DiseaseTable *disease = &world->disease;
    if (!disease->raging[row] && !command->forget)
        return error_set(&outcome->error, "nobody has %s", text_of(world, disease, name, row));
    return outcome_accept(outcome, "%u cured%s", disease->incubating[row] + disease->ill[row],
                          command->forget ? ", and nobody left immune" : "");
}

void apply_stop_outbreak(const Scene *scene, const StopOutbreakCommand *command)
{
    outbreak_stop(scene->world, disease_of(scene->world, command->disease), command->forget);
}

/* Nobody can tell who is incubating, so they get a dose too. */
static bool wants_dose(const World *world, Row person, Row district, Row disease,
                       const VaccinateCommand *command)
{
    int age = world->person.age[person];
    return age >= command->from_years && age <= command->to_years &&
           building_district(world, person_home(world, person)) == district &&
           !has_reached(world, person, ILLNESS_ILL) &&
           immunity_of(world, person, disease) == NO_ROW;
}

bool check_vaccinate(const World *world, const VaccinateCommand *command, Outcome *outcome)
{
    Row disease;
    if (!disease_named(world, command->disease, &disease, &outcome->error))
        return false;
    const DiseaseRules *rules = &world->rules->disease.items[disease];
    const char *district = text_of(world, district, name, outcome->district);
    if (rules->vaccine_protection == 0)
        return error_set(&outcome->error, "%s has no vaccine", rules->name);
    uint32_t doses = 0;
    FOR_ROWS (person, &world->person)
        doses += wants_dose(world, person, outcome->district, disease, command);
    if (!doses)
        return error_set(&outcome->error, "nobody aged %d to %d in %s needs a dose",
                         (int)command->from_years, (int)command->to_years, district);
    outcome->cost.labour_days = doses * world->rules->outbreak.vaccine_labour_days;
    return outcome_accept(outcome, "%u dose%s against %s in %s", doses, doses == 1 ? "" : "s",
                          rules->name, district);
}

void apply_vaccinate(const Scene *scene, const VaccinateCommand *command)
{
    World *world = scene->world;
    Row disease = disease_of(world, command->disease);
    Id strain = strain_commonest(world, disease);
    FOR_ROWS (person, &world->person) {
        if (wants_dose(world, person, scene->district, disease, command))
            immunity_give(world, person, strain, true);
    }
}

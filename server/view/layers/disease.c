/* The layers of outbreaks. */
#include "world/disease.h"
#include "common/text.h"
#include "sim/disease/wards.h"
#include "sim/travel/walking.h"
#include "view/layers/layers.h"

enum {
    STRAINS_SHOWN = 200,
    PATIENTS_PER_PART = 200, /* Of each sort. */
};

static int64_t count_beds(const World *world)
{
    int64_t beds = 0;
    FOR_ROWS (company, &world->company)
        beds += ward_beds(world, company_building(world, company));
    return beds;
}

void list_disease(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    const DiseaseTable *disease = &world->disease;
    FOR_ROWS (row, disease)
        rows_add(rows,
                 &(DiseaseRow){row + 1, text_of(world, disease, name, row), disease->raging[row],
                               disease->incubating[row], disease->ill[row], disease->in_clinic[row],
                               disease->lacking_bed[row], disease->immune[row], disease->cases[row],
                               disease->deaths[row], disease->raging[row] ? count_beds(world) : 0});
}

#define SLIDER(key, ...)                                                                           \
    {                                                                                              \
#key, offsetof(DiseaseRules, key), __VA_ARGS__                                             \
    }

static const struct {
    const char *key;
    size_t offset;
    const char *title;
    double low, high, step;
} sliders[] = {
    SLIDER(transmission_per_day, "Transmission a day", 0, 5, 0.05),
    SLIDER(incubation_days, "Days of incubation", 0, 10, 0.1),
    SLIDER(infectious_days, "Days infectious", 0.1, 20, 0.1),
    SLIDER(bedridden_share, "Share who take to bed", 0, 1, 0.05),
    SLIDER(fatality, "Deaths among untreated severe cases", 0, 1, 0.01),
    SLIDER(immunity_days, "Days of immunity (0 is for life)", 0, 365, 1),
    SLIDER(vaccine_protection, "Vaccine's protection", 0, 1, 0.05),
    SLIDER(mutation_chance, "Chance of mutation", 0, 0.1, 0.001),
    SLIDER(sociable_chance, "Chance that a new strain is sociable", 0, 1, 0.01),
};

void list_slider(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    int64_t id = 0;
    FOR_ROWS (disease, &views->world->disease) {
        const DiseaseRules *rules = &views->world->rules->disease.items[disease];
        for (size_t i = 0; i < COUNT_OF(sliders); i++) {
            double value = *(const double *)((const char *)rules + sliders[i].offset);
            char *rule = text_format("disease.%s.%s", rules->name, sliders[i].key);
            rows_add(rows, &(SliderRow){++id, disease + 1, rule, sliders[i].title,
                                        least(sliders[i].low, value), most(sliders[i].high, value),
                                        sliders[i].step, value});
            free(rule);
        }
    }
}

void list_epidemic(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const EpidemicTable *epidemic = &views->world->epidemic;
    Row left = epidemic->rows.count;
    FOR_ROWS (row, epidemic) {
        if (left-- <= epidemic->rows.info->retention.rows)
            rows_add(rows, &(EpidemicRow){epidemic->rows.id[row], epidemic->disease[row],
                                          llround(epidemic->day[row] * 1440),
                                          epidemic->incubating[row], epidemic->ill[row],
                                          epidemic->in_clinic[row], epidemic->immune[row],
                                          epidemic->cases[row], epidemic->deaths[row]});
    }
}

void list_strain(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const StrainTable *strain = &views->world->strain;
    bool *shown = memory_new(strain->rows.end + 1, sizeof *shown); /* By id. */
    for (Id id = strain->rows.end; id > 0; id--) {
        shown[id] |= strain->carriers[id - 1] > 0;
        shown[strain->parent[id - 1]] |= shown[id];
    }
    FOR_ROWS (row, strain) {
        if (shown[row + 1] && rows->marks.count < STRAINS_SHOWN)
            rows_add(rows, &(StrainRow){row + 1, strain->disease[row], strain->parent[row],
                                        text_of(views->world, strain, name, row),
                                        strain->transmission[row], strain->severity[row],
                                        strain->sociable[row], strain->carriers[row],
                                        strain->cases[row]});
    }
    free(shown);
}

static bool is_indoors(Activity activity)
{
    return activity == ACTIVITY_AT_HOME || activity == ACTIVITY_AT_WORK ||
           activity == ACTIVITY_AT_SCHOOL || activity == ACTIVITY_VISITING;
}

void list_patient(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const IllnessTable *illness = &world->illness;
    int listed[2] = {0, 0};
    FOR_ROWS (row, illness) {
        bool sociable = illness_is_sociable(world, row);
        if (illness->stage[row] == ILLNESS_INCUBATING || listed[sociable] == PATIENTS_PER_PART)
            continue;
        Row person = illness_person(world, row);
        Point at = person_point(world, person);
        if (!tile_holds(channel->key, at))
            continue;
        listed[sociable]++;
        Id building = is_indoors(world->person.activity[person]) ? world->person.place[person] : 0;
        rows_add(rows, &(PatientRow){illness->rows.id[row], illness->person[row], (Points){&at, 1},
                                     building, illness->stage[row], sociable,
                                     world->building.district[person_home(world, person)]});
    }
}

void list_shutdown(const Views *views, const Channel *channel, RowSet *rows)
{
    const World *world = views->world;
    const ShutdownTable *shutdown = &world->shutdown;
    FOR_ROWS (row, shutdown) {
        Row building = find_of(world, building, shutdown->building[row]);
        if (building == NO_ROW)
            continue;
        Point at = building_point(world, building);
        if (tile_holds(channel->key, at))
            rows_add(rows, &(ShutdownRow){shutdown->rows.id[row], shutdown->building[row],
                                          (Points){&at, 1}, building_is_home(world, building),
                                          shutdown->last_day[row]});
    }
}

void list_held(const Views *views, const Channel *channel, RowSet *rows)
{
    (void)channel;
    const World *world = views->world;
    FOR_ROWS (row, &world->carry) {
        Row person = find_of(world, person, world->carry.person[row]);
        if (world->carry.held[row] && person != NO_ROW)
            rows_add(
                rows,
                &(HeldRow){world->carry.rows.id[row], text_of(world, carry, player, row),
                           world->carry.person[row], text_of(world, person, name, person),
                           world->person.home[person],
                           has_reached(world, person, ILLNESS_ILL) || world->person.ill[person]});
    }
}

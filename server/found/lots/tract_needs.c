#include "found/lots/tract_needs.h"
#include "found/needs.h"
#include "world/land.h"

/* Where the census's schools would each need more places than this, others are added. */
#define SCHOOL_PLACES_MAX 1500.0

/* From where jobs are sparsest to where they are densest. */
static const BuildingKind by_density[] = {BUILDING_FARM, BUILDING_INDUSTRY, BUILDING_OFFICE};

typedef struct {
    const World *world;
    const Tracts *tracts;
    TractNeeds *has, *lacks; /* By tract. */
    BuildingNeeds whole, unmet;
} Survey;

static double work_places(const double places[BUILDING_KINDS])
{
    double sum = 0;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        sum += kind_has_jobs(kind) ? places[kind] : 0;
    return sum;
}

/* Fills in the workplaces to be built: in all, by tract, and the whole census's by kind. Without
 * jobs in the census, what the town lacks goes where its people are. */
static void size_work(const Survey *survey, double *by_tract, double by_kind[BUILDING_KINDS])
{
    const Tracts *tracts = survey->tracts;
    const BuildingNeeds *needs = tracts->jobs ? &survey->whole : &survey->unmet;
    for (BuildingKind kind = 0; kind < BUILDING_KINDS; kind++)
        by_kind[kind] =
            most(most((double)needs->places[kind], 0),
                 (double)needs->buildings[kind] * land_usual_places(survey->world, kind));
    double all = work_places(by_kind);
    for (size_t i = 0; i < tracts->all.count; i++) {
        const Tract *tract = &tracts->all.items[i];
        if (!tracts->jobs) {
            by_tract[i] = all * tract->people / tracts->people;
            continue;
        }
        double wanted = all * tract->jobs / tracts->jobs, has = work_places(survey->has[i].places);
        by_tract[i] = most(wanted - has, 0);
        for (BuildingKind kind = 0; has > 0 && kind < BUILDING_KINDS; kind++)
            by_kind[kind] =
                most(by_kind[kind] - survey->has[i].places[kind] * least(wanted / has, 1), 0);
    }
}

static void need_work(const Survey *survey)
{
    const Tracts *tracts = survey->tracts;
    double *by_tract = memory_new(tracts->all.count, sizeof *by_tract), by_kind[BUILDING_KINDS];
    size_work(survey, by_tract, by_kind);
    double all = work_places(by_kind), total = 0, passed = 0;
    Heap sparsest = {0};
    for (uint32_t i = 0; i < tracts->all.count && all > 0; i++) {
        double reach_m = tracts->all.items[i].reach_m;
        total += by_tract[i];
        if (by_tract[i] > 0)
            heap_push(&sparsest, (uint64_t)(1e12 * by_tract[i] / (reach_m * reach_m)), i);
    }
    double layered = all - by_kind[BUILDING_SHOP] - by_kind[BUILDING_CLINIC];
    while (sparsest.count) {
        uint32_t tract = heap_pop(&sparsest).value;
        double *places = survey->lacks[tract].places, share = by_tract[tract] / total, below = 0;
        places[BUILDING_SHOP] = by_tract[tract] * by_kind[BUILDING_SHOP] / all;
        places[BUILDING_CLINIC] = by_tract[tract] * by_kind[BUILDING_CLINIC] / all;
        for (size_t i = 0; i < COUNT_OF(by_density); i++) {
            double above = below + by_kind[by_density[i]];
            places[by_density[i]] = total / all *
                                    (clamp((passed + share) * layered, below, above) -
                                     clamp(passed * layered, below, above));
            below = above;
        }
        passed += share;
    }
    vec_free(&sparsest);
    free(by_tract);
}

/* The census's schools share the places that the town lacks. Where it does not know of them, there
 * are as many as the people need. */
static void need_schools(const Survey *survey, double scale)
{
    const Tracts *tracts = survey->tracts;
    double places = most((double)survey->unmet.places[BUILDING_SCHOOL], 0), count = 0;
    double usual = land_usual_places(survey->world, BUILDING_SCHOOL);
    for (size_t i = 0; i < tracts->all.count; i++) {
        const Tract *tract = &tracts->all.items[i];
        count += survey->lacks[i].schools =
            !isnan(tract->schools)   ? most(tract->schools * scale - survey->has[i].schools, 0)
            : survey->has[i].schools ? 0
                                     : places / usual * tract->people / tracts->people;
    }
    double more = most(places - count * SCHOOL_PLACES_MAX, 0) / usual;
    for (size_t i = 0; i < tracts->all.count && count + more > 0; i++) {
        TractNeeds *lacks = &survey->lacks[i];
        double own = more * tracts->all.items[i].people / tracts->people;
        lacks->places[BUILDING_SCHOOL] =
            own * usual + (count > 0 ? lacks->schools / count * (places - more * usual) : 0);
        lacks->schools += own;
    }
}

TractNeeds *tract_needs(const World *world, Tracts *tracts, uint32_t population)
{
    size_t count = tracts->all.count;
    Survey survey = {world,
                     tracts,
                     memory_new(count, sizeof(TractNeeds)),
                     memory_new(count, sizeof(TractNeeds)),
                     needs_of(world, population),
                     needs_unmet(world, population)};
    FOR_ROWS (row, &world->building) {
        BuildingKind kind = need_met_by(world, row);
        uint32_t tract = tracts_find(tracts, building_point(world, row));
        if (kind == BUILDING_KINDS || tract == NO_POINT)
            continue;
        survey.has[tract].places[kind] += building_places(world, row);
        survey.has[tract].schools += kind == BUILDING_SCHOOL;
    }
    double scale = population / tracts->people;
    for (size_t i = 0; i < count; i++)
        survey.lacks[i].places[BUILDING_HOUSE] = most(
            SPARE * scale * tracts->all.items[i].people - survey.has[i].places[BUILDING_HOUSE], 0);
    need_work(&survey);
    need_schools(&survey, scale);
    free(survey.has);
    return survey.lacks;
}

#include "world/planner.h"

void planner_clear(RidePlanner *planner)
{
    trips_free(&planner->trips);
    vec_free(&planner->stops);
    vec_free(&planner->calls);
    vec_free(&planner->edges);
    vec_free(&planner->stations);
    vec_free(&planner->links);
    map_free(&planner->stop_indexes);
    map_free(&planner->served);
    free(planner->first_link);
    for (uint32_t node = 0; node < planner->node_count; node++)
        free(planner->node_stops[node]);
    free((void *)planner->node_stops);
    *planner = (RidePlanner){0};
}

void ride_search_free(RideSearch *search)
{
    if (!search)
        return;
    raptor_free(&search->raptor);
    vec_free(&search->starts);
    vec_free(&search->ends);
    vec_free(&search->flooded);
    vec_free(&search->costs);
    vec_free(&search->visited);
    vec_free(&search->slots);
    vec_free(&search->heap);
    free(search);
}

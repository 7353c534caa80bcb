#include "found/transit/match.h"

/* A line that calls nowhere on the map must cross this much of it. */
#define THROUGH_LEAST_M 1000.0

Match match_begin(Guideway guideway, const Waypoints *points)
{
    Match match = {.guideway = guideway};
    FOR_EACH (point, points) {
        if (point->stop == NO_STOP)
            continue;
        vec_push(&match.along_m, point->along_m);
        vec_push(&match.fates, STOP_BEYOND);
    }
    return match;
}

void match_add_passage(Match *match, Passage passage)
{
    bool calls = false;
    FOR_EACH (halt, &passage)
        calls |= halt->stop != NO_STOP;
    if (passage.count < 2 || (!calls && passage.items[0].onward_m < THROUGH_LEAST_M)) {
        passage_free(&passage);
        return;
    }
    vec_free(&passage.items[passage.count - 1].route);
    vec_free(&passage.items[passage.count - 1].path);
    FOR_EACH (halt, &passage) {
        if (halt->stop != NO_STOP)
            match->fates.items[halt->stop] = STOP_SERVED;
    }
    vec_push(&match->passages, passage);
}

size_t match_count(const Match *match, StopFate fate)
{
    size_t count = 0;
    FOR_EACH (each, &match->fates)
        count += *each == fate;
    return count;
}

void passage_free(Passage *passage)
{
    FOR_EACH (halt, passage) {
        vec_free(&halt->route);
        vec_free(&halt->path);
    }
    vec_free(passage);
}

void match_free(Match *match)
{
    FOR_EACH (passage, &match->passages)
        passage_free(passage);
    vec_free(&match->passages);
    vec_free(&match->along_m);
    vec_free(&match->fates);
}

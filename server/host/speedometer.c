#include "host/speedometer.h"
#include <math.h>

/* Long enough that one slow tick, such as the day's turn, goes unremarked. */
#define WINDOW_S 2.0
#define WINDOW_TICKS 20.0
#define KEEPING_UP 0.85

void speedometer_note(Speedometer *meter, int64_t wanted_ticks_per_s, int64_t tick, double now_s)
{
    double wanted = (double)wanted_ticks_per_s, passed_s = now_s - meter->since_s;
    if (wanted_ticks_per_s != meter->wanted_ticks_per_s) {
        *meter = (Speedometer){wanted_ticks_per_s, tick, now_s, 0};
    } else if (passed_s >= WINDOW_S && passed_s * wanted >= WINDOW_TICKS) {
        double reached = fmax((double)(tick - meter->since_tick) / passed_s, 0.1);
        double tenths = pow(10, floor(log10(fmax(reached, 1))));
        *meter = (Speedometer){
            wanted_ticks_per_s, tick, now_s,
            reached < KEEPING_UP * wanted ? round(reached * 10 / tenths) * tenths / 10 : 0};
    }
}

/* server/host/speedometer.h
 *
 * Notices when the machine runs fewer ticks than the host has asked for.
 */
#pragma once
#include <stdint.h>

typedef struct {
    int64_t wanted_ticks_per_s, since_tick;
    double since_s;
    double slowed_ticks_per_s; /* What it reaches, to two figures; 0 while it keeps up. */
} Speedometer;

/* Call it on every turn of the loop. A speed of 0 stands for a pause. */
void speedometer_note(Speedometer *meter, int64_t wanted_ticks_per_s, int64_t tick, double now_s);

/* server/sim/transit/stations.h
 *
 * Lines call at stops, and a stop on a track belongs to the railway station nearest to it.
 */
#pragma once
#include "world/tracks.h"

bool line_calls_at_station(const World *world, Row line, Row station);

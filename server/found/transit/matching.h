/* server/found/transit/matching.h
 *
 * Map matching: chooses for each waypoint a spot on the streets, or none, so that the way
 * through them all is most like the line's own. It is the Viterbi search of Newson and Krumm
 * (2009), with scores in metres, and with the choice of passing a waypoint by.
 */
#pragma once
#include "found/transit/match.h"
#include "found/transit/streets.h"

Match match_to_streets(Streets *streets, const Pattern *pattern);

/* server/sim/rail/barriers.h
 *
 * Level crossings at work. One starts to close as a train comes near, and is closed once its
 * warning has run and everybody is off it. No train enters one that is not closed, and no driver or
 * walker one that is.
 */
#pragma once
#include "sim/traffic/traffic.h"
#include "world/train_path.h"

/* In each tick, for each train: asks for the crossings that it is on, or will soon reach before it
 * must stand. Returns the nearest of all before there that is not closed, or NULL. */
const PathCrossing *barriers_call(World *world, Row train, double stand_m);
/* The system. It comes after the trains and the crosswalks, and before vehicles move. */
void barriers_advance(Traffic *traffic, World *world);
/* After vehicles have been moved by other means: one that has somebody on it is closing again. */
void barriers_recheck(World *world);

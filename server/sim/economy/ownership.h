/* server/sim/economy/ownership.h
 *
 * Firms change hands, and stay open as they do: heirs take them, rivals and residents buy them, and
 * the bank hands over one that is too large to let fail.
 */
#pragma once
#include "sim/economy/companies.h"

/* Deals with the firms whose owner has gone, retires today or would sell. */
void firms_change_hands(World *world);
/* The bank forgives what a firm cannot pay, and its owner loses it to the best of its staff. */
void firm_restructure(World *world, Row head);

/* server/game/business/losses.h
 *
 * Why a company that has its staff and its supplies still earns little, and what would help most.
 * Private to limits.c.
 */
#pragma once
#include "game/business/limits.h"
#include <stdio.h>
#include <string.h>

/* Adds to its text. */
#define explain(limit, ...)                                                                        \
    snprintf((limit)->text + strlen((limit)->text), sizeof(limit)->text - strlen((limit)->text),   \
             __VA_ARGS__)

/* If something that its player has set loses it money, says so, and how to hand that back. */
bool explain_settings(const World *world, Row row, CompanyLimit *limit);
/* Each adds a sentence, and gives the limit its kind and any remedy. */
void explain_losses(const World *world, Row row, CompanyLimit *limit);
void explain_few_buyers(const World *world, Row row, CompanyLimit *limit);

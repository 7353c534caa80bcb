/* server/game/business/losses.h
 *
 * Why a company that has its staff and its supplies still earns little, and what would help most.
 * Private to limits.c.
 */
#pragma once
#include "game/business/limits.h"

/* Each appends a sentence to the limit's text, and gives it its kind and any remedy. */
void explain_losses(const World *world, Row row, CompanyLimit *limit);
void explain_few_buyers(const World *world, Row row, CompanyLimit *limit);

/* server/sim/people/acquaintances.h
 *
 * The kin and friends whom someone visits. A friendship is mutual and lasts, but is not stored: two
 * people of about one age are friends if their ids differ in one of a few patterns of bits, which
 * pairs those who were born or came to town at about the same time.
 */
#pragma once
#include "world/society.h"

enum {
    FRIENDS_MAX = 32,
    KIN_MAX = 8,
};

/* Living persons of other households. */
typedef struct {
    Row items[KIN_MAX + FRIENDS_MAX];
    size_t count;
} Acquaintances;

/* Their parents and grandparents, and their partner's parents. */
Acquaintances person_kin(const World *world, Row person);
Acquaintances person_friends(const World *world, Row person);

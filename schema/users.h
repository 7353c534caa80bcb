/* schema/users.h
 *
 * Sets of road users, which are ACCESS_ bits, as text: "car,lorry".
 */
#pragma once
#include "schema/style.h"

typedef struct {
    char text[64];
} UsersText;

/* Takes their names, with commas or spaces between, or `motor`, `vehicles`, `all` or `none`. */
bool users_parse(const char *text, uint8_t *users, Error *error);
/* For a save's own text. Whatever is not understood is nobody. */
uint8_t users_read(const char *text);
/* As users_parse takes them. */
UsersText users_list(uint8_t users);
/* Such as "cars, lorries and buses". */
UsersText users_in_words(uint8_t users);

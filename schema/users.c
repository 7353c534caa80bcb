#include "schema/users.h"
#include <stdio.h>
#include <string.h>

enum {
    SINGLE_USERS = 5
};

static const struct {
    uint8_t users;
    const char *name, *plural;
} names[] = {
    {ACCESS_FOOT, "foot", "walkers"},
    {ACCESS_BICYCLE, "bicycle", "bicycles"},
    {ACCESS_CAR, "car", "cars"},
    {ACCESS_LORRY, "lorry", "lorries"},
    {ACCESS_BUS, "bus", "buses"},
    {ACCESS_MOTOR, "motor", "motor"},
    {ACCESS_VEHICLES, "vehicles", "vehicle"},
    {ACCESS_ALL, "all", "everyone"},
    {0, "none", "nobody"},
};

static bool add_named(const char *word, uint8_t *users, Error *error)
{
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (strcasecmp(word, names[i].name) == 0 || strcasecmp(word, names[i].plural) == 0) {
            *users |= names[i].users;
            return true;
        }
    }
    return error_set(
        error, "'%.20s' is not one of foot, bicycle, car, lorry, bus, motor, vehicles, all, none",
        word);
}

bool users_parse(const char *text, uint8_t *users, Error *error)
{
    char *copy = text_format("%s", text), *rest;
    bool ok = true;
    *users = 0;
    for (char *word = strtok_r(copy, ", ", &rest); ok && word; word = strtok_r(NULL, ", ", &rest))
        ok = add_named(word, users, error);
    free(copy);
    return ok;
}

uint8_t users_read(const char *text)
{
    uint8_t users;
    return users_parse(text, &users, &(Error){""}) ? users : 0;
}

static UsersText join(uint8_t users, bool in_words)
{
    UsersText joined = {""};
    size_t size = 0;
    for (size_t i = 0; i < SINGLE_USERS; i++) {
        if (!(users & names[i].users))
            continue;
        users &= (uint8_t)~names[i].users;
        const char *joint = !size ? "" : !in_words ? "," : users ? ", " : " and ";
        size += (size_t)snprintf(joined.text + size, sizeof joined.text - size, "%s%s", joint,
                                 in_words ? names[i].plural : names[i].name);
    }
    return joined;
}

UsersText users_list(uint8_t users)
{
    return users ? join(users, false) : (UsersText){"none"};
}

UsersText users_in_words(uint8_t users)
{
    return users == ACCESS_ALL        ? (UsersText){"everyone"}
           : users == ACCESS_VEHICLES ? (UsersText){"all vehicles"}
           : users                    ? join(users, true)
                                      : (UsersText){"nobody"};
}

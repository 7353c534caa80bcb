/* schema/enums.h
 *
 * The C enums of enums.def, each with a descriptor `enum_<name>` that holds its values' names.
 */
#pragma once
#include "common/error.h"

#define VALUE(constant, name) constant,
#define ENUM(Type, name, COUNT, ...)                                                               \
    typedef enum {                                                                                 \
        __VA_ARGS__ COUNT                                                                          \
    } Type;
#include "schema/enums.def"
#undef ENUM
#undef VALUE

typedef struct {
    const char *name;
    const char *type_name;
    const char *const *values;
    int count;
} EnumInfo;

#define ENUM(Type, name, ...) extern const EnumInfo enum_##name;
#include "schema/enums.def"
#undef ENUM

/* Ends with NULL. */
extern const EnumInfo *const all_enums[];

/* Ignores letter case. The error lists the choices. */
bool enum_parse(const EnumInfo *info, const char *text, int *value, Error *error);

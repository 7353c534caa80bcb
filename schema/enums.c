#include "schema/enums.h"
#include "common/text.h"
#include <strings.h>

#define VALUE(constant, name) name,
#define ENUM(Type, name, COUNT, ...)                                                               \
    const EnumInfo enum_##name = {#name, #Type, (const char *const[]){__VA_ARGS__}, COUNT};
#include "schema/enums.def"
#undef ENUM

#define ENUM(Type, name, ...) &enum_##name,
const EnumInfo *const all_enums[] = {
#include "schema/enums.def"
    NULL};

bool enum_parse(const EnumInfo *info, const char *text, int *value, Error *error)
{
    for (*value = 0; *value < info->count; ++*value) {
        if (strcasecmp(text, info->values[*value]) == 0)
            return true;
    }
    Text choices = {0};
    for (int i = 0; i < info->count; i++)
        text_append(&choices, "%s%s", i ? ", " : "", info->values[i]);
    error_set(error, "'%.60s' is not one of %s", text, choices.items);
    vec_free(&choices);
    return false;
}

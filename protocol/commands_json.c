/* A command's arguments as the command log and the journal hold them. */
#include "protocol/commands.h"
#include <jansson.h>

static json_t *points_to_json(const size_t *count)
{
    const Point *points = (const Point *)(count + 1);
    Text text = {0};
    for (size_t i = 0; i < *count; i++)
        text_append(&text, "%s%.10g,%.10g", i ? ";" : "", points[i].x, points[i].y);
    json_t *json = json_string(text.count ? text.items : "");
    vec_free(&text);
    return json;
}

static json_t *value_to_json(const Parameter *parameter, const void *field)
{
    switch (parameter->type) {
    case PARAMETER_INT:
        return json_integer(*(const int64_t *)field);
    case PARAMETER_REAL:
        return json_real(*(const double *)field);
    case PARAMETER_BOOL:
        return json_boolean(*(const bool *)field);
    case PARAMETER_CHOICE:
        return json_string(parameter->choices->values[*(const int *)field]);
    case PARAMETER_TEXT:
        return json_string(field);
    case PARAMETER_POINTS:
        return points_to_json(field);
    }
    abort();
}

char *command_to_json(const Command *command)
{
    json_t *object = json_object();
    FOR_EACH (parameter, command_info(command->kind))
        json_object_set_new(object, parameter->name,
                            value_to_json(parameter, command_value(command, parameter)));
    char *json = json_dumps(object, JSON_COMPACT);
    json_decref(object);
    return json;
}

bool command_from_json(Command *command, const char *name, const char *json, Error *error)
{
    json_t *object = json_loads(json, 0, NULL);
    if (!json_is_object(object) || json_object_size(object) > COMMAND_MAX_ARGUMENTS) {
        json_decref(object);
        return error_set(error, "the arguments of %.40s are not a JSON object", name);
    }

    Argument storage[COMMAND_MAX_ARGUMENTS];
    char *texts[COMMAND_MAX_ARGUMENTS];
    size_t count = 0;
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        json_t *value = json_object_iter_value(at);
        texts[count] = json_is_string(value) ? text_format("%s", json_string_value(value))
                                             : json_dumps(value, JSON_ENCODE_ANY);
        storage[count] = (Argument){json_object_iter_key(at), texts[count]};
        count++;
    }
    bool ok = command_parse(command, name, (Arguments){storage, count}, error);
    while (count > 0)
        free(texts[--count]);
    json_decref(object);
    return ok;
}

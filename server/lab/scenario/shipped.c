/* Where scenarios come from. */
#include "common/file.h"
#include "lab/scenario/script.h"
#include <string.h>
#include <unistd.h>

#define SHIPPED(EACH)                                                                              \
    EACH(first_steps)                                                                              \
    EACH(first_company) EACH(bread_shortage) EACH(rush_hour) EACH(outbreak) EACH(boom_town)

#define DECLARE(name) extern const char scenario_##name[];
SHIPPED(DECLARE)
#undef DECLARE

static const struct {
    const char *name, *text;
} shipped[] = {
#define LIST(name) {#name, scenario_##name},
    SHIPPED(LIST)
#undef LIST
};

const char *script_shipped_name(size_t index)
{
    return index < COUNT_OF(shipped) ? shipped[index].name : NULL;
}

bool script_shipped(ScriptSource *source, const char *name)
{
    *source = (ScriptSource){0};
    for (size_t i = 0; i < COUNT_OF(shipped); i++) {
        if (strcasecmp(name, shipped[i].name) == 0)
            *source = (ScriptSource){text_format("%s", shipped[i].name),
                                     text_format("%s", shipped[i].text), path_folder("")};
    }
    return source->text != NULL;
}

bool script_find(ScriptSource *source, const char *name, const char *folder, Error *error)
{
    char *path = path_from(folder, name);
    bool exists = access(path, F_OK) == 0;
    if (!exists && script_shipped(source, name)) {
        free(path);
        return true;
    }
    *source = (ScriptSource){path, ini_file_read_file(path, error), path_folder(path)};
    return source->text ||
           (!exists && error_set(error,
                                 "there is no file %s, and `borough scenarios` lists none of that "
                                 "name",
                                 path));
}

void script_source_free(ScriptSource *source)
{
    free(source->origin);
    free(source->text);
    free(source->folder);
}

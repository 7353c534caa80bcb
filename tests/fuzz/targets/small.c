/* The small formats, chosen by the first byte. */
#include "cli/config.h"
#include "host/relay/messages.h"
#include "protocol/url.h"
#include "schema/signal_plan.h"
#include "store/access_change.h"
#include "tests/fuzz/fuzzing.h"
#include "world/check.h"

static void read_config(const uint8_t *data, size_t size, Error *error)
{
    const char *text;
    int64_t number;
    bool flag;
    Strings words = {0};
    const Option options[] = {
        {"tls-key", "FILE", "", OPTION_TEXT, .value = &text},
        {"port", "N", "", OPTION_INT, &number, 0, UINT16_MAX},
        {"insecure", NULL, "", .value = &flag},
        {"redis", "URL", "", OPTION_TEXTS, .value = &words},
        {0},
    };
    Call call = {0};
    write_file("serve.ini", data, size);
    config_read(&call, "./serve.ini", options, error);
    FOR_EACH (kept, &call.texts)
        free(*kept);
    vec_free(&call.texts);
    vec_free(&words);
}

/* A row of an access table, as a journal of this format or of format 1 holds it. */
static void read_access_change(char *text, size_t size, Error *error)
{
    for (TableId id = 0; id < TABLES; id++) {
        const char *table = table_info(id)->name;
        if (table_info(id)->kind != TABLE_ACCESS)
            continue;
        char *old = access_image_from_format_1(table, (const uint8_t *)text, size);
        World *world = world_new();
        table_add(&world->identity.rows);
        if (access_change_repeat(world, &(AccessChange){1, table, 1, old ? old : text}, error))
            world_check_columns(world, error);
        world_free(world);
        free(old);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size-- == 0)
        return 0;
    int format = *data++;
    char *text = input_text(data, size);
    Error error;
    if (format == 'a')
        read_access_change(text, size, &error);
    else if (format == 'c')
        read_config(data, size, &error);
    else if (format == 'j')
        relay_parse(&(RelayRequest){0}, "town", (const char *)data, size, &error);
    else if (format == 'r')
        relay_list_add(&(RelayList){0}, text, "town", "both", &error);
    else if (format == 's')
        signal_plan_parse(text, &(SignalPlan){0}, &error);
    else if (format == 'u')
        url_parse(&(Url){0}, text);
    free(text);
    return 0;
}

/* A scenario, as far as `borough new` takes it. */
#include "lab/scenario/script.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_inputs(data, size);
    Error error;
    ScriptSource source = {0};
    Script script = {0};
    RuleBook book = {0};
    if (script_find(&source, "./input", "", &error) &&
        script_parse(&script, &source, (Settings){0}, &error) &&
        script_rules(&script, &book, &error) && script_check(&script, &book, &error) &&
        script.title) {
        World *world = sample_town_copy();
        script_install(&script, world);
        run_and_free(world);
    }
    rulebook_free(&book);
    script_free(&script);
    script_source_free(&source);
    return 0;
}

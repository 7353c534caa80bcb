/* A rules file, and a table of rates that it may name. */
#include "schema/new_defaults.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_inputs(data, size);
    Error error;
    RuleBook book = {0};
    rulebook_read_defaults(&book);
    if (rulebook_read_file(&book, "input", &error)) {
        Text notes = {0};
        rulebook_fit_defaults(&book, &notes);
        vec_free(&notes);
        world_free(world_begin(&book, 1, 0, &error));
    }
    rulebook_free(&book);
    return 0;
}

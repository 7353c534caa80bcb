/* A rules file, and a table of rates that it may name. */
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_inputs(data, size);
    Error error;
    RuleBook book = {0};
    rulebook_read_defaults(&book);
    if (rulebook_read_file(&book, "input", &error))
        world_free(world_begin(&book, 1, 0, &error));
    rulebook_free(&book);
    return 0;
}

/* A sweep, and a scenario that it may name. */
#include "lab/sweep/plan.h"
#include "tests/fuzz/fuzzing.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    write_inputs(data, size);
    Error error;
    Sweep sweep;
    sweep_read(&sweep, "input", 0, 0, &error);
    sweep_free(&sweep);
    return 0;
}

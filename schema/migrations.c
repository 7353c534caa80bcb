#include "schema/migrations.h"
#include "common/memory.h"

extern const char migration_2[];

const char *migration_to(int format)
{
    static const char *const migrations[] = {[2] = migration_2};
    _Static_assert(COUNT_OF(migrations) == SAVE_FORMAT_VERSION + 1, "each format needs one");
    return migrations[format];
}

#include "base/compass.h"
#include "base/maths.h"
#include <math.h>

const char *compass_name(Point direction)
{
    static const char *const names[] = {"west", "south-west", "south", "south-east",
                                        "east", "north-east", "north", "north-west"};
    return names[lround(maths_atan2(direction.y, direction.x) / (PI / 4) + 4) % 8];
}

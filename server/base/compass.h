/* server/base/compass.h */
#pragma once
#include "common/point.h"

/* The nearest of the eight points, such as "north-east". */
const char *compass_name(Point direction);

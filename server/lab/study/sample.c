#include "lab/study/sample.h"
#include "common/memory.h"
#include <math.h>

/* Student's t with 2.5% above it. */
static double t_95(double freedom)
{
    static const double few[] = {12.7062, 4.3027, 3.1824, 2.7764, 2.5706,
                                 2.4469,  2.3646, 2.3060, 2.2622};
    size_t index = (size_t)freedom - 1;
    /* Fisher's expansion about the normal, good to four figures from here on. */
    return index < COUNT_OF(few)
               ? few[index]
               : 1.959964 + (2.372272 + (2.822499 + 2.555850 / freedom) / freedom) / freedom;
}

void sample_add(Sample *sample, double value)
{
    double step = value - sample->mean;
    sample->mean += step / ++sample->count;
    sample->squares += step * (value - sample->mean);
}

double sample_margin(const Sample *sample)
{
    return t_95(sample->count - 1) * sqrt(sample->squares / (sample->count - 1) / sample->count);
}

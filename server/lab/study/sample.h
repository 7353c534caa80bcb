/* server/lab/study/sample.h
 *
 * A mean and its 95% confidence interval, by Welford's running sums. A zeroed Sample is empty.
 */
#pragma once

typedef struct {
    double count, mean, squares;
} Sample;

void sample_add(Sample *sample, double value);
/* Half the interval's width, by Student's t. It needs two values. */
double sample_margin(const Sample *sample);

/* server/base/maths.h
 *
 * The few transcendental functions that the town needs. The C library's differ in their last bit
 * from one machine to another; these use + - * / alone and are good to about 1e-14.
 */
#pragma once

#define PI 3.14159265358979323846

double maths_exp(double x);
/* Of a positive number. */
double maths_log(double x);
double maths_sin(double radians);
double maths_cos(double radians);
/* From -PI to PI, and 0 for the origin. */
double maths_atan2(double y, double x);

#include "base/maths.h"
#include "base/geometry.h"

double maths_exp(double x)
{
    const double ln2 = 0.69314718055994530942;
    x = clamp(x, -700, 700);
    double doublings = round(x / ln2), rest = x - doublings * ln2, sum = 1;
    for (int term = 16; term > 0; term--)
        sum = 1 + sum * rest / term;
    return ldexp(sum, (int)doublings);
}

double maths_sin(double radians)
{
    double half_turns = round(radians / PI), rest = radians - half_turns * PI, sum = 1;
    for (int term = 22; term > 0; term -= 2)
        sum = 1 - sum * rest * rest / (term * (term + 1));
    return half_turns / 2 == round(half_turns / 2) ? rest * sum : -rest * sum;
}

double maths_cos(double radians)
{
    return maths_sin(radians + PI / 2);
}

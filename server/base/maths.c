#include "base/maths.h"
#include "base/geometry.h"

static const double ln2 = 0.69314718055994530942;

double maths_exp(double x)
{
    x = clamp(x, -700, 700);
    double doublings = round(x / ln2), rest = x - doublings * ln2, sum = 1;
    for (int term = 16; term > 0; term--)
        sum = 1 + sum * rest / term;
    return ldexp(sum, (int)doublings);
}

double maths_log(double x)
{
    int doublings;
    double rest = frexp(x, &doublings);
    if (rest < 0.7071) {
        rest *= 2;
        doublings--;
    }
    double ratio = (rest - 1) / (rest + 1), sum = 0;
    for (int term = 19; term > 0; term -= 2)
        sum = 1.0 / term + sum * ratio * ratio;
    return 2 * ratio * sum + doublings * ln2;
}

double maths_sin(double radians)
{
    /* The ratio of each term of the series to the one before, last first. */
    static const double ratios[] = {
        1.0 / (20 * 21), 1.0 / (18 * 19), 1.0 / (16 * 17), 1.0 / (14 * 15), 1.0 / (12 * 13),
        1.0 / (10 * 11), 1.0 / (8 * 9),   1.0 / (6 * 7),   1.0 / (4 * 5),   1.0 / (2 * 3)};
    double half_turns = round(radians / PI), rest = radians - half_turns * PI, sum = 1;
    for (size_t i = 0; i < sizeof ratios / sizeof *ratios; i++)
        sum = 1 - sum * (rest * rest * ratios[i]);
    return (long long)half_turns % 2 == 0 ? rest * sum : -rest * sum;
}

double maths_cos(double radians)
{
    return maths_sin(radians + PI / 2);
}

double maths_atan2(double y, double x)
{
    if (y == 0)
        return x < 0 ? PI : 0;
    /* The tangent of half the angle from the nearer end of the x axis, then of an eighth. */
    double tangent = y / (sqrt(x * x + y * y) + fabs(x)), sum = 0;
    for (int halving = 0; halving < 2; halving++)
        tangent /= 1 + sqrt(1 + tangent * tangent);
    for (int term = 21; term > 0; term -= 2)
        sum = 1.0 / term - sum * tangent * tangent;
    double angle = 8 * tangent * sum;
    return x >= 0 ? angle : (y > 0 ? PI : -PI) - angle;
}

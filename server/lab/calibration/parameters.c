#include "lab/calibration/parameters.h"
#include "base/geometry.h"
#include "common/text.h"
#include <stdio.h>

enum {
    RULES_MAX = 5
};

typedef struct {
    struct {
        const char *section, *key;
    } rules[RULES_MAX];
    bool adds;
    double least, most; /* Of each of its rules. */
    double step, limit;
} ParameterInfo;

/* clang-format off */
static const ParameterInfo infos[FIT_PARAMETERS] = {
    [FIT_BICYCLE] = {{{"choice", "bicycle"}}, true, -100, 100, 2, 6},
    [FIT_CAR] = {{{"choice", "car"}}, true, -100, 100, 2, 6},
    [FIT_TRANSIT] = {{{"choice", "transit"}}, true, -100, 100, 2, 6},
    [FIT_CAR_WITH_COMPANY] = {{{"choice", "car_with_company"}}, true, -100, 100, 0.5, 1.5},
    [FIT_WALK_MINUTE] = {{{"choice", "walk_minute"}}, false, 0.001, 10, 1, 2},
    [FIT_BICYCLE_MINUTE] = {{{"choice", "bicycle_minute"}}, false, 0.001, 10, 1, 2},
    [FIT_CAR_MINUTE] = {{{"choice", "car_minute"}}, false, 0.001, 10, 0.5, 1.5},
    [FIT_TRANSIT_MINUTE] = {{{"choice", "transit_minute"}}, false, 0.001, 10, 0.5, 2},
    [FIT_JOINING] = {{{"purpose.shopping", "joining"}, {"purpose.errand", "joining"},
                            {"purpose.meal", "joining"}, {"purpose.leisure", "joining"},
                            {"purpose.visit", "joining"}}, false, 0, 1, 0.6, 1.5},
    [FIT_ESCORTS] = {{{"escorts", "most_share"}}, false, 0, 1, 0.5, 1},
    [FIT_THROUGH] = {{{"through", "scale"}}, false, 0, 10, 0.5, 3},
    [FIT_LESSER_THROUGH] = {{{"gateway", "trunk_through"}, {"gateway", "primary_through"},
                                   {"gateway", "secondary_through"}, {"gateway", "tertiary_through"}},
                                  false, 0, 0.9, 0.2, 2},
    [FIT_VISITORS] = {{{"outside", "visitors_per_day"}}, false, 0, 10, 0.5, 3},
    [FIT_OUTINGS] = {{{"days", "sport_per_day"}, {"days", "visits_per_day"},
                            {"life", "outings_per_day"}}, false, 0, 1, 0.2, 1.2},
    [FIT_DRAW] = {{{"outside", "draw"}}, false, 0, 100, 0.5, 3},
};
/* clang-format on */

double parameter_strain(FitParameter parameter, double value)
{
    return value / infos[parameter].step;
}

double parameter_limit(FitParameter parameter)
{
    return infos[parameter].limit;
}

static void add_line(RuleBook *book, const RuleLine *own, const ParameterInfo *info, double change)
{
    double was = 0, now = 0;
    text_to_real(own->value, &was);
    char value[32];
    snprintf(value, sizeof value, "%.4g",
             clamp(info->adds ? round((was + change) * 1000) / 1000 : was * exp(change),
                   info->least, most(info->most, was)));
    if (text_to_real(value, &now) && now != was)
        rulebook_set(book, own->section, own->key, value, "calibration");
}

RuleBook parameters_as_rules(const Parameters *parameters, const RuleBook *own)
{
    RuleBook book = {0};
    for (FitParameter parameter = 0; parameter < FIT_PARAMETERS; parameter++) {
        const ParameterInfo *info = &infos[parameter];
        for (size_t i = 0; parameters->of[parameter] != 0 && i < RULES_MAX && info->rules[i].key;
             i++)
            add_line(&book, rulebook_find(own, info->rules[i].section, info->rules[i].key), info,
                     parameters->of[parameter]);
    }
    return book;
}

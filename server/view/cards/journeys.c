/* Mode shares, and a person's diary. */
#include "sim/economy/money.h"
#include "view/cards/records.h"
#include "world/society.h"
#include <ctype.h>
#include <stdio.h>

enum {
    DIARY_JOURNEYS = 16
};

const char *mode_words(Mode mode)
{
    static const char *const words[MODES] = {
        [MODE_WALK] = "on foot",       [MODE_BICYCLE] = "by bicycle",
        [MODE_CAR] = "by car",         [MODE_PASSENGER] = "as a passenger",
        [MODE_TRANSIT] = "by transit", [MODE_LORRY] = "by lorry"};
    return words[mode];
}

const char *purpose_words(Purpose purpose)
{
    static const char *const words[PURPOSES] = {
        [PURPOSE_HOME] = "going home",      [PURPOSE_WORK] = "to work",
        [PURPOSE_SCHOOL] = "to school",     [PURPOSE_ESCORT] = "taking someone",
        [PURPOSE_SHOPPING] = "to shop",     [PURPOSE_ERRAND] = "on an errand",
        [PURPOSE_MEAL] = "to a meal",       [PURPOSE_LEISURE] = "for leisure",
        [PURPOSE_VISIT] = "on a visit",     [PURPOSE_HEALTH] = "for care",
        [PURPOSE_FREIGHT] = "with freight", [PURPOSE_THROUGH] = "passing through",
        [PURPOSE_OTHER] = "on other trips"};
    return words[purpose];
}

Words capitalised(const char *words)
{
    Words result = in_words(words);
    result.text[0] = (char)toupper((unsigned char)result.text[0]);
    return result;
}

typedef struct {
    char text[48];
} Extent;

/* Such as "1.2 km in 6 min". */
static Extent extent_of(double metres, double seconds)
{
    Extent extent;
    bool far = metres >= 1000, slow = seconds >= 90;
    snprintf(extent.text, sizeof extent.text, "%.*f %s in %.0f %s", far,
             far ? metres / 1000 : metres, far ? "km" : "m", slow ? seconds / 60 : seconds,
             slow ? "min" : "s");
    return extent;
}

typedef struct {
    double journeys, metres, seconds;
} Sums;

typedef struct {
    Id district;
    Sums residents;
    double by_mode[MODES], others, co2_g;
} Shares;

/* Of a row of journey_day or of journey_today. */
#define ADD_SHARES(shares, table, row)                                                             \
    add_shares(shares, (table)->district[row], (table)->mode[row],                                 \
               (Sums){(table)->journeys[row], (table)->distance_m[row], (table)->duration_s[row]}, \
               (table)->co2_g[row])

static void add_shares(Shares *shares, Id district, Mode mode, Sums sums, double co2_g)
{
    if (shares->district && district != shares->district)
        return;
    shares->co2_g += co2_g;
    if (!district) {
        shares->others += sums.journeys;
        return;
    }
    shares->by_mode[mode] += sums.journeys;
    shares->residents.journeys += sums.journeys;
    shares->residents.metres += sums.metres;
    shares->residents.seconds += sums.seconds;
}

void describe_mode_shares(Card card, Id district)
{
    const World *world = card.world;
    Shares shares = {.district = district};
    FOR_ROWS (row, &world->journey_day) {
        if (world->journey_day.day[row] + 1 == world_day(world))
            ADD_SHARES(&shares, &world->journey_day, row);
    }
    bool yesterday = shares.residents.journeys + shares.others > 0;
    FOR_ROWS (row, &world->journey_today) {
        if (!yesterday)
            ADD_SHARES(&shares, &world->journey_today, row);
    }
    double journeys = shares.residents.journeys;
    if (journeys == 0)
        return;
    card_heading(card, yesterday ? "Travel yesterday" : "Travel so far today");
    uint32_t people =
        district ? world->district.population[district_row(district)] : world->person.rows.count;
    card_write(card, (CardRow){.label = "Journeys", .measure = measure_id("volume")},
               "%.0f, or %.1f a resident", journeys, journeys / most(people, 1));
    for (Mode mode = 0; mode < MODES; mode++) {
        double share = shares.by_mode[mode] / journeys;
        if (share > 0)
            card_write(
                card,
                (CardRow){.label = capitalised(mode_words(mode)).text, .level = share_level(share)},
                "%.0f%%", 100 * share);
    }
    card_line(
        card, "On average", "%s",
        extent_of(shares.residents.metres / journeys, shares.residents.seconds / journeys).text);
    if (shares.others > 0)
        card_line(card, "Others", "%.0f by outsiders and freight", shares.others);
    card_line(card, "Exhaust", "%.0f kg of CO₂ from cars%s", shares.co2_g / 1000,
              district ? "" : " and lorries");
}

static void describe_journey(Card card, Row row)
{
    const World *world = card.world;
    const JourneyTable *journey = &world->journey;
    Row place = find_of(world, building, journey->destination[row]);
    char *label =
        text_format("%02u:%02u", journey->depart_s[row] / 3600, journey->depart_s[row] / 60 % 60);
    Text text = {0};
    text_append(&text, "%s", capitalised(purpose_words(journey->purpose[row])).text);
    if (place != NO_ROW && journey->purpose[row] != PURPOSE_HOME) {
        Row company = find_of(world, company, world->building.company[place]);
        char *name = company == NO_ROW ? subject_name(world, SUBJECT_BUILDING, place)
                                       : subject_name(world, SUBJECT_COMPANY, company);
        text_append(&text, ", %s%s",
                    world->building.kind[place] == BUILDING_GATEWAY ? "beyond " : "", name);
        free(name);
    }
    text_append(&text, ": %s %s",
                extent_of(journey->distance_m[row], journey->duration_s[row]).text,
                mode_words(journey->mode[row]));
    if (journey->changes[row])
        text_append(&text, ", %d change%s", journey->changes[row],
                    journey->changes[row] == 1 ? "" : "s");
    CardRow line = {.label = label, .part = PART_EVENT};
    card_lead_to(card, &line, SUBJECT_BUILDING, journey->destination[row]);
    card_write(card, line, "%s%s", text.items,
               journey->cost_cents[row] ? price_text(world, ", ", journey->cost_cents[row]).text
                                        : "");
    vec_free(&text);
    free(label);
}

void describe_diary(Card card, Id person)
{
    const JourneyTable *journey = &card.world->journey;
    uint32_t first_day = world_day(card.world) ? world_day(card.world) - 1 : 0;
    Row rows[DIARY_JOURNEYS];
    size_t count = 0;
    for (Row row = journey->rows.end; row-- > 0 && count < DIARY_JOURNEYS;) {
        if (journey->person[row] == person && journey->rows.id[row] &&
            journey->day[row] >= first_day)
            rows[count++] = row;
    }
    /* A city makes more in a day than memory holds. */
    bool cut_short = journey->rows.count >= journey->rows.info->retention.rows &&
                     journey->day[table_next(&journey->rows, 0)] >= first_day;
    if (cut_short) {
        card_heading(card, "Diary");
        card_line(card, "Earlier", "In the save: SELECT * FROM journey WHERE person = %u", person);
    }
    for (size_t i = count; i-- > 0;) {
        uint32_t day = journey->day[rows[i]];
        if (i + 1 == count || day != journey->day[rows[i + 1]])
            card_heading(card, day < world_day(card.world) ? "Diary, yesterday" : "Diary, today");
        describe_journey(card, rows[i]);
    }
}

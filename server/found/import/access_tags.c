#include "found/import/access_tags.h"
#include "base/geometry.h"

#define HEIGHT_LIMIT_MAX_M 100.0
#define WEIGHT_LIMIT_MAX_T 10000.0

/* In rising order of strictness. */
typedef enum {
    OPEN,
    TO_REACH,
    TO_DELIVER,
    BARRED,
} Strictness;

uint8_t mode_users(OsmMode mode)
{
    static const uint8_t users[OSM_MODES] = {[OSM_FOR_ANY] = ACCESS_ALL,
                                             [OSM_FOR_FOOT] = ACCESS_FOOT,
                                             [OSM_FOR_VEHICLE] = ACCESS_VEHICLES,
                                             [OSM_FOR_BICYCLE] = ACCESS_BICYCLE,
                                             [OSM_FOR_MOTOR_VEHICLE] = ACCESS_MOTOR,
                                             [OSM_FOR_MOTORCAR] = ACCESS_CAR,
                                             [OSM_FOR_HGV] = ACCESS_LORRY,
                                             [OSM_FOR_PSV] = ACCESS_BUS,
                                             [OSM_FOR_BUS] = ACCESS_BUS};
    return users[mode];
}

static const VehicleRules *size_of(const Tagged *tagged, uint8_t user)
{
    return user == ACCESS_FOOT ? NULL : &tagged->rules->vehicle[__builtin_ctz(user)];
}

static bool is_about(OsmTag tag, OsmTopic topic)
{
    return (uint32_t)tag.key >= FIRST_QUALIFIED_KEY && key_parts(tag.key).topic == topic &&
           !key_parts(tag.key).per_lane;
}

static bool has_topic(const Tagged *tagged, OsmTopic topic)
{
    for (size_t i = 0; i < tagged->object->tag_count; i++) {
        if (is_about(tagged->data->tags.items[tagged->object->first_tag + i], topic))
            return true;
    }
    return false;
}

static Ruling find_ruling(const Tagged *tagged, OsmTopic topic, Traveller who,
                          OsmDirection direction, ValueReader *read)
{
    Ruling ruling = {.value = NO_MEANING};
    uint32_t highest = 0;
    for (size_t i = 0; i < tagged->object->tag_count; i++) {
        OsmTag tag = tagged->data->tags.items[tagged->object->first_tag + i];
        KeyParts key = key_parts(tag.key);
        if (!is_about(tag, topic) || tag.key < highest || !(mode_users(key.mode) & who.user) ||
            (key.direction && key.direction != direction))
            continue;
        const char *text = tagged->data->text.items + tag.value;
        ShortValue holding = key.conditional ? conditional_value(text, &who) : (ShortValue){""};
        double value = read(key.conditional ? holding.text : text);
        if (value != NO_MEANING) {
            ruling = (Ruling){value, key};
            highest = tag.key;
        }
    }
    return ruling;
}

Ruling tags_ruling(const Tagged *tagged, OsmTopic topic, uint8_t user, OsmDirection direction,
                   ValueReader *read)
{
    return find_ruling(tagged, topic, (Traveller){user, size_of(tagged, user), false}, direction,
                       read);
}

/* Of a list, the most open. */
static double read_strictness(const char *value)
{
    static const char *const words[] = {
        [OPEN] = "yes designated permissive official public discouraged",
        [TO_REACH] = "private destination customers residents permit use_sidepath",
        [TO_DELIVER] = "delivery",
        [BARRED] = "no agricultural forestry emergency military dismount"};
    for (Strictness strictness = OPEN; strictness <= BARRED; strictness++) {
        if (list_has(value, words[strictness]))
            return strictness;
    }
    return NO_MEANING;
}

static Strictness strictness_for(const Tagged *tagged, Traveller who, OsmDirection direction,
                                 Rights usual)
{
    Strictness found = usual.barred & who.user ? BARRED : (usual.only_to_reach & who.user) != 0;
    Ruling ruling = find_ruling(tagged, TOPIC_ACCESS, who, direction, read_strictness);
    if (ruling.value != NO_MEANING && (ruling.key.mode != OSM_FOR_ANY || found != BARRED))
        found = (Strictness)ruling.value;
    /* A sign against cars is one against lorries too. */
    if (who.user == ACCESS_LORRY && ruling.key.mode != OSM_FOR_HGV) {
        Traveller driver = {ACCESS_CAR, who.size, who.reaching};
        Ruling cars = find_ruling(tagged, TOPIC_ACCESS, driver, direction, read_strictness);
        if (cars.key.mode == OSM_FOR_MOTORCAR && (cars.value > found || cars.value == TO_DELIVER))
            found = (Strictness)cars.value;
    }
    if (found == TO_DELIVER)
        return who.user & (ACCESS_CAR | ACCESS_BUS) ? BARRED : TO_REACH;
    return found;
}

Rights tags_rights(const Tagged *tagged, OsmDirection direction, Rights usual)
{
    if (!has_topic(tagged, TOPIC_ACCESS))
        return usual;
    Rights rights = {0};
    FOR_USERS (user, ACCESS_ALL) {
        Traveller who = {user, size_of(tagged, user), false};
        if (strictness_for(tagged, who, direction, usual) == OPEN)
            continue;
        who.reaching = true;
        bool barred = strictness_for(tagged, who, direction, usual) == BARRED;
        *(barred ? &rights.barred : &rights.only_to_reach) |= user;
    }
    return rights;
}

static double read_limit(const char *value, double number)
{
    return number > 0 ? number : value_is(value, "none default") ? INFINITY : NO_MEANING;
}

static double read_height(const char *value)
{
    return read_limit(value, value_metres(value));
}

static double read_weight(const char *value)
{
    return read_limit(value, value_tonnes(value));
}

static double limit_for(const Tagged *tagged, bool weight, Traveller who, OsmDirection direction)
{
    double limits[] = {
        weight ? find_ruling(tagged, TOPIC_MAXWEIGHT, who, direction, read_weight).value
               : find_ruling(tagged, TOPIC_MAXHEIGHT, who, direction, read_height).value,
        weight ? find_ruling(tagged, TOPIC_MAXWEIGHTRATING, who, direction, read_weight).value
               : read_height(osm_tag(tagged->data, tagged->object, KEY_MAXHEIGHT_PHYSICAL))};
    return least(limits[0] > 0 ? limits[0] : INFINITY, limits[1] > 0 ? limits[1] : INFINITY);
}

/* Returns the most that anyone is allowed, or 0. */
static double apply_limit(const Tagged *tagged, bool weight, Rights rights[2])
{
    double loosest = 0;
    uint8_t over[2][2] = {{0}}; /* By direction, and by whether they are reaching an address. */
    for (int i = 0; i < 4; i++) {
        FOR_USERS (user, ACCESS_MOTOR) {
            Traveller who = {user, size_of(tagged, user), i % 2};
            double limit = limit_for(tagged, weight, who, i / 2 ? OSM_BACKWARD : OSM_FORWARD);
            over[i / 2][i % 2] |=
                (weight ? who.size->weight_t : who.size->height_m) > limit ? user : 0;
            loosest = most(loosest, limit);
        }
    }
    for (int back = 0; back < 2; back++) {
        rights[back].barred |= over[back][0] & over[back][1];
        rights[back].only_to_reach |= over[back][0];
    }
    return loosest < (weight ? WEIGHT_LIMIT_MAX_T : HEIGHT_LIMIT_MAX_M) ? round_cm(loosest) : 0;
}

SizeLimits tags_size_limits(const Tagged *tagged, Rights rights[2])
{
    SizeLimits limits = {0};
    if (has_topic(tagged, TOPIC_MAXHEIGHT) ||
        *osm_tag(tagged->data, tagged->object, KEY_MAXHEIGHT_PHYSICAL))
        limits.height_m = apply_limit(tagged, false, rights);
    if (has_topic(tagged, TOPIC_MAXWEIGHT) || has_topic(tagged, TOPIC_MAXWEIGHTRATING))
        limits.weight_t = apply_limit(tagged, true, rights);
    return limits;
}

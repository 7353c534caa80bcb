#include "found/plan/draft.h"
#include <stdio.h>

static const char *const stems[] = {
    "Abbey",    "Acorn",   "Albion",   "Alder",   "Anchor",  "Ash",      "Barley",  "Beacon",
    "Beech",    "Bell",    "Birch",    "Bramble", "Brewery", "Brook",    "Castle",  "Cedar",
    "Chapel",   "Cherry",  "Chestnut", "Church",  "Clay",    "Clover",   "Cooper",  "Crown",
    "Dove",     "Drover",  "Elder",    "Elm",     "Falcon",  "Fern",     "Ferry",   "Finch",
    "Flint",    "Forge",   "Fountain", "Fox",     "Garden",  "Glebe",    "Granary", "Grange",
    "Guild",    "Harvest", "Hawthorn", "Hazel",   "Heath",   "Heron",    "Holly",   "Hope",
    "Ivy",      "Juniper", "Kiln",     "King",    "Lantern", "Larch",    "Lark",    "Laurel",
    "Linden",   "Manor",   "Maple",    "Market",  "Mason",   "Meadow",   "Mill",    "Mulberry",
    "Oak",      "Orchard", "Otter",    "Pine",    "Plough",  "Poplar",   "Potter",  "Priory",
    "Quarry",   "Queen",   "Raven",    "Reed",    "Robin",   "Rose",     "Rowan",   "Saddler",
    "Shepherd", "Silver",  "Spring",   "Station", "Swan",    "Sycamore", "Tanner",  "Thistle",
    "Tower",    "Union",   "Vine",     "Walnut",  "Weaver",  "Well",     "Willow",  "Wren",
    "Yew",
};
_Static_assert(COUNT_OF(stems) == 97, "a prime, so that any stride visits every stem");

StreetName street_name(int64_t seed, uint32_t number, RoadKind kind)
{
    static const char *const main_endings[] = {"Road", "Avenue", "Way", "Parade", "Boulevard"};
    static const char *const side_endings[] = {"Street", "Lane", "Row",  "Terrace", "Grove",
                                               "Place",  "Walk", "Rise", "Gardens", "Drive"};
    Luck luck = luck_for(seed, "street names", 0, 0);
    size_t stride = 1 + luck_below(&luck, COUNT_OF(stems) - 1);
    size_t stem = (luck_below(&luck, COUNT_OF(stems)) + number * stride) % COUNT_OF(stems);
    size_t ending = number / COUNT_OF(stems) + stem;

    StreetName name;
    snprintf(name.text, sizeof name.text, "%s %s", stems[stem],
             kind < ROAD_STREET ? main_endings[ending % COUNT_OF(main_endings)]
                                : side_endings[ending % COUNT_OF(side_endings)]);
    return name;
}

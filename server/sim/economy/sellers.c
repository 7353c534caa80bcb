#include "sim/economy/sellers.h"
#include "sim/people/destinations.h"
#include "sim/people/skims.h"
#include "world/disease.h"

/* A place this far away has about a third of its draw. */
#define REACH_MIN 12.0
/* A bicycle or a bus takes this many times as long as a car. */
#define WITHOUT_CAR 2.0
/* Having thought of nobody who will do, they look this many times as far. */
#define FURTHER 1.5
#define LEAST_CELL_M 300.0
/* How much dearer the nearest shop must seem, for the least and the most loyal to go further. */
#define LEAST_LOYALTY 1.08
#define MOST_LOYALTY 1.35
/* A shop is talked of once its custom is this multiple of what it sells, as after advertising. It
 * then seems this much cheaper to those who might try it. */
#define TALKED_OF 1.25
#define CURIOSITY 0.8

enum {
    CELLS_ACROSS_MAX = 64,
    COMPARED = 3,
    LOOKED_AT_MAX = 32,
};

/* The market's sellers of one good, sorted by the cell that they are in, row by row. */
typedef struct {
    uint32_t *first; /* By cell, with one more at the end. */
    Row *stalls;
    uint32_t stocked; /* How many stalls have some that is not spoken for. */
} Directory;

struct Sellers {
    World *world;
    const Market *market;
    Point corner;
    double cell_m;
    int columns, rows;
    PlacesBeyond beyond;
    double beyond_draw; /* Of them all. */
    float *left;        /* By stall. */
    Directory directories[RULE_SECTIONS_MAX];
};

static int cell_along(const Sellers *sellers, double from_corner_m, int cells)
{
    return (int)clamp(from_corner_m / sellers->cell_m, 0, cells - 1);
}

static int cell_of(const Sellers *sellers, Row stall)
{
    Point at = sellers->market->stalls.items[stall].at;
    return cell_along(sellers, at.y - sellers->corner.y, sellers->rows) * sellers->columns +
           cell_along(sellers, at.x - sellers->corner.x, sellers->columns);
}

static const Directory *directory_of(Sellers *sellers, Row good)
{
    Directory *directory = &sellers->directories[good];
    if (directory->first)
        return directory;
    const Rows *heard_of = &sellers->market->sellers[good];
    int cells = sellers->columns * sellers->rows;
    directory->first = memory_new((size_t)cells + 1, sizeof *directory->first);
    directory->stalls = memory_new(heard_of->count + 1, sizeof *directory->stalls);
    FOR_EACH (stall, heard_of)
        directory->first[cell_of(sellers, *stall)]++;
    for (int cell = 1; cell <= cells; cell++)
        directory->first[cell] += directory->first[cell - 1];
    FOR_EACH (stall, heard_of)
        directory->stalls[--directory->first[cell_of(sellers, *stall)]] = *stall;
    return directory;
}

Sellers *sellers_open(World *world, const Market *market, Slice slice)
{
    Sellers *sellers = memory_new(1, sizeof *sellers);
    sellers->world = world;
    sellers->market = market;
    sellers->left = memory_new(market->stalls.count + 1, sizeof *sellers->left);
    Point low = market->stalls.count ? market->stalls.items[0].at : (Point){0, 0}, high = low;
    FOR_EACH (stall, &market->stalls) {
        low = (Point){least(low.x, stall->at.x), least(low.y, stall->at.y)};
        high = (Point){most(high.x, stall->at.x), most(high.y, stall->at.y)};
        sellers->left[stall - market->stalls.items] =
            (float)(world->stock.amount[stall->stock] / slice.count);
        sellers->directories[world->stock.good[stall->stock] - 1].stocked++;
    }
    sellers->beyond = places_beyond(world);
    FOR_EACH (place, &sellers->beyond)
        sellers->beyond_draw += place->draw;
    sellers->corner = low;
    sellers->cell_m = most(most(high.x - low.x, high.y - low.y) / CELLS_ACROSS_MAX, LEAST_CELL_M);
    sellers->columns = 1 + (int)((high.x - low.x) / sellers->cell_m);
    sellers->rows = 1 + (int)((high.y - low.y) / sellers->cell_m);
    return sellers;
}

void sellers_close(Sellers *sellers)
{
    for (size_t good = 0; good < RULE_SECTIONS_MAX; good++) {
        free(sellers->directories[good].first);
        free(sellers->directories[good].stalls);
    }
    vec_free(&sellers->beyond);
    free(sellers->left);
    free(sellers);
}

static double true_minutes(const World *world, Row household, Point to, double beyond_m)
{
    double way_m =
        skim_distance_m(world, building_point(world, household_home(world, household)), to);
    double seconds = ticks_in(world, expected_minutes(world, way_m, beyond_m)) * TICK_S;
    if (!world->household.first_car[household])
        seconds =
            least(seconds * WITHOUT_CAR, (way_m + beyond_m) / world->rules->travel.walk_m_per_s);
    return seconds / 60;
}

double shopper_minutes(const World *world, Row household, Point to)
{
    return true_minutes(world, household, to, 0);
}

static double seeming_cents(const World *world, const Shopper *shopper, Row stock, Point at,
                            double quality)
{
    return world->stock.price_cents[stock] / quality *
           (1 + shopper_minutes(world, shopper->household, at) /
                    world->rules->shopping.doubling_minutes);
}

/* A stall in the cells within this reach of a point, by its renown; or NO_ROW. */
static Row draw_stall(const Sellers *sellers, const Directory *directory, Point at, double reach_m,
                      Luck *luck)
{
    Point from = {at.x - sellers->corner.x, at.y - sellers->corner.y};
    int west = cell_along(sellers, from.x - reach_m, sellers->columns),
        east = cell_along(sellers, from.x + reach_m, sellers->columns),
        south = cell_along(sellers, from.y - reach_m, sellers->rows),
        north = cell_along(sellers, from.y + reach_m, sellers->rows);
    const uint32_t *first = directory->first;
    uint32_t count = 0;
    for (int row = south; row <= north; row++)
        count += first[row * sellers->columns + east + 1] - first[row * sellers->columns + west];
    uint32_t drawn = luck_below(luck, count);
    for (int row = south; row <= north; row++) {
        uint32_t begin = first[row * sellers->columns + west],
                 here = first[row * sellers->columns + east + 1] - begin;
        if (drawn < here)
            return directory->stalls[begin + drawn];
        drawn -= here;
    }
    return NO_ROW;
}

static bool has_some(const Sellers *sellers, Row stall)
{
    return sellers->left[stall] > 0 &&
           sellers->world->stock.amount[sellers->market->stalls.items[stall].stock] > CRUMB;
}

static bool is_open_to(const World *world, const Shopper *shopper, const Stall *seller, Row home)
{
    return seller->region == world->building.region[home] &&
           !(shopper->calls && world->shutdown.rows.count &&
             shutdown_of(world, world->company.building[stock_company(world, seller->stock)]) !=
                 NO_ROW);
}

/* Stalls, or NO_ROW. */
typedef struct {
    Row best;      /* Of those that have some. */
    Row favourite; /* Of the first that came to mind, whether it has or not. */
} Comparison;

static Comparison compare(Sellers *sellers, const Shopper *shopper)
{
    const World *world = sellers->world;
    const Directory *directory = directory_of(sellers, shopper->good);
    Row home = household_home(world, shopper->household);
    Point here = building_point(world, home);
    Comparison found = {NO_ROW, NO_ROW};
    double best_cents = INFINITY, favourite_cents = INFINITY,
           usual_m = world->rules->shopping.reach_m;
    for (int looked = 0, recalled = 0, compared = 0;
         directory->stocked && compared < COMPARED && looked < LOOKED_AT_MAX; looked++) {
        /* Log-logistic, as the lengths of shopping trips are. */
        double share = luck_share(shopper->luck);
        Row drawn = draw_stall(sellers, directory, here, usual_m * sqrt(share / (1 - share)),
                               shopper->luck);
        const Stall *stall = drawn == NO_ROW ? NULL : &sellers->market->stalls.items[drawn];
        if (!stall || !is_open_to(world, shopper, stall, home)) {
            usual_m *= FURTHER;
            continue;
        }
        double cents = seeming_cents(world, shopper, stall->stock, stall->at, stall->quality) *
                       buyers_taste(shopper->luck);
        if (recalled++ < COMPARED && cents < favourite_cents) {
            found.favourite = drawn;
            favourite_cents = cents;
        }
        if (!has_some(sellers, drawn)) {
            usual_m *= FURTHER;
            continue;
        }
        compared++;
        if (cents < best_cents) {
            found.best = drawn;
            best_cents = cents;
        }
    }
    return found;
}

Row sellers_choose(Sellers *sellers, const Shopper *shopper, double amount)
{
    const Stall *stalls = sellers->market->stalls.items;
    Comparison found = compare(sellers, shopper);
    if (found.best == NO_ROW)
        return NO_ROW;
    if (!has_some(sellers, found.favourite))
        amount_add(&sellers->world->stock.ordered[stalls[found.favourite].stock], amount);
    sellers->left[found.best] -= (float)amount;
    sellers->directories[shopper->good].stocked -= sellers->left[found.best] <= 0;
    return stalls[found.best].stock;
}

static bool is_talked_of(const World *world, Row stock)
{
    Row company = stock_company(world, stock);
    return world->company.custom[company] *
               company_process(world, company)->outputs.items[0].amount >
           TALKED_OF * world->stock.demand[stock];
}

Row sellers_better_buy(Sellers *sellers, const Shopper *shopper, Row nearest, double amount)
{
    const World *world = sellers->world;
    Row best = compare(sellers, shopper).best;
    if (best == NO_ROW)
        return NO_ROW;
    const Stall *other = &sellers->market->stalls.items[best];
    if (world->stock.amount[other->stock] < most(amount, world->stock.demand[other->stock]))
        return NO_ROW;
    double near_cents = seeming_cents(world, shopper, nearest,
                                      building_point(world, stock_building(world, nearest)),
                                      world->company.quality[stock_company(world, nearest)]),
           far_cents = seeming_cents(world, shopper, other->stock, other->at, other->quality);
    double loyalty = luck_between(shopper->luck, LEAST_LOYALTY, MOST_LOYALTY) *
                     (is_talked_of(world, other->stock) ? CURIOSITY : 1);
    return near_cents > far_cents * loyalty ? other->stock : NO_ROW;
}

static double draw_at(const World *world, Row household, PlaceBeyond place)
{
    return place.draw *
           draw_left(true_minutes(world, household, building_point(world, place.building),
                                  place.beyond_m),
                     REACH_MIN);
}

/* One place, drawn by its size, stands for all that lies beyond. */
PlaceBeyond sellers_here_or_beyond(const Sellers *sellers, Row household, Row building, Luck *luck)
{
    const World *world = sellers->world;
    PlaceBeyond here = {building, 0, 1};
    if (!sellers->beyond.count || !building_is_served(world, household_home(world, household)))
        return here;
    size_t drawn = 0;
    for (double left = luck_share(luck) * sellers->beyond_draw;
         drawn + 1 < sellers->beyond.count && left >= sellers->beyond.items[drawn].draw;)
        left -= sellers->beyond.items[drawn++].draw;
    PlaceBeyond beyond = sellers->beyond.items[drawn];
    beyond.draw = sellers->beyond_draw;
    double away = draw_at(world, household, beyond);
    return luck_share(luck) * (away + draw_at(world, household, here)) < away ? beyond : here;
}

/* server/world/society.h
 *
 * Lookups and indexes over companies, districts and zoned land, and the causes that rows record.
 */
#pragma once
#include "world/land.h"
#include "world/shapes.h"

#define PLOT_M 24.0

/* What a decision came down to; schema/enums/society.def says what each reason's id names. */
typedef struct {
    Reason reason;
    Id id;
} Cause;

#define NO_CAUSE ((Cause){REASON_NONE, 0})
/* For any table that declares a CAUSE. */
#define cause_of(table, row) ((Cause){(table)->reason[row], (table)->reason_id[row]})
#define set_cause(table, row, ...)                                                                 \
    cause_store(&(table)->reason[row], &(table)->reason_id[row], __VA_ARGS__)

static inline void cause_store(uint8_t *reason, uint32_t *id, Cause cause)
{
    *reason = (uint8_t)cause.reason;
    *id = cause.id;
}

/* The row of an id that must exist, and that of one which need not. */
#define row_of(world, table, id) table_row(&(world)->table.rows, (Id)(id))
#define find_of(world, table, id) table_find(&(world)->table.rows, (Id)(id))
#define text_of(world, table, column, row)                                                         \
    table_text(&(world)->table.rows, (world)->table.column[row])

/* Fills the indexes and caches of loaded tables that have passed world_check_places. */
void society_open(World *world);
/* Just the one that stock_of uses. */
void society_index_stocks(World *world);
/* Fills the empty tables demand and flow with a row for each kind and category, in their order. */
void society_lay_out(World *world);
/* Adds what great_work and law lack of a row for each kind. A row's number is its kind. */
void society_list_kinds(World *world);
/* Gives a new world all those rows, and its first district. */
void society_begin(World *world);

Row district_add(World *world, const char *name, Point centre);
Row district_at(const World *world, Point point);
/* Replaces `outline` with the part of a box that is in the district. */
void district_outline(const World *world, Row district, Box box, PointList *outline);

static inline Point district_point(const World *world, Row district)
{
    return (Point){world->district.x_m[district], world->district.y_m[district]};
}

static inline Row building_district(const World *world, Row building)
{
    return district_row(world->building.district[building]);
}

/* The row of the steward of this name, or NO_ROW. */
Row steward_named(const World *world, const char *player);
/* Likewise in the entrepreneur table. */
Row entrepreneur_named(const World *world, const char *player);
bool district_has_steward(const World *world, Row district);

static inline const ProcessRules *company_process(const World *world, Row company)
{
    return &world->rules->process.items[world->company.process[company] - 1];
}

/* Gives a company an empty row of stock for each good of its work that it has none for. */
void company_open_stocks(World *world, Row company);

/* The head of its firm, which is itself unless it is a further site. */
static inline Row company_head(const World *world, Row company)
{
    Id parent = world->company.parent[company];
    return parent ? row_of(world, company, parent) : company;
}

static inline Row company_building(const World *world, Row company)
{
    return row_of(world, building, world->company.building[company]);
}

/* Those who work there, and those whom it would have do so, wherever they live. */
static inline uint32_t company_workers(const World *world, Row company)
{
    return world->company.staff[company] + world->company.commuters[company];
}

static inline uint32_t company_hands_wanted(const World *world, Row company)
{
    return world->company.staff_wanted[company] + world->company.commuters[company];
}

/* In town or beyond a gateway. */
static inline bool has_job(const World *world, Row person)
{
    return world->person.company[person] || world->person.gateway[person];
}

static inline Row household_home(const World *world, Row household)
{
    return row_of(world, building, world->household.home[household]);
}

static inline Row person_home(const World *world, Row person)
{
    return row_of(world, building, world->person.home[person]);
}

static inline Row person_household(const World *world, Row person)
{
    return row_of(world, household, world->person.household[person]);
}

static inline bool is_adult(const World *world, Row person)
{
    return world->person.age[person] >= world->rules->work.from_years;
}

/* `good` is a position in the rules, which is also its row. */
static inline Row stock_of(const World *world, Row company, uint32_t good)
{
    return row_of(world, stock,
                  map_get(&world->stock_ids, map_key(world->company.rows.id[company], good + 1)));
}

/* Whether lorries can get between it and the rest of the town. */
static inline bool building_is_served(const World *world, Row building)
{
    return !world->building.region[building] && !world->building.stranded[building];
}

/* Whether it goes from door to door with parcels. */
static inline bool is_round(const World *world, Row shipment)
{
    return world->shipment.cargo[shipment] == CARGO_PARCELS ||
           world->shipment.cargo[shipment] == CARGO_RATIONS;
}

static inline uint64_t plot_key(int64_t x, int64_t y)
{
    return map_key((uint32_t)x, (uint32_t)y);
}

/* As in the plot table. */
typedef struct {
    int64_t x, y;
} Square;

static inline Square square_at(Point point)
{
    return (Square){(int64_t)floor(point.x / PLOT_M), (int64_t)floor(point.y / PLOT_M)};
}

static inline Point square_centre(Square square)
{
    return (Point){((double)square.x + 0.5) * PLOT_M, ((double)square.y + 0.5) * PLOT_M};
}

static inline Point plot_centre(const World *world, Row plot)
{
    return square_centre((Square){world->plot.x[plot], world->plot.y[plot]});
}

/* NO_ROW if the point is not zoned. */
static inline Row plot_at(const World *world, Point point)
{
    Square square = square_at(point);
    return find_of(world, plot, map_get(&world->plot_ids, plot_key(square.x, square.y)));
}

/* Tells the players something; `district` may be NO_ROW. */
void news_tell(World *world, Row district, Point at, const char *format, ...)
    __attribute__((format(printf, 4, 5)));

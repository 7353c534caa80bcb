/* server/sim/economy/companies.h
 *
 * Opening a company, closing it (closing.c), and taking people on and letting them go (staff.c).
 */
#pragma once
#include "sim/economy/market.h"

enum {
    /* A company of no more than this is its owner's own work, and worth little to anyone else. */
    SMALL_STAFF = 3
};

/* In an empty building, with no staff, stock or cash. A school has no owner: NO_ROW. */
Row company_open(World *world, Row process, Row building, Row owner);
/* Likewise, but perhaps under the name that the map gives the building. */
Row company_open_as(World *world, Row process, Row building, Row owner, bool as_mapped);
/* Likewise for a player, who has been enrolled. An empty name is made up. */
Row company_open_for(World *world, const char *player, Row process, Row building, const char *name);
/* A further site of the same firm, which works as this one does. */
Row company_open_site(World *world, Row model, Row building);
/* Makes a company a site of another's firm, which takes on its debt. */
void company_join_firm(World *world, Row row, Row head);
/* Gives it to a player, or with an empty name to nobody yet, and hands its settings back. */
void company_set_player(World *world, Row row, const char *player);
/* Clears all that a player has set. */
void company_hand_back(World *world, Row row);
/* To an empty building. */
void company_move(World *world, Row company, Row building);
/* In an empty school building. It has no teachers and no pupils yet. */
Row school_open(World *world, Row building, SchoolLevel level);

typedef struct {
    Row company;
    Cause cause;
} Closure;

/* Lays off their staff, settles their books and removes them, schools and all. */
void companies_close(World *world, const Closure *closures, size_t count);

void company_hire(World *world, Row company, Row person);
/* Ends their job, if they have one. It is no event of their life. */
void company_release(World *world, Row person);
/* They lose their job for this cause or, if they are old enough, retire. */
void company_dismiss(World *world, Row person, Cause cause);

/* In one pass over everybody. The caller frees them. */
Rows company_staff(const World *world, Row company);
/* Of its staff, in its work; 0 if it has none. It passes over everybody too. */
double company_mean_level(const World *world, Row company);
bool company_makes(const World *world, Row company, Row good);
bool company_makes_food(const World *world, Row company);
/* Its stock of a good that it buys, or NO_ROW. */
Row company_input(const World *world, Row company, Row good);
/* Whether a company could move in today. */
bool building_is_vacant(const World *world, Row building);
/* How well the land at a point suits a process. */
double land_yield(const World *world, Ground ground, Point at);
/* The most that it can employ. */
uint32_t company_places(const World *world, Row company);
/* Whether its owner reaches the age to retire today. */
bool owner_retires(const World *world, Row company);
/* Adds to its story. `other` may be 0 and its name NULL. */
void company_note(World *world, Row company, CompanyEventKind kind, Id other,
                  const char *other_name, int64_t cents);

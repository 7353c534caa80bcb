/* server/sim/disease/strains.h
 *
 * A disease's lineage, and the immunity that people have to it.
 */
#pragma once
#include "base/luck.h"
#include "world/disease.h"

/* The one that outbreaks start with. It is added if there is none yet. */
Id strain_original(World *world, Row disease);
/* The one that most people have now, or else the original. */
Id strain_commonest(World *world, Row disease);
/* What a person catches from a carrier of this strain: the same, or by chance a new one. */
Id strain_pass_on(World *world, Id parent, Row person, Luck *luck);

/* The chance that an exposure to the strain leaves them well. */
double immunity_against(const World *world, Row person, Id strain);
/* Replaces whatever they had against its disease. */
void immunity_give(World *world, Row person, Id strain, bool vaccine);
void immunity_remove(World *world, Row row);
/* Once a day. */
void immunities_wane(World *world);

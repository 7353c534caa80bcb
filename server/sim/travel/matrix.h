/* server/sim/travel/matrix.h
 *
 * Times and distances between many places. Each is along the quickest way,
 * and includes the walk between each place and its nearest way.
 */
#pragma once
#include "sim/travel/endpoints.h"

typedef struct Matrix Matrix;

/* For PROFILE_FOOT or a VehicleKind's profile, by the world as it is, which must then stay so. */
Matrix *matrix_new(const World *world, Profile profile, Points places, Error *error);
void matrix_free(Matrix *matrix);
bool matrix_reaches(const Matrix *matrix, size_t place);
/* From one place, fills one for each, with negative seconds where there is no way. Rows may be
 * found side by side, each thread with a tree of its own. */
void matrix_row(const Matrix *matrix, PathTree *tree, size_t index, PathSums *row);

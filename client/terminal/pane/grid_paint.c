/* A grid as a table, as bars, or as a chart. */
#include "client/terminal/draw/chart.h"
#include "client/terminal/pane/grid.h"
#include <math.h>

enum {
    WIDEST_COLUMN = 60,
    WIDEST_LABEL = 24,
    FIGURE_COLUMNS = 9,
    GAP = 2,
};

static const Style plain = {.ink = COLOUR_TEXT, .ground = COLOUR_LAND};
static const Style heading = {.ink = COLOUR_ACCENT, .ground = COLOUR_LAND, .underline = true};

static int within(int value, int least, int most)
{
    value = value < most ? value : most;
    return value > least ? value : least;
}

static char *cell_text(const json_t *cell)
{
    if (json_is_integer(cell))
        return text_format("%" JSON_INTEGER_FORMAT, json_integer_value(cell));
    if (json_is_real(cell))
        return text_format("%.7g", json_real_value(cell));
    return text_format("%.400s", json_is_string(cell) ? json_string_value(cell) : "");
}

static int cell_width(const json_t *cell)
{
    char *text = cell_text(cell);
    int width = printed_width(text);
    free(text);
    return width;
}

static void paint_cell(Pen pen, Style style, const json_t *cell)
{
    char *text = cell_text(cell);
    if (json_is_number(cell))
        pen_print_right(&pen, style, text);
    else
        pen_print(&pen, style, "%s", text);
    free(text);
}

/* Only the rows in sight count, for there may be very many. Returns its width. */
static int paint_column(const Grid *grid, size_t column, size_t first, int widest, Box box)
{
    const json_t *name = json_array_get(grid->columns, column);
    int width = cell_width(name);
    for (int row = 1; row < box.height; row++)
        width = within(cell_width(grid_cell(grid, first + (size_t)row - 1, column)), width, widest);
    box.width = width < box.width ? width : box.width;
    Pen head = box_pen(box, 0);
    if (json_is_number(grid_cell(grid, first, column)) && cell_width(name) < box.width)
        head.x = head.end - cell_width(name);
    paint_cell(head, heading, name);
    for (int row = 1; row < box.height; row++)
        paint_cell(box_pen(box, row), plain, grid_cell(grid, first + (size_t)row - 1, column));
    return width;
}

static void step_right(Box *box, int columns)
{
    box->x += columns + GAP;
    box->width -= columns + GAP;
}

static void paint_bars(const Grid *grid, const Series *series, size_t first, Box box)
{
    double most = 0;
    FOR_EACH (value, series)
        most = fmax(most, fabs(*value));
    step_right(&box, paint_column(grid, 0, first, WIDEST_LABEL, box));
    step_right(&box, paint_column(grid, (size_t)grid->column, first, FIGURE_COLUMNS, box));
    for (int row = 1; most > 0 && row < box.height && first + (size_t)row <= series->count; row++) {
        double value = series->items[first + (size_t)row - 1];
        for (int x = 0; !isnan(value) && x < (int)ceil(fabs(value) / most * box.width); x++)
            paint_glyph(box.x + x, box.y + row, value < 0 ? L'░' : L'▆',
                        STYLE(COLOUR_LINK, COLOUR_LAND));
    }
}

/* Whether the first column counts up in even steps, as a chart's columns do. */
static bool is_evenly_numbered(const Grid *grid)
{
    double step =
        json_number_value(grid_cell(grid, 1, 0)) - json_number_value(grid_cell(grid, 0, 0));
    for (size_t row = 0; row < json_array_size(grid->rows); row++) {
        double wanted = json_number_value(grid_cell(grid, 0, 0)) + step * (double)row;
        if (!json_is_number(grid_cell(grid, row, 0)) ||
            fabs(json_number_value(grid_cell(grid, row, 0)) - wanted) > step / 100)
            return false;
    }
    return step > 0 && json_array_size(grid->rows) > 1;
}

/* Rows that are numbered run from left to right, and any others get a bar each. A cell that is no
 * number is a gap. */
static void paint_chart(const Grid *grid, size_t first, Box box)
{
    Series series = {0};
    size_t count = json_array_size(grid->rows);
    for (size_t row = 0; row < count; row++) {
        const json_t *cell = grid_cell(grid, row, (size_t)grid->column);
        vec_push(&series, json_is_number(cell) ? json_number_value(cell) : NAN);
    }
    if (is_evenly_numbered(grid)) {
        char *from = cell_text(grid_cell(grid, 0, 0)),
             *to = cell_text(grid_cell(grid, count - 1, 0));
        paint_cell(box_pen(box, 0), heading, json_array_get(grid->columns, (size_t)grid->column));
        chart_paint(&series, from, to, (Box){box.x, box.y + 1, box.width, box.height - 1});
        free(from);
        free(to);
    } else {
        paint_bars(grid, &series, first, box);
    }
    vec_free(&series);
}

void grid_paint(Grid *grid, int *scroll, Box box)
{
    int columns = (int)json_array_size(grid->columns), rows = (int)json_array_size(grid->rows);
    *scroll = within(*scroll, 0, rows - (box.height - 1));
    grid->column = within(grid->column, grid->charted && columns > 1, columns - 1);
    paint_fill(box, plain);
    if (grid->charted) {
        paint_chart(grid, (size_t)*scroll, box);
        return;
    }
    /* A number that is cut short would read as another, so a column shows whole or not at all. */
    for (int column = grid->column; column < columns && box.width > 0; column++) {
        int width = paint_column(grid, (size_t)column, (size_t)*scroll, WIDEST_COLUMN, box);
        if (column > grid->column && width > box.width && box.width < WIDEST_LABEL) {
            paint_fill(box, plain);
            paint_glyph(box.x + box.width - 1, box.y, L'→', heading);
        }
        step_right(&box, width);
    }
}

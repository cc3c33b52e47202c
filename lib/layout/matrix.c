#include "layout/matrix.h"

#include "layout/vocabulary.h"
#include "text/token.h"

#include <math.h>

/* 0 for a gap, and nan for a word. */
static double cell(const struct sample *sample, size_t row, size_t column)
{
    double value;
    struct span text = sample_text(sample, row, column);
    return is_missing(text) ? 0 : parse_real(text, &value) ? value : NAN;
}

/* Below `top` rows and right of `side` columns of labels: a square with no loops, or symmetric. */
static bool is_square(const struct sample *sample, size_t top, size_t side)
{
    size_t size = MAX(sample->widest, side) - side, rows = sample->count - top;
    if (size < 3 || (sample->widest < SAMPLE_FIELDS ? rows != size : rows < size))
        return false;
    bool hollow = true, symmetric = size > 3 || (top && side);
    for (size_t i = 0; i < size; i++) {
        hollow &= cell(sample, top + i, side + i) == 0;
        for (size_t j = 0; j < i; j++)
            symmetric &= cell(sample, top + i, side + j) == cell(sample, top + j, side + i);
    }
    return hollow || symmetric;
}

/* The cells are judged without the first row and column, which may be labels. */
bool is_matrix(const struct sample *sample)
{
    size_t width = sample->widest, rows = sample->count - 1, zeros[SAMPLE_FIELDS] = {0}, binary = 0,
           words = 0, binary_side = 0;
    bool no_corner = !sample_text(sample, 0, 0).length || sample->rows[0].field_count + 1 == width;
    if (width < 3 || rows < 2)
        return false;
    for (size_t column = 0; column + 1 < width; column++)
        if (pair_names_of(sample_text(sample, 0, column), sample_text(sample, 0, column + 1))
                .naming == DIRECTIONS)
            return false;
    for (size_t row = 1; row <= rows; row++) {
        words += isnan(cell(sample, row, 0)) != 0;
        binary_side += cell(sample, row, 0) == 0 || cell(sample, row, 0) == 1;
        for (size_t column = 1; column < width; column++) {
            double value = cell(sample, row, column);
            if (isnan(value))
                return false;
            zeros[column] += value == 0 && sample_text(sample, row, column).length;
            binary += value == 0 || value == 1;
        }
    }
    bool labelled = no_corner || words == rows || isnan(cell(sample, 0, 1));
    return (no_corner && words == rows) ||
           (binary == rows * (width - 1) && (labelled ? width > 3 : binary_side == rows)) ||
           (width > 4 && 2 * MIN(MIN(zeros[1], zeros[2]), zeros[3]) > rows) ||
           is_square(sample, 0, words == rows) ||
           (labelled && (is_square(sample, 1, 1) || is_square(sample, 1, 0)));
}

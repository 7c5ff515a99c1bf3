/* A network's head and its gradient, a turn at a time, so that every layer stays in the processor's first cache.
 * On a CPU that is several times as fast as the same steps in PyTorch. `Head` in tuning/networks.py calls these. */
#include "self_play.h"

/* A vector must be one register, and a block must fit in the registers, or the compiler's code is several times slower. */
#if defined(__AVX512F__)
enum { VECTOR = 16, MOST_VECTORS = 4 };
#elif defined(__AVX__)
enum { VECTOR = 8, MOST_VECTORS = 3 };
#else
enum { VECTOR = 4, MOST_VECTORS = 3 };
#endif
enum { BLOCK = 4, LAYERS = 4, OUTPUTS = 16, TILE_SIZE = MOST_FOLLOWED * MAX_HEAD_WIDTH };
typedef float Vector __attribute__((vector_size(4 * VECTOR), aligned(4), may_alias));

typedef struct {
    int64_t turns, holdings, width; /* multiples of 1, BLOCK and 16 */
    const float *features, *conditions, *weights[LAYERS];
} Head;

typedef struct {
    _Alignas(64) float sums[LAYERS][TILE_SIZE], results[LAYERS][TILE_SIZE]; /* before and after the conditions */
} Layers;

/* Computes BLOCK rows of c = a * b, `vectors` vectors wide. An item of `a` is at row * row_step + k *
 * k_step. */
static ALWAYS_INLINE void block(const float *a, size_t row_step, size_t k_step, size_t depth, const float *b, float *c,
                                size_t columns, int vectors, int adding)
{
    Vector sums[BLOCK][4];
    for (int row = 0; row < BLOCK; row++)
        for (int v = 0; v < vectors; v++)
            sums[row][v] = adding ? ((Vector *)(c + row * columns))[v] : (Vector){0};
    for (size_t k = 0; k < depth; k++)
        for (int row = 0; row < BLOCK; row++)
            for (int v = 0; v < vectors; v++)
                sums[row][v] += a[row * row_step + k * k_step] * ((const Vector *)(b + k * columns))[v];
    for (int row = 0; row < BLOCK; row++)
        for (int v = 0; v < vectors; v++)
            ((Vector *)(c + row * columns))[v] = sums[row][v];
}

static void multiply(const float *a, size_t row_step, size_t k_step, size_t rows, size_t depth, const float *b,
                     size_t columns, float *c, int adding)
{
    for (size_t first = 0, vectors; first < columns; first += vectors * VECTOR) {
        const size_t left = (columns - first) / VECTOR;
        vectors = left % MOST_VECTORS == 0 ? MOST_VECTORS : left == 4 || left == 2 ? 2 : left >= 3 ? 3 : 1;
        for (size_t row = 0; row < rows; row += BLOCK) {
            const float *some = a + row * row_step;
            float *out = c + row * columns + first;
            if (vectors == 4)
                block(some, row_step, k_step, depth, b + first, out, columns, 4, adding);
            else if (vectors == 3)
                block(some, row_step, k_step, depth, b + first, out, columns, 3, adding);
            else if (vectors == 2)
                block(some, row_step, k_step, depth, b + first, out, columns, 2, adding);
            else
                block(some, row_step, k_step, depth, b + first, out, columns, 1, adding);
        }
    }
}

static size_t inputs_of(const Head *head, int layer) { return layer ? (size_t)head->width : HOLDING_FEATURES; }

static size_t outputs_of(const Head *head, int layer) { return layer < LAYERS - 1 ? (size_t)head->width : OUTPUTS; }

static size_t conditions_at(const Head *head, size_t turn, int layer)
{
    return turn * (6 * (size_t)head->width + 2 * OUTPUTS) + 2 * (size_t)(layer * head->width);
}

static const float *input_to(const Head *head, const Layers *layers, size_t turn, int layer)
{
    return layer ? layers->results[layer - 1] : head->features + turn * (size_t)head->holdings * HOLDING_FEATURES;
}

static void run_turn(const Head *head, size_t turn, Layers *layers)
{
    for (int layer = 0; layer < LAYERS; layer++) {
        const size_t inputs = inputs_of(head, layer), width = outputs_of(head, layer), holdings = (size_t)head->holdings;
        const float *scales = head->conditions + conditions_at(head, turn, layer), floor = layer < LAYERS - 1 ? 0 : -1e30f;
        const float *__restrict sums = layers->sums[layer];
        float *__restrict results = layers->results[layer];
        multiply(input_to(head, layers, turn, layer), inputs, 1, holdings, inputs, head->weights[layer], width, layers->sums[layer], 0);
        for (size_t first = 0; first < width; first += VECTOR)
            for (size_t h = 0; h < holdings; h++)
#pragma omp simd
                for (size_t k = first; k < first + VECTOR; k++)
                    results[h * width + k] = fmaxf(sums[h * width + k] * (1 + scales[k]) + scales[width + k], floor);
    }
}

/* `outputs` is [output][turn][holding]. */
void head_forward(const Head *head, float *outputs)
{
    const size_t turns = (size_t)head->turns, holdings = (size_t)head->holdings;
    Layers layers;
    for (size_t turn = 0; turn < turns; turn++) {
        run_turn(head, turn, &layers);
        for (size_t k = 0; k < OUTPUTS; k++)
            for (size_t h = 0; h < holdings; h++)
                outputs[(k * turns + turn) * holdings + h] = layers.results[LAYERS - 1][h * OUTPUTS + k];
    }
}

/* From the gradient of the outputs, fills that of the conditions and adds to those of the weights. */
void head_backward(const Head *head, const float *const transposed[LAYERS], const float *of_outputs, float *of_conditions,
                   float *const of_weights[LAYERS])
{
    const size_t turns = (size_t)head->turns, holdings = (size_t)head->holdings;
    _Alignas(64) float of_results[TILE_SIZE], of_sums[TILE_SIZE];
    Layers layers;
    for (size_t turn = 0; turn < turns; turn++) {
        run_turn(head, turn, &layers);
        for (size_t k = 0; k < OUTPUTS; k++)
            for (size_t h = 0; h < holdings; h++)
                of_results[h * OUTPUTS + k] = of_outputs[(k * turns + turn) * holdings + h];
        for (int layer = LAYERS - 1; layer >= 0; layer--) {
            const size_t inputs = inputs_of(head, layer), width = outputs_of(head, layer), at = conditions_at(head, turn, layer);
            const float floor = layer < LAYERS - 1 ? 0 : -1e30f;
            for (size_t first = 0; first < width; first += VECTOR) {
                const Vector scale = 1 + *(const Vector *)(head->conditions + at + first);
                Vector of_scale = {0}, of_shift = {0};
                for (size_t item = first; item < holdings * width; item += width) {
                    const __auto_type is_on = *(Vector *)(layers.results[layer] + item) > floor;
                    const Vector passed = (Vector)(is_on & (__typeof__(is_on))*(Vector *)(of_results + item));
                    of_scale += passed * *(Vector *)(layers.sums[layer] + item), of_shift += passed;
                    *(Vector *)(of_sums + item) = passed * scale;
                }
                *(Vector *)(of_conditions + at + first) = of_scale, *(Vector *)(of_conditions + at + width + first) = of_shift;
            }
            multiply(input_to(head, &layers, turn, layer), 1, inputs, inputs, holdings, of_sums, width, of_weights[layer], 1);
            if (layer)
                multiply(of_sums, width, 1, holdings, width, transposed[layer], inputs, of_results, 0);
        }
    }
}

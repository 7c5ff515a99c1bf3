/* Running one of the brain's networks, with a holding in each lane of a Row.
 *
 * Every sum runs over its inputs in order, whatever the width of the vectors, so every path gives the same
 * bits. twin_network.py is the same in NumPy. */

#ifdef _MSC_VER
#define ALIGNED __declspec(align(64))
#else
#define ALIGNED __attribute__((aligned(64)))
#endif

/* out = bias + in * matrix. `weights` holds the matrix, [input][output], and then the bias. Returns a
 * pointer to the next layer's weights. */
LANE_STEP const float *trunk_layer(const float *weights, const float *in, size_t inputs, size_t outputs,
                                   float *__restrict out)
{
    memcpy(out, weights + inputs * outputs, outputs * sizeof *out);
    for (size_t i = 0; i < inputs; i += 4, weights += 4 * outputs) {
        const Row x[4] = {r_all(in[i]), r_all(in[i + 1]), r_all(in[i + 2]), r_all(in[i + 3])};
        for (size_t at = 0; at < outputs; at += ROW) {
            Row sum = r_load(out + at);
            for (size_t k = 0; k < 4; k++)
                sum = r_add(sum, r_mul(x[k], r_load(weights + k * outputs + at)));
            r_store(out + at, sum);
        }
    }
    return weights + outputs;
}

/* Scales a layer so that the mean of its squares is 1. */
LANE_STEP void normalise(const float *in, size_t width, float *out)
{
    double squares = 0;
    for (size_t i = 0; i < width; i++)
        squares += in[i] * in[i];
    const float scale = (float)(1 / sqrt(squares / (double)width + 1e-6));
    for (size_t i = 0; i < width; i++)
        out[i] = in[i] * scale;
}

/* Fills `conditions` with each head layer's scales and then its shifts. Returns the head's weights. */
LANE_STEP const float *run_trunk(const Network *network, const float *spot, float *conditions)
{
    const size_t width = (size_t)network->width;
    ALIGNED float state[MAX_WIDTH], normal[MAX_WIDTH], change[MAX_WIDTH];
    const float *weights = trunk_layer(network->weights, spot, SPOT_FEATURES, width, state);
    for (size_t i = 0; i < width; i++)
        state[i] = state[i] > 0 ? state[i] : 0;
    for (int layer = 0; layer < 2; layer++) {
        normalise(state, width, normal);
        weights = trunk_layer(weights, normal, width, width, change);
        for (size_t i = 0; i < width; i++)
            state[i] += change[i] > 0 ? change[i] : 0;
    }
    normalise(state, width, normal);
    return trunk_layer(weights, normal, width, conditions_of(network), conditions);
}

enum { HEAD_LANES = HEAD_ROWS * ROW };

/* `weights` is [input][output], and `in` and `out` have HEAD_LANES holdings. No output is less than `floor`. */
LANE_STEP void head_layer(const float *weights, const float *conditions, const float *in, size_t inputs,
                          size_t outputs, float floor, float *out)
{
    for (size_t first = 0; first < outputs; first += HEAD_OUTPUTS) {
        Row sums[HEAD_OUTPUTS][HEAD_ROWS];
        for (size_t k = 0; k < HEAD_OUTPUTS; k++)
            for (size_t row = 0; row < HEAD_ROWS; row++)
                sums[k][row] = r_all(0);
        for (size_t i = 0; i < inputs; i++)
            for (size_t k = 0; k < HEAD_OUTPUTS; k++)
                for (size_t row = 0; row < HEAD_ROWS; row++) {
                    const Row x = r_load(in + i * HEAD_LANES + row * ROW);
                    sums[k][row] = r_add(sums[k][row], r_mul(x, r_all(weights[i * outputs + first + k])));
                }
        for (size_t k = 0; k < HEAD_OUTPUTS; k++)
            for (size_t row = 0; row < HEAD_ROWS; row++) {
                const Row scaled = r_mul(sums[k][row], r_all(1 + conditions[first + k]));
                const Row shifted = r_add(scaled, r_all(conditions[outputs + first + k]));
                r_store(out + (first + k) * HEAD_LANES + row * ROW, r_max(shifted, r_all(floor)));
            }
    }
}

LANE_STEP void copy_lanes(float *to, const float *from, size_t lanes)
{
    if (lanes == HEAD_LANES) /* a known size is copied in line */
        memcpy(to, from, HEAD_LANES * sizeof *to);
    else
        memcpy(to, from, lanes * sizeof *to);
}

/* The rows and `out` are [feature or output][holding]. */
static TARGET void run_network(const Network *network, const float *spot, const float *street_rows,
                               const float *turn_rows, size_t count, float *out)
{
    const size_t head = (size_t)network->head_width, outputs = (size_t)network->outputs;
    ALIGNED float conditions[8 * MAX_HEAD_WIDTH], tiles[2][MAX_HEAD_WIDTH * HEAD_LANES] = {{0}};
    const float *head_weights = run_trunk(network, spot, conditions);
    for (size_t first = 0; first < count; first += HEAD_LANES) {
        const size_t lanes = count - first < HEAD_LANES ? count - first : HEAD_LANES;
        const float *weights = head_weights;
        for (size_t k = 0; k < HOLDING_FEATURES; k++) {
            const float *row = k < STREET_FEATURES ? street_rows + k * count : turn_rows + (k - STREET_FEATURES) * count;
            copy_lanes(tiles[0] + k * HEAD_LANES, row + first, lanes);
        }
        for (size_t layer = 0; layer < 4; layer++) {
            const size_t inputs = layer ? head : HOLDING_FEATURES, width = layer < 3 ? head : outputs;
            head_layer(weights, conditions + 2 * layer * head, tiles[layer % 2], inputs, width, layer < 3 ? 0 : -1e30f,
                       tiles[1 - layer % 2]);
            weights += inputs * width;
        }
        for (size_t k = 0; k < outputs; k++)
            copy_lanes(out + k * count + first, tiles[0] + k * HEAD_LANES, lanes);
    }
}

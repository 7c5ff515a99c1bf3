/* The brain's functions, as Python calls them. */
#include "binding.h"

static int is_whole_below(double number, double limit)
{
    return number >= 0 && number < limit && number == (int)number;
}

/* The board and the cards are copied and checked, because the feature code uses them as array indices. */
static Holdings borrow_holdings(Borrowed *borrowed, PyObject *board_object, PyObject *cards_object, PyObject *strengths)
{
    Holdings holdings = {0};
    uint64_t used = 0;
    Array board = borrow_list(borrowed, board_object, "board", OF_UINT8, COPY, ANY);
    Array cards = borrow_table(borrowed, cards_object, "cards", OF_UINT8, COPY, ANY, 2);
    require(borrowed, board.rows <= BOARD && take_distinct(board.items, board.rows, &used), "a board is up to 5 distinct cards");
    require(borrowed, cards.rows >= 1 && cards.rows <= HOLDINGS && rows_are_distinct(cards, 0),
            "there must be 1 to 1,326 holdings, each of two distinct cards");
    holdings.count = (size_t)cards.rows, holdings.cards = cards.items;
    holdings.board = board.items, holdings.board_size = (int)board.rows;
    holdings.strengths = borrow_table(borrowed, strengths, "strengths", OF_FLOAT32, READ, 3, cards.rows).items;
    return holdings;
}

PyObject *find_street_features(PyObject *module, PyObject *arguments)
{
    PyObject *board, *cards, *strengths, *rows_object;
    Borrowed borrowed = {0};
    (void)module;
    if (!PyArg_ParseTuple(arguments, "OOOO", &board, &cards, &strengths, &rows_object))
        return NULL;
    Holdings holdings = borrow_holdings(&borrowed, board, cards, strengths);
    Array rows = borrow_table(&borrowed, rows_object, "rows", OF_FLOAT32, WRITE, STREET_FEATURES, (Py_ssize_t)holdings.count);
    if (!borrowed.failed)
        street_features(&holdings, rows.items);
    return finish(&borrowed, rows.columns);
}

static int has_an_actor_and_an_opponent(const Spot *spot)
{
    int opponents = 0;
    if (!is_whole_below(spot->seats, SEATS + 1) || !is_whole_below(spot->actor, spot->seats))
        return 0;
    for (int seat = 0; seat < (int)spot->seats; seat++)
        opponents += seat != spot->actor && spot->live[seat] != 0;
    return opponents > 0;
}

PyObject *find_turn_features(PyObject *module, PyObject *arguments)
{
    PyObject *spot_object, *board, *cards, *strengths, *combos, *ranges, *equities, *showdowns, *out_object, *rows_object;
    Borrowed borrowed = {0};
    (void)module;
    if (!PyArg_ParseTuple(arguments, "OOOOOOOOOO", &spot_object, &board, &cards, &strengths, &combos, &ranges,
                          &equities, &showdowns, &out_object, &rows_object))
        return NULL;
    const Spot *spot = borrow_list(&borrowed, spot_object, "spot", OF_FLOAT64, COPY, sizeof(Spot) / sizeof(double)).items;
    int sound = require(&borrowed, spot && has_an_actor_and_an_opponent(spot), "a spot has an actor and an opponent, in up to 10 seats");
    Holdings holdings = borrow_holdings(&borrowed, board, cards, strengths);
    Py_ssize_t seats = sound ? (Py_ssize_t)spot->seats : 0, count = (Py_ssize_t)holdings.count;
    holdings.combos = borrow_list(&borrowed, combos, "combos", OF_FLOAT32, READ, count).items;
    holdings.ranges = borrow_table(&borrowed, ranges, "ranges", OF_FLOAT32, READ, seats, count).items;
    holdings.equities = borrow_table(&borrowed, equities, "equities", OF_FLOAT32, READ, seats, count).items;
    holdings.showdowns = borrow_table(&borrowed, showdowns, "showdowns", OF_FLOAT32, READ, seats, count).items;
    Array out = borrow_list(&borrowed, out_object, "out", OF_FLOAT32, WRITE, SPOT_FEATURES);
    Array rows = borrow_table(&borrowed, rows_object, "rows", OF_FLOAT32, WRITE, TURN_FEATURES + 2, count);
    if (!borrowed.failed)
        turn_features(spot, &holdings, out.items, rows.items);
    return finish(&borrowed, count);
}

static int is_a_multiple(Py_ssize_t number, int of, int most) { return number > 0 && number <= most && number % of == 0; }

PyObject *find_outputs(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *weights_object, *spot_object, *street_object, *turn_object, *out_object;
    Network network;
    Borrowed borrowed = {0};
    if (!PyArg_ParseTuple(arguments, "sOiiOOOO", &name, &weights_object, &network.width, &network.head_width,
                          &spot_object, &street_object, &turn_object, &out_object))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Array out = borrow_table(&borrowed, out_object, "out", OF_FLOAT32, WRITE, ANY, ANY);
    int sound = require(&borrowed,
                        is_a_multiple(network.width, ROW, MAX_WIDTH) && is_a_multiple(network.head_width, 8, MAX_HEAD_WIDTH) &&
                            is_a_multiple(out.rows, 8, MAX_HEAD_WIDTH),
                        "no network has these widths");
    network.outputs = sound ? (int)out.rows : 0;
    Py_ssize_t length = sound ? (Py_ssize_t)weight_count(&network) : 0;
    network.weights = borrow_list(&borrowed, weights_object, "weights", OF_FLOAT32, READ, length).items;
    Array spot = borrow_list(&borrowed, spot_object, "spot", OF_FLOAT32, READ, SPOT_FEATURES);
    Array street = borrow_table(&borrowed, street_object, "street rows", OF_FLOAT32, READ, STREET_FEATURES, out.columns);
    Array turn = borrow_table(&borrowed, turn_object, "turn rows", OF_FLOAT32, READ, TURN_FEATURES, out.columns);
    if (!borrowed.failed) {
        Py_BEGIN_ALLOW_THREADS
        path->run_network(&network, spot.items, street.items, turn.items, (size_t)out.columns, out.items);
        Py_END_ALLOW_THREADS
    }
    return finish(&borrowed, out.columns);
}

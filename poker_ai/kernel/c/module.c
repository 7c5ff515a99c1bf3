/* poker_ai.kernel._native. _native.pyi gives each function's types, and paths.py what it does. */
#include "binding.h"
#include "strength.h"

static Known borrow_known(Borrowed *borrowed, PyObject *board_object, PyObject *dead_object, uint64_t *used)
{
    Array board = borrow_list(borrowed, board_object, "board", OF_UINT8, COPY, ANY);
    Array dead = borrow_list(borrowed, dead_object, "dead", OF_UINT8, COPY, ANY);
    Known known = {board.items, dead.items, (int)board.rows, (int)dead.rows};
    require(borrowed, board.rows <= BOARD, "a board has at most 5 cards");
    require(borrowed, take_distinct(board.items, board.rows, used) && take_distinct(dead.items, dead.rows, used),
            "the board and the dead cards must be distinct cards");
    return known;
}

static Ranking borrow_ranking(Borrowed *borrowed, PyObject *holdings_object, PyObject *levels_object, Use use)
{
    Array holdings = borrow_table(borrowed, holdings_object, "holdings", OF_UINT8, COPY, ANY, 2);
    Array levels = borrow_table(borrowed, levels_object, "levels", OF_UINT8, use, ANY, holdings.rows);
    Ranking ranking = {holdings.items, (size_t)holdings.rows, (size_t)levels.rows, levels.items};
    require(borrowed, holdings.rows >= 1 && holdings.rows <= HOLDINGS && rows_are_distinct(holdings, 0),
            "there must be 1 to 1,326 holdings, each of two distinct cards");
    return ranking;
}

static PyObject *paths(PyObject *module, PyObject *unused)
{
    const ModuleState *state = PyModule_GetState(module);
    PyObject *names = PyTuple_New(state->path_count);
    (void)unused;
    for (int i = 0; names && i < state->path_count; i++) {
        PyObject *name = PyUnicode_FromString(state->paths[i]->name);
        if (!name || PyTuple_SetItem(names, i, name) < 0)
            Py_CLEAR(names);
    }
    return names;
}

static PyObject *strengths(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *cards_object, *out_object;
    Borrowed borrowed = {0};
    size_t done = 0;
    if (!PyArg_ParseTuple(arguments, "sOO", &name, &cards_object, &out_object))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Array cards = borrow_table(&borrowed, cards_object, "cards", OF_UINT8_OR_INT64, READ, ANY, ANY);
    Array out = borrow_list(&borrowed, out_object, "out", OF_INT32, WRITE, cards.rows);
    if (require(&borrowed, cards.columns >= 5 && cards.columns <= 7, "a hand has 5 to 7 cards")) {
        Py_BEGIN_ALLOW_THREADS
        done = path->strengths(cards.items, cards.item_size > 1, (int)cards.columns, (size_t)cards.rows, out.items);
        Py_END_ALLOW_THREADS
    }
    return finish(&borrowed, (Py_ssize_t)done);
}

static PyObject *rank(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *board_object, *runouts_object, *holdings, *levels;
    Borrowed borrowed = {0};
    uint64_t used = 0;
    if (!PyArg_ParseTuple(arguments, "sOOOO", &name, &board_object, &runouts_object, &holdings, &levels))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Ranking ranking = borrow_ranking(&borrowed, holdings, levels, WRITE);
    Array board = borrow_list(&borrowed, board_object, "board", OF_UINT8, COPY, ANY);
    Array runouts =
        borrow_table(&borrowed, runouts_object, "runouts", OF_UINT8, COPY, (Py_ssize_t)ranking.runout_count, ANY);
    require(&borrowed, board.rows >= 3 && runouts.columns <= BOARD - board.rows,
            "a board has at least 3 cards, and at most 5 with its runout");
    if (require(&borrowed, take_distinct(board.items, board.rows, &used) && rows_are_distinct(runouts, used),
                "the board and each runout must be distinct cards")) {
        Py_BEGIN_ALLOW_THREADS
        path->rank(board.items, (int)board.rows, runouts.items, (int)runouts.columns, &ranking);
        Py_END_ALLOW_THREADS
    }
    return finish(&borrowed, runouts.rows);
}

static PyObject *sweep(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *holdings, *levels, *weights_object, *share, *total, *square, *tied = Py_None;
    Borrowed borrowed = {0};
    Sums sums;
    uint32_t heaviest = 0;
    if (!PyArg_ParseTuple(arguments, "sOOOOOO|O", &name, &holdings, &levels, &weights_object, &share, &total, &square,
                          &tied))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Ranking ranking = borrow_ranking(&borrowed, holdings, levels, READ);
    Py_ssize_t count = (Py_ssize_t)ranking.holding_count;
    Array weights = borrow_list(&borrowed, weights_object, "weights", OF_UINT32, READ, count);
    Array shares = borrow_list(&borrowed, share, "share", OF_INT64, WRITE, ANY);
    require(&borrowed, shares.rows <= count, "there are more sums than holdings");
    sums.share = shares.items;
    sums.count = (size_t)shares.rows;
    sums.total = borrow_list(&borrowed, total, "total", OF_INT64, WRITE, shares.rows).items;
    sums.square = borrow_list(&borrowed, square, "square", OF_FLOAT64, WRITE, shares.rows).items;
    sums.tied = tied == Py_None ? NULL : borrow_list(&borrowed, tied, "tied", OF_INT64, WRITE, shares.rows).items;
    for (Py_ssize_t i = 0; i < weights.rows; i++)
        heaviest = ((uint32_t *)weights.items)[i] > heaviest ? ((uint32_t *)weights.items)[i] : heaviest;
    if (require(&borrowed, heaviest <= MAX_WEIGHT, "a weight is at most 2**20")) {
        SweepScratch *scratch = PyMem_Malloc(sizeof *scratch);
        if (!scratch) {
            give_back(&borrowed);
            return PyErr_NoMemory();
        }
        memset(sums.share, 0, sums.count * sizeof *sums.share);
        memset(sums.total, 0, sums.count * sizeof *sums.total);
        memset(sums.square, 0, sums.count * sizeof *sums.square);
        if (sums.tied)
            memset(sums.tied, 0, sums.count * sizeof *sums.tied);
        Py_BEGIN_ALLOW_THREADS
        path->sweep(&ranking, weights.items, scratch, sums);
        Py_END_ALLOW_THREADS
        PyMem_Free(scratch);
    }
    return finish(&borrowed, (Py_ssize_t)ranking.runout_count);
}

static PyObject *showdowns(PyObject *module, PyObject *arguments)
{
    PyObject *board, *dead, *deals_object, *out_object;
    Borrowed borrowed = {0};
    uint64_t used = 0;
    (void)module;
    if (!PyArg_ParseTuple(arguments, "OOOO", &board, &dead, &deals_object, &out_object))
        return NULL;
    Known known = borrow_known(&borrowed, board, dead, &used);
    Array deals = borrow_table(&borrowed, deals_object, "deals", OF_UINT8, COPY, ANY, ANY);
    require(&borrowed, deals.columns >= 4 && deals.columns <= 2 * MAX_PLAYERS && deals.columns % 2 == 0,
            "a deal is two cards each for 2 to 10 players");
    int players = borrowed.failed ? 0 : (int)deals.columns / 2;
    Array out = borrow_table(&borrowed, out_object, "out", OF_INT64, WRITE, deals.rows, 3 * players);
    if (require(&borrowed, rows_are_distinct(deals, used), "each deal must be distinct cards that are not known")) {
        Py_BEGIN_ALLOW_THREADS
        for (Py_ssize_t deal = 0; deal < deals.rows; deal++)
            enumerate_runouts(&known, (uint8_t *)deals.items + deal * deals.columns, players,
                              (int64_t(*)[3])out.items + deal * players);
        Py_END_ALLOW_THREADS
    }
    return finish(&borrowed, deals.rows);
}

static int ranges_are_sound(Array sizes, Array combos, Array weights, uint64_t used)
{
    int64_t sum = 0;
    for (Py_ssize_t i = 0; i < sizes.rows; i++) {
        int64_t size = ((int64_t *)sizes.items)[i];
        if (size < 1 || size > HOLDINGS)
            return 0;
        sum += size;
    }
    for (Py_ssize_t i = 0; i < weights.rows; i++)
        if (!(((double *)weights.items)[i] > 0 && ((double *)weights.items)[i] <= 1))
            return 0;
    return sum == combos.rows && rows_are_distinct(combos, used);
}

static PyObject *sample(PyObject *module, PyObject *arguments)
{
    const char *name;
    PyObject *board, *dead, *hands_object, *sizes_object, *combos_object, *weights_object, *out_object;
    unsigned long long seed;
    long long first_block, trials;
    int players;
    Borrowed borrowed = {0};
    uint64_t used = 0;
    SampleStatus status = SAMPLED;
    if (!PyArg_ParseTuple(arguments, "sOOOOOOiKLLO", &name, &board, &dead, &hands_object, &sizes_object,
                          &combos_object, &weights_object, &players, &seed, &first_block, &trials, &out_object))
        return NULL;
    const Path *path = find_path(module, name, &borrowed);
    Known known = borrow_known(&borrowed, board, dead, &used);
    Array hands = borrow_list(&borrowed, hands_object, "hands", OF_UINT8, COPY, ANY);
    Array sizes = borrow_list(&borrowed, sizes_object, "sizes", OF_INT64, COPY, ANY);
    Array combos = borrow_table(&borrowed, combos_object, "combos", OF_UINT8, COPY, ANY, 2);
    Array weights = borrow_list(&borrowed, weights_object, "weights", OF_FLOAT64, COPY, combos.rows);
    Array out = borrow_table(&borrowed, out_object, "out", OF_INT64, WRITE, MAX_PLAYERS, MAX_PLAYERS);
    require(&borrowed, players >= 2 && players <= MAX_PLAYERS && hands.rows / 2 + sizes.rows <= players,
            "there must be 2 to 10 players, and no more hands and ranges than players");
    require(&borrowed, !borrowed.failed && 2 * players + BOARD + known.dead_size <= DECK, "too few cards are left");
    require(&borrowed, hands.rows % 2 == 0 && take_distinct(hands.items, hands.rows, &used),
            "hands must be pairs of distinct cards that are not known");
    require(&borrowed, first_block >= 0 && trials >= 0, "the block and the trials cannot be negative");
    if (require(&borrowed, ranges_are_sound(sizes, combos, weights, used),
                "a range is 1 to 1,326 pairs of free cards, with weights above 0 and up to 1")) {
        Sampling sampling = {known, hands.items, combos.items, weights.items, sizes.items, (int)hands.rows / 2,
                             (int)sizes.rows, players, seed, (uint64_t)first_block, (uint64_t)trials};
        Finishes finishes = {{0}};
        Py_BEGIN_ALLOW_THREADS
        status = sample_deals(path, &sampling, finishes);
        Py_END_ALLOW_THREADS
        memcpy(out.items, finishes, sizeof finishes);
    }
    if (status == OUT_OF_MEMORY) {
        give_back(&borrowed);
        return PyErr_NoMemory();
    }
    return finish(&borrowed, status == SAMPLED);
}

static PyMethodDef functions[] = {
    {"hand_strength", (PyCFunction)(void (*)(void))hand_strength, METH_FASTCALL | METH_KEYWORDS,
     "hand_strength($module, /, cards)\n--\n\nThe strength of five to seven cards: higher wins, and equal ties."},
    {"teach_cards", teach_cards, METH_VARARGS, NULL},
    {"paths", paths, METH_NOARGS, NULL},
    {"strengths", strengths, METH_VARARGS, NULL},
    {"rank", rank, METH_VARARGS, NULL},
    {"sweep", sweep, METH_VARARGS, NULL},
    {"showdowns", showdowns, METH_VARARGS, NULL},
    {"sample", sample, METH_VARARGS, NULL},
    {"solve", solve, METH_VARARGS, NULL},
    {"street_features", find_street_features, METH_VARARGS, NULL},
    {"turn_features", find_turn_features, METH_VARARGS, NULL},
    {"run_network", find_outputs, METH_VARARGS, NULL},
    {NULL, NULL, 0, NULL}};

static int visit_state(PyObject *module, visitproc visit, void *arg)
{
    ModuleState *state = PyModule_GetState(module);
    Py_VISIT(state->card_type);
    Py_VISIT(state->spellings);
    Py_VISIT(state->read_hand);
    return 0;
}

static int clear_state(PyObject *module)
{
    ModuleState *state = PyModule_GetState(module);
    Py_CLEAR(state->read_hand);
    Py_CLEAR(state->card_type);
    Py_CLEAR(state->spellings);
    return 0;
}

static void free_state(void *module) { clear_state(module); }

static struct PyModuleDef definition = {
    PyModuleDef_HEAD_INIT, "poker_ai.kernel._native", "The C kernel.", sizeof(ModuleState), functions, NULL,
    visit_state, clear_state, free_state};

PyMODINIT_FUNC PyInit__native(void)
{
    PyObject *module = PyModule_Create(&definition);
    if (module) {
        ModuleState *state = PyModule_GetState(module);
        state->path_count = find_paths(state->paths);
        if (!card_bits[0])
            fill_tables();
    }
    return module;
}

/* hand_strength is written wholly in C, since a Python wrapper would cost more than the evaluation.
 *
 * It reads the usual spellings of cards. Any other input, valid or not, goes to the Python reader that
 * teach_cards was given, which returns the cards as a list or raises an error. */
#include "binding.h"
#include "strength.h"

enum { NO_CARD = 255, LONGEST_TEXT = 64 };

/* Each table maps a letter to its rank or suit plus one, as cards are numbered. 0 means no such letter. */
static const uint8_t RANK_LETTERS[256] = {
    ['A'] = 1, ['a'] = 1, ['2'] = 2,  ['3'] = 3,  ['4'] = 4,  ['5'] = 5,  ['6'] = 6,  ['7'] = 7,  ['8'] = 8,
    ['9'] = 9, ['T'] = 10, ['t'] = 10, ['J'] = 11, ['j'] = 11, ['Q'] = 12, ['q'] = 12, ['K'] = 13, ['k'] = 13};
static const uint8_t SUIT_LETTERS[256] = {['s'] = 1, ['S'] = 1, ['h'] = 2, ['H'] = 2,
                                          ['c'] = 3, ['C'] = 3, ['d'] = 4, ['D'] = 4};

typedef struct {
    uint64_t bits;
    int size;
} Hand;

static inline int add_card(Hand *hand, uint8_t card)
{
    uint64_t before = hand->bits;
    hand->bits |= card_bits[card];
    hand->size++;
    return hand->bits != before;
}

/* The strength_ functions below return 0 for input that the Python reader must handle. */
static inline uint32_t strength_if_whole(Hand hand)
{
    return hand.size >= 5 && hand.size <= 7 ? strength_of(hand.bits, hand.size) : 0;
}

static uint32_t strength_of_text(PyObject *text)
{
    Py_ssize_t length;
    Hand hand = {0, 0};
    const unsigned char *at = (const unsigned char *)PyUnicode_AsUTF8AndSize(text, &length);
    if (!at) {
        PyErr_Clear();
        return 0;
    }
    if (length > LONGEST_TEXT)
        return 0;
    for (const unsigned char *end = at + length; at < end;) { /* a zero byte follows the text, and is no letter */
        if (*at == ' ' || *at == ',') {
            at++;
            continue;
        }
        int ten = at[0] == '1' && at[1] == '0';
        int rank = ten ? 10 : RANK_LETTERS[at[0]], suit = SUIT_LETTERS[at[1 + ten]];
        if (!rank || !suit || !add_card(&hand, (uint8_t)(RANKS * (suit - 1) + rank - 1)))
            return 0;
        at += 2 + ten;
    }
    return strength_if_whole(hand);
}

static inline uint8_t card_of(const ModuleState *state, PyObject *item)
{
    if ((PyObject *)Py_TYPE(item) != state->card_type && !PyLong_CheckExact(item)) {
        item = PyUnicode_CheckExact(item) ? PyDict_GetItem(state->spellings, item) : NULL;
        if (!item)
            return NO_CARD;
    }
    Py_ssize_t number = PyLong_AsSsize_t(item);
    if ((size_t)number < DECK)
        return (uint8_t)number;
    PyErr_Clear();
    return NO_CARD;
}

static inline uint32_t strength_of_items(const ModuleState *state, PyObject *cards)
{
    Hand hand = {0, 0};
    int is_list = PyList_CheckExact(cards);
    if ((!is_list && !PyTuple_CheckExact(cards)) || Py_SIZE(cards) > 7)
        return 0;
    for (Py_ssize_t i = 0; i < Py_SIZE(cards); i++)
        if (!add_card(&hand, card_of(state, is_list ? PyList_GetItem(cards, i) : PyTuple_GetItem(cards, i))))
            return 0;
    return strength_if_whole(hand);
}

PyObject *hand_strength(PyObject *module, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords)
{
    const ModuleState *state = PyModule_GetState(module);
    if (count + (keywords ? PyTuple_Size(keywords) : 0) != 1 ||
        (count == 0 && PyUnicode_CompareWithASCIIString(PyTuple_GetItem(keywords, 0), "cards")))
        return PyErr_Format(PyExc_TypeError, "hand_strength() takes one argument, cards");
    if (!state->read_hand)
        return PyErr_Format(PyExc_RuntimeError, "teach_cards() must be called first");

    PyObject *cards = arguments[0];
    uint32_t strength = PyUnicode_CheckExact(cards) ? strength_of_text(cards) : strength_of_items(state, cards);
    if (!strength) {
        PyObject *parsed = PyObject_CallFunctionObjArgs(state->read_hand, cards, NULL);
        if (!parsed)
            return NULL;
        strength = strength_of_items(state, parsed);
        Py_DECREF(parsed);
        if (!strength)
            return PyErr_Format(PyExc_ValueError, "the reader must return a list of 5 to 7 distinct cards");
    }
    return PyLong_FromLong((long)strength);
}

static void replace(PyObject **slot, PyObject *value)
{
    PyObject *old = *slot;
    *slot = Py_NewRef(value);
    Py_XDECREF(old);
}

PyObject *teach_cards(PyObject *module, PyObject *arguments)
{
    ModuleState *state = PyModule_GetState(module);
    PyObject *card_type, *spellings, *read_hand;
    if (!PyArg_ParseTuple(arguments, "O!O!O", &PyType_Type, &card_type, &PyDict_Type, &spellings, &read_hand))
        return NULL;
    replace(&state->card_type, card_type);
    replace(&state->spellings, spellings);
    replace(&state->read_hand, read_hand);
    return Py_NewRef(Py_None);
}

/* What the files that face Python share. */
#ifndef BINDING_H
#define BINDING_H

/* A wheel built on any Python must run on 3.11, and two features of newer headers break that, so use
 * neither. From 3.12, the Py_RETURN_ macros for None, True and False do not increment the reference count.
 * From 3.13, a "#" in an argument format compiles to a call that older Pythons refuse. */
#define Py_LIMITED_API 0x030B0000
#include <Python.h>

#include "kernel.h"

typedef struct {
    const Path *paths[MAX_PATHS];
    int path_count;
    PyObject *card_type, *spellings, *read_hand; /* set by teach_cards */
} ModuleState;

/* hand.c */
PyObject *hand_strength(PyObject *module, PyObject *const *arguments, Py_ssize_t count, PyObject *keywords);
PyObject *teach_cards(PyObject *module, PyObject *arguments);

/* brain.c */
PyObject *find_street_features(PyObject *module, PyObject *arguments);
PyObject *find_turn_features(PyObject *module, PyObject *arguments);
PyObject *find_outputs(PyObject *module, PyObject *arguments);

/* solve.c */
PyObject *solve(PyObject *module, PyObject *arguments);

/* arrays.c. Each function that can fail sets a Python error and returns NULL or 0. */
enum { MAX_ARRAYS = 12, ANY = -1 };
/* Windows has types named UINT8, INT32 and so on, which Python.h brings in under MSVC. */
typedef enum { OF_UINT8, OF_INT32, OF_UINT32, OF_INT64, OF_FLOAT32, OF_FLOAT64, OF_UINT8_OR_INT64 } Item;
typedef enum {
    READ,  /* in place, for values that are safe whatever they are */
    COPY,  /* for values that are checked first: another thread could change them once the GIL is released */
    WRITE
} Use;

typedef struct {
    void *items;
    Py_ssize_t rows, columns, item_size;
} Array;

/* The buffers that one call has borrowed. After one fails its check, the later ones are skipped. */
typedef struct {
    int count, failed;
    Py_buffer views[MAX_ARRAYS];
    void *copies[MAX_ARRAYS];
} Borrowed;

/* Borrow a C-contiguous, aligned array, and check its item type and shape. */
Array borrow_list(Borrowed *borrowed, PyObject *object, const char *name, Item item, Use use, Py_ssize_t length);
Array borrow_table(Borrowed *borrowed, PyObject *object, const char *name, Item item, Use use, Py_ssize_t rows,
                   Py_ssize_t columns);
void give_back(Borrowed *borrowed);

/* Fails the call with a ValueError unless `holds` is true. Returns 1 if nothing has failed so far. */
int require(Borrowed *borrowed, int holds, const char *message);

/* Gives the arrays back, and returns the result or the error. */
PyObject *finish(Borrowed *borrowed, Py_ssize_t result);

const Path *find_path(PyObject *module, const char *name, Borrowed *borrowed);

/* Returns whether these are valid cards, all different and none already in `*used`. Adds them to `*used`. */
int take_distinct(const uint8_t *cards, Py_ssize_t count, uint64_t *used);

/* Returns whether each row passes take_distinct. Rows may share cards with each other. */
int rows_are_distinct(Array table, uint64_t used);

#endif

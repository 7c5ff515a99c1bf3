/* Borrowing Python's arrays, and checking them. */
#include "binding.h"

static int has_item(const Py_buffer *view, Item item)
{
    static const struct {
        const char *codes;
        Py_ssize_t size;
    } formats[] = {{"B", 1}, {"il", 4}, {"IL", 4}, {"lq", 8}, {"f", 4}, {"d", 8}};
    const char *format = view->format ? view->format : "B";
    if (item == OF_UINT8_OR_INT64)
        return has_item(view, OF_UINT8) || has_item(view, OF_INT64);
    return view->itemsize == formats[item].size && format[0] && !format[1] && strchr(formats[item].codes, format[0]);
}

static Array borrow(Borrowed *borrowed, PyObject *object, const char *name, Item item, Use use, int dimensions,
                    Py_ssize_t rows, Py_ssize_t columns)
{
    static const char *const item_names[] = {"uint8", "int32", "uint32", "int64", "float32", "float64", "uint8 or int64"};
    Array array = {NULL, 0, 0, 0};
    Py_buffer *view = &borrowed->views[borrowed->count];
    int flags = PyBUF_C_CONTIGUOUS | PyBUF_FORMAT | (use == WRITE ? PyBUF_WRITABLE : 0);
    if (borrowed->failed || PyObject_GetBuffer(object, view, flags) < 0) {
        borrowed->failed = 1;
        return array;
    }
    void **copy = &borrowed->copies[borrowed->count++];
    *copy = NULL;

    if (!has_item(view, item) || (view->len && (uintptr_t)view->buf % (uintptr_t)view->itemsize)) {
        PyErr_Format(PyExc_TypeError, "%s must be an aligned array of %s", name, item_names[item]);
    } else if (view->ndim != dimensions || (rows != ANY && view->shape[0] != rows) ||
               (columns != ANY && view->shape[1] != columns)) {
        PyErr_Format(PyExc_ValueError, "%s has the wrong shape", name);
    } else if (use == COPY && !(*copy = PyMem_Malloc((size_t)view->len + 1))) {
        PyErr_NoMemory();
    } else {
        if (*copy && view->len)
            memcpy(*copy, view->buf, (size_t)view->len);
        array.items = *copy ? *copy : view->buf;
        array.rows = view->shape[0];
        array.columns = dimensions == 2 ? view->shape[1] : 1;
        array.item_size = view->itemsize;
        return array;
    }
    borrowed->failed = 1;
    return array;
}

Array borrow_list(Borrowed *borrowed, PyObject *object, const char *name, Item item, Use use, Py_ssize_t length)
{
    return borrow(borrowed, object, name, item, use, 1, length, ANY);
}

Array borrow_table(Borrowed *borrowed, PyObject *object, const char *name, Item item, Use use, Py_ssize_t rows,
                   Py_ssize_t columns)
{
    return borrow(borrowed, object, name, item, use, 2, rows, columns);
}

void give_back(Borrowed *borrowed)
{
    for (int i = 0; i < borrowed->count; i++) {
        PyMem_Free(borrowed->copies[i]);
        PyBuffer_Release(&borrowed->views[i]);
    }
}

int require(Borrowed *borrowed, int holds, const char *message)
{
    if (!borrowed->failed && !holds) {
        PyErr_SetString(PyExc_ValueError, message);
        borrowed->failed = 1;
    }
    return !borrowed->failed;
}

const Path *find_path(PyObject *module, const char *name, Borrowed *borrowed)
{
    const ModuleState *state = PyModule_GetState(module);
    for (int i = 0; i < state->path_count; i++)
        if (!strcmp(state->paths[i]->name, name))
            return state->paths[i];
    require(borrowed, 0, "this machine has no such path");
    return NULL;
}

PyObject *finish(Borrowed *borrowed, Py_ssize_t result)
{
    give_back(borrowed);
    return borrowed->failed ? NULL : PyLong_FromSsize_t(result);
}

int take_distinct(const uint8_t *cards, Py_ssize_t count, uint64_t *used)
{
    for (Py_ssize_t i = 0; i < count; i++) {
        if (cards[i] >= DECK || *used >> cards[i] & 1)
            return 0;
        *used |= (uint64_t)1 << cards[i];
    }
    return 1;
}

int rows_are_distinct(Array table, uint64_t used)
{
    for (Py_ssize_t row = 0; table.columns && row < table.rows; row++) {
        uint64_t with_row = used;
        if (!take_distinct((const uint8_t *)table.items + row * table.columns, table.columns, &with_row))
            return 0;
    }
    return 1;
}

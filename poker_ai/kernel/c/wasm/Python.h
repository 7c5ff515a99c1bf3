/* The part of Python's stable ABI that the kernel uses, as it is on 32-bit WebAssembly.
 * A build for the browser takes this in place of the host's header, which has the host's sizes and may be missing. */
#ifndef WASM_PYTHON_H
#define WASM_PYTHON_H

#include <stddef.h>
#include <stdlib.h>

typedef ptrdiff_t Py_ssize_t;
typedef struct PyTypeObject PyTypeObject;
typedef struct {
    Py_ssize_t references;
    PyTypeObject *type;
} PyObject;
typedef struct {
    PyObject head;
    Py_ssize_t size;
} PyVarObject;

extern PyObject _Py_NoneStruct, *PyExc_RuntimeError, *PyExc_TypeError, *PyExc_ValueError;
extern PyTypeObject PyDict_Type, PyList_Type, PyLong_Type, PyTuple_Type, PyType_Type, PyUnicode_Type;

#define Py_None (&_Py_NoneStruct)
#define Py_TYPE(object) (((PyObject *)(object))->type)
#define Py_SIZE(object) (((PyVarObject *)(object))->size)
#define PyList_CheckExact(object) (Py_TYPE(object) == &PyList_Type)
#define PyLong_CheckExact(object) (Py_TYPE(object) == &PyLong_Type)
#define PyTuple_CheckExact(object) (Py_TYPE(object) == &PyTuple_Type)
#define PyUnicode_CheckExact(object) (Py_TYPE(object) == &PyUnicode_Type)

PyObject *Py_NewRef(PyObject *);
void Py_DecRef(PyObject *);
#define Py_DECREF Py_DecRef
#define Py_XDECREF Py_DecRef
#define Py_CLEAR(slot) do { PyObject *held = (slot); (slot) = NULL; Py_DecRef(held); } while (0)
#define Py_VISIT(slot) do { int stop = (slot) ? visit((slot), arg) : 0; if (stop) return stop; } while (0)

/* A worker has one thread. */
#define Py_BEGIN_ALLOW_THREADS {
#define Py_END_ALLOW_THREADS }

typedef struct {
    void *buf;
    PyObject *obj;
    Py_ssize_t len, itemsize;
    int readonly, ndim;
    char *format;
    Py_ssize_t *shape, *strides, *suboffsets;
    void *internal;
} Py_buffer;
enum { PyBUF_WRITABLE = 0x01, PyBUF_FORMAT = 0x04, PyBUF_C_CONTIGUOUS = 0x38 };

typedef PyObject *(*PyCFunction)(PyObject *, PyObject *);
typedef int (*visitproc)(PyObject *, void *);
typedef struct {
    const char *ml_name;
    PyCFunction ml_meth;
    int ml_flags;
    const char *ml_doc;
} PyMethodDef;
enum { METH_VARARGS = 0x01, METH_KEYWORDS = 0x02, METH_NOARGS = 0x04, METH_FASTCALL = 0x80 };

typedef struct PyModuleDef {
    struct {
        PyObject head;
        void *unset[3];
    } m_base;
    const char *m_name, *m_doc;
    Py_ssize_t m_size;
    PyMethodDef *m_methods;
    void *m_slots;
    int (*m_traverse)(PyObject *, visitproc, void *);
    int (*m_clear)(PyObject *);
    void (*m_free)(void *);
} PyModuleDef;
#define PyModuleDef_HEAD_INIT {{1, NULL}, {NULL}}
#define PyModule_Create(definition) PyModule_Create2(definition, 3)
#define PyMODINIT_FUNC __attribute__((visibility("default"))) PyObject *

int PyArg_ParseTuple(PyObject *, const char *, ...);
void PyBuffer_Release(Py_buffer *);
PyObject *PyDict_GetItem(PyObject *, PyObject *);
void PyErr_Clear(void);
PyObject *PyErr_Format(PyObject *, const char *, ...);
PyObject *PyErr_NoMemory(void);
void PyErr_SetString(PyObject *, const char *);
PyObject *PyList_GetItem(PyObject *, Py_ssize_t);
Py_ssize_t PyLong_AsSsize_t(PyObject *);
PyObject *PyLong_FromLong(long);
PyObject *PyLong_FromSsize_t(Py_ssize_t);
void *PyMem_Calloc(size_t, size_t);
void PyMem_Free(void *);
void *PyMem_Malloc(size_t);
PyObject *PyModule_Create2(PyModuleDef *, int);
void *PyModule_GetState(PyObject *);
PyObject *PyObject_CallFunctionObjArgs(PyObject *, ...);
int PyObject_GetBuffer(PyObject *, Py_buffer *, int);
PyObject *PyTuple_GetItem(PyObject *, Py_ssize_t);
PyObject *PyTuple_New(Py_ssize_t);
int PyTuple_SetItem(PyObject *, Py_ssize_t, PyObject *);
Py_ssize_t PyTuple_Size(PyObject *);
const char *PyUnicode_AsUTF8AndSize(PyObject *, Py_ssize_t *);
int PyUnicode_CompareWithASCIIString(PyObject *, const char *);
PyObject *PyUnicode_FromString(const char *);

#endif

/* Two passes over a long text's letters, which Python makes twenty times more slowly.
 * coding.py has the same two in Python, for an install that had no compiler. */
#define PY_SSIZE_T_CLEAN
#include <Python.h>
#include <stdlib.h>

/* A text's code points, and a table of 0s with an entry for each. */
typedef struct { Py_UCS4 *points; Py_ssize_t size; uint8_t *table; Py_UCS4 highest; } Text;

static int open_text(Text *text, PyObject *string) {
    Py_UCS4 *points = PyUnicode_AsUCS4Copy(string), highest = 0;
    if (!points) return 0;
    Py_ssize_t size = PyUnicode_GetLength(string);
    for (Py_ssize_t i = 0; i < size; i++) highest = Py_MAX(highest, points[i]);
    *text = (Text){points, size, calloc(highest + 1, 1), highest};
    if (text->table) return 1;
    PyMem_Free(points);
    PyErr_NoMemory();
    return 0;
}

static PyObject *close_text(Text text, PyObject *result) {
    PyMem_Free(text.points);
    free(text.table);
    return result;
}

static PyObject *distinct(PyObject *self, PyObject *args) {
    PyObject *string;
    Text opened;
    if (!PyArg_ParseTuple(args, "U", &string) || !open_text(&opened, string)) return NULL;
    const Text text = opened;
    Py_ssize_t count = 0;
    for (Py_ssize_t i = 0; i < text.size; i++)
        if (!text.table[text.points[i]]) {
            text.table[text.points[i]] = 1;
            text.points[count++] = text.points[i];
        }
    int order = PY_LITTLE_ENDIAN ? -1 : 1;
    return close_text(text, PyUnicode_DecodeUTF32((char *)text.points, count * 4, "surrogatepass", &order));
}

static PyObject *places(PyObject *self, PyObject *args) {
    PyObject *string, *letters;
    Text opened;
    if (!PyArg_ParseTuple(args, "UU", &string, &letters) || !open_text(&opened, string)) return NULL;
    const Text text = opened;
    for (Py_ssize_t n = 0; n < Py_MIN(PyUnicode_GetLength(letters), 256); n++) {
        Py_UCS4 letter = PyUnicode_ReadChar(letters, n);
        if (letter <= text.highest) text.table[letter] = n;
    }
    PyObject *result = PyBytes_FromStringAndSize(NULL, text.size);
    char *codes = result ? PyBytes_AsString(result) : NULL;
    for (Py_ssize_t i = 0; codes && i < text.size; i++) codes[i] = text.table[text.points[i]];
    return close_text(text, result);
}

static PyMethodDef functions[] = {
    {"distinct", distinct, METH_VARARGS},
    {"places", places, METH_VARARGS},
    {NULL},
};

static PyModuleDef_Slot slots[] = {
#ifdef Py_GIL_DISABLED
    {Py_mod_gil, Py_MOD_GIL_NOT_USED},
#endif
    {0},
};

static PyModuleDef module = {PyModuleDef_HEAD_INIT, "_letters", NULL, 0, functions, slots};

PyMODINIT_FUNC PyInit__letters(void) { return PyModuleDef_Init(&module); }

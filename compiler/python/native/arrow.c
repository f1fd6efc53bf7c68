// arrow.c: Arrow's PyCapsule interface, and buffers of numbers, in both directions with no copy.
#include "native.h"

typedef struct ArrowArrayStream ArrowStream;

static const char stream_name[] = "arrow_array_stream";

PyObject *keep(PyObject **kept, PyObject *object) {
  if (object && !*kept) *kept = PyList_New(0);
  bool is_kept = object && *kept && PyList_Append(*kept, object) == 0;
  Py_XDECREF(object);
  return is_kept ? object : NULL;
}

void *keep_memory(PyObject **kept, size_t size) {
  PyObject *block = keep(kept, PyByteArray_FromStringAndSize(NULL, (Py_ssize_t)size + 1));
  return block ? PyByteArray_AS_STRING(block) : NULL;
}

// ---- From Python ----

ArrowStream *stream_from_python(PyObject *object, PyObject **kept) {
  PyObject *capsule = keep(kept, PyObject_CallMethod(object, "__arrow_c_stream__", NULL));
  return capsule ? PyCapsule_GetPointer(capsule, stream_name) : NULL;
}

static bool array_from_python(PyObject *object, udfc_value *column, PyObject **kept) {
  PyObject *pair = keep(kept, PyObject_CallMethod(object, "__arrow_c_array__", NULL));
  PyObject *schema, *array;
  if (!pair || !PyArg_ParseTuple(pair, "OO", &schema, &array)) return false;
  *column = (udfc_value){UDFC_ARRAY_COLUMN,
                         {.arrow = {PyCapsule_GetPointer(schema, "arrow_schema"),
                                    PyCapsule_GetPointer(array, "arrow_array")}}};
  return !PyErr_Occurred();
}

typedef struct Numbers {
  struct ArrowSchema schema;
  struct ArrowArray array;
  const void *buffers[2];
  char format[2];
} Numbers;

static void keep_schema(struct ArrowSchema *schema) { schema->release = NULL; }
static void keep_array(struct ArrowArray *array) { array->release = NULL; }

static bool numbers_from_python(const Py_buffer *view, udfc_value *column, PyObject **kept) {
  static const char codes[] = "bhilqBHILQfd", formats[] = "csillCSILLfg";
  const char *code = strchr(codes, view->format[0]);
  if (!code || view->format[1] || view->ndim != 1 || !PyBuffer_IsContiguous(view, 'C')) {
    PyErr_SetString(PyExc_TypeError, "a buffer must hold one contiguous row of native numbers");
    return false;
  }
  Numbers *n = keep_memory(kept, sizeof *n);
  if (!n) return false;
  *n = (Numbers){{n->format, "", .release = keep_schema},
                 {view->shape[0], .n_buffers = 2, .buffers = n->buffers, .release = keep_array},
                 {NULL, view->buf},
                 {formats[code - codes]}};
  *column = (udfc_value){UDFC_ARRAY_COLUMN, {.arrow = {&n->schema, &n->array}}};
  return true;
}

bool column_from_python(PyObject *object, udfc_value *column, PyObject **kept) {
  if (PyMemoryView_Check(object))
    return numbers_from_python(PyMemoryView_GET_BUFFER(object), column, kept);
  if (PyObject_HasAttrString(object, "__arrow_c_array__"))
    return array_from_python(object, column, kept);
  *column = (udfc_value){UDFC_STREAM_COLUMN, {.stream = stream_from_python(object, kept)}};
  return column->as.stream;
}

// ---- To Python ----

// Either it is read once as a stream, or its first column is taken and lent as a buffer.
typedef struct ResultsObject {
  PyObject ob_base;
  ArrowStream stream;
  struct ArrowArray taken;
  Py_ssize_t taken_size;
} ResultsObject;

PyObject *results_new(ArrowStream *stream) {
  ResultsObject *results = (ResultsObject *)PyType_GenericAlloc(&results_type, 0);
  if (results)
    results->stream = *stream;
  else
    stream->release(stream);
  return (PyObject *)results;
}

static void free_results(PyObject *self) {
  ResultsObject *results = (ResultsObject *)self;
  if (results->stream.release) results->stream.release(&results->stream);
  if (results->taken.release) results->taken.release(&results->taken);
  Py_TYPE(self)->tp_free(self);
}

static void free_capsule(PyObject *capsule) {
  ArrowStream *stream = PyCapsule_GetPointer(capsule, stream_name);
  if (stream->release) stream->release(stream);
  free(stream);
}

static PyObject *export_stream(PyObject *self, PyObject *arguments, PyObject *keywords) {
  (void)arguments, (void)keywords; // A schema that is asked for may be ignored.
  ResultsObject *results = (ResultsObject *)self;
  if (!results->stream.release)
    return PyErr_Format(PyExc_ValueError, "these results have been read already");
  ArrowStream *moved = malloc(sizeof *moved);
  if (!moved) return PyErr_NoMemory();
  *moved = results->stream;
  results->stream.release = NULL;
  PyObject *capsule = PyCapsule_New(moved, stream_name, free_capsule);
  if (capsule) return capsule;
  results->stream = *moved;
  free(moved);
  return NULL;
}

static const char number_formats[] = "bcsilfg";

// The place among those of the last column's format, or NULL.
static const char *number_format(ArrowStream *stream) {
  struct ArrowSchema schema;
  if (!stream->release || stream->get_schema(stream, &schema)) return NULL;
  const char *format = schema.children[schema.n_children - 1]->format;
  const char *found = format[1] ? NULL : strchr(number_formats, format[0]);
  schema.release(&schema);
  return found;
}

static PyObject *ends_with_numbers(PyObject *self, PyObject *unused) {
  (void)unused;
  return PyBool_FromLong(number_format(&((ResultsObject *)self)->stream) != NULL);
}

// For a single batch of one column. Gives its format, its length, and its bits of validity or None.
static PyObject *take_numbers(PyObject *self, PyObject *unused) {
  (void)unused;
  static const int bits[] = {1, 8, 16, 32, 64, 32, 64};
  ResultsObject *results = (ResultsObject *)self;
  ArrowStream *stream = &results->stream;
  const char *found = results->taken.release ? NULL : number_format(stream);
  if (!found) return PyErr_Format(PyExc_ValueError, "there are no numbers to take");
  stream->get_next(stream, &results->taken);
  const struct ArrowArray *column = results->taken.release ? results->taken.children[0] : NULL;
  Py_ssize_t length = column ? column->length : 0;
  results->taken_size = (length * bits[found - number_formats] + 7) / 8;
  return Py_BuildValue("Cny#", *found, length,
                       column && column->null_count ? column->buffers[0] : NULL, (length + 7) / 8);
}

static int lend_numbers(PyObject *self, Py_buffer *view, int flags) {
  ResultsObject *results = (ResultsObject *)self;
  const void *numbers = results->taken_size ? results->taken.children[0]->buffers[1] : "";
  return PyBuffer_FillInfo(view, self, (void *)numbers, results->taken_size, 0, flags);
}

PyTypeObject results_type = {
    PyVarObject_HEAD_INIT(NULL, 0).tp_name = "udfc._native.Results",
    .tp_basicsize = sizeof(ResultsObject),
    .tp_dealloc = free_results,
    .tp_as_buffer = &(PyBufferProcs){lend_numbers, NULL},
    .tp_doc = "Record batches, which any reader of Arrow's PyCapsule interface can take once.",
    .tp_methods =
        (PyMethodDef[]){
            {"__arrow_c_stream__", (PyCFunction)(void (*)(void))export_stream,
             METH_VARARGS | METH_KEYWORDS, NULL},
            {"ends_with_numbers", ends_with_numbers, METH_NOARGS, NULL},
            {"take_numbers", take_numbers, METH_NOARGS, NULL},
            {0},
        },
};

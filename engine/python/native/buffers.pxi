# Reading any buffer of numbers, and giving columns of results.

@cython.final
@cython.internal
cdef class Numbers:
    """A packed copy of a buffer, whatever its strides and its type of number."""

    cdef bytes data
    cdef tuple shape
    cdef Py_ssize_t item_size, count
    cdef bint is_bool, is_float, is_signed

    def __cinit__(self, source):
        with memoryview(source) as view:
            code = view.format.lstrip("@=<" if sys.byteorder == "little" else "@=>!")
            if code not in tuple("?cbBhHiIlLqQnNfd") or view.itemsize not in (1, 2, 4, 8):
                raise TypeError(f"a buffer of the format {view.format!r} cannot be read as numbers")
            if view.nbytes // view.itemsize > 4 * <int64_t>MC_MAX_PIXELS:
                raise LimitError(f"a buffer of the shape {view.shape} is too large")
            self.data = view.tobytes()
            self.shape = view.shape
            self.item_size = view.itemsize
        self.count = len(self.data) // self.item_size
        self.is_bool = code == "?"
        self.is_float = code in "fd"
        self.is_signed = code in "bhilqn"

    cdef double at(self, Py_ssize_t i) noexcept:
        cdef const uint8_t *items = inside(self.data)
        if self.is_float:
            return (<float *>items)[i] if self.item_size == 4 else (<double *>items)[i]
        if self.item_size == 1:
            return <double>(<int8_t *>items)[i] if self.is_signed else items[i]
        if self.item_size == 2:
            return <double>(<int16_t *>items)[i] if self.is_signed else (<uint16_t *>items)[i]
        if self.item_size == 4:
            return <double>(<int32_t *>items)[i] if self.is_signed else (<uint32_t *>items)[i]
        return <double>(<int64_t *>items)[i] if self.is_signed else (<uint64_t *>items)[i]

    cdef tuple picture_shape(self, size):
        """(height, width, channels). A flat buffer needs its `size`."""
        cdef mc_point given
        if size is not None:
            given = to_point(size)
            pixels = <int64_t>given.x * given.y
            if given.x < 1 or given.y < 1 or self.count % pixels:
                raise ArgumentError(f"{self.count} numbers are not {given.x}x{given.y} pixels")
            if len(self.shape) > 1 and self.shape[:2] != (given.y, given.x):
                raise ArgumentError(f"the shape {self.shape} is not {given.y} rows of {given.x}")
            return given.y, given.x, self.count // pixels
        if len(self.shape) not in (2, 3):
            raise ArgumentError("a picture needs a size, or the shape (height, width) or "
                                f"(height, width, channels), not {self.shape}")
        return (self.shape + (1,))[:3]


cdef bint is_buffer(source) except -1:
    try:
        memoryview(source).release()
    except TypeError:
        return False
    return True


cdef bytes to_table(rows, Py_ssize_t columns):
    """Packs a buffer, or any rows of so many numbers, as int32_t."""
    cdef Numbers numbers
    cdef Py_ssize_t i
    if not is_buffer(rows):
        meaning = f"{columns} numbers"
        flat = rows if columns == 1 else [n for row in rows for n in to_tuple(row, columns, meaning)]
        rows = array("d", flat)
    numbers = Numbers(rows)
    if numbers.count % columns or (len(numbers.shape) > 1 and numbers.shape[1:] != (columns,)):
        raise ArgumentError(f"expected rows of {columns}, not the shape {numbers.shape}")
    table = new_bytes(numbers.count * sizeof(int32_t))
    for i in range(numbers.count):
        (<int32_t *>inside(table))[i] = whole(numbers.at(i))
    return table


cdef object to_column(const void *first, Py_ssize_t count, size_t stride, str code):
    """Copies one field, of the struct module's type `code`, out of an array of structs."""
    cdef size_t size = 1 if code == "?" else 4
    cdef Py_ssize_t i
    column = new_bytes(count * size)
    for i in range(count):
        if size == 1:
            inside(column)[i] = (<const uint8_t *>first)[i * stride]
        else:
            memcpy(inside(column) + i * 4, <const uint8_t *>first + i * stride, 4)
    return memoryview(column).cast(code)


cdef void *allocate(size_t count, size_t size) except NULL:
    cdef void *memory = PyMem_Calloc(count, size)
    if not memory:
        raise MemoryError
    return memory

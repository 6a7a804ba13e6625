# Errors, text, numbers and geometry between Python and C.

cdef extern from "Python.h":
    ctypedef struct PyThreadState
    PyThreadState *PyEval_SaveThread()
    void PyEval_RestoreThread(PyThreadState *)


cdef inline PyThreadState *release_lock_if(bint is_long) noexcept:
    # Short work keeps the lock, since getting it back from a busy thread takes milliseconds.
    return PyEval_SaveThread() if is_long else NULL


cdef inline void retake_lock(PyThreadState *released) noexcept:
    if released:
        PyEval_RestoreThread(released)


cdef int check(mc_status status, str need=None) except -1:
    """For a call that gives no message. `need` says what it asks of its arguments."""
    if status == MC_OK:
        return 0
    text = to_str(mc_status_text(status))
    raise error_for_status(status, f"{text}: {need}" if need and status != MC_ERROR_MEMORY else text)


cdef int check_message(mc_status status, const mc_error *error) except -1:
    if status != MC_OK:
        raise error_for_status(status, to_str(error.message))
    return 0


cdef int refuse_unmade() except -1:
    raise ValueError("this object's __init__ has not been called, or has failed")


cdef int refuse_remaking() except -1:
    raise ValueError("this object's __init__ has been called already")


cdef str to_str(const char *text):
    return text.decode("utf-8", "surrogateescape")


cdef bytes without_nul(bytes text):
    if b"\0" in text:
        raise ArgumentError(f"{text!r} has a NUL character")
    return text


cdef bytes to_text(text):
    return without_nul(str.encode(text, "utf-8", "surrogateescape"))


cdef bytes to_path(path):
    return without_nul(bytes(os.fsencode(path)))


cdef inline int32_t whole(double number) except? -1:
    """The pixel that a coordinate is in."""
    if not INT32_MIN <= number <= INT32_MAX:
        raise OverflowError(f"{number} does not fit in 32 bits")
    return <int32_t>floor(number)


cdef inline int32_t to_int(number) except? -1:
    if type(number) is int:
        return number
    return whole(number)


cdef mc_fixed to_fixed(double number) except? -1:
    if not -32767 <= number <= 32767:
        raise OverflowError(f"{number} is not between -32767 and 32767")
    return <mc_fixed>round(number * <double>MC_ONE)


cdef inline double from_fixed(mc_fixed number) noexcept:
    return number / <double>MC_ONE


cdef inline tuple to_tuple(numbers, Py_ssize_t count, str meaning):
    if type(numbers) is not tuple and PySequence_Check(numbers):
        numbers = tuple(numbers)
    if type(numbers) is not tuple or len(<tuple>numbers) != count:
        raise TypeError(f"expected {meaning}, not {numbers!r}")
    return <tuple>numbers


cdef inline mc_point to_point(point) except *:
    pair = to_tuple(point, 2, "two numbers")
    return mc_point(to_int(pair[0]), to_int(pair[1]))


cdef mc_point to_fixed_pair(numbers) except *:
    pair = to_tuple(numbers, 2, "two numbers")
    return mc_point(to_fixed(pair[0]), to_fixed(pair[1]))


cdef mc_rect to_rect(rect) except *:
    four = to_tuple(rect, 4, "a rectangle (x, y, w, h)")
    return mc_rect(to_int(four[0]), to_int(four[1]), to_int(four[2]), to_int(four[3]))


cdef uint32_t ALL_BUTTONS = sum(Button)


cdef uint32_t to_buttons(uint32_t buttons) except? 0:
    if buttons & ~ALL_BUTTONS:
        raise ArgumentError(f"{buttons} is not a mix of Button values; is it a key's code?")
    return buttons


cdef mc_input to_input(uint32_t buttons, stick) except *:
    cdef mc_point lean = to_fixed_pair(stick)
    return mc_input(buttons=buttons, reserved=0, stick_x=lean.x, stick_y=lean.y)


cdef object from_point(mc_point point):
    return Point(point.x, point.y)


cdef object from_rect(mc_rect rect):
    return Rect(rect.x, rect.y, rect.w, rect.h)


cdef bytes new_bytes(size_t size):
    """Bytes that are yet to be written, through `inside`."""
    return PyBytes_FromStringAndSize(NULL, size)


cdef inline uint8_t *inside(bytes data) noexcept:
    return <uint8_t *>PyBytes_AS_STRING(data)

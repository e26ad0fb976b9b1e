"""Calls python_op on NumPy's views, with a GPU or without one."""
from ctypes import POINTER, c_float, c_size_t

import numpy

from binding import View, check, library

library.allocate.argtypes = [c_size_t]
library.allocate.restype = POINTER(c_float)


def view_of(array):
    return View(array.ctypes.data, *(stride // array.itemsize for stride in array.strides))


memory = library.allocate(3 * 50 * 50 * 4)
first, second, out = numpy.ctypeslib.as_array(memory, (3, 50, 50))
first[:], second[:] = numpy.random.default_rng().normal(size=(2, 50, 50))
gate, up = first.T, second[::-1]

check(library.python_op(view_of(gate), view_of(up), out.ctypes.data, 50, 50, None))
check(library.wait_for_device())

numpy.testing.assert_allclose(out, gate / (1 + numpy.exp(-gate)) * up, rtol=1e-5)
print("python_op agrees with NumPy.")
check(library.release(memory))

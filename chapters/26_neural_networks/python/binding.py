"""Loads python_op.so from the current folder, and describes its operator to Python."""
from ctypes import CDLL, Structure, c_int, c_longlong, c_void_p


class View(Structure):
    _fields_ = [("data", c_void_p), ("row_stride", c_longlong), ("column_stride", c_longlong)]


library = CDLL("./python_op.so")
library.python_op.argtypes = [View, View, c_void_p, c_int, c_int, c_void_p]


def check(status):
    if status != 0:
        raise RuntimeError(f"CUDA error {status}")

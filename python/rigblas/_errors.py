"""The library's exceptions. Each is also the built-in one that a Python program would catch."""


class Error(Exception):
    """The base of the library's exceptions. Except after a DeviceError, every object still holds what it held."""


class DimensionMismatch(Error, ValueError):
    """The shapes of operands, mask and output do not fit together."""


class DomainMismatch(Error, TypeError):
    """Values meet that cannot be cast to each other, or an operator does not exist for their type."""


class IndexOutOfBounds(Error, IndexError):
    """An index lies outside its dimension."""


class InvalidValue(Error, ValueError):
    """Any other bad argument."""


class OutOfMemory(Error, MemoryError):
    """The device has no room for a result."""


class ParseError(Error, ValueError):
    """A file is malformed or ambiguous. The message names the file, the line and the cause."""


class FileError(Error, OSError):
    """A file cannot be written."""


class CompileError(Error, RuntimeError):
    """A kernel does not compile for the GPU."""


class DeviceError(Error, RuntimeError):
    """The GPU is absent or has failed."""

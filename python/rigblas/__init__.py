"""GraphBLAS on NVIDIA GPUs."""

from ._core import Context
from ._structs import struct

__all__ = ["Context", "struct"]

/* Part of GraphBLAS.h: the operations that the standard lacks. */

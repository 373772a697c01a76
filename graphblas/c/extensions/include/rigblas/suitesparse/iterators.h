/* Part of GraphBLAS.h: iterators. */

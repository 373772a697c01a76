/* Part of GraphBLAS.h: containers from and to the caller's arrays and blobs. */

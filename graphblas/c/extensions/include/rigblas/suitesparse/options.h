/* Part of GraphBLAS.h: starting the library, options, contexts and printing. */

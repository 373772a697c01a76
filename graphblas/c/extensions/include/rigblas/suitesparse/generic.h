/* Part of GraphBLAS.h: the polymorphic names of the extensions. */

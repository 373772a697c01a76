/* Part of GraphBLAS.h: the extensions for types, operators, monoids and semirings. */

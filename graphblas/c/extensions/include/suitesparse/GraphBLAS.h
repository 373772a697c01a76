/* Some programs look for the header here, where SuiteSparse installs its own. */
#include <GraphBLAS.h>

/* A program for SuiteSparse: the parent of the vertex that one step from vertex 2 reaches, and who computed it. */
#include <suitesparse/GraphBLAS.h>

int main(void) {
  GrB_Matrix A = NULL;
  GrB_Vector frontier = NULL;
  int64_t parent = 0;
  char* name = NULL;
  const bool failed = GrB_init(GrB_NONBLOCKING) || GxB_get(GxB_LIBRARY_ABOUT, &name) ||
                      GrB_Matrix_new(&A, GrB_BOOL, 4, 4) || GrB_Matrix_setElement(A, true, 2, 3) ||
                      GrB_Vector_new(&frontier, GrB_INT64, 4) || GrB_Vector_setElement(frontier, 1, 2) ||
                      GrB_vxm(frontier, NULL, NULL, GxB_ANY_SECONDI_INT64, frontier, A, NULL) ||
                      GrB_Vector_extractElement(&parent, frontier, 3) || GrB_free(&A) || GrB_free(&frontier);
  return !failed && parent == 2 && strstr(name, "rigblas") != NULL ? GrB_finalize() : 1;
}

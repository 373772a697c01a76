/* A user's C program: the vertices that one step from vertex 0 reaches. */
#include <GraphBLAS.h>

int main(void) {
  const GrB_Index from[] = {0, 0, 1};
  const GrB_Index to[] = {1, 2, 3};
  const bool present[] = {true, true, true};
  GrB_Matrix A = NULL;
  GrB_Vector frontier = NULL;
  GrB_Index reached = 0;
  const bool failed = GrB_init(GrB_NONBLOCKING) || GrB_Matrix_new(&A, GrB_BOOL, 4, 4) ||
                      GrB_Matrix_build(A, from, to, present, 3, NULL) || GrB_Vector_new(&frontier, GrB_BOOL, 4) ||
                      GrB_Vector_setElement(frontier, true, 0) ||
                      GrB_vxm(frontier, NULL, NULL, GrB_LOR_LAND_SEMIRING_BOOL, frontier, A, NULL) ||
                      GrB_Vector_nvals(&reached, frontier) || GrB_free(&A) || GrB_free(&frontier) || GrB_finalize();
  return !failed && reached == 2 ? 0 : 1;
}

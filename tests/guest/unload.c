// Loads the C library, makes it start its threads, and unloads it, again and again. It prints each round's sum.
// With an argument, a forked child takes each round too.
#include <dlfcn.h>
#include <stdio.h>
#include <string.h>
#include <sys/wait.h>
#include <threads.h>
#include <unistd.h>

#include <GraphBLAS.h>

enum { kRounds = 20, kSize = 200000 };

// The library's own NAME, as a pointer of the type that the header gives it.
#define FOUND(name)                      \
  __typeof__(name)* found_##name = NULL; \
  memcpy((void*)&found_##name, (const void*)&(void*){dlsym(library, #name)}, sizeof found_##name)

static double use(void* library) {
  FOUND(GrB_init);
  FOUND(GrB_finalize);
  FOUND(GrB_Vector_new);
  FOUND(GrB_Vector_free);
  FOUND(GrB_Vector_assign_FP64);
  FOUND(GrB_Vector_apply_IndexOp_INT64);
  FOUND(GrB_Vector_reduce_FP64);
  FOUND(GrB_FP64);
  FOUND(GrB_ALL);
  FOUND(GrB_ROWINDEX_INT64);
  FOUND(GrB_PLUS_MONOID_FP64);
  GrB_Vector u = NULL;
  double sum = -1;
  found_GrB_init(GrB_NONBLOCKING);
  found_GrB_Vector_new(&u, *found_GrB_FP64, kSize);
  found_GrB_Vector_assign_FP64(u, NULL, NULL, 1, *found_GrB_ALL, kSize, NULL);
  found_GrB_Vector_apply_IndexOp_INT64(u, NULL, NULL, *found_GrB_ROWINDEX_INT64, u, 0, NULL);
  found_GrB_Vector_reduce_FP64(&sum, NULL, *found_GrB_PLUS_MONOID_FP64, u, NULL);
  found_GrB_Vector_free(&u);
  found_GrB_finalize();
  return sum;
}

static bool child_agrees(void* library, double sum) {
  const pid_t child = fork();
  if (child == 0) {
    alarm(60);
    _exit(use(library) == sum ? 0 : 1);
  }
  int status = -1;
  waitpid(child, &status, 0);
  if (status != 0) fprintf(stderr, "the child ended with status %d\n", status);
  return status == 0;
}

int main(int count, char** arguments) {
  (void)arguments;
  for (int round = 0; round < kRounds; ++round) {
    void* library = dlopen("librigblas_c.so", RTLD_NOW);
    if (library == NULL) return fputs(dlerror(), stderr), 1;
    const double sum = use(library);
    printf("%.0f\n", sum);
    if (count > 1 && !child_agrees(library, sum)) return 1;
    dlclose(library);
    thrd_sleep(&(struct timespec){.tv_nsec = 2000000}, NULL);  // Threads that were left run into the gap.
  }
  return 0;
}

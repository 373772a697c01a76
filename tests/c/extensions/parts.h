/* The parts of the program that uses SuiteSparse's extensions. */
#pragma once

#include "tests/c/support.h"

typedef struct Part {
  const char* name;
  void (*run)(void);
  bool starts_library;
  const struct Part* next;
} Part;

void enlist_part(Part* part);

#define DEFINE_PART(name, starts_library)                        \
  static void name(void);                                        \
  __attribute__((constructor)) static void enlist_##name(void) { \
    static Part part = {#name, name, starts_library, NULL};      \
    enlist_part(&part);                                          \
  }                                                              \
  static void name(void)

/* Followed by its body. The second kind calls GrB_init or GxB_init itself. */
#define PART(name) DEFINE_PART(name, false)
#define STARTING_PART(name) DEFINE_PART(name, true)

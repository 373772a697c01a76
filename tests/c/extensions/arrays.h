/* What the parts on arrays and iterators share. */
#pragma once

#include "tests/c/extensions/parts.h"

typedef enum { kCsr, kCsc, kHyperCsr, kHyperCsc, kBitmapR, kBitmapC, kFullR, kFullC, kForms } Form;

/* Whichever of them a form has. */
typedef struct {
  GrB_Index* offsets;
  GrB_Index* lines;
  GrB_Index* indices;
  int8_t* present;
  void* values;
  GrB_Index offsets_size, lines_size, indices_size, present_size, values_size;
  GrB_Index count;
  bool iso;
  bool jumbled;
} Arrays;

GrB_Info pack_matrix(GrB_Matrix A, Form form, Arrays* arrays);
GrB_Info unpack_matrix(GrB_Matrix A, Form form, Arrays* arrays);
void free_arrays(Arrays* arrays);

void* heap_copy(const void* items, size_t bytes);
/* Sets one of the arrays, with its size. */
#define FILL(arrays, part, Item, ...)                    \
  ((arrays).part##_size = sizeof((Item[]){__VA_ARGS__}), \
   (arrays).part = heap_copy((Item[]){__VA_ARGS__}, (arrays).part##_size))

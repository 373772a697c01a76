// Marks what the shared library exports: the public classes and functions, and what the templates call.
#pragma once

#define RIG_EXPORT __attribute__((visibility("default")))

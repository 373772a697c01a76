// The exceptions that rigblas throws. Except after a DeviceError, every object still holds what it held.
#pragma once

#include <stdexcept>

#include "graphblas/export.hpp"

namespace rig {

class RIG_EXPORT Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The shapes of operands, mask and output do not fit together.
class RIG_EXPORT DimensionMismatch : public Error {
 public:
  using Error::Error;
};

class RIG_EXPORT IndexOutOfBounds : public Error {
 public:
  using Error::Error;
};

/// Any other bad argument: a negative size, an empty Scalar, operands on different contexts.
class RIG_EXPORT InvalidValue : public Error {
 public:
  using Error::Error;
};

class RIG_EXPORT OutOfMemory : public Error {
 public:
  using Error::Error;
};

/// A file cannot be read. The message is `file:line: cause`, or `file: cause` where there is no line to name.
class RIG_EXPORT ParseError : public Error {
 public:
  using Error::Error;
};

/// A user's type or operator does not compile for the GPU.
class RIG_EXPORT CompileError : public Error {
 public:
  using Error::Error;
};

/// The GPU is absent or has failed. A failure may surface in a later call, and ends the context.
class RIG_EXPORT DeviceError : public Error {
 public:
  using Error::Error;
};

}  // namespace rig

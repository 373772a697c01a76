// The library's exceptions, as the ones that Python's users expect.
#include "graphblas/errors.hpp"

#include <cstring>

#include "graphblas/dynamic/domain.hpp"
#include "python/binding/calls.hpp"

namespace rig::python {
namespace {

/// The class has that name in rigblas._errors. A message may quote bytes of a file that are not UTF-8.
void raise_as(const char* name, const std::exception& error) {
  const auto message = nb::steal(
      PyUnicode_DecodeUTF8(error.what(), static_cast<Py_ssize_t>(std::strlen(error.what())), "backslashreplace"));
  PyErr_SetObject(nb::module_::import_("rigblas._errors").attr(name).ptr(), message.ptr());
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Interrupted&) {
    return;
  } catch (const detail::dynamic::DomainMismatch& error) {
    raise_as("DomainMismatch", error);
  } catch (const DimensionMismatch& error) {
    raise_as("DimensionMismatch", error);
  } catch (const IndexOutOfBounds& error) {
    raise_as("IndexOutOfBounds", error);
  } catch (const InvalidValue& error) {
    raise_as("InvalidValue", error);
  } catch (const OutOfMemory& error) {
    raise_as("OutOfMemory", error);
  } catch (const ParseError& error) {
    raise_as("ParseError", error);
  } catch (const CompileError& error) {
    raise_as("CompileError", error);
  } catch (const DeviceError& error) {
    raise_as("DeviceError", error);
  } catch (const Error& error) {
    raise_as("FileError", error);  // Only writing a file throws the base class itself.
  }
}

}  // namespace

void bind_errors(nb::module_& /*module*/) { nb::register_exception_translator(translate); }

}  // namespace rig::python

// The rigblas tool, on one device.
#include "tool/interrupts.hpp"
#include "tool/program.hpp"

int main(int count, char** arguments) try {
  const rig::tool::Invocation invocation = rig::tool::parse_command_line(count, arguments);
  if (invocation.command != nullptr) {
    rig::tool::clean_up_on_interrupt();
    rig::tool::require_writable(invocation.settings);
  }
  return rig::tool::carry_out(invocation);
} catch (const std::exception&) {
  return rig::tool::complain(std::current_exception());
}

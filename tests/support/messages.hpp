// What a call throws.
#pragma once

#include <functional>
#include <string>

namespace rig::test {

template <class Expected>
std::string message_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const Expected& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace rig::test

// The signals are blocked everywhere, and one thread waits for them. Unlike a handler, it may take a lock.
#include "tool/interrupts.hpp"

#include <csignal>
#include <thread>

#include "graphblas/io/output_file.hpp"

namespace rig::tool {

void clean_up_on_interrupt() {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) {
    struct sigaction action{};
    if (sigaction(number, nullptr, &action) == 0 && action.sa_handler != SIG_IGN) sigaddset(&signals, number);
  }
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals] {
    int number = 0;
    if (sigwait(&signals, &number) != 0) return;
    detail::abandon_output_files();
    // Dying of the signal, and not by exit, lets a shell stop its loop or script too.
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(number);
  }).detach();
}

}  // namespace rig::tool

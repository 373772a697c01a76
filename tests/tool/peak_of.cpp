// Usage: peak_of PROGRAM [ARGUMENT...]
// Runs the program, and then prints `peak KILOBYTES`: the most memory that it had resident.
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>

int main(int count, char** arguments) {
  if (count < 2) return 2;
  prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);  // Huge pages would round each buffer up, as the machine pleases.
  const pid_t child = fork();
  if (child == 0) _exit(execv(arguments[1], arguments + 1));
  int status = 1;
  rusage usage{};
  if (child < 0 || wait4(child, &status, 0, &usage) != child) return 1;
  std::printf("peak %ld\n", usage.ru_maxrss);
  return status == 0 ? 0 : 1;
}

// What Ctrl-C does.
#pragma once

namespace rig::tool {

/// From now on SIGINT, SIGTERM and SIGHUP remove any unfinished output file before they end the process, whatever it is
/// doing. One that was ignored stays so. Call it before any other thread starts.
void clean_up_on_interrupt();

}  // namespace rig::tool

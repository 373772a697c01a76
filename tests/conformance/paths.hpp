// The kernels and paths that the library counts in Counters::kernels.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace rig::test {

/// The name of every Path of one device, but for a few that no conformance case can take and that other tests demand.
std::vector<std::string> library_paths();
/// Those that only a distributed context takes.
std::vector<std::string> paths_of_ranks();

/// Those of the paths that this back end can take and that are not among `taken`, separated by spaces.
/// Where there is a "family.cpu", that is the CPU's, and the family's other variants are the GPU's.
std::string never_ran(const std::vector<std::string>& paths, const std::set<std::string>& taken);

}  // namespace rig::test

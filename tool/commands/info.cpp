#include "tool/job.hpp"

namespace rig::tool {
namespace {

struct Info : Command {
  void run(Job& job) override { job.report_shape(job.pattern(job.settings().input).matrix); }
};

const Registration<Info> kInfo({"info", "Count the rows, columns and entries"});

}  // namespace
}  // namespace rig::tool

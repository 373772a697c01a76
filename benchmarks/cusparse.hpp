// cuSPARSE at its best: 32-bit indices, preprocessed, buffers allocated beforehand, the fastest of its algorithms.
#pragma once

#include <vector>

namespace rig::bench {

struct Arrays;

void synchronize_gpu();

template <class T>
struct PeerResult {
  double milliseconds;
  std::vector<T> values;
};

/// The operands are on the GPU.
template <class T>
PeerResult<T> cusparse_spmv(const Arrays& A, const Arrays& x);

}  // namespace rig::bench

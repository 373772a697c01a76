// The band of priorities that a round of propagate sends, and the rule by which its width follows the search.
//
// Too wide a band sends vertices before their values are final, and again later; too narrow a one takes many rounds.
// The rule looks only at the edges that were followed again and at how far the lowest priority has moved, so it works
// alike at every scale.
#pragma once

#include <cmath>

#include "kernels/views.hpp"

namespace rig::detail {

/// What a round has sent.
struct Sending {
  int round;
  double lowest;    // Its lowest priority.
  Offset edges;     // Those that leave its vertices...
  Offset repeated;  // ...and, of them, those whose vertex was a Band::repeat.
};

class Band {
 public:
  Band() = default;
  explicit Band(double width) : width_(width), first_width_(width) {}

  [[nodiscard]] double width() const { return width_; }

  /// Whether it counts against the width to send a vertex that was last sent in that round, or for 0 never. What a
  /// wider band has sent too early does not.
  [[nodiscard]] bool repeat(int sent_in) const { return sent_in > narrowed_in_; }

  void adapt(const Sending& sent) {
    if (rounds_++ == 0) from_ = sent.lowest;
    edges_ += sent.edges;
    repeated_ += sent.repeated;
    const double advance = std::fabs(sent.lowest - from_);
    const double pace = advance / rounds_;
    if (repeated_ > kMostRepeats * (edges_ - repeated_)) {
      width_ = std::fmin(width_ / 2, kRoundsAcross * pace);
      narrowed_in_ = sent.round;
    } else if (advance > width_ && rounds_ >= kFewestRounds) {
      const bool starved = rounds_ == kFewestRounds && edges_ < kStarvedEdges;
      if (repeated_ * kFewRepeats < edges_ && (2 * width_ <= first_width_ || starved))
        width_ = std::fmax(2 * width_, pace);
    } else {
      return;
    }
    rounds_ = 0;
    edges_ = repeated_ = 0;
  }

 private:
  /// The band narrows once edges are repeated this often on average, to what the search crosses in so many rounds.
  static constexpr int kMostRepeats = 2;
  static constexpr int kRoundsAcross = 16;
  /// It doubles when it has been crossed, in this many rounds or more, with under one edge in kFewRepeats repeated...
  static constexpr int kFewestRounds = 4;
  static constexpr int kFewRepeats = 4;
  /// ...but passes its first width only if the fewest rounds sufficed, and had less than this to do.
  static constexpr Offset kStarvedEdges = 1024;

  double width_ = 0;
  double first_width_ = 0;
  int narrowed_in_ = 0;

  // Since the width was last judged.
  int rounds_ = 0;
  double from_ = 0;
  Offset edges_ = 0;
  Offset repeated_ = 0;
};

}  // namespace rig::detail

#pragma once

#include "core/profile.h"

namespace flyover {

/// What one stage of a render costs, with start-up kept apart from the running pace.
struct StageCost {
    /// From the start of the process to the end of the first frame.
    StageTime start_up;
    /// The mean over the later frames, but with all their calls.
    StageTime per_frame;
};

/// `at_first_frame` is what `stage_times` gave then. The last entry is the total.
std::vector<StageCost> stage_costs(std::vector<StageTime> at_first_frame, int later_frames);

/// In milliseconds.
std::string stage_cost_table(const std::vector<StageCost>& costs);

} // namespace flyover

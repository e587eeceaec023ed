#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace flyover {

/// The frames that a list such as "0-47,96,100-200:10" names, ascending and each once. An empty list means
/// all, and "100-" runs to the end. `origin` starts any message about it.
std::vector<int> select_frames(std::string_view list, int frame_count, std::string_view origin = "--frames");

/// The reverse: ascending numbers as "0-47,96".
std::string describe_frames(const std::vector<int>& frames);

/// One of several equal parts of a job, counted from 1.
struct Shard {
    int number = 1;
    int count = 1;

    /// From text such as "3/8".
    static Shard parse(std::string_view text);

    /// This shard's run of `items`. Runs are contiguous, because neighbouring frames share their terrain.
    std::vector<int> part_of(const std::vector<int>& items) const;
};

} // namespace flyover

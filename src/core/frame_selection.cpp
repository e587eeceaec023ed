#include "core/frame_selection.h"

#include "core/error.h"
#include "core/text.h"

#include <algorithm>
#include <cstdint>

namespace flyover {
namespace {

struct FrameRange {
    int first;
    int last;
    int step;
};

FrameRange parse_frame_range(const std::string& text, int frame_count, std::string_view origin) {
    const std::vector<std::string> stepped = split_trimmed(text, ':');
    const std::vector<std::string> ends = split_trimmed(stepped.front(), '-');
    const std::optional<int> first = parse_number<int>(ends.front());
    const std::optional<int> last = ends.back().empty() ? frame_count - 1 : parse_number<int>(ends.back());
    const std::optional<int> step = stepped.size() > 1 ? parse_number<int>(stepped.back()) : 1;
    if (!first || !last || !step || ends.size() > 2 || stepped.size() > ends.size()) {
        throw InputError("{}: '{}' is not a frame or a range; write a list such as 0-47,96,100-200:10",
                         origin, text);
    }
    if (std::max(*first, *last) >= frame_count) {
        throw InputError("{}: there is no frame {}; frames count from 0, and the last is {}", origin,
                         std::max(*first, *last), frame_count - 1);
    }
    if (*last < *first || *step < 1) {
        throw InputError("{}: '{}' holds no frames; a range must go up, by a step of 1 or more", origin,
                         text);
    }
    return {*first, *last, *step};
}

} // namespace

std::vector<int> select_frames(std::string_view list, int frame_count, std::string_view origin) {
    std::vector<bool> chosen(frame_count);
    for (const std::string& part : split_trimmed(list.empty() ? "0-" : list, ',')) {
        const FrameRange range = parse_frame_range(part, frame_count, origin);
        for (std::int64_t frame = range.first; frame <= range.last; frame += range.step) {
            chosen[frame] = true;
        }
    }
    std::vector<int> frames;
    for (int frame = 0; frame < frame_count; ++frame) {
        if (chosen[frame]) {
            frames.push_back(frame);
        }
    }
    return frames;
}

std::string describe_frames(const std::vector<int>& frames) {
    std::string text;
    for (auto first = frames.begin(); first != frames.end();) {
        auto last = first;
        while (last + 1 != frames.end() && last[1] == *last + 1) {
            ++last;
        }
        text += text.empty() ? "" : ",";
        text += last == first ? fmt::format("{}", *first) : fmt::format("{}-{}", *first, *last);
        first = last + 1;
    }
    return text;
}

Shard Shard::parse(std::string_view text) {
    const std::vector<std::string> parts = split_trimmed(text, '/');
    const Shard shard{parse_number<int>(parts.front()).value_or(0),
                      parse_number<int>(parts.back()).value_or(0)};
    if (parts.size() != 2 || shard.number < 1 || shard.number > shard.count) {
        throw InputError("--shard: '{}' is not a shard; shards count from 1, so eight of them are 1/8 to 8/8",
                         text);
    }
    return shard;
}

std::vector<int> Shard::part_of(const std::vector<int>& items) const {
    // Rounding up gives the first shard work whenever there is any.
    const auto boundary = [&](std::int64_t shards) {
        return items.begin() + (shards * std::ssize(items) + count - 1) / count;
    };
    return {boundary(number - 1), boundary(number)};
}

} // namespace flyover

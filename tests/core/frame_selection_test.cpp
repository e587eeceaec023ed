#include "core/frame_selection.h"

#include "core/error.h"

#include <gtest/gtest.h>

namespace flyover {
namespace {

TEST(FrameSelection, ReadsListsRangesAndSteps) {
    EXPECT_EQ(select_frames("9, 0-2,1,10-30:10,98-", 100), (std::vector{0, 1, 2, 9, 10, 20, 30, 98, 99}));
    EXPECT_EQ(describe_frames(select_frames("7,0-3,4", 10)), "0-4,7");
    for (const char* bad : {"100", "-1", "5-2", "0-9:0", "1.5", "1,,2", "3:2", "99999999999"}) {
        EXPECT_THROW(select_frames(bad, 100), InputError) << bad;
    }
}

TEST(FrameSelection, ShardsShareOutEveryFrameOnceAndEvenly) {
    for (int frame_count = 1; frame_count < 20; ++frame_count) {
        const std::vector<int> frames = select_frames("", frame_count);
        for (int count = 1; count < 25; ++count) {
            std::vector<int> joined;
            for (int number = 1; number <= count; ++number) {
                const std::vector<int> part = Shard{number, count}.part_of(frames);
                ASSERT_LE(std::ssize(part), (frame_count + count - 1) / count);
                joined.insert(joined.end(), part.begin(), part.end());
            }
            ASSERT_EQ(joined, frames);
        }
    }
    for (const char* bad : {"0/4", "5/4", "3", "1/0", "a/b"}) {
        EXPECT_THROW(Shard::parse(bad), InputError) << bad;
    }
}

} // namespace
} // namespace flyover

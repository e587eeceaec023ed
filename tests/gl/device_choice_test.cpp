#include "gl/device_choice.h"

#include <gmock/gmock.h>

namespace flyover::testing {
namespace {

using ::testing::ElementsAre;

/// Three NVIDIA cards, after a GPU on the motherboard and before llvmpipe.
std::vector<int> rank_on_a_node(const gl::DeviceRequest& request, const std::optional<std::string>& visible) {
    return gl::rank_devices({{},
                             {.has_cuda = true, .uuid = "0a1b2c3d4e5f"},
                             {.has_cuda = true, .uuid = "9f8e7d6c5b4a"},
                             {.has_cuda = true, .uuid = "123456789abc"},
                             {.is_software = true}},
                            request, visible);
}

TEST(DeviceChoice, CpuNeverTakesAGpuAndANumberAlwaysDoesAsItSays) {
    EXPECT_THAT(rank_on_a_node({"cpu"}, std::nullopt), ElementsAre(4));
    EXPECT_THAT(rank_on_a_node({"2"}, "0"), ElementsAre(2));
}

TEST(DeviceChoice, ShardsTakeTheCardsInTurn) {
    EXPECT_THAT(rank_on_a_node({"auto", 0}, std::nullopt), ElementsAre(1, 2, 3, 0, 4));
    EXPECT_THAT(rank_on_a_node({"auto", 4}, std::nullopt), ElementsAre(2, 3, 1, 0, 4));
    EXPECT_THAT(rank_on_a_node({"auto", 1}, "2,0"), ElementsAre(1, 3, 0, 4));
}

TEST(DeviceChoice, AutoTakesOnlyTheCardsThatCudaMay) {
    EXPECT_THAT(rank_on_a_node({}, "1"), ElementsAre(2, 0, 4));
    EXPECT_THAT(rank_on_a_node({}, "GPU-12345678-9a, 0"), ElementsAre(3, 1, 0, 4));
    EXPECT_THAT(rank_on_a_node({}, "0,-1,1,2"), ElementsAre(1, 0, 4));
    for (const char* none : {"", "-1", "7", "2147483648", "4294967295", "GPU-ffff", "NoDevFiles"}) {
        EXPECT_THAT(rank_on_a_node({}, none), ElementsAre(0, 4)) << none;
    }
}

TEST(DeviceChoice, ACardThatAContainerShowsAloneIsTakenUnderTheHostsNumber) {
    EXPECT_THAT(gl::rank_devices({{.has_cuda = true}, {.is_software = true}}, {}, "5"), ElementsAre(0, 1));
}

} // namespace
} // namespace flyover::testing

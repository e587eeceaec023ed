#include "assets/camera/camera_file.h"

#include <gtest/gtest.h>

namespace flyover {
namespace {

TEST(KeyChannel, AStepComesOnItsOwnFrameHoweverLongTheWait) {
    const KeyChannel cut{{0, 100.3F}, {glm::dvec4(1), glm::dvec4(2)}, KeyChannel::Interpolation::step};
    EXPECT_EQ(cut.at(3008 / 30.0).x, 1);
    EXPECT_EQ(cut.at(3009 / 30.0).x, 2);
}

} // namespace
} // namespace flyover

#include "core/text.h"

#include <gtest/gtest.h>

namespace flyover::testing {
namespace {

TEST(Text, ANumberHasOneSignAtMostAndNothingAfterIt) {
    EXPECT_EQ(parse_number<double>("+1.5"), 1.5);
    EXPECT_EQ(parse_number<int>("-15"), -15);
    for (const char* text : {"", "+", "+-1", "++1", "--1", "1 ", "1,5", "inf", "nan", "1e999"}) {
        EXPECT_FALSE(parse_number<double>(text)) << text;
    }
}

} // namespace
} // namespace flyover::testing

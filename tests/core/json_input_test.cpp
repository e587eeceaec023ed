#include "core/error.h"
#include "core/json_input.h"

#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

namespace flyover::testing {
namespace {

TEST(JsonInput, NestingIsCountedOutsideStringsOnly) {
    const auto nested = [](int depth, const std::string& inside) {
        return parse_json_within_limits(std::string(depth, '[') + inside + std::string(depth, ']'), "a.json");
    };
    EXPECT_NO_THROW(nested(256, R"("\"[[", "\\", "{{")"));
    EXPECT_THROW(nested(256, R"("]]\\", [])"), InputError);
}

TEST(JsonInput, TooManyValuesAreRefusedBeforeAnyIsParsed) {
    std::string commas = "[";
    commas.resize(15'000'000, ',');
    EXPECT_THROW(parse_json_within_limits(commas, "a.json"), nlohmann::json::parse_error);
    EXPECT_THROW(parse_json_within_limits(commas + ",", "a.json"), InputError);
}

} // namespace
} // namespace flyover::testing

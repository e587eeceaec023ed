#include "config/editing.h"

#include "config/sample.h"

#include <gmock/gmock.h>

namespace flyover::config {
namespace {

constexpr const char* commented_trip =
    "name = \"Zürich\" # é\n\n[trip]\nspeed = 3 # slow\n\n[[trip.stop]]\ntime = 1\n";

TEST(Editing, ChangesOneValueAndKeepsTheComments) {
    EXPECT_EQ(edit_document(commented_trip, "a.toml", "trip.speed=12"),
              "name = \"Zürich\" # é\n\n[trip]\nspeed = 12 # slow\n\n[[trip.stop]]\ntime = 1\n");
    EXPECT_THAT(edit_document(commented_trip, "a.toml", "name=Genève"),
                ::testing::StartsWith("name = \"Genève\" # é\n"));
}

TEST(Editing, AddsKeysSectionsAndItemsWhereTheyBelong) {
    EXPECT_THAT(edit_document(commented_trip, "a.toml", "trip.size=1,2"),
                ::testing::HasSubstr("speed = 3 # slow\nsize = [1, 2]\n\n[["));
    EXPECT_EQ(edit_document("name = 'a'", "a.toml", "trip.count=2"), "name = 'a'\n\n[trip]\ncount = 2\n");
    EXPECT_THAT(edit_document(commented_trip, "a.toml", "trip.stop[1].time=4"),
                ::testing::EndsWith("time = 1\n\n[[trip.stop]]\ntime = 4\n"));
}

TEST(Editing, CanReplaceAWholeSection) {
    const sample::Settings settings =
        sample::read(edit_document(commented_trip, "a.toml", "trip={ count = 4 }"));
    EXPECT_EQ(settings.count, 4);
    EXPECT_EQ(settings.speed, 5);
    EXPECT_TRUE(settings.stops.empty());
}

TEST(Editing, QuotedTextReadsBackAsItWas) {
    for (const std::string text : {"a \"b\" \\ c", "two\nlines", "富士山", "x\" # y"}) {
        EXPECT_EQ(sample::read("name = " + quote(text).value_or("")).name, text);
    }
    EXPECT_EQ(quote("caf\xe9"), std::nullopt);
}

} // namespace
} // namespace flyover::config

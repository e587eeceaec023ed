#include "config/sample.h"
#include "core/error.h"

#include <gmock/gmock.h>

namespace flyover::config {
namespace {

using ::testing::HasSubstr;

std::string refusal(std::string_view text, const std::vector<std::string>& overrides = {}) {
    try {
        sample::read(text, overrides);
    } catch (const InputError& error) {
        return error.what();
    }
    return "accepted";
}

TEST(Document, ReadsEachKindAndKeepsTheDefaultsOfTheRest) {
    const sample::Settings settings =
        sample::read("[trip]\nspeed = 12\nshape = 'loop'\nsize = [1, 2.5]\nmap = 'm.png'\n"
                     "start = 2024-06-21T05:10:00+09:00\n[[trip.stop]]\ntime = 3\n");
    EXPECT_EQ(settings.speed, 12);
    EXPECT_EQ(settings.count, 1);
    EXPECT_TRUE(settings.loops);
    EXPECT_EQ(settings.size, (std::array{1.0, 2.5}));
    EXPECT_EQ(settings.map, "trips/m.png");
    EXPECT_EQ(settings.start_unix_s, 1'718'914'200); // date -d 2024-06-21T05:10:00+09:00 +%s
    ASSERT_EQ(settings.stops.size(), 1);
    EXPECT_EQ(settings.stops[0].time_s, 3);
}

TEST(Document, AByteOrderMarkAndCrlfChangeNothing) {
    EXPECT_EQ(sample::read("\xef\xbb\xbf[trip]\r\nspeed = 7 # fast\r\n").speed, 7);
}

TEST(Document, ATypoNamesTheFileTheLineAndTheNearestKey) {
    EXPECT_EQ(refusal("[trip]\n\nsped = 3\n"),
              "trips/a.toml:3: trip.sped: unknown key; did you mean 'speed'?");
    EXPECT_THAT(refusal("[trip]\nshape = 'lop'\n"),
                HasSubstr("a.toml:2: trip.shape: unknown value 'lop'; did you mean 'loop'?"));
    EXPECT_THAT(refusal("speed = 3\n"), HasSubstr("it belongs under [trip]"));
}

TEST(Document, ATypoIsReportedBeforeTheGapThatItLeaves) {
    EXPECT_THAT(refusal("[[trip.stop]]\ntiem = 1\n"), HasSubstr("did you mean 'time'?"));
    EXPECT_THAT(refusal("[[trip.stop]]\nlabel = 'a'\n"), HasSubstr("a.toml:1: trip.stop[0]: give it a time"));
}

TEST(Document, EachUsualSlipGetsItsCure) {
    const std::vector<std::pair<std::string, std::string>> slips{
        {"speed = 41", "a number from 0 to 40 m/s"},
        {"speed = nan", "a number from 0 to 40"},
        {"speed = '3'", "with no quotes"},
        {"speed = 1,5", "write numbers as 0.5"},
        {"speed = .5", "write numbers as 0.5"},
        {"count = 1.5", "a whole number"},
        {"lights = 'true'", "with no quotes"},
        {"size = [1]", "a list of 2 numbers"},
        {"map = \"C:\\Users\\m.png\"", "forward slashes"},
        {"map = \u201cm.png\u201d", "curly quotes"},
        {"map = \"caf\xe9.png\"", "UTF-8"},
        {"start = 2024-06-21T05:10:00", "UTC offset"},
        {"speed = 1\nspeed = 2", "once"},
        {"[trip.stop]", "double brackets"}};
    for (const auto& [line, cure] : slips) {
        EXPECT_THAT(refusal("[trip]\n" + line + "\n"),
                    ::testing::AllOf(::testing::ContainsRegex("a.toml:[23]: "), HasSubstr(cure)))
            << line;
    }
    EXPECT_THAT(refusal(std::string("\xff\xfen\0a\0", 6)), HasSubstr("UTF-16"));
}

TEST(Overrides, NeedNoQuotesOrBracketsAndTheLastOneWins) {
    const sample::Settings settings =
        sample::read("", {"trip.speed=1", "trip.speed=.5", "trip.size=7,8", "name=007", "trip.shape=loop"});
    EXPECT_EQ(settings.speed, 0.5);
    EXPECT_EQ(settings.size, (std::array{7.0, 8.0}));
    EXPECT_EQ(settings.name, "007");
    EXPECT_TRUE(settings.loops);
    EXPECT_EQ(sample::read("", {"name=a, b # c=d"}).name, "a, b # c=d");
}

TEST(Overrides, ReachIntoListsAndAddToThem) {
    const sample::Settings settings = sample::read("[[trip.stop]]\ntime = 1\nlabel = 'a'\n",
                                                   {"trip.stop[0].time=2", "trip.stop[1].time=5"});
    ASSERT_EQ(settings.stops.size(), 2);
    EXPECT_EQ(settings.stops[0].time_s, 2);
    EXPECT_EQ(settings.stops[0].label, "a");
    EXPECT_EQ(settings.stops[1].time_s, 5);
}

TEST(Overrides, NameFilesFromTheWorkingFolder) {
    EXPECT_EQ(sample::read("", {"trip.map=my map.png"}).map, "my map.png");
}

TEST(Overrides, AreBlamedInPlaceOfTheFile) {
    EXPECT_EQ(refusal("[trip]\nspeed = 1\n", {"trip.sped=2"}),
              "--set trip.sped: unknown key; did you mean 'speed'?");
    EXPECT_THAT(refusal("[trip]\nspeed = 1\n", {"trip.speed=99"}),
                ::testing::StartsWith("--set trip.speed: is 99"));
    EXPECT_THAT(refusal("", {"trip.speed"}), HasSubstr("KEY=VALUE"));
    EXPECT_THAT(refusal("", {"trip.stop[3].time=1"}), HasSubstr("index 0 adds one"));
    EXPECT_THAT(refusal("", {"trip..speed=1"}), HasSubstr("is not a key"));
}

TEST(Summary, IsTheSameHoweverTheValuesWereWritten) {
    const auto summary = [](std::string_view text, const std::vector<std::string>& overrides) {
        sample::Settings settings;
        return read_document_text(text, "a.toml", overrides, [&](Table& root) { settings.declare(root); })
            .values;
    };
    EXPECT_EQ(summary("[trip]\nspeed = 2.0\nshape = 'loop'\n", {}),
              summary("trip = { speed = 2 }", {"trip.shape=loop"}));
    EXPECT_NE(summary("[trip]\nspeed = 2\n", {}), summary("[trip]\nspeed = 2.000001\n", {}));
}

} // namespace
} // namespace flyover::config

#include "support/places.h"
#include "world/map/map.h"

#include <gtest/gtest.h>

namespace flyover {
namespace {

TEST(LoadMap, PointsThatFallOnOnePlaceAreKeptOnce) {
    const testing::ScratchFolder folder;
    folder.write("road.geojson", R"({"type": "Feature", "properties": {"highway": "primary"}, "geometry":
        {"type": "LineString", "coordinates": [[0, 47], [1e-30, 47], [0.002, 47]]}})");
    const Map map = load_map({folder / "road.geojson"}, {{47.001, 0.001}}, {{-900, -900}, {900, 900}});
    EXPECT_EQ(map.features.at(0).path.size(), 2U);
}

TEST(LoadMap, WhatTwoFilesHoldIsKeptOnceButTwoThingsMayShareAnOutline) {
    const testing::ScratchFolder folder;
    const auto square = [&](const std::string& name, const std::string& tags) {
        folder.write(name, R"({"type": "Feature", "geometry": {"type": "Polygon", "coordinates":
            [[[0, 47], [0.001, 47], [0.001, 47.001], [0, 47.001], [0, 47]]]}, "properties": {)" +
                               tags + "}}");
        return folder / name;
    };
    const Map map = load_map({square("yard.geojson", R"("landuse": "industrial")"),
                              square("west.geojson", R"("building": "yes", "height": "9")"),
                              square("east.geojson", R"("height": "9", "building": "yes")")},
                             {{47, 0}}, {{-900, -900}, {900, 900}});
    ASSERT_EQ(map.features.size(), 2U);
    EXPECT_TRUE(map.features[1].tags.has("building"));
}

} // namespace
} // namespace flyover

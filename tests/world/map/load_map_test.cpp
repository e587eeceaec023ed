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

} // namespace
} // namespace flyover

#include "assets/map/map_file.h"
#include "core/error.h"
#include "support/places.h"
#include "support/program.h"

#include <gmock/gmock.h>

namespace flyover::testing {
namespace {

/// As Overpass writes it, with ways before their nodes. Node 9 is missing.
constexpr std::string_view small_osm = R"(<osm version="0.6">
<way id="1"><nd ref="1"/><nd ref="2"/><nd ref="9"/><nd ref="3"/><nd ref="4"/><tag k="highway" v="primary"/></way>
<way id="2"><nd ref="1"/><nd ref="2"/><nd ref="3"/><nd ref="1"/><tag k="building" v="yes"/><tag k="height" v="12,5"/></way>
<node id="4" lat="47.003" lon="5"/><node id="1" lat="47" lon="5"/><node id="2" lat="47" lon="5.001"/><node id="3" lat="47.002" lon="5"/>
</osm>)";

TEST(MapTags, LengthsAreReadAsMappersTypeThem) {
    for (const auto& [text, length_m] : {std::pair("12", 12.0),
                                         {"12 m", 12},
                                         {"12,5", 12.5},
                                         {"40'", 12.192},
                                         {"40 ft", 12.192},
                                         {"6'6\"", 1.9812},
                                         {"12;15", 12}}) {
        EXPECT_NEAR((Tags{{"height", text}}.length_m("height").value_or(0)), length_m, 1e-4) << text;
    }
    for (const char* text : {"tall", "", "-3", "0"}) {
        EXPECT_FALSE((Tags{{"height", text}}.length_m("height"))) << text;
    }
}

TEST(MapFile, AWayIsCutAtAMissingNodeInEveryFormat) {
    const ScratchFolder folder;
    folder.write("a.osm", small_osm);
    for (const std::string name : {"a.osm", "a.osm.pbf", "a.osm.bz2"}) {
        ASSERT_TRUE(name == "a.osm" ||
                    run_tool({"osmium", "cat", "a.osm", "-o", name}, folder.path()).exit_code == 0);
        const MapFile map = read_map(folder / name, {});
        ASSERT_EQ(map.elements.size(), 2U) << name;
        EXPECT_EQ(map.elements[0].parts.size(), 2U);
        EXPECT_EQ(map.elements[1].shape, MapShape::area);
        EXPECT_EQ(map.elements[1].tags.length_m("height"), 12.5F);
    }
    EXPECT_TRUE(read_map(folder / "a.osm", {{6, 47}, {0.5, 0.5}}).elements.empty());
}

TEST(MapFile, AWayCountsTowardsTheLimitInEachOfItsRelations) {
    std::string osm = R"(<osm version="0.6"><way id="1">)";
    for (int node = 0; node < 60'000; ++node) {
        osm += R"(<nd ref="1" lat="47" lon="5"/>)";
    }
    osm += R"(</way><relation id="1"><tag k="type" v="multipolygon"/><tag k="natural" v="wood"/>)";
    for (int member = 0; member < 1001; ++member) {
        osm += R"(<member type="way" ref="1" role="outer"/>)";
    }
    const ScratchFolder folder;
    folder.write("a.osm", osm + "</relation></osm>");
    EXPECT_THAT([&] { read_map(folder / "a.osm", {}); },
                ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("limit of 30000000 points")));
}

TEST(MapFile, AWindowSpansThe180thMeridian) {
    const GeoWindow fiji{{179.9, -17}, {0.3, 0.3}};
    EXPECT_TRUE(fiji.holds({-179.9, -17}));
    EXPECT_FALSE(fiji.holds({-179.7, -17}));
    const GeoWindow kansas{{-100, 39}, {1, 1}};
    EXPECT_TRUE(kansas.holds({260, 39}));
    EXPECT_FALSE(kansas.holds({350, 39}));
}

TEST(MapFile, APolygonWithAHoleAndNoOutlineIsLeftOut) {
    const ScratchFolder folder;
    folder.write("hole.geojson", R"({"type": "Feature", "properties": {"natural": "water"}, "geometry":
        {"type": "Polygon", "coordinates": [[], [[5, 47], [5.1, 47], [5, 47.1], [5, 47]]]}})");
    const MapFile map = read_map(folder / "hole.geojson", {});
    EXPECT_TRUE(map.elements.empty());
    EXPECT_EQ(map.left_out, 1);
}

TEST(MapFile, ACutOrWrongFileIsNamedWithItsCure) {
    const ScratchFolder folder;
    folder.write("whole.osm", small_osm);
    ASSERT_EQ(run_tool({"osmium", "cat", "whole.osm", "-o", "cut.osm.pbf"}, folder.path()).exit_code, 0);
    std::filesystem::resize_file(folder / "cut.osm.pbf",
                                 std::filesystem::file_size(folder / "cut.osm.pbf") - 9);
    folder.write("cut.osm", small_osm.substr(0, 200));
    folder.write("page.osm.pbf", "<html>Not found</html>");
    folder.write("empty.osm.pbf", "");
    folder.write("cut.geojson", R"({"type": "FeatureCollection", "features": [{"type": "Fea)");
    folder.write(
        "untagged.geojson",
        R"({"type": "Feature", "properties": {}, "geometry": {"type": "Point", "coordinates": [5, 47]}})");
    folder.write(
        "metres.geojson",
        R"({"type": "Feature", "properties": {"natural": "tree"}, "geometry": {"type": "Point", "coordinates": [2600000, 1200000]}})");
    folder.write("roads.shp", "");
    for (const auto& [name, cure] : {std::pair("cut.osm.pbf", "again"),
                                     {"cut.osm", "again"},
                                     {"page.osm.pbf", "again"},
                                     {"empty.osm.pbf", "again"},
                                     {"cut.geojson", "again"},
                                     {"untagged.geojson", "tags"},
                                     {"metres.geojson", "EPSG:4326"},
                                     {"roads.shp", ".gpkg"}}) {
        const std::filesystem::path file = folder / name;
        EXPECT_THAT([&] { read_map(file, {}); },
                    ::testing::ThrowsMessage<InputError>(
                        ::testing::AllOf(::testing::HasSubstr(name), ::testing::HasSubstr(cure))));
    }
}

} // namespace
} // namespace flyover::testing

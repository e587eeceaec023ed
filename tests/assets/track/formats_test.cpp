#include "assets/track/track.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "support/places.h"
#include "support/program.h"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <cmath>

// Files made from each format's specification, and real ones beside gpsbabel's reading of them.

namespace flyover::formats_test {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

constexpr double noon_unix_s = 1'718'971'200; // date -d 2024-06-21T12:00:00Z +%s

Track read_text(const std::string& name, std::string_view text) {
    return read_track(testing::ScratchFolder().write(name, text), 0);
}

/// 33.5 S 70.25 W at 1000 m at noon, then 33.6 S 70.5 W at 2000 m, 20 s later.
void expect_two_fixes(const Track& track) {
    ASSERT_EQ(track.points.size(), 2);
    EXPECT_TRUE(track.dated);
    for (int i = 0; i < 2; ++i) {
        EXPECT_NEAR(track.points[i].place.latitude_deg, -33.5 - 0.1 * i, 1e-6);
        EXPECT_NEAR(track.points[i].place.longitude_deg, -70.25 - 0.25 * i, 1e-6);
        EXPECT_NEAR(track.points[i].height_m.value_or(0), 1000 * (i + 1), 0.01);
        EXPECT_NEAR(track.points[i].time_s.value_or(0), noon_unix_s + 20 * i, 1e-3);
    }
}

std::string big_endian(std::uint32_t value, int size = 4) {
    std::string bytes;
    while (size-- > 0) {
        bytes += static_cast<char>(value >> (8 * size));
    }
    return bytes;
}

/// Big-endian, with an app's own field, a record with no fix, and a time that is packed into a header.
std::string two_fix_fit() {
    using namespace std::string_literals;
    const auto place = [](double latitude_deg, double longitude_deg) {
        return big_endian(std::lround(latitude_deg / 180 * 0x1p31)) +
               big_endian(std::lround(longitude_deg / 180 * 0x1p31));
    };
    const auto noon = static_cast<std::uint32_t>(noon_unix_s - 631'065'600);
    const std::string data =
        "\x60\0\1\0\x14\4\xfd\4\x86\0\4\x85\1\4\x85\2\2\x84\1\0\3\0"s + '\0' + big_endian(noon - 1) +
        big_endian(INT32_MAX) + big_endian(INT32_MAX) + "\xff\xff" + "app" + '\0' + big_endian(noon) +
        place(-33.5, -70.25) + big_endian(7500, 2) + "app" + "\x41\0\1\0\x14\3\0\4\x85\1\4\x85\x4e\4\x86"s +
        static_cast<char>(0xa0 + (noon + 20) % 32) + place(-33.6, -70.5) + big_endian(12'500);
    return "\x0c\x10\0\0"s + static_cast<char>(data.size()) + "\0\0\0.FIT"s + data + "\0\0"s;
}

const std::vector<std::pair<std::string, std::string>> two_fix_files{
    {"a.fit", two_fix_fit()},
    {"a.tcx", R"(   <?xml version="1.0"?><TrainingCenterDatabase><Activities><Activity><Lap><Track>
<Trackpoint><Time>2024-06-21T11:59:59Z</Time></Trackpoint>
<Trackpoint><Time>2024-06-21T12:00:00Z</Time><Position><LatitudeDegrees>-33.5</LatitudeDegrees><LongitudeDegrees>-70.25</LongitudeDegrees></Position><AltitudeMeters>1000</AltitudeMeters></Trackpoint></Track></Lap><Lap><Track>
<Trackpoint><Time>2024-06-21T08:00:20-04:00</Time><Position><LatitudeDegrees>-33.6</LatitudeDegrees><LongitudeDegrees>-70.5</LongitudeDegrees></Position><AltitudeMeters>2000</AltitudeMeters></Trackpoint>
</Track></Lap></Activity></Activities></TrainingCenterDatabase>)"},
    {"lines.geojson",
     R"({"type": "FeatureCollection", "features": [{"type": "Feature", "geometry": null, "properties": null},
{"type": "Feature", "properties": {"coordinateProperties": {"times": [["2024-06-21T12:00:00Z"], ["2024-06-21T12:00:20Z"]]}},
"geometry": {"type": "MultiLineString", "coordinates": [[[-70.25, -33.5, 1000]], [[-70.5, -33.6, 2000]]]}}]})"},
    {"points.json", R"({"type": "FeatureCollection", "features": [
{"type": "Feature", "properties": {"time": 1718971200000, "ele": 1000}, "geometry": {"type": "Point", "coordinates": [-70.25, -33.5]}},
{"type": "Feature", "properties": {"time": 1718971220000, "ele": 2000}, "geometry": {"type": "Point", "coordinates": [-70.5, -33.6]}}]})"},
    {"new.SRT",
     "1\r\n00:00:00,000 --> 00:00:00,033\r\n<font>FrameCnt: 1\r\n2024-06-21 07:00:00.000\r\n[latitude: "
     "-33.5] [longitude: -70.25] "
     "[rel_alt: 20.0 abs_alt: 1000.0] </font>\r\n\r\n2\r\n00:00:20,000 --> 00:00:20,033\r\n<font>FrameCnt: "
     "2\r\n2024-06-21 "
     "07:00:20.000\r\n[latitude: -33.6] [longitude: -70.5] [rel_alt: 1020.0 abs_alt: 2000.0] </font>\r\n"},
    {"old.srt", "1\n00:00:01,000 --> 00:00:02,000\nHOME(-70.25,-33.5) 2024.06.21 "
                "07:00:00\nGPS(-70.25,-33.5,16) BAROMETER:1000.0\n\n"
                "2\n00:00:21,000 --> 00:00:22,000\nHOME(-70.25,-33.5) 2024.06.21 "
                "07:00:20\nGPS(-70.5,-33.6,16) BAROMETER:2000.0\n"},
    {"names.gpx", R"(<gpx><wpt lat="-33.5" lon="-70.25"><ele>1000</ele><name>2024-06-21 12:00:00</name></wpt>
<wpt lat="-33.6" lon="-70.5"><ele><![CDATA[2000]]></ele><name>20240621T120020Z</name></wpt></gpx>)"},
    {"unfixed.gpx", R"(<gpx><trk><trkseg><trkpt lat="1" lon="2"><fix>none</fix></trkpt>
<trkpt lat="-33.5" lon="-70.25"><ele><!-- m -->1000</ele><time>2024-06-21T12:00:00Z</time></trkpt>
<trkpt lat="-33.6" lon="-70.5"><ele>2000</ele><time>2024-06-21T12:00:20Z</time></trkpt></trkseg></trk></gpx>)"},
    {"void.igc", "AXXX\nHFDTE210624\nB1159594630000N00815000EV0000000000\nB1200003330000S07015000WA0000001000"
                 "\nB1200203336000S07030000WA0000002000\n"},
    {"columbus.csv", std::string("INDEX,TAG,DATE,TIME,LATITUDE N/S,LONGITUDE E/W,HEIGHT(m)\n1") + '\0' +
                         ",T,240621,120000,33.5S,070.25W,1000\n2,T,240621,120020,33.6S,070.5W,2000\n"},
    {"nmea.csv",
     "utc (hhmmss),status,lat,ns,lon,ew,alt_m,date (ddmmyy)\n115959,V,4630.0,N,00815.0,E,0,210624\n"
     "120000.00,A,3330.000,S,07015.000,W,1000,210624\n120020.00,A,3336.000,S,07030.000,W,2000,210624\n"},
    {"exif.csv", "DateTime,GPSLatitudeRef,GPSLatitude,GPSLongitudeRef,GPSLongitude,alt_m\n20240621120000,"
                 "South,33°30'00\",West,70°15'00\",1000\n"
                 "20240621120020,South,33°36'00\",West,70°30'00\",2000\n"},
    {"west.csv", "Time (UTC-4),Latitude (°S),Longitude (°W),alt_m\n2024-06-21 "
                 "08:00:00,33.5,70.25,1000\n2024-06-21 08:00:20,33.6,70.5,2000\n"},
    {"zone.csv", "time,lat,lon,alt_m\n2024-06-21 14:00:00 CEST,-33.5,-70.25,1000\n2024-06-21 14:00:20 "
                 "CEST,-33.6,-70.5,2000\n"},
    {"g1000.csv",
     "#airframe_info, log_version=\"1.00\"\n#yyy-mm-dd, hh:mm:ss, hh:mm, degrees, degrees, ft Baro, ft msl\n"
     "Lcl Date, Lcl Time, UTCOfst, Latitude, Longitude, AltB, AltMSL\n2024-06-21, 17:30:00, +05:30, -33.5, "
     "-70.25, 9, 3280.84\n"
     "2024-06-21, 17:30:20, +05:30, -33.6, -70.5, 9, 6561.68\n"},
    {"summary.csv",
     "Name,Start lat,Start lon\nTrip,1,2\n\nLocal time,UTC date,UTC time,Home lat,Home lon,Lat,Lon,Alt "
     "(m),Fix\n"
     "08:59:59,2024/06/21,11:59:59,1,2,5,6,0,No fix\n09:00:00,2024/06/21,12:00:00,1,2,-33.5,-70.25,1000,3D\n"
     "09:00:20,2024/06/21,12:00:20,1,2,-33.6,-70.5,2000,3D\n"}};

TEST(TrackFormats, GiveTheSameTwoFixes) {
    for (const auto& [name, text] : two_fix_files) {
        SCOPED_TRACE(name);
        const Track track = read_text(name, text);
        expect_two_fixes(track);
        EXPECT_THAT(track.waypoints, ::testing::IsEmpty());
    }
}

TEST(TrackFormats, CutAnywhereGiveAMessageOrSomeOfThePoints) {
    const testing::ScratchFolder folder;
    for (const auto& [name, text] : two_fix_files) {
        for (std::size_t size = 0; size < text.size(); size += name == "a.fit" ? 1 : 7) {
            try {
                EXPECT_EQ(read_track(folder.write(name, text.substr(0, size)), 1).points.size(), 2)
                    << name << size;
            } catch (const InputError& error) {
                EXPECT_THAT(error.what(), HasSubstr(name));
            }
        }
    }
}

TEST(TrackFormats, AHeaderSaysWhichWayRoundADateIsAndWhatAHeightIsOver) {
    const Track track = read_text("a.csv", "Date (MM/DD/YYYY),Time,lat,lon,Height above take-off "
                                           "(m)\n06/07/2024,00:00:00,1,2,0\n06/07/2024,00:00:09,3,4,5\n");
    EXPECT_EQ(track.points[0].time_s, noon_unix_s - 14.5 * 86'400);
    EXPECT_EQ(track.take_off_height_m, 0);
    EXPECT_FALSE(track.heights_above_ground);
}

TEST(TrackFormats, AHeightOverTheTakeOffMayCarryItsUnitAndIsNotLostInSilence) {
    const auto with_cell = [](const std::string& cell) {
        return read_text("a.csv", "lat,lon,alt_m,rel_alt\n1,2,900," + cell + "\n3,4,900," + cell + "\n");
    };
    EXPECT_NEAR(with_cell("100 ft").take_off_height_m.value_or(0), 900 - 30.48, 1e-9);
    EXPECT_THAT(with_cell("high").notes,
                ::testing::Contains(::testing::HasSubstr("'rel_alt' gives no height")));
}

TEST(TrackFormats, AreReadInsideArchives) {
    const testing::ScratchFolder folder;
    folder.write("Höhenweg.fit", two_fix_fit());
    folder.write("other.fit", two_fix_fit());
    folder.write("readme.txt", "Thank you");
    folder.write("__MACOSX/._a.fit", "junk");
    const testing::ProgramRun packing = testing::run_tool(
        {"bash", "-ec",
         "gzip -k other.fit; head -c -6 other.fit.gz > cut.fit.gz; zip() { python3 -m zipfile -c \"$@\"; }\n"
         "zip one.zip readme.txt H*.fit __MACOSX; zip nested.zip other.fit.gz; zip two.zip *.fit; head -c "
         "150 one.zip > cut.zip\n"
         "gzip -k nested.zip"},
        folder.path());
    ASSERT_EQ(packing.exit_code, 0) << packing;
    for (const char* name : {"other.fit.gz", "one.zip", "nested.zip"}) {
        SCOPED_TRACE(name);
        expect_two_fixes(read_track(folder / name, 0));
    }
    for (const auto& refusal :
         std::vector<std::array<const char*, 2>>{{"two.zip", "holds 2 tracks (Höhenweg.fit, other.fit)"},
                                                 {"cut.zip", "cut-off zip"},
                                                 {"cut.fit.gz", "cut-off gzip"},
                                                 {"nested.zip.gz", "more than 2 times"}}) {
        EXPECT_THAT([&] { read_track(folder / refusal[0], 0); },
                    ThrowsMessage<InputError>(HasSubstr(refusal[1])));
    }
}

TEST(TrackFormats, GeoJsonThatIsNoTrackSaysWhy) {
    std::string nested;
    for (int depth = 0; depth < 40; ++depth) {
        nested.insert(0, R"({"type": "GeometryCollection", "geometries": [)").append("]}");
    }
    for (
        const auto& refusal : std::vector<std::array<std::string, 2>>{
            {R"({"locations": []})", "not GeoJSON"},
            {nested, "nest over 32"},
            {R"({"type": "LineString", "crs": {"properties": {"name": "EPSG:2056"}}, "coordinates": [[1, 2], [3, 4]]})",
             "is in EPSG:2056"}}) {
        EXPECT_THAT([&] { read_text("a.json", refusal[0]); },
                    ThrowsMessage<InputError>(HasSubstr(refusal[1])));
    }
}

TEST(TrackFormats, RealFilesAgreeWithGpsbabel) {
    SKIP_WITHOUT_SHARED_DATA();
    for (const auto& [name, format] : {std::pair{"edge500_ride.fit", "garmin_fit"},
                                       {"fenix2_run.fit", "garmin_fit"},
                                       {"vivoactive_ski.tcx", "gtrnctr"}}) {
        const testing::ScratchFolder folder;
        const std::filesystem::path file = testing::shared_file(std::string("data/track/") + name);
        const testing::ProgramRun run = testing::run_tool(
            {"gpsbabel", "-t", "-i", format, "-f", file, "-o", "gpx", "-F", folder / "a.gpx"});
        ASSERT_EQ(run.exit_code, 0) << run;
        const std::vector<TrackPoint> theirs = read_track(folder / "a.gpx", 0).points;
        const std::vector<TrackPoint> ours = read_track(file, 0).points;
        ASSERT_EQ(ours.size(), theirs.size()) << name;
        for (std::size_t i = 0; i < ours.size(); ++i) {
            ASSERT_NEAR(ours[i].place.latitude_deg, theirs[i].place.latitude_deg, 1e-6) << name;
            ASSERT_NEAR(ours[i].place.longitude_deg, theirs[i].place.longitude_deg, 1e-6) << name;
            ASSERT_NEAR(ours[i].height_m.value_or(0), theirs[i].height_m.value_or(0), 0.01) << name;
            ASSERT_EQ(ours[i].time_s, theirs[i].time_s) << name;
        }
    }
}

} // namespace
} // namespace flyover::formats_test

#include "scene/flight_settings.h"

#include <algorithm>

namespace flyover {
namespace {

constexpr config::Range flight_speed_m_s{0, 10'000};
constexpr std::size_t most_checkpoints = 1000;
constexpr std::size_t most_stops = 200;
constexpr std::size_t most_companions = 50;

void declare_flight_key(config::Table& table, PoseKey& key) {
    declare_position(table, {"position", "", "Where the aircraft is; required"}, key.position);
    table.number({"roll", "degrees", "Added to the bank that the turn needs; by default 0"}, key.roll_deg,
                 {-3600, 3600});
    table.require(table.has("position"), "", "give the key a position");
}

void declare_flight_control(config::Table& table, FlightControl& control, bool physics) {
    constexpr config::Range rate_deg_s{-720, 720};
    table.number({"yaw", "degrees/s", "Rudder; positive swings the nose right"}, control.yaw_deg_s,
                 rate_deg_s);
    table.number({"pitch", "degrees/s", "Stick; positive raises the nose"}, control.pitch_deg_s, rate_deg_s);
    table.number({"roll", "degrees/s", "Stick; positive lowers the right wing"}, control.roll_deg_s,
                 rate_deg_s);
    table.number(
        {"speed", "m/s", "The speed to reach; with physics, the airspeed that the throttle tries to hold"},
        control.speed_m_s, flight_speed_m_s);
    table.number({"throttle", "", "With physics, in place of speed: 0 glides and 1 is full power"},
                 control.throttle, {0, 1});
    table.require(!(control.speed_m_s && control.throttle), "throttle", "give speed or throttle, not both");
    table.require(physics || !control.throttle, "throttle",
                  "needs flight.physics = true; without it, give speed");
}

void declare_controlled_flight(config::Table& table, FlightSettings& flight) {
    declare_position(table,
                     {"start", "", "Controls: where the flight begins; by default 300 m above the origin"},
                     flight.start);
    table.integer({"runway", "", "Controls: begin at rest on this [[runway]], counted from 0; -1 is none"},
                  flight.runway, {-1, 1000});
    table.number({"heading", "degrees", "Controls: at the start; by default the runway's, else 0"},
                 flight.heading_deg, {-360, 360});
    table.number({"speed", "m/s",
                  "Controls: at the start; by default 0 on the ground, else the first control's or 50"},
                 flight.speed_m_s, flight_speed_m_s);
    table.boolean({"physics", "", "Controls: fly a light plane by lift, drag, thrust, gravity and wind"},
                  flight.physics);
    table.number({"gusts", "m/s", "Physics: the root mean square of the wind's changes"}, flight.gusts_m_s,
                 {0, 20});
    std::optional<double> previous_s;
    table.list({"control", "", "Moves the stick and throttle, which then stay where they are put"},
               flight.controls, [&](config::Table& inner, FlightControl& control) {
                   declare_rising_time(inner, control.time_s, previous_s);
                   declare_flight_control(inner, control, flight.physics);
               });
    for (const char* name : {"start", "runway", "heading", "speed", "gusts"}) {
        table.require(!table.has(name) || !flight.controls.empty(), name,
                      "applies only with [[flight.control]]; remove it or add one");
    }
    table.require(!flight.physics || !flight.controls.empty(), "physics",
                  "needs a [[flight.control]]; add one");
    table.require(!flight.start || flight.runway < 0, "runway", "give start or runway, not both");
}

/// How to read a log's heights.
void declare_track_heights(config::Table& table, TrackSettings& track) {
    table.choice({"units", "", "Track: the unit of a CSV's heights, where its header does not say"},
                 track.metres_per_unit, {{"metres", 1.0}, {"meters", 1.0}, {"feet", 0.3048}});
    table.choice(
        {"heights", "", "Track: lay it on the ground, or keep its heights and stay above the ground"},
        track.heights,
        {{"auto", TrackHeights::automatic}, {"ground", TrackHeights::ground}, {"air", TrackHeights::air}});
}

void declare_track(config::Table& table, TrackSettings& track) {
    table.file({"track", "",
                "A log (GPX, FIT, TCX, IGC, KML, GeoJSON, SRT or CSV), fitted to the film's duration, by "
                "default 30 s and its stops"},
               track.file);
    declare_track_heights(table, track);
    table.numbers({"part", "", "Track: where to begin and end, as fractions of its length"}, track.part,
                  {0, 1});
    table.require(track.part[0] < track.part[1], "part", "the first fraction must be the smaller");
}

void declare_stop(config::Table& table, StopSettings& stop) {
    declare_track_place(table, stop.place);
    table.require(stop.place.given(), "", "say where it is, with at or distance");
    table.number({"seconds", "s", "How long the subject waits, out of the film's duration"}, stop.duration_s,
                 {0, 3600});
    table.number({"circle", "degrees", "How far a following camera goes round it, clockwise; 0 holds still"},
                 stop.circle_deg, {-3600, 3600});
    declare_caption(table, {"name", "", "Puts a marker there, and on the profile"}, stop.name);
    declare_symbol(table, {"symbol", "", "The marker's icon"}, stop.symbol);
}

void declare_pace(config::Table& table, PaceSettings& pace) {
    declare_track_place(table, pace.place);
    table.require(pace.place.given(), "", "say where it begins, with at or distance");
    table.number({"speed", "", "Against the pace at which the track begins: 0.5 lingers and 2 hurries"},
                 pace.speed, {0.01, 100});
}

void declare_telling(config::Table& table, FlightSettings& flight) {
    table.list({"stop", "", "Track: the subject waits here"}, flight.stops, declare_stop);
    table.list({"pace", "", "Track: a change of pace, which holds until the next"}, flight.paces,
               declare_pace);
    for (const char* name : {"stop", "pace"}) {
        table.require(flight.has_track() || !table.has(name), name,
                      "applies only to a track; give flight.track");
    }
    table.limit_count("stop", flight.stops.size(), most_stops, "stops");
    table.limit_count("pace", flight.paces.size(), most_stops, "changes of pace");
    declare_caption(table, {"name", "", "Shown on a tag that moves with the subject"}, flight.name);
    declare_symbol(table, {"symbol", "", "That tag's icon"}, flight.symbol);
}

void declare_companion(config::Table& table, CompanionSettings& companion) {
    companion.origin = table.origin("");
    table.file({"track", "", "Its log; required"}, companion.track.file);
    table.require(table.has("track"), "", "give the companion a track");
    declare_track_heights(table, companion.track);
    declare_caption(table, {"name", "", "Shown on a tag that moves with it"}, companion.name);
    table.numbers({"color", "", "Red, green and blue as displayed; by default each has its own"},
                  companion.color, {0, 1});
    table.choice(
        {"timing", "",
         "On the subject's clock, or from a common start; auto is the clock where the logs' times meet"},
        companion.timing,
        {{"auto", CompanionTiming::automatic},
         {"clock", CompanionTiming::clock},
         {"start", CompanionTiming::start}});
}

void declare_route(config::Table& table, RouteSettings& route) {
    route.visible = true;
    table.boolean({"visible", "", "Whether to draw the line"}, route.visible);
    table.numbers({"color", "", "Red, green and blue as displayed"}, route.color, {0, 1});
    table.number({"width", "pixels", "In a frame whose shorter side is 720"}, route.width_px, {0.1, 100});
    table.number({"ahead", "", "Opacity of the part not yet flown"}, route.ahead_opacity, {0, 1});
    table.number({"hidden", "", "Opacity of the flown part where the land hides it"}, route.hidden_opacity,
                 {0, 1});
    table.number({"outline", "", "Opacity of a dark edge, which sets it off from any ground"},
                 route.outline_opacity, {0, 1});
    table.boolean({"marker", "", "Draw a dot at the line's head, where there is no [aircraft]"},
                  route.marker);
}

void declare_checkpoint(config::Table& table, CheckpointSettings& ring) {
    declare_position(table, {"position", "", "The ring's centre"}, ring.position);
    table.number({"time", "s", "In place of position: put it where the flight is at this time"}, ring.time_s,
                 {0, 86'400});
    table.number({"radius", "m", "Of the opening"}, ring.radius_m, {0.1, 100'000});
    table.number(
        {"heading", "degrees", "The way through it; by default it faces the flight where that is nearest"},
        ring.heading_deg, {-360, 360});
    table.require(table.has("position") != table.has("time"), "", "give either position or time");
}

} // namespace

void declare_track_place(config::Table& table, TrackPlace& place) {
    place.origin = table.origin("");
    declare_position(table, {"at", "", "Where the track first passes this place"}, place.at);
    table.number({"distance", "m", "In place of at: this far along the track, as the film counts it"},
                 place.distance_m, {0, 1e8});
    table.require(!(place.at && place.distance_m), "distance", "give at or distance, not both");
}

void declare_flight_keys(config::Table& root, FlightSettings& flight) {
    root.table(
        {"flight", "", "How the subject moves: by keys, by controls or along a track"},
        [&](config::Table& table) {
            flight.origin = table.origin("");
            std::optional<double> previous_s;
            table.list({"key", "", "A place to fly through, pointing along the path and banking in turns"},
                       flight.keys, [&](config::Table& inner, PoseKey& key) {
                           declare_key_time(inner, key.when, previous_s);
                           declare_flight_key(inner, key);
                       });
            declare_controlled_flight(table, flight);
            declare_track(table, flight.track);
            declare_telling(table, flight);
            table.number({"gear_height", "m", "Of the aircraft's origin above the ground that it stands on"},
                         flight.gear_height_m, {0, 100});
            const std::array ways{!flight.keys.empty(), !flight.controls.empty(), flight.has_track()};
            table.require(std::ranges::count(ways, true) == 1, "",
                          "give exactly one of [[flight.key]], [[flight.control]] and track");
        });
    flight.route.visible = flight.has_track();
    root.table({"route", "", "The line that the subject draws; a track has one by default"},
               [&](config::Table& table) { declare_route(table, flight.route); });
    root.list({"companion", "", "Another track, shown with the subject's"}, flight.companions,
              declare_companion);
    root.limit_count("companion", flight.companions.size(), most_companions, "companions");
    root.require(flight.has_track() || flight.companions.empty(), "companion",
                 "needs a track to go with; give flight.track");
    root.list({"checkpoint", "", "A ring to fly through"}, flight.checkpoints, declare_checkpoint);
    root.limit_count("checkpoint", flight.checkpoints.size(), most_checkpoints, "checkpoints");
    for (const char* name : {"route", "checkpoint"}) {
        root.require(flight.exists() || !root.has(name), name, "needs a flight; add a [flight]");
    }
}

} // namespace flyover

#include "scene/overlay_settings.h"

namespace flyover {
namespace {

void declare_overlay_text(config::Table& table, const config::Key& key, std::string& text) {
    table.text(key, text);
    table.require(text.size() <= 500, key.name, "is longer than 500 bytes; shorten it");
}

void declare_showing(config::Table& table, Showing& showing) {
    table.number({"start", "s", "When it appears"}, showing.start_s, {0, 1e6});
    table.number({"end", "s", "When it has gone; by default it stays"}, showing.end_s, {0, 1e6});
    table.require(!showing.end_s || *showing.end_s > showing.start_s, "end", "must be later than start");
}

void declare_title(config::Table& table, TitleSettings& title) {
    declare_overlay_text(table, {"text", "", "Wraps to fit the frame"}, title.text);
    table.require(table.has("text"), "text", "a title needs its text");
    declare_overlay_text(table, {"subtitle", "", "A smaller line below"}, title.subtitle);
    table.choice({"place", "", "Where in the frame"}, title.place,
                 {{"top", TitlePlace::top}, {"center", TitlePlace::center}, {"bottom", TitlePlace::bottom}});
    declare_showing(table, title.showing);
}

void declare_label(config::Table& table, LabelSettings& label) {
    declare_overlay_text(table, {"text", "", "The place's name"}, label.text);
    declare_position(table, {"at", "", "The place"}, label.at);
    table.require(table.has("text") && table.has("at"), "", "a label needs both text and at");
    declare_showing(table, label.showing);
}

} // namespace

void declare_overlay_keys(config::Table& root, OverlaySettings& overlay) {
    root.table({"overlay", "", "Drawn over the PNG and the video, never into the EXR"}, [&](config::Table&
                                                                                                table) {
        table.boolean({"hud", "", "Speed, altitude, heading, attitude and the checkpoint score"},
                      overlay.hud);
        table.boolean({"stats", "", "Distance, height and time"}, overlay.stats);
        table.boolean({"profile", "", "The height profile of the whole flight"}, overlay.profile);
        table.boolean({"waypoints", "", "Labels on the track's named waypoints"}, overlay.waypoints);
        table.choice(
            {"units", "", "Metres and km/h; feet and mph; feet and knots"}, overlay.units,
            {{"metric", Units::metric}, {"imperial", Units::imperial}, {"aviation", Units::aviation}});
        table.number({"scale", "", "The size of everything drawn"}, overlay.scale, {0.25, 3});
        table.file({"font", "", "A TrueType or OpenType file; DejaVu Sans fills in for it"}, overlay.font);
        table.list({"title", "", "Text fixed in the frame"}, overlay.titles, declare_title);
        table.list({"label", "", "Text pinned to a place, and hidden with it"}, overlay.labels,
                   declare_label);
    });
}

} // namespace flyover

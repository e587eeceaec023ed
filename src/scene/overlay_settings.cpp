#include "scene/overlay_settings.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace flyover {
namespace {

constexpr std::size_t most_overlay_pictures = 200;

void declare_showing(config::Table& table, Showing& showing) {
    table.number({"start", "s", "When it appears"}, showing.start_s, {0, 1e6});
    table.number({"end", "s", "When it has gone; by default it stays"}, showing.end_s, {0, 1e6});
    table.require(!showing.end_s || *showing.end_s > showing.start_s, "end", "must be later than start");
}

void declare_title(config::Table& table, TitleSettings& title) {
    declare_caption(table, {"text", "", "Wraps to fit the frame"}, title.text);
    table.require(table.has("text"), "text", "a title needs its text");
    declare_caption(table, {"subtitle", "", "A smaller line below"}, title.subtitle);
    table.choice({"place", "", "Where in the frame"}, title.place,
                 {{"top", TitlePlace::top}, {"center", TitlePlace::center}, {"bottom", TitlePlace::bottom}});
    declare_showing(table, title.showing);
}

void declare_label(config::Table& table, LabelSettings& label) {
    declare_caption(table, {"text", "", "The place's name"}, label.text);
    declare_position(table, {"at", "", "The place"}, label.at);
    table.require(table.has("text") && table.has("at"), "", "a label needs both text and at");
    declare_symbol(table, {"symbol", "", "Makes it a marker with this icon"}, label.symbol);
    declare_showing(table, label.showing);
}

void declare_picture(config::Table& table, std::filesystem::path& file, FramePlace& place, double& size) {
    table.file({"file", "", "A PNG or JPEG; required"}, file);
    table.require(table.has("file"), "", "give the picture's file");
    table.choice({"place", "", "Where in the frame"}, place,
                 {{"top-left", FramePlace::top_left},
                  {"top", FramePlace::top},
                  {"top-right", FramePlace::top_right},
                  {"left", FramePlace::left},
                  {"center", FramePlace::center},
                  {"right", FramePlace::right},
                  {"bottom-left", FramePlace::bottom_left},
                  {"bottom", FramePlace::bottom},
                  {"bottom-right", FramePlace::bottom_right}});
    table.number({"size", "", "Its longer side, as a share of the frame's shorter one"}, size, {0.01, 2});
}

void declare_image(config::Table& table, ImageSettings& image) {
    declare_picture(table, image.file, image.place, image.size);
    table.number({"opacity", "", "Multiplies its own alpha"}, image.opacity, {0, 1});
    declare_showing(table, image.showing);
}

void declare_photo(config::Table& table, PhotoSettings& photo) {
    declare_picture(table, photo.file, photo.place, photo.size);
    declare_caption(table, {"caption", "", "A line below it"}, photo.caption);
    table.number({"seconds", "s", "How long it shows"}, photo.duration_s, {0.1, 3600});
    table.number(
        {"start", "s", "When it appears; by default as the subject passes where or when it was taken"},
        photo.start_s, {0, 1e6});
    declare_track_place(table, photo.taken);
    table.require(!(photo.start_s && photo.taken.given()), "start", "give start or a place, not both");
    table.number(
        {"utc_offset", "hours", "How far the camera's clock was ahead of UTC, where the file does not say"},
        photo.utc_offset_h, {-24, 24});
}

} // namespace

void declare_overlay_keys(config::Table& root, OverlaySettings& overlay) {
    root.table({"overlay", "", "Drawn over the PNG and the video, never into the EXR"}, [&](config::Table&
                                                                                                table) {
        table.boolean({"hud", "", "Speed, altitude, heading, attitude and the checkpoint score"},
                      overlay.hud);
        table.boolean({"stats", "", "Distance, height and time"}, overlay.stats);
        table.boolean(
            {"profile", "", "The height profile of the whole flight, with its markers and the height gained"},
            overlay.profile);
        table.boolean({"waypoints", "", "Markers on the track's named waypoints"}, overlay.waypoints);
        table.choice(
            {"units", "", "Metres and km/h; feet and mph; feet and knots"}, overlay.units,
            {{"metric", Units::metric}, {"imperial", Units::imperial}, {"aviation", Units::aviation}});
        table.number({"scale", "", "The size of everything drawn"}, overlay.scale, {0.25, 3});
        table.file({"font", "", "A TrueType or OpenType file; the usual fonts fill in for it"}, overlay.font);
        table.texts({"credits", "", "For the data's sources, in small print below all else"},
                    overlay.credits);
        table.require(fmt::formatted_size("{}", fmt::join(overlay.credits, "")) <= 500, "credits",
                      "are longer than 500 bytes; shorten them");
        table.list({"title", "", "Text fixed in the frame"}, overlay.titles, declare_title);
        table.list({"label", "", "Text pinned to a place, and hidden with it"}, overlay.labels,
                   declare_label);
        table.list({"image", "", "A picture fixed in the frame, such as a logo"}, overlay.images,
                   declare_image);
        table.list({"photo", "", "A photograph, shown as a print for a few seconds"}, overlay.photos,
                   declare_photo);
        table.limit_count("", overlay.images.size() + overlay.photos.size(), most_overlay_pictures,
                          "images and photos");
    });
}

} // namespace flyover

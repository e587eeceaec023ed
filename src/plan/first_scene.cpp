#include "plan/first_scene.h"

#include "assets/land/raster.h"
#include "assets/map/map_file.h"
#include "assets/track/track.h"
#include "config/editing.h"
#include "core/error.h"
#include "plan/land_text.h"
#include "plan/light.h"
#include "plan/scene_text.h"
#include "plan/subject_text.h"
#include "plan/tour.h"
#include "plan/town.h"
#include "world/motion/attitude.h"
#include "world/motion/course.h"
#include "world/sky/almanac.h"
#include "world/sky/sky_map.h"
#include "world/space/sphere.h"
#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {

namespace {

/// The Earth's hills are invented, so they must not lift a flight or make it a walk.
bool earth_keeps_track(const World& flat, const World& earth) {
    constexpr int looks = 24;
    constexpr double most_lift_m = 10;
    if (flat.course().on_ground) {
        return true;
    }
    bool keeps = !earth.course().on_ground;
    for (int look = 1; keeps && look < looks; ++look) {
        const auto height_m = [&](const World& world) {
            return world.at(world.duration_s() * look / looks).subject.value().position_m.y;
        };
        keeps = height_m(earth) < height_m(flat) + most_lift_m;
    }
    return keeps;
}

/// Writes a scene in two drafts: the first is only enough to look at the land and the track with.
class SceneWriter {
public:
    explicit SceneWriter(const SceneRequest& request) : request_(request) {}

    std::string write() {
        const std::unique_ptr<const World> opened = open_draft();
        const World& draft = *opened;
        const Survey survey = survey_land(draft.ground());
        aspect_ = static_cast<double>(draft.scene().output.width_px) / draft.scene().output.height_px;
        const std::string film =
            request_.track.empty() ? tour_sections(draft, survey) : follow_sections(draft);
        std::string text = "# Written by `flyover init`. `flyover preview` shows it, and `flyover reference` "
                           "lists every key.\nversion = 1\n";
        text += "\n[output]\n" + commented("size = [1280, 720]", "width and height") + "fps = 30\n" +
                commented("shutter = 0.2", "of a frame: short, as in daylight");
        text += request_.track.empty() ? ""
                                       : commented(fmt::format("duration = {}", duration_s_),
                                                   "seconds; the track is fitted to it");
        text += light_sections(draft, survey) +
                terrain_section(request_, has_earth_under_track_, &draft.ground());
        text += water_section(request_, draft, survey);
        text += flight_section() + film + look_sections();
        return with_overrides(text, request_.file, request_.overrides);
    }

private:
    /// A good aerial camera, and the grade that its operator would give it.
    static std::string look_sections() {
        return "\n[lens]\n" + commented("motion_blur = true", "over output.shutter") +
               "vignette = 0.15\ngrain = 0.015\nflare = 0.6\n" + "\n[tone]\n" +
               commented("operator = \"photo\"", "\"camera\" never clips") +
               commented("ev = 0.15", "stops brighter or darker") +
               commented("dehaze = 0.75", "takes the veil out of high views") +
               commented("white_balance = 6900", "kelvin; higher is warmer") +
               "saturation = 1.15\nbloom = 0.02\n";
    }

    std::string draft_inputs() const {
        // A sea in the draft tells a DEM that stores its sea as no data from one with holes.
        return "version = 1\n" + terrain_section(request_, has_earth_under_track_) + flight_section() +
               (request_.dems.empty() ? "" : "[water]\nlakes = false\n");
    }

    /// A track with no data under it gets the Earth, unless that would change it.
    std::unique_ptr<const World> open_draft() {
        const auto open = [&] {
            return std::make_unique<const World>(read_draft(draft_inputs() + "[camera]\nmode = \"orbit\"\n"));
        };
        std::unique_ptr<const World> plain = open();
        if (!request_.dems.empty() || !request_.maps.empty() || request_.track.empty() ||
            is_land_overridden(request_)) {
            return plain;
        }
        has_earth_under_track_ = true;
        std::unique_ptr<const World> earth = open();
        has_earth_under_track_ = earth_keeps_track(*plain, *earth);
        return has_earth_under_track_ ? std::move(earth) : std::move(plain);
    }

    /// Overrides of the camera and the overlays mean keys that a draft does not have yet.
    Scene read_draft(const std::string& text) const {
        std::vector<std::string> overrides = request_.overrides;
        std::erase_if(overrides, [](const std::string& given) {
            return given.starts_with("camera") || given.starts_with("overlay") || given.starts_with("sky") ||
                   given.starts_with("shot") || given.starts_with("aircraft") || given.starts_with("map");
        });
        Scene scene = parse_scene(text, request_.file, overrides);
        if (!request_.maps.empty() && scene.land.terrain->source != TerrainSource::dem &&
            !scene.world.latitude_deg) {
            // The finished scene will take its origin from the map.
            const GeoPoint centre = map_centre(request_.maps.front());
            scene.world.latitude_deg = centre.latitude_deg;
            scene.world.longitude_deg = centre.longitude_deg;
        }
        const TerrainSettings& terrain = *scene.land.terrain;
        const bool placed = terrain.source == TerrainSource::heightmap && !terrain.extent_m &&
                            has_world_file(terrain.files.front());
        const bool unscaled =
            !(terrain.extent_m || placed) ||
            (terrain.encoding == HeightEncoding::grey && !scene.summary.values.contains("terrain.heights"));
        if (terrain.source == TerrainSource::heightmap &&
            (unscaled || (scene.flight.has_track() && !scene.world.latitude_deg && !placed))) {
            throw InputError("{}: a picture does not say how large it is or where it lies; give its width "
                             "and depth, the heights of black and white (or terrain.encoding) and, with a "
                             "track, its centre, as in --set terrain.extent=60000,60000 --set "
                             "terrain.heights=454,4810 --set world.latitude=45.83 --set world.longitude=6.87",
                             terrain.files.front().string());
        }
        return scene;
    }

    std::string credits_line() const {
        return request_.credits.empty()
                   ? ""
                   : fmt::format("credits = [\"{}\"]\n", fmt::join(request_.credits, "\", \""));
    }

    std::string flight_section() const {
        if (request_.track.empty()) {
            return {};
        }
        std::string text =
            fmt::format("\n[flight]\ntrack = {}\n", spell_file_name(request_.track, request_.file));
        text += request_.companions.empty() ? "" : "name = " + quoted_caption(request_.track) + "\n";
        text += look_.symbol.empty()
                    ? ""
                    : commented("symbol = \"" + look_.symbol + "\"", "on a tag that moves along");
        return text + commented("# part = [0, 0.5]", "only the first half") +
               companion_sections(request_.companions, request_.file);
    }

    /// A tall frame needs a wider angle to show as much to either side.
    std::string fov_line() const {
        return commented(fmt::format("fov = {}", aspect_ > 1.2   ? 42
                                                 : aspect_ > 0.8 ? 52
                                                                 : 66),
                         "degrees, from top to bottom");
    }

    std::string tour_sections(const World& draft, Survey survey) {
        const bool has_town = !request_.maps.empty() && aim_at_town(request_.maps, draft.ground(), survey);
        Tour tour = plan_tour(draft.ground(), survey);
        // A summit looks best against the sky, and a town from above its roofs.
        constexpr double over_town_m = 230;
        for (glm::dvec3& position_m : tour.positions_m) {
            position_m.y += has_town ? over_town_m : 0;
        }
        headings_deg_ = {tour.heading_deg};
        const auto spell_place = [&](const glm::dvec3& place_m) {
            return fmt::format("[{}, {}, {}]", std::lround(place_m.x), std::lround(place_m.y),
                               std::lround(place_m.z));
        };
        std::string text = fmt::format("\n# A tour of the {} {:.0f} m. Positions are [east, up, "
                                       "south] in metres, or {{ lat, lon, alt }}.\n[camera]\n",
                                       has_town ? "town at" : "summit of", survey.summit_m.y) +
                           fov_line() + commented("even_pace = true", "slower where the land is near");
        highest_m_ = std::max(survey.summit_m.y, tour.positions_m.back().y);
        for (std::size_t i = 0; i < tour.positions_m.size(); ++i) {
            text += fmt::format("\n[[camera.key]]\ntime = {}\nposition = {}\n",
                                tour.duration_s * i / (tour.positions_m.size() - 1.0),
                                spell_place(tour.positions_m[i]));
            text += i == 0 ? commented("look_at = " + spell_place(tour.look_at_m),
                                       "until a later key says otherwise")
                           : "";
        }
        return text + (request_.credits.empty() ? "" : "\n[overlay]\n" + credits_line());
    }

    std::string follow_sections(const World& draft) {
        // Before the subject is chosen, since a draft needs no tag.
        const std::string inputs = draft_inputs();
        const double length_km = draft.at(draft.duration_s()).instruments.distance_m / 1000;
        // A long track takes longer, or the land would rush by under a camera that stays close.
        duration_s_ =
            std::round(std::clamp(std::max(20 * std::pow(length_km, 0.26), length_km / 4), 20.0, 300.0));
        const Track track =
            read_track(draft.scene().flight.track.file, draft.scene().flight.track.metres_per_unit);
        look_ = choose_subject(draft, track);
        const std::string camera =
            "\n[camera]\n" + commented("mode = \"follow\"", "like a helicopter") + fov_line() +
            commented("overview = [5, 6]", "seconds to open on, and close to, the whole route") +
            commented("overview_fill = true", "which then fills the frame") +
            commented(fmt::format("max_distance = {:.0f}",
                                  std::max(6000.0, 100 * std::ceil(15 * length_km / duration_s_))),
                      "metres behind, however long the route") +
            commented("# distance = 1500", "metres; by default it suits the route");
        const World followed(
            read_draft(fmt::format("{}{}[output]\nduration = {}\n", inputs, camera, duration_s_)));
        constexpr int views = 24;
        for (int i = 0; i <= views; ++i) {
            const FrameState state = followed.at(followed.duration_s() * i / views);
            headings_deg_.push_back(attitude_of(state.camera.pose.tangent_from_body).heading_deg);
            highest_m_ = std::max(highest_m_, state.camera.pose.position_m.y);
        }
        const Course& course = draft.course();
        std::string subtitle = fmt::format("{:.{}f} km", length_km, length_km < 10 ? 1 : 0);
        if (course.log_start_unix_s) {
            subtitle = spell_local_date(*course.log_start_unix_s, draft.ground().origin().longitude_deg) +
                       " \u00b7 " + subtitle;
        }
        return "\n[route]\n" + commented("ahead = 0.5", "how strongly the way ahead shows") +
               commented("hidden = 0.3", "and the line behind a hill") + "outline = 0.4\n" +
               aircraft_section(look_, followed) + camera + "\n[overlay]\n" +
               commented("stats = true", "distance, height and time") + "profile = true\n" + credits_line() +
               (course.waypoints.empty() ? "" : "waypoints = true\n") +
               fmt::format("\n[[overlay.title]]\ntext = {}\nsubtitle = \"{}\"\nplace = \"top\"\nend = 4.5\n",
                           quoted_title(track), subtitle);
    }

    /// The track's own name, unless that is as slight as "new"; else its file's.
    std::string quoted_title(const Track& track) const {
        const std::optional<std::string> quoted = config::quote(track.name);
        return quoted && track.name.size() >= 4 && track.name.size() <= 80 ? *quoted
                                                                           : quoted_caption(request_.track);
    }

    std::string sky_map_section() const {
        const SkyMap map = load_sky_map({.files = {request_.sky_map}});
        const double turn_deg = map.sun ? headings_deg_[headings_deg_.size() / 2] + 100 -
                                              bearing_of(glm::dvec3(map.sun->direction)).azimuth_deg
                                        : 0;
        return fmt::format("\n[sky]\nmap = {}\n", spell_file_name(request_.sky_map, request_.file)) +
               commented(fmt::format("rotation = {}", std::lround(unwrapped_deg(turn_deg, 180))),
                         "clockwise; this puts its sun to one side");
    }

    std::string light_sections(const World& draft, const Survey& survey) const {
        if (!request_.sky_map.empty()) {
            return sky_map_section();
        }
        const Course& course = draft.course();
        const GeoPoint place = geo_from_world(
            draft.ground().origin(),
            course.route.empty() ? glm::dvec2(0) : xz(course.route[course.route.size() / 2].position_m));
        Views views{draft.ground(), place, headings_deg_};
        for (std::size_t sixth = 0; course.on_ground && sixth < 6; ++sixth) {
            views.sunlit_m.push_back(course.route[course.route.size() * (2 * sixth + 1) / 12].position_m +
                                     glm::dvec3(0, 10, 0));
        }
        std::optional<double> when;
        std::string_view why = "a low sun, to one side";
        if (const std::optional<double> start = course.log_start_unix_s) {
            when = flattering_time_between(views, *start,
                                           *start + draft.at(draft.duration_s()).instruments.elapsed_s);
            why = when ? "the best light during the log" : "daylight, since the log was made in the dark";
            when = when ? when : flattering_time_between(views, *start - 43'200, *start + 43'200);
        }
        if (!when) {
            when = flattering_time(views, flattering_days(*draft.scene().land.terrain, place.latitude_deg,
                                                          draft.ground().normals(), survey));
        }
        return "\n[world]\n" + commented("time = " + spell_local_time(*when, place.longitude_deg), why) +
               "\n[sky]\n" + weather_lines(draft.ground().normals());
    }

    /// Clouds stay over the camera, where they cannot hide the subject. One that flies higher than they can
    /// looks a long way down, and needs clear air.
    std::string weather_lines(const std::optional<Normals>& normals) const {
        const double base_m = 100 * std::ceil(std::max(highest_m_ + 700, 1500.0) / 100);
        const bool aloft = base_m > 6500;
        const std::string air = commented(aloft ? "haze = 0.1" : "haze = 0.5",
                                          "0 is the cleanest air, and 1 an ordinary fine day");
        if (aloft) {
            return air + commented("clouds = 0", "the share of the sky");
        }
        // Dry country has few cumulus.
        const double cover = std::clamp(0.09 * (normals ? normals->moisture() - 0.3 : 1), 0.01, 0.12);
        return commented("weather = \"fair\"",
                         "cumulus under cirrus; or mackerel, hazy, valley-fog, showers and more") +
               air +
               commented(fmt::format("clouds = {:.2f}", cover), "the share of the ground under cumulus") +
               commented(fmt::format("cloud_base = {}", base_m), "metres; above the camera");
    }

    const SceneRequest& request_;
    SubjectLook look_;
    bool has_earth_under_track_ = false;
    double aspect_ = 1;
    double duration_s_ = 0;
    /// Of the camera, and of what it films.
    double highest_m_ = 0;
    /// Where the camera looks during the film.
    std::vector<double> headings_deg_;
};

} // namespace

std::string write_first_scene(const SceneRequest& request) {
    const bool has_inputs = !request.dems.empty() || !request.track.empty() || !request.sky_map.empty() ||
                            request.describes_ground();
    return request.template_name.empty() && has_inputs ? SceneWriter(request).write()
                                                       : scene_from_template(request);
}

} // namespace flyover

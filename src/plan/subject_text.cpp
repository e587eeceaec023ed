#include "plan/subject_text.h"

#include "assets/track/track.h"
#include "config/editing.h"
#include "core/files.h"
#include "core/text.h"
#include "plan/scene_text.h"
#include "world/motion/course.h"
#include "world/world.h"

#include <algorithm>

namespace flyover {

namespace {

constexpr double fastest_walker_m_s = 4;
constexpr double fastest_rider_m_s = 15;
constexpr double fastest_paraglider_m_s = 17;
constexpr double fastest_light_plane_m_s = 110;

} // namespace

SubjectLook choose_subject(const World& world, const Track& track) {
    const Course& course = world.course();
    const double speed_m_s = course.typical_speed_m_s;
    if (course.on_ground) {
        return {.symbol = !course.timed || speed_m_s > fastest_rider_m_s ? ""
                          : speed_m_s > fastest_walker_m_s               ? "rider"
                                                                         : "walker"};
    }
    const bool is_igc = lowercase_extension(world.scene().flight.track.file) == ".igc";
    if (track.is_clip || track.take_off_height_m || (track.flown && !is_igc)) {
        return {"drone"};
    }
    if (!course.timed || speed_m_s > fastest_light_plane_m_s) {
        return {};
    }
    return {speed_m_s < fastest_paraglider_m_s ? "paraglider" : is_igc ? "glider" : "light-plane"};
}

std::string aircraft_section(const SubjectLook& look, const World& world) {
    if (look.model.empty()) {
        return {};
    }
    constexpr int looks = 25;
    std::vector<double> distances_m;
    for (int i = 0; i < looks; ++i) {
        const FrameState state = world.at(world.duration_s() * (i + 0.5) / looks);
        distances_m.push_back(
            glm::distance(state.camera.pose.position_m, state.subject.value_or(Pose{}).position_m));
    }
    std::ranges::sort(distances_m);
    // A glider is nearly all span.
    const double span_rad = look.model == "glider" ? 0.1 : 0.06;
    return fmt::format("\n[aircraft]\nmodel = \"{}\"\n", look.model) +
           commented(
               fmt::format("wingspan = {:.0f}", std::clamp(span_rad * distances_m[looks / 3], 1.0, 10'000.0)),
               "metres; larger than life, to show from the camera");
}

std::string quoted_caption(const std::filesystem::path& file) {
    std::string caption = valid_utf8(file.stem().string());
    std::ranges::replace(caption, '_', ' ');
    if (!caption.empty()) {
        caption.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(caption.front())));
    }
    return config::quote(caption).value_or("\"\"");
}

std::string companion_sections(const std::vector<std::filesystem::path>& tracks,
                               const std::filesystem::path& scene_file) {
    std::string text;
    for (const std::filesystem::path& track : tracks) {
        text += fmt::format("\n[[companion]]\ntrack = {}\nname = {}\n", spell_file_name(track, scene_file),
                            quoted_caption(track));
    }
    return text;
}

} // namespace flyover

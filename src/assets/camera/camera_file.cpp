#include "assets/camera/camera_file.h"

#include "assets/camera/gltf_camera.h"
#include "core/error.h"
#include "core/files.h"
#include "core/text.h"
#include "shaders/common/constants.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <sstream>

namespace flyover {

namespace {

constexpr std::uintmax_t most_camera_bytes = 512U << 20U;
/// The Earth's centre and the origin's antipode have no scene coordinates, and these keep a camera from them.
constexpr double farthest_camera_m = 1.2e7;
constexpr double deepest_camera_m = 1e5;

glm::dquat quaternion_of(const glm::dvec4& xyzw) {
    return glm::normalize(glm::dquat(xyzw.w, xyzw.x, xyzw.y, xyzw.z));
}

glm::dvec4 parts_of(const glm::dquat& turn) {
    return {turn.x, turn.y, turn.z, turn.w};
}

CameraFile read_chan(const std::filesystem::path& file, std::string text, double fps) {
    const char line_end = text.find('\n') == std::string::npos ? '\r' : '\n';
    std::istringstream lines(std::move(text));
    CameraFile camera{.nodes = {{.translation = {}, .rotation = {}}}};
    CameraFile::Node& node = camera.nodes.front();
    std::size_t columns = 0;
    int line_number = 0;
    for (std::string line; ++line_number, std::getline(lines, line, line_end);) {
        const auto require = [&](bool holds, std::string_view problem) {
            if (!holds) {
                throw InputError("{}:{}: {}", file.string(), line_number, problem);
            }
        };
        std::vector<double> numbers;
        std::istringstream words(line.substr(0, line.find('#')));
        for (std::string word; words >> word;) {
            const std::optional<double> number = parse_number<double>(word);
            require(number && std::abs(*number) < 1e12,
                    fmt::format("'{}' is not a number; write decimals with a point, and spaces between them",
                                valid_utf8(word.substr(0, 40))));
            numbers.push_back(*number);
        }
        if (numbers.empty()) {
            continue;
        }
        columns = columns == 0 ? numbers.size() : columns;
        require(numbers.size() == columns && (columns == 7 || columns == 8),
                "give a frame, X, Y, Z and three rotations, and on every line or none the vertical field of "
                "view");
        const double time_s = numbers[0] / fps;
        require(node.translation.times_s.empty() || time_s > node.translation.times_s.back(),
                "give each line a later frame than the one before");
        const auto about = [&](int axis) {
            return glm::angleAxis(glm::radians(numbers[4 + axis]), glm::dmat3(1)[axis]);
        };
        node.translation.times_s.push_back(time_s);
        node.translation.values.emplace_back(numbers[1], numbers[2], numbers[3], 0);
        node.rotation.values.push_back(parts_of(about(1) * about(0) * about(2)));
        if (columns == 8) {
            camera.fov_rad.values.emplace_back(glm::radians(numbers[7]));
        }
    }
    if (columns == 0) {
        throw InputError("{}: has no frames; export the camera again", file.string());
    }
    node.rotation.times_s = camera.fov_rad.times_s = node.translation.times_s;
    return camera;
}

/// Finds the span of its keys, and refuses a camera that could not be flown.
void check_camera(const std::filesystem::path& file, CameraFile& camera) {
    std::vector<double> times_s = camera.fov_rad.times_s;
    for (const CameraFile::Node& node : camera.nodes) {
        for (const KeyChannel* channel : {&node.translation, &node.rotation, &node.scale}) {
            times_s.insert(times_s.end(), channel->times_s.begin(), channel->times_s.end());
        }
    }
    times_s.resize(std::max<std::size_t>(times_s.size(), 1));
    std::ranges::sort(times_s);
    times_s.erase(std::unique(times_s.begin(), times_s.end()), times_s.end());
    camera.start_s = times_s.front();
    camera.end_s = times_s.back();
    for (const double time_s : times_s) {
        const auto require = [&](bool holds, std::string_view problem) {
            if (!holds) {
                throw InputError("{}: {:g} s after its first key, {}", file.string(), time_s - camera.start_s,
                                 problem);
            }
        };
        const CameraFile::Placement placement = camera.at(time_s);
        require(glm::length(placement.position_m) < farthest_camera_m &&
                    glm::distance(placement.position_m, {0, -earth_radius_m, 0}) >
                        earth_radius_m - deepest_camera_m,
                "the camera is over 12,000 km from the origin, or 100 km under the sea; export it in metres");
        require(std::isfinite(placement.turn.w),
                "the camera has no size; give it and its parents a scale of 1");
        const double fov_deg = camera.fov_rad.values.empty() ? 45 : glm::degrees(camera.fov_rad.at(time_s).x);
        require(fov_deg > 0.0999 && fov_deg < 175.001,
                fmt::format("the vertical field of view is {:g} degrees; keep it from 0.1 to 175", fov_deg));
    }
}

} // namespace

glm::dvec4 KeyChannel::at(double time_s, bool is_rotation) const {
    const bool is_cubic = interpolation == Interpolation::cubic;
    const auto value = [&](std::size_t key) { return values[is_cubic ? 3 * key + 1 : key]; };
    const std::size_t next = std::ranges::upper_bound(times_s, time_s) - times_s.begin();
    if (next == 0 || next == times_s.size()) {
        return value(next == 0 ? 0 : next - 1);
    }
    const double span_s = times_s[next] - times_s[next - 1];
    const double t = (time_s - times_s[next - 1]) / span_s;
    if (interpolation == Interpolation::step) {
        // A key's time is a float, which may fall a hair after the frame that it is on.
        return value(times_s[next] - time_s < 1e-3 * std::min(span_s, 1.0) ? next : next - 1);
    }
    if (is_cubic) {
        return glm::mix(value(next - 1), value(next), t * t * (3 - 2 * t)) +
               span_s * t * (1 - t) * ((1 - t) * values[3 * next - 1] - t * values[3 * next]);
    }
    return is_rotation ? parts_of(glm::slerp(quaternion_of(value(next - 1)), quaternion_of(value(next)), t))
                       : glm::mix(value(next - 1), value(next), t);
}

CameraFile::Placement CameraFile::at(double time_s) const {
    glm::dmat4 matrix(1);
    for (const Node& node : nodes) {
        matrix = node.matrix.value_or(
                     glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(node.translation.at(time_s))) *
                                    glm::mat4_cast(quaternion_of(node.rotation.at(time_s, true))),
                                glm::dvec3(node.scale.at(time_s)))) *
                 matrix;
    }
    // Scale means nothing to a camera.
    const glm::dvec3 back = glm::normalize(glm::dvec3(matrix[2]));
    const glm::dvec3 right = glm::normalize(glm::cross(glm::dvec3(matrix[1]), back));
    return {matrix[3], glm::quat_cast(glm::dmat3(right, glm::cross(back, right), back))};
}

CameraFile read_camera_file(const std::filesystem::path& file, double fps) {
    const std::string extension = lowercase_extension(file);
    if (extension != ".chan" && extension != ".gltf" && extension != ".glb") {
        throw InputError("{}: is not a camera that flyover reads; export it as .chan, .gltf or .glb",
                         file.string());
    }
    std::string bytes = read_file(file, most_camera_bytes);
    bytes.erase(0, bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
    CameraFile camera =
        extension == ".chan" ? read_chan(file, std::move(bytes), fps) : read_gltf_camera(file, bytes);
    check_camera(file, camera);
    return camera;
}

} // namespace flyover

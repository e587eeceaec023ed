#include "assets/sky/panorama.h"

#include "assets/sky/cube.h"
#include "core/error.h"
#include "core/log.h"
#include "image/read.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace flyover {
namespace {

struct MapPicture {
    Image light;
    bool high_range = false;
    std::optional<EnvironmentLayout> layout;
};

MapPicture read_map_picture(const std::filesystem::path& file) {
    constexpr float largest_half = 65504;
    // Leaves room to sum a map and multiply it by its intensity in floats.
    constexpr float brightest = 1e20F;
    StoredImage stored = read_image(file);
    if (!stored.has_color) {
        throw InputError("{}: a sky map needs colour, and this file has no R, G and B or Y channels",
                         file.string());
    }
    MapPicture picture{.high_range = stored.linear, .layout = stored.environment_layout};
    // A renderer may have cropped a black ground away; the layout is that of the whole frame.
    const PixelWindow frame = stored.display_window;
    picture.light = linear_rgb(reframed(std::move(stored), frame));
    long long non_finite = 0;
    for (float& sample : picture.light.samples) {
        if (!std::isfinite(sample)) {
            ++non_finite;
            sample = sample > 0 ? largest_half : 0;
        }
        sample = std::clamp(sample, 0.0F, brightest);
    }
    if (non_finite > 0) {
        warn("{}: {} samples are not finite; infinity is taken as {} and the rest as 0", file.string(),
             non_finite, largest_half);
    }
    return picture;
}

/// A sun of one pixel keeps its energy only if it is sampled more finely than it was stored.
int cube_taps(const MapPicture& picture) {
    return picture.high_range ? 2 : 1;
}

Image read_six_faces(const std::vector<std::filesystem::path>& files) {
    Cube cube;
    int taps = 1;
    for (int face = 0; face < 6; ++face) {
        MapPicture picture = read_map_picture(files[face]);
        const int size_px = face == 0 ? picture.light.width : cube.faces[0].width;
        if (picture.light.width != size_px || picture.light.height != size_px) {
            throw InputError("{}: this face is {}x{}, but all six must be squares of one size, here {}x{}",
                             files[face].string(), picture.light.width, picture.light.height, size_px,
                             size_px);
        }
        taps = std::max(taps, cube_taps(picture));
        cube.faces[face] = std::move(picture.light);
    }
    return panorama_from_cube(cube, taps);
}

Image read_single_picture(const std::filesystem::path& file, const std::string& order) {
    MapPicture picture = read_map_picture(file);
    const int width = picture.light.width;
    const int height = picture.light.height;
    if (width == 6 * height || height == 6 * width) {
        // OpenEXR's cube is right-handed, so with +X east its +Z is south.
        const bool is_exr_cube = picture.layout == EnvironmentLayout::cube;
        const std::string_view usual_order = is_exr_cube ? "EWUDSN" : "EWUDNS";
        Cube cube = cube_from_strip(picture.light, order.empty() ? usual_order : order);
        cube.samples_on_edges = is_exr_cube;
        return panorama_from_cube(cube, cube_taps(picture));
    }
    if (!order.empty()) {
        throw InputError(
            "{}: sky.faces is for a 6:1 or 1:6 strip, and this picture is {}x{}; remove sky.faces",
            file.string(), width, height);
    }
    if (3 * width == 4 * height || 4 * width == 3 * height) {
        return panorama_from_cube(cube_from_cross(picture.light), cube_taps(picture));
    }
    // A 360-degree frame is often rendered at 16:9.
    const double aspect = static_cast<double>(width) / height;
    if (picture.layout != EnvironmentLayout::latitude_longitude && (aspect < 1.75 || aspect > 2.25)) {
        throw InputError(
            "{}: {}x{} is not the shape of a sky map; give a 2:1 panorama, a 6:1 or 1:6 strip, a 4:3 or "
            "3:4 cross, or six faces",
            file.string(), width, height);
    }
    return std::move(picture.light);
}

/// Calls `add(cell, share)` for each of `cells` equal parts of a line that pixel `index` of `count` overlaps.
template <typename Add>
void spread_over_cells(int index, int count, int cells, Add add) {
    const double start = static_cast<double>(index) * cells / count;
    const double end = static_cast<double>(index + 1) * cells / count;
    for (int cell = static_cast<int>(start); cell < end; ++cell) {
        add(cell, (std::min<double>(cell + 1, end) - std::max<double>(cell, start)) / (end - start));
    }
}

} // namespace

Image read_panorama(const SkyMapSettings& map) {
    const bool is_folder = std::filesystem::is_directory(map.files.front());
    if (map.files.size() == 6 || is_folder) {
        if (!map.faces.empty()) {
            throw InputError("{}: sky.faces is for a strip, not for separate faces; remove sky.faces",
                             map.files.front().string());
        }
        return read_six_faces(map.files.size() == 6 ? map.files : find_cube_faces(map.files.front()));
    }
    Image panorama = read_single_picture(map.files.front(), map.faces);
    while (std::max(panorama.width, panorama.height) > max_panorama_width_px) {
        panorama = shrink_panorama(panorama, (panorama.width + 1) / 2, (panorama.height + 1) / 2);
    }
    return panorama;
}

glm::dvec3 panorama_direction(const Image& panorama, double x_px, double y_px) {
    const double turn = (x_px / panorama.width - 0.5) * 2 * std::numbers::pi;
    const double elevation = (0.5 - y_px / panorama.height) * std::numbers::pi;
    return {std::cos(elevation) * std::cos(turn), std::sin(elevation), std::cos(elevation) * std::sin(turn)};
}

double panorama_pixel_sr(const Image& panorama, int row) {
    const double row_rad = std::numbers::pi / panorama.height;
    return (std::cos(row * row_rad) - std::cos((row + 1) * row_rad)) * 2 * std::numbers::pi / panorama.width;
}

Image shrink_panorama(const Image& panorama, int width_px, int height_px) {
    Image small(width_px, height_px, 3);
    std::vector<double> row_sums(3 * width_px);
    for (int y = 0; y < panorama.height; ++y) {
        std::ranges::fill(row_sums, 0);
        for (int x = 0; x < panorama.width; ++x) {
            spread_over_cells(x, panorama.width, width_px, [&](int column, double share) {
                for (int channel = 0; channel < 3; ++channel) {
                    row_sums[3 * column + channel] += share * panorama.at(x, y)[channel];
                }
            });
        }
        spread_over_cells(y, panorama.height, height_px, [&](int row, double share) {
            const double weight = share * panorama_pixel_sr(panorama, y) / panorama_pixel_sr(small, row);
            for (int i = 0; i < 3 * width_px; ++i) {
                small.at(0, row)[i] += static_cast<float>(weight * row_sums[i]);
            }
        });
    }
    return small;
}

} // namespace flyover

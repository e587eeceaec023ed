#include "assets/land/raster.h"

#include "core/error.h"
#include "core/parallel.h"

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

class PictureRaster : public Raster {
public:
    PictureRaster(const std::filesystem::path& file, Image samples) : samples_(std::move(samples)) {
        name = file.string();
        width = samples_.width;
        height = samples_.height;
        band_count = samples_.channels;
    }

    Image read(const PixelWindow& window, int band) const override {
        Image part(window.width, window.height, 1);
        for (int y = 0; y < window.height; ++y) {
            for (int x = 0; x < window.width; ++x) {
                *part.at(x, y) = samples_.at(window.x + x, window.y + y)[band];
            }
        }
        return part;
    }

private:
    Image samples_;
};

/// Relaxes toward the smoothest surface that still rounds to the stored codes, which has no terraces.
void remove_terraces(Image& heights_m, float step_m) {
    constexpr int passes = 24;
    const Image stored = heights_m;
    Image next = heights_m;
    for (int pass = 0; pass < passes; ++pass) {
        parallel_for(stored.height, [&](int y) {
            const float* above = heights_m.at(0, std::max(y - 1, 0));
            const float* row = heights_m.at(0, y);
            const float* below = heights_m.at(0, std::min(y + 1, stored.height - 1));
            for (int x = 0; x < stored.width; ++x) {
                const float beside = row[std::max(x - 1, 0)] + row[std::min(x + 1, stored.width - 1)];
                const float code_m = *stored.at(x, y);
                *next.at(x, y) = std::clamp((beside + above[x] + below[x] + row[x]) / 5, code_m - step_m / 2,
                                            code_m + step_m / 2);
            }
        });
        std::swap(heights_m, next);
    }
}

/// The two colour encodings are Mapbox's and Mapzen's.
double decode_height_m(const float* pixel, const TerrainSettings& terrain) {
    if (terrain.encoding == HeightEncoding::grey) {
        return std::lerp(terrain.heights_m[0], terrain.heights_m[1], static_cast<double>(pixel[0]));
    }
    const double code =
        65536.0 * std::round(pixel[0] * 255) + 256 * std::round(pixel[1] * 255) + std::round(pixel[2] * 255);
    return terrain.encoding == HeightEncoding::terrain_rgb ? code / 10 - 10'000 : code / 256 - 32'768;
}

bool is_colourful(const Image& color) {
    std::size_t count = 0;
    for (std::size_t pixel = 0; color.channels == 3 && pixel < color.pixel_count(); ++pixel) {
        const float* rgb = &color.samples[pixel * 3];
        count += std::abs(rgb[0] - rgb[1]) + std::abs(rgb[1] - rgb[2]) > 0.1F ? 1 : 0;
    }
    return count > color.pixel_count() / 4;
}

} // namespace

std::unique_ptr<Raster> open_heightmap(const TerrainSettings& terrain) {
    const std::filesystem::path& file = terrain.files.front();
    const StoredImage image = read_image(file);
    const bool grey = terrain.encoding == HeightEncoding::grey;
    if (grey && is_colourful(image.color)) {
        throw InputError(
            R"({}: is in colour; set terrain.encoding to "terrain-rgb" or "terrarium", or use a grey heightmap)",
            file.string());
    }
    if (!grey && image.color.channels != 3) {
        throw InputError(R"({}: is grey, but terrain.encoding says colour; set it to "grey")", file.string());
    }
    Image heights_m(image.color.width, image.color.height, 1);
    for (std::size_t pixel = 0; pixel < heights_m.pixel_count(); ++pixel) {
        heights_m.samples[pixel] =
            static_cast<float>(decode_height_m(&image.color.samples[pixel * image.color.channels], terrain));
    }
    if (grey && image.bits == 8 && terrain.detail > 0) {
        remove_terraces(heights_m,
                        static_cast<float>(std::abs(terrain.heights_m[1] - terrain.heights_m[0]) / 255));
    }
    return std::make_unique<PictureRaster>(file, std::move(heights_m));
}

std::unique_ptr<Raster> open_imagery(const std::filesystem::path& file) {
    if (!has_image_extension(file)) {
        return open_geo_raster({file});
    }
    StoredImage image = read_image(file);
    auto raster = std::make_unique<PictureRaster>(file, std::move(image.color));
    if (!image.linear) {
        raster->white_code = 1;
    }
    return raster;
}

} // namespace flyover

#include "world/cover/imagery.h"

#include "core/error.h"
#include "core/log.h"
#include "world/cover/spots.h"
#include "world/tiles/noise.h"

namespace flyover {
namespace {

/// Of land in daylight, in red, green and blue.
constexpr glm::vec3 usual_land_albedo{0.105F, 0.112F, 0.058F};
/// Satellites' products store a reflectance of 1 as this.
constexpr float reflectance_counts = 10'000;

RasterPlacement place_imagery(const Raster& raster, const ImagerySetting& setting) {
    const std::optional<Bounds>& data_bounds = setting.data_bounds;
    if (raster.georeferenced) {
        return {raster, setting.anchor, setting.anchor_xz_m};
    }
    if (!data_bounds) {
        throw InputError(
            "{}: has no georeference, and there is no DEM or heightmap for it to span; use a GeoTIFF",
            raster.name);
    }
    const auto corner_m = [&](int which) {
        return glm::mix(data_bounds->least_m, data_bounds->most_m, raster.share_of_dem.at(which));
    };
    return {raster, Bounds{corner_m(0), corner_m(1)}};
}

} // namespace

Imagery::Imagery(const TerrainSettings& terrain, const ImagerySetting& setting)
    : raster_(open_imagery(terrain)), placement_(place_imagery(*raster_, setting)),
      is_photograph_(terrain.imagery_kind == ImageryKind::automatic
                         ? raster_->white_code && raster_->band_count <= 4
                         : terrain.imagery_kind == ImageryKind::photo) {
    const std::array<double, 3> first_bands =
        raster_->band_count >= 3 ? std::array<double, 3>{1, 2, 3} : std::array<double, 3>{1, 1, 1};
    channels_.reserve(3);
    for (const double band : terrain.imagery_bands.value_or(first_bands)) {
        if (band > raster_->band_count) {
            throw InputError("{}: has {} bands, so terrain.imagery_bands cannot name band {}", raster_->name,
                             raster_->band_count, band);
        }
        channels_.emplace_back(*raster_, static_cast<int>(band) - 1, [](std::span<float>) {});
    }
    calibrate(terrain.imagery_kind,
              glm::sqrt(usual_land_albedo * setting.albedo.value_or(usual_land_albedo)));
    const std::optional<Bounds>& data = setting.data_bounds;
    if (data && !placement_.bounds().meets(*data)) {
        warn("{}: lies outside the DEM; check its projection with gdalinfo", raster_->name);
    } else if (data && setting.heights && terrain.detail > 0) {
        const Bounds both{glm::max(data->least_m, placement_.bounds().least_m),
                          glm::min(data->most_m, placement_.bounds().most_m)};
        shading_.emplace(setting.heights, both.centre_m(), [this](const TileAddress& address) {
            const Pictured seen = read(address, Plane(0));
            return seen.share.empty() ? Plane() : per_sample([&](int i) {
                return seen.share(i) > 0 ? seen.paint.channels[0](i) + seen.paint.channels[1](i) : 0;
            });
        });
    }
}

float Imagery::albedo_of(int channel, float sample) const {
    const float above_floor = land::at_least(sample - floor_[channel], 0);
    return land::at_most(
        gain_[channel] * (is_photograph_ ? std::pow(above_floor / white_, 2.2F) : above_floor), 0.9F);
}

void Imagery::calibrate(ImageryKind kind, const glm::vec3& usual_albedo) {
    glm::vec3 darkest(0);
    glm::vec3 middle(0);
    glm::vec3 brightest(0);
    for (int channel = 0; channel < 3; ++channel) {
        std::vector<float> samples = channels_[channel].overview().samples;
        std::erase_if(samples, [](float sample) { return !std::isfinite(sample); });
        if (samples.empty()) {
            throw InputError("{}: holds no data; check it with gdalinfo -stats", raster_->name);
        }
        const auto quantile = [&](double share) {
            const auto place =
                samples.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(samples.size()));
            std::nth_element(samples.begin(), place, samples.end());
            return *place;
        };
        darkest[channel] = quantile(0.01);
        middle[channel] = quantile(0.5);
        brightest[channel] = quantile(0.999);
    }
    // Where the file does not say, shares go to 1, reflectances to 10,000, and a photograph to its brightest.
    white_ = static_cast<float>(raster_->white_code.value_or(middle.r < 2     ? 1
                                                             : is_photograph_ ? brightest.r
                                                                              : reflectance_counts));
    // No land is blue both at its darkest and on the whole, but the air over it is.
    const bool is_hazy = raster_->georeferenced && darkest.b > darkest.r + 0.08F * white_ &&
                         middle.b > middle.g && middle.g > middle.r && middle.b < 2.5F * darkest.b;
    is_photograph_ = is_photograph_ && !(kind == ImageryKind::automatic && is_hazy);
    if (!is_photograph_ && kind != ImageryKind::reflectance) {
        // Dark-object subtraction (Chavez 1988), leaving the darkest ground a little light of its own.
        floor_ = glm::max(middle - 1.3F * (middle - darkest), 0.0F);
    }
    glm::vec3 median = is_photograph_ ? glm::vec3(albedo_of(1, middle.g)) : middle - floor_;
    if (kind == ImageryKind::reflectance) {
        gain_ = glm::vec3(1 / (white_ > reflectance_counts ? reflectance_counts : white_));
        return;
    }
    // A photograph is exposed brighter than the albedo that it shows, but its colours are to be trusted.
    median = glm::max(median, 1e-6F);
    gain_ = is_photograph_
                ? glm::vec3(std::clamp(std::max(usual_albedo.g, usual_land_albedo.g) / median.g, 0.6F, 1.0F))
                : usual_albedo / median;
}

Pictured Imagery::read(const TileAddress& address, const Plane& raggedness) const {
    if (!placement_.bounds().meets(address.bounds())) {
        return {};
    }
    const PixelField pixels = placement_.pixels(address);
    const glm::dvec2 size_m = placement_.bounds().size_m();
    const double fade_m = 0.07 * std::min(size_m.x, size_m.y);
    Plane share(0);
    glm::dvec2 least(HUGE_VAL);
    glm::dvec2 most(-HUGE_VAL);
    for (int row = 0; row <= tile_cells; ++row) {
        for (int column = 0; column <= tile_cells; ++column) {
            const auto inside = static_cast<float>(placement_.inside_m(pixels[row][column]) / fade_m);
            if (inside > 0) {
                share[row][column] = land::ramp(0, 1, inside * (1 + 0.2F * raggedness[row][column]));
                least = glm::min(least, pixels[row][column]);
                most = glm::max(most, pixels[row][column]);
            }
        }
    }
    if (!shows(share)) {
        return {};
    }
    const int mip = std::min(placement_.mip_for(1.4 * address.spacing_m()), channels_.front().coarsest_mip());
    const double scale = std::ldexp(1.0, -mip);
    const glm::ivec2 first(glm::floor(least * scale - 0.5));
    const glm::ivec2 size = glm::ivec2(most * scale) + 2 - first;
    Paint picture = Paint::plain(glm::vec3(0));
    for (int channel = 0; channel < 3; ++channel) {
        Image window = channels_[channel].window(mip, {first.x, first.y, size.x, size.y});
        for (float& sample : window.samples) {
            sample = std::isnan(sample) ? sample : albedo_of(channel, sample);
        }
        for (int i = 0; i < tile_samples * tile_samples; ++i) {
            if (share(i) > 0) {
                const float albedo = interpolate(window, pixels[i / tile_samples][i % tile_samples] * scale -
                                                             0.5 - glm::dvec2(first));
                if (std::isnan(albedo)) {
                    share.values()[i] = 0;
                } else {
                    picture.channels[channel].values()[i] = albedo;
                }
            }
        }
    }
    return {std::move(share), std::move(picture)};
}

Pictured Imagery::on(const Site& site) const {
    Pictured pictured = read(site.address, site.patch);
    if (shading_ && !pictured.share.empty()) {
        shading_->remove(site.address, pictured.paint);
    }
    return pictured;
}

Paint Imagery::with_detail(const Site& site, const Plane& rock, const Paint& picture) const {
    // How much darker a bush is than the ground about it, in red, green and blue.
    constexpr glm::vec3 bush_tint(0.3F, 0.42F, 0.3F);
    const auto pixel_m = static_cast<float>(placement_.cell_size_m().y);
    const float invented = land::ramp(1, 0.3F, site.spacing_m / pixel_m);
    Paint paint = picture;
    if (invented == 0) {
        return paint;
    }
    const Plane& red = picture.channels[0];
    const Plane& green = picture.channels[1];
    // A dark pixel that is not a lawn's green holds bushes, and a pale one is bare.
    const float hidden = land::ramp(1.5F, 6, pixel_m);
    const Plane cover = per_sample([&, hidden](int i) {
        return hidden * 0.6F * land::ramp(0.22F, 0.03F, red(i)) *
               land::ramp(1.35F, 1.05F, green(i) / (red(i) + 1e-3F)) * (1 - 0.6F * rock(i));
    });
    const Plane bushes = scatter_spots(site, cover);
    for (int channel = 0; channel < 3; ++channel) {
        paint.channels[channel] = per_sample([&, channel, invented, tint = bush_tint[channel]](int i) {
            const float parted = land::mix(1, tint, bushes(i)) / land::mix(1, tint, cover(i));
            const float grain = (0.1F + 0.1F * rock(i)) * site.tone(i) - 0.25F * rock(i) * site.curvature(i);
            return picture.channels[channel](i) *
                   land::mix(1, parted * land::at_least(1 + grain, 0.3F), invented);
        });
    }
    return paint;
}

} // namespace flyover

#include "world/elevation/dem_depressions.h"

#include "world/elevation/dem_repair.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace flyover {

namespace {

/// Heights alone cannot tell a rift valley from a strait, but the Earth has few such places.
struct KnownDepression {
    double south_deg, west_deg, north_deg, east_deg;
    /// Anything deeper is the bed of some water.
    float floor_m;
};

constexpr std::array<KnownDepression, 13> inland_depressions{
    {{30.3, 35.25, 33.2, 35.9, -850},     // The Jordan Rift
     {36.4, 44.0, 51.5, 58.5, -150},      // Around the Caspian, with Karagiye and Sarygamysh
     {28.3, 24.5, 30.6, 31.2, -160},      // Qattara, Siwa and Faiyum
     {13.0, 39.8, 14.8, 41.0, -160},      // Danakil
     {11.58, 42.25, 11.8, 42.48, -200},   // Lake Assal
     {33.5, 5.7, 34.7, 8.4, -60},         // The chotts of Algeria and Tunisia
     {27.4, -13.0, 27.8, -12.6, -70},     // Sebkha Tah
     {42.3, 88.3, 43.1, 90.2, -180},      // Turpan
     {35.7, -117.4, 36.9, -116.5, -110},  // Death Valley
     {32.2, -116.4, 33.9, -115.0, -110},  // The Salton Trough
     {18.2, -72.0, 18.7, -71.2, -80},     // Lake Enriquillo
     {-49.8, -68.8, -49.3, -68.0, -130},  // The Gran Bajo de San Julián
     {-30.0, 135.8, -27.5, 140.3, -30}}}; // Lake Eyre

/// Behind dykes that are too narrow for most DEMs.
constexpr std::array<KnownDepression, 5> polder_lands{
    {{51.0, 2.5, 54.9, 10.0, -25},        // From Flanders to Schleswig
     {52.2, -0.4, 52.9, 0.6, -15},        // The Fens
     {44.5, 11.7, 45.7, 13.0, -15},       // The Po's delta
     {29.85, -90.3, 30.08, -89.85, -15},  // New Orleans
     {37.8, -121.9, 38.4, -121.3, -15}}}; // The Sacramento's delta

constexpr std::size_t least_depression_cells = 64;

/// Connected cells.
struct LowGround {
    std::vector<int> cells;
    int lowest = 0;
    /// Whether it meets the edge of the data, or a void.
    bool open = false;
};

std::vector<LowGround> find_low_ground(const Image& heights_m, const std::function<bool(int)>& is_low) {
    std::vector<LowGround> found;
    std::vector<bool> seen(heights_m.pixel_count());
    for (int start = 0; start < std::ssize(seen); ++start) {
        if (seen[start] || !(heights_m.samples[start] <= 0) || !is_low(start)) {
            continue;
        }
        LowGround& low = found.emplace_back(LowGround{{start}, start});
        seen[start] = true;
        for (std::size_t next = 0; next < low.cells.size(); ++next) {
            const int cell = low.cells[next];
            low.lowest = heights_m.samples[cell] < heights_m.samples[low.lowest] ? cell : low.lowest;
            for (int step = 0; step < 9; ++step) {
                const int x = cell % heights_m.width + step % 3 - 1;
                const int y = cell / heights_m.width + step / 3 - 1;
                const int other = y * heights_m.width + x;
                if (x < 0 || y < 0 || x == heights_m.width || y == heights_m.height ||
                    std::isnan(heights_m.samples[other])) {
                    low.open = true;
                } else if (!seen[other] && heights_m.samples[other] <= 0 && is_low(other)) {
                    seen[other] = true;
                    low.cells.push_back(other);
                }
            }
        }
    }
    return found;
}

} // namespace

Image find_dry_depressions(const Image& heights_m, const std::function<GeoPoint(int, int)>& place_of) {
    const auto depth_m = [&](const LowGround& low) { return heights_m.samples[low.lowest]; };
    const auto is_among = [&](const LowGround& low, std::span<const KnownDepression> known) {
        if (low.cells.size() < least_depression_cells || depth_m(low) > -1) {
            return false;
        }
        const GeoPoint place = place_of(low.lowest % heights_m.width, low.lowest / heights_m.width);
        return std::ranges::any_of(known, [&](const KnownDepression& box) {
            return place.latitude_deg > box.south_deg && place.latitude_deg < box.north_deg &&
                   place.longitude_deg > box.west_deg && place.longitude_deg < box.east_deg &&
                   depth_m(low) > box.floor_m;
        });
    };
    Image dry;
    const auto mark = [&](const LowGround& low) {
        if (dry.empty()) {
            dry = Image(heights_m.width, heights_m.height, 1);
        }
        std::ranges::for_each(low.cells, [&](int cell) { dry.samples[cell] = 1; });
    };
    if (std::ranges::none_of(heights_m.samples, [](float height_m) { return height_m <= -1; })) {
        return dry;
    }
    const std::vector<LowGround> hollows = find_low_ground(heights_m, [](int) { return true; });
    // Where a DEM shows the bed of the sea, a closed hollow may be a fjord whose mouth it misses.
    const bool has_sea_bed = std::ranges::any_of(hollows, [&](const LowGround& low) {
        const auto deep = [&](int cell) { return heights_m.samples[cell] < sea_noise_m; };
        return low.open && 10 * std::ranges::count_if(low.cells, deep) > std::ssize(low.cells) &&
               !is_among(low, inland_depressions);
    });
    for (const LowGround& low : hollows) {
        if (is_among(low, inland_depressions) || (!has_sea_bed && !low.open && depth_m(low) < sea_noise_m &&
                                                  low.cells.size() >= least_depression_cells)) {
            mark(low);
        }
    }
    bool has_polders = false;
    for (const LowGround& low : find_low_ground(
             heights_m, [&](int cell) { return !has_sea_bed && heights_m.samples[cell] < -0.5F; })) {
        if (is_among(low, polder_lands)) {
            mark(low);
            has_polders = true;
        }
    }
    // Among polders, fields at exactly 0 m are no sea either.
    constexpr std::size_t least_sea_cells = 2000;
    for (const LowGround& low :
         find_low_ground(heights_m, [&](int cell) { return has_polders && dry.samples[cell] == 0; })) {
        if (low.cells.size() < std::min(least_sea_cells, heights_m.pixel_count() / 50)) {
            mark(low);
        }
    }
    return dry;
}

} // namespace flyover

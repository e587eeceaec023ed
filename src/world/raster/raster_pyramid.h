#pragma once

#include "assets/land/raster.h"

#include <functional>

namespace flyover {

/// One band of a raster at every power-of-two reduction. The coarse ones stay in memory; the fine ones of a
/// large raster are read window by window as tiles ask for them.
class RasterPyramid {
public:
    /// `clean` is applied to each row as it is read, and may turn samples into NaN. `raster` must outlive
    /// this.
    RasterPyramid(const Raster& raster, int band, std::function<void(std::span<float>)> clean);

    /// The finest reduction in memory, with NaN where there is no data.
    int overview_mip() const { return overview_mip_; }
    const Image& overview() const { return mips_.front(); }
    void replace_overview(Image overview);
    int coarsest_mip() const { return overview_mip_ + static_cast<int>(mips_.size()) - 1; }
    /// Only an estimate where a mosaic was read coarsely.
    long long void_count() const { return void_count_; }

    /// Samples of one reduction, mirrored past the raster's edges.
    Image window(int mip, const PixelWindow& wanted) const;

private:
    /// From the file, for a window that lies inside the reduction.
    Image read_reduced(int mip, const PixelWindow& inside, long long* void_count = nullptr) const;

    const Raster& raster_;
    int band_;
    std::function<void(std::span<float>)> clean_;
    int overview_mip_ = 0;
    std::vector<Image> mips_;
    long long void_count_ = 0;
};

/// Half the size, rounded up; each sample is the mean of those of its four that are not NaN.
Image halved(const Image& image);

/// Bilinear in channel 0, with sample centres at whole numbers and the edges continued.
float interpolate(const Image& image, glm::dvec2 sample);

} // namespace flyover

#include "render/mattes.h"

#include "core/vector_math.h"
#include "render/common/targets.h"
#include "shaders/common/constants.h"

#include <algorithm>

namespace flyover {

namespace {

/// Beside it, any light that a stage adds is lost in rounding.
constexpr float blinding_cd_m2 = 0x1p70F;
constexpr int cloud_matte = class_object + 1;
constexpr int route_matte = class_object + 2;
static_assert(route_matte + 1 == matte_names.size() && matte_names.size() % 4 == 0);

void fill_with_blinding_white(const Targets& targets) {
    const std::array white{blinding_cd_m2, blinding_cd_m2, blinding_cd_m2, 1.F};
    glClearTexImage(targets.color.name(), 0, GL_RGBA, GL_FLOAT, white.data());
}

} // namespace

MatteReader::MatteReader(const Targets& targets)
    : level_and_class_(download_image(targets.level_and_class, GL_RG, 2)) {
    fill_with_blinding_white(targets);
}

void MatteReader::read_stage(SoftStage stage, const Targets& targets) {
    Image& cover = covers_.at(static_cast<int>(stage)) = download_image(targets.color, GL_RED, 1);
    for (float& sample : cover.samples) {
        sample = vector_math::saturate(1 - sample / blinding_cd_m2);
    }
    fill_with_blinding_white(targets);
}

std::vector<Image> MatteReader::mattes() const {
    std::vector<Image> images(matte_names.size() / 4,
                              Image(level_and_class_.width, level_and_class_.height, 4));
    for (std::size_t pixel = 0; pixel < level_and_class_.pixel_count(); ++pixel) {
        std::array<float, matte_names.size()> shares{};
        const auto lay = [&](SoftStage stage, int matte) {
            const float cover = covers_.at(static_cast<int>(stage)).samples[pixel];
            for (float& share : shares) {
                share *= 1 - cover;
            }
            shares.at(matte) += cover;
        };
        const int opaque =
            std::clamp(static_cast<int>(level_and_class_.samples[2 * pixel + 1]), 0, class_object);
        shares.at(opaque) = 1;
        // Clouds before the land hide its trees too, but those in the sky lie behind them.
        if (opaque == 0) {
            lay(SoftStage::clouds, cloud_matte);
            lay(SoftStage::trees, class_forest);
        } else {
            lay(SoftStage::trees, class_forest);
            lay(SoftStage::clouds, cloud_matte);
        }
        lay(SoftStage::route, route_matte);
        lay(SoftStage::meshes, class_object);
        for (std::size_t image = 0; image < images.size(); ++image) {
            std::copy_n(&shares.at(4 * image), 4, &images[image].samples[4 * pixel]);
        }
    }
    return images;
}

} // namespace flyover

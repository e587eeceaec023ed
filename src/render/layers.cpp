#include "render/layers.h"

#include "core/profile.h"
#include "render/common/targets.h"
#include "render/common/view.h"
#include "shaders/common/constants.h"

#include <algorithm>

namespace flyover {
namespace {

/// Where land or water covers a part of a pixel, the sky behind it is that of its most open neighbour.
const float* sky_behind(const Image& picture, int x, int y) {
    const float* most_open = picture.at(x, y);
    for (int row = std::max(y - 1, 0); most_open[3] > 0 && row <= std::min(y + 1, picture.height - 1);
         ++row) {
        for (const int column : {x, std::max(x - 1, 0), std::min(x + 1, picture.width - 1)}) {
            most_open = picture.at(column, row)[3] < most_open[3] ? picture.at(column, row) : most_open;
        }
    }
    return most_open;
}

Image sky_part(const Image& early, const Image& finished) {
    Image sky(early.width, early.height, 4);
    for (int y = 0; y < sky.height; ++y) {
        for (int x = 0; x < sky.width; ++x) {
            if (const float open = 1 - finished.at(x, y)[3]; open > 0) {
                std::transform(sky_behind(early, x, y), sky_behind(early, x, y) + 3, sky.at(x, y),
                               [=](float light) { return light * open; });
            }
        }
    }
    return sky;
}

} // namespace

Image invert_depths(Image depths) {
    for (float& depth : depths.samples) {
        depth = depth > 0 ? static_cast<float>(View::near_m) / depth : 0;
    }
    return depths;
}

std::vector<Image*> Layers::mixable() {
    std::vector<Image*> images{&color};
    if (!sky.empty()) {
        images.push_back(&sky);
    }
    for (Image& matte : mattes) {
        images.push_back(&matte);
    }
    return images;
}

void LayerReader::begin_mattes(const Targets& targets) {
    if (needs.mattes) {
        mattes_.emplace(targets);
    }
}

void LayerReader::read_matte(SoftStage stage, const Targets& targets) {
    if (mattes_) {
        mattes_->read_stage(stage, targets);
    }
}

void LayerReader::read_sky(const Targets& targets) {
    if (needs.sky) {
        layers_.sky = download_image(targets.color, GL_RGBA, 4);
    }
}

void LayerReader::read_nearness(const Targets& targets, const gl::Texture* mesh_index) {
    const StageTimer timer("read back");
    layers_.nearness = download_image(targets.depth, GL_DEPTH_COMPONENT, 1);
    if (mesh_index != nullptr) {
        layers_.mesh_index = download_image(*mesh_index, GL_RED, 1);
    }
}

Layers LayerReader::finish(const Targets& targets) {
    const StageTimer timer("read back");
    Layers layers = std::move(layers_);
    layers.color = download_image(targets.color, GL_RGBA, 4);
    if (needs.sky) {
        layers.sky = sky_part(layers.sky, layers.color);
    }
    if (mattes_) {
        layers.mattes = mattes_->mattes();
    }
    if (needs.aovs) {
        layers.depth_m = invert_depths(download_image(targets.depth, GL_DEPTH_COMPONENT, 1));
        layers.normal_and_id = download_image(targets.normal_and_id, GL_RGBA, 4);
        layers.level_and_class = download_image(targets.level_and_class, GL_RG, 2);
        // The land knows its depth more finely than the mesh that filled the depth buffer.
        const Image land_depth_m = download_image(targets.land_depth_m, GL_RED, 1);
        for (std::size_t pixel = 0; pixel < land_depth_m.pixel_count(); ++pixel) {
            if (layers.normal_and_id.samples[4 * pixel + 3] == id_land) {
                layers.depth_m.samples[pixel] = land_depth_m.samples[pixel];
            }
        }
    }
    return layers;
}

} // namespace flyover

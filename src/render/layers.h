#pragma once

#include "image/image.h"
#include "render/mattes.h"

#include <optional>

namespace flyover {

struct Targets;
namespace gl {
class Texture;
}

/// What a sample is read back for, besides its colour.
struct LayerNeeds {
    bool aovs = false;
    /// `nearness` and `mesh_index`.
    bool nearness = false;
    /// Trees count for `nearness` as far as this.
    double near_trees_m = 0;
    bool sky = false;
    /// These take the place of the colour.
    bool mattes = false;
};

/// One sample of a picture, read back from the device.
struct Layers {
    /// RGB in cd/m², and the cover of all but sky.
    Image color;
    /// These are empty unless asked for.
    Image depth_m;
    Image normal_and_id;
    Image level_and_class;
    /// `View::near_m` over the distance, and 0 for sky.
    Image nearness;
    /// 1 more than the index of the instance at each pixel's centre, -1 for the route, and else 0. It is
    /// empty if the view has neither.
    Image mesh_index;
    /// The part of `color` that is sky, in RGBA.
    Image sky;
    /// Those of `matte_names`, four to an image.
    std::vector<Image> mattes;

    /// The RGBA images whose pixels may be averaged, as far as they exist.
    std::vector<Image*> mixable();
};

/// Turns `Layers::depth_m` into `Layers::nearness`, or back.
Image invert_depths(Image depths);

/// Takes what is needed from a view's targets as its stages are drawn.
class LayerReader {
public:
    explicit LayerReader(const LayerNeeds& wanted = {}) : needs(wanted) {}

    /// Once the opaque surfaces are drawn, and then after each soft stage.
    void begin_mattes(const Targets& targets);
    void read_matte(SoftStage stage, const Targets& targets);
    /// Once the sky and its clouds are drawn, and before anything soft lies over them.
    void read_sky(const Targets& targets);
    /// `mesh_index` may be null.
    void read_nearness(const Targets& targets, const gl::Texture* mesh_index);
    /// Once all is drawn.
    Layers finish(const Targets& targets);

    const LayerNeeds needs;

private:
    Layers layers_;
    std::optional<MatteReader> mattes_;
};

} // namespace flyover

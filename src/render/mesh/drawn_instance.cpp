#include "render/mesh/drawn_instance.h"

#include "assets/model/mipmaps.h"
#include "world/motion/planet_pose.h"
#include "world/space/sphere.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace flyover {
namespace {

gl::Defines features_of(const Mesh& mesh) {
    const Material& material = mesh.material;
    const bool is_glass = material.type == MaterialType::glass;
    const std::map<std::string, bool> features{
        {"MATTE", material.type == MaterialType::matte},
        {"MIRROR", material.type == MaterialType::mirror},
        {"GLASS", is_glass && !material.thin},
        {"WINDOW", is_glass && material.thin},
        {"DISPERSION", is_glass && material.dispersion > 0},
        {"CLEARCOAT", material.clearcoat > 0},
        {"TRANSLUCENT", material.is_translucent()},
        {"COLOR_TEXTURE", material.color_texture != nullptr},
        {"METAL_ROUGHNESS_TEXTURE", material.metal_roughness_texture != nullptr},
        {"NORMAL_TEXTURE", material.normal_texture != nullptr},
        {"GLOW_TEXTURE", material.glow_texture != nullptr},
        {"VERTEX_COLORS", std::ranges::any_of(mesh.vertices, [](const MeshVertex& vertex) {
             return vertex.color != glm::vec3(1);
         })}};
    gl::Defines defines;
    for (const auto& [name, wanted] : features) {
        if (wanted) {
            defines[name] = "";
        }
    }
    return defines;
}

/// Triangles that follow each other in a file usually lie together.
std::vector<Box> boxes_of_triangle_runs(const Mesh& mesh) {
    const std::size_t run = 3 * std::max<std::size_t>(mesh.indices.size() / 3 / 64, 64);
    std::vector<Box> boxes((mesh.indices.size() + run - 1) / run);
    for (std::size_t corner = 0; corner < mesh.indices.size(); ++corner) {
        boxes[corner / run].include(mesh.vertices[mesh.indices[corner]].position);
    }
    return boxes;
}

/// Wires are slivers that fill next to none of their box.
double wire_width_of(const Mesh& mesh, const Box& box) {
    double area_m2 = 0;
    double length_m = 0;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const glm::vec3& corner = mesh.vertices[mesh.indices[first]].position;
        const glm::vec3 second = mesh.vertices[mesh.indices[first + 1]].position - corner;
        const glm::vec3 third = mesh.vertices[mesh.indices[first + 2]].position - corner;
        area_m2 += glm::length(glm::cross(second, third)) / 2;
        length_m += std::max(glm::length(second), glm::length(third));
    }
    const bool is_sparse = area_m2 < 0.02 * std::pow(glm::distance(box.least, box.most), 2);
    return is_sparse && length_m > 0 ? 2 * area_m2 / length_m : std::numeric_limits<double>::infinity();
}

double greatest_opacity_of(const Material& material) {
    if (!material.blends_texture) {
        return material.opacity;
    }
    std::uint8_t alpha = 0;
    for (std::size_t pixel = 0; pixel < material.color_texture->pixel_count(); ++pixel) {
        alpha = std::max(alpha, material.color_texture->samples[4 * pixel + 3]);
    }
    return material.opacity * (alpha / 255.0);
}

MaterialUniforms material_uniforms(const Material& material, TextureStore& textures) {
    return {.material_color = glm::vec4(material.color, material.opacity),
            .material_finish =
                glm::vec4(material.metallic, material.roughness, material.clearcoat, material.blends_texture),
            .material_glass = glm::vec4(material.ior, material.dispersion, material.fresnel, material.solid),
            .material_glow = material.glow,
            .color_texture = textures.texture(material.color_texture, GL_SRGB8_ALPHA8),
            .metal_roughness_texture = textures.texture(material.metal_roughness_texture, GL_RGBA8),
            .normal_texture = textures.texture(material.normal_texture, GL_RGBA8),
            .glow_texture = textures.texture(material.glow_texture, GL_SRGB8_ALPHA8)};
}

} // namespace

const gl::Texture* TextureStore::texture(const ModelTexture& picture, GLenum format) {
    if (!picture) {
        return nullptr;
    }
    gl::Texture& texture = textures_[{picture, format}];
    if (!texture) {
        texture = gl::Texture(
            {.format = format, .width = picture->width, .height = picture->height, .mip_levels = 0});
        const auto wrap = [&](int axis) -> GLenum {
            return picture->wrap.at(axis) == TextureWrap::repeat  ? GL_REPEAT
                   : picture->wrap.at(axis) == TextureWrap::clamp ? GL_CLAMP_TO_EDGE
                                                                  : GL_MIRRORED_REPEAT;
        };
        texture.set_wrap(wrap(0), wrap(1));
        texture.upload(GL_RGBA, GL_UNSIGNED_BYTE, picture->samples.data());
        // llvmpipe takes twenty times as long to make these.
        const Pixels<std::uint8_t>& whole = *picture;
        Pixels<std::uint8_t> smaller;
        for (int level = 1; std::max(picture->width, picture->height) >> level > 0; ++level) {
            smaller = halved_texture(level == 1 ? whole : smaller, format == GL_SRGB8_ALPHA8);
            texture.upload(GL_RGBA, GL_UNSIGNED_BYTE, smaller.samples.data(), level);
        }
    }
    return &texture;
}

Batch::Batch(const Mesh& mesh, Movement piece_movement, TextureStore& textures)
    : material(mesh.material), box(box_around(mesh)), close_boxes(boxes_of_triangle_runs(mesh)),
      movement(std::move(piece_movement)), wire_width_m(wire_width_of(mesh, box)),
      geometry_({3, 3, 2, 3, 1, 2, 2, 2}), material_uniforms_(material_uniforms(material, textures)),
      features_(features_of(mesh)), greatest_opacity_(greatest_opacity_of(material)) {
    geometry_.set_vertices(mesh.vertices);
    geometry_.set_indices(mesh.indices);
}

glm::dmat4 Batch::frame_from_mesh(const glm::dmat4& frame_from_body, double time_s) const {
    return movement ? frame_from_body * movement(time_s) : frame_from_body;
}

void Batch::draw_outline(const RenderContext& context, const gl::Uniforms& uniforms, gl::Defines variant,
                         double least_opacity) const {
    if (greatest_opacity_ < least_opacity) {
        return;
    }
    if (material.color_texture && (material.blends_texture || material.alpha_cutoff > 0)) {
        variant["COLOR_TEXTURE"] = "";
    }
    const CutOutUniforms cut_out{.least_alpha = material.blends_texture ? least_opacity / material.opacity
                                                                        : 1.0 * material.alpha_cutoff};
    context.use_program({"mesh/outline.vert", "mesh/outline.frag"}, {uniforms, material_uniforms_, cut_out},
                        variant);
    geometry_.draw();
}

void Batch::draw_shaded(const RenderContext& context, const gl::Uniforms& uniforms,
                        gl::Defines variant) const {
    variant.insert(features_.begin(), features_.end());
    context.use_program({"mesh/mesh.vert", "mesh/mesh.frag"}, {uniforms, material_uniforms_}, variant);
    geometry_.draw();
}

DrawnInstance::DrawnInstance(const Instance& source, TextureStore& textures) : instance(source) {
    const PassTimer timer("upload models");
    for (const Piece& piece : instance.figure.pieces) {
        for (const Mesh& mesh : piece.meshes) {
            batches.emplace_back(mesh, piece.movement(), textures);
        }
    }
}

void DrawnInstance::move_to(const FrameState& state) {
    planet_from_body = flyover::planet_from_body(instance.pose(state.time_s, state.subject));
}

glm::dmat4 DrawnInstance::tangent_from_body(const glm::dvec3& eye_m) const {
    return glm::translate(glm::dmat4(glm::transpose(planet_from_tangent(xz(eye_m)))),
                          -planet_from_world(eye_m)) *
           planet_from_body;
}

} // namespace flyover

#include "core/error.h"
#include "core/files.h"
#include "core/suggest.h"
#include "world/models/figure.h"
#include "world/models/node_animation.h"

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <algorithm>

namespace flyover {
namespace {

/// 2,400 revolutions a minute.
constexpr double light_plane_propeller_deg_s = 14'400;
constexpr double drone_rotor_deg_s = 36'000;

glm::dvec3 from_triple(const std::array<double, 3>& triple) {
    return {triple[0], triple[1], triple[2]};
}

glm::dvec3 along_axis(Axis axis) {
    const int index = static_cast<int>(axis) - static_cast<int>(Axis::plus_x);
    glm::dvec3 direction(0);
    direction[index / 2] = index % 2 == 0 ? 1 : -1;
    return direction;
}

glm::dvec3 forward_in_model(const ObjectSettings& settings, bool is_aircraft) {
    if (settings.forward != Axis::automatic) {
        return along_axis(settings.forward);
    }
    if (const double z_up = along_axis(settings.up).z; z_up != 0) {
        return {0, z_up, 0};
    }
    // glTF says that a model's front faces +Z. An object is left as it lies in its file.
    const std::filesystem::path& file = settings.file.empty() && settings.built_in == BuiltInModel::none
                                            ? settings.parts.front().file
                                            : settings.file;
    return {0, 0, is_aircraft && lowercase_extension(file).starts_with(".gl") ? 1 : -1};
}

void restyle(Material& material, const MaterialSettings& settings, ModelCache& cache) {
    if (settings.type) {
        material = {.type = *settings.type};
        const bool polished = material.type == MaterialType::mirror || material.type == MaterialType::glass;
        material.roughness = polished ? 0 : material.roughness;
        material.color = polished || !settings.texture.empty() ? glm::vec3(1) : material.color;
    }
    if (!settings.texture.empty()) {
        material.color_texture = cache.texture(settings.texture);
    }
    material.color = settings.color ? glm::vec3(from_triple(*settings.color)) : material.color;
    material.glow = settings.glow ? glm::vec3(from_triple(*settings.glow)) : material.glow;
    if (material.type == MaterialType::matte && !settings.type &&
        (settings.metallic || settings.roughness || settings.clearcoat)) {
        material.type = MaterialType::pbr;
    }
    material.metallic = settings.metallic.value_or(material.metallic);
    material.roughness = settings.roughness.value_or(material.roughness);
    material.clearcoat = settings.clearcoat.value_or(material.clearcoat);
    material.opacity = settings.opacity.value_or(material.opacity);
    material.ior = settings.ior.value_or(material.ior);
    material.dispersion = settings.dispersion.value_or(material.dispersion);
    material.fresnel = settings.fresnel.value_or(material.fresnel);
    material.thin = settings.thin.value_or(material.thin);
    material.solid = settings.solid.value_or(material.solid);
}

/// By area, which unlike the middle of a box is right for three blades.
glm::dvec3 middle_of_surface(const std::vector<Mesh>& meshes) {
    glm::dvec4 sum(0, 0, 0, 1e-30);
    for (const Mesh& mesh : meshes) {
        for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
            const auto corner = [&](int step) {
                return glm::dvec3(mesh.vertices[mesh.indices[first + step]].position);
            };
            sum += glm::dvec4((corner(0) + corner(1) + corner(2)) / 3.0, 1) *
                   glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
        }
    }
    return glm::dvec3(sum) / sum.w;
}

void transform_piece(Piece& piece, const glm::dmat4& matrix) {
    for (Mesh& mesh : piece.meshes) {
        mesh.transform(matrix);
    }
    if (piece.spin) {
        piece.spin->centre_m = matrix * glm::dvec4(piece.spin->centre_m, 1);
        piece.spin->axis = glm::normalize(glm::dmat3(matrix) * piece.spin->axis);
    }
    if (piece.animation) {
        piece.animation = [moved = std::move(piece.animation), matrix, back = glm::inverse(matrix)](
                              double time_s) { return matrix * moved(time_s) * back; };
    }
}

/// The part's own moves, about the origin of `node`.
glm::dmat4 placement_of(const PartSettings& part, const glm::dmat4& model_from_node) {
    const glm::dmat4 turn = glm::mat4_cast(glm::dquat(glm::radians(from_triple(part.rotate_deg))));
    return glm::translate(glm::dmat4(1), from_triple(part.translate)) * model_from_node *
           glm::scale(turn, from_triple(part.scale)) * glm::inverse(model_from_node);
}

class Assembler {
public:
    Assembler(const ObjectSettings& settings, bool is_aircraft, ModelCache& cache)
        : settings_(settings), cache_(cache), forward_(forward_in_model(settings, is_aircraft)),
          main_(cache.model(settings.built_in, settings.file)), parts_(settings.parts) {
        if (settings.built_in == BuiltInModel::light_plane) {
            spin_node("propeller", {.rate_deg_s = light_plane_propeller_deg_s});
        }
        for (int rotor = 0; settings.built_in == BuiltInModel::drone && rotor < 4; ++rotor) {
            spin_node(fmt::format("rotor-{}", rotor),
                      {.axis = {{0, rotor % 3 == 0 ? 1.0 : -1.0, 0}}, .rate_deg_s = drone_rotor_deg_s});
        }
    }

    /// In the model's units and axes.
    std::vector<Piece> pieces() const {
        std::vector<Piece> made = pieces_of(PartSettings{}, main_);
        std::vector<const Model*> models{&main_};
        for (const PartSettings& part : parts_) {
            models.push_back(part.file.empty() ? &main_ : &cache_.model({}, part.file));
            std::ranges::move(pieces_of(part, *models.back()), std::back_inserter(made));
        }
        require_animation(settings_, models);
        return made;
    }

    glm::dmat4 body_from_model() const {
        const glm::dvec3 up = along_axis(settings_.up);
        const glm::dmat3 turn = glm::transpose(glm::dmat3(glm::cross(forward_, up), up, -forward_));
        return glm::scale(glm::dmat4(turn), from_triple(settings_.scale));
    }

private:
    const PartSettings* part_that_takes(const std::string& node) const {
        const auto part = std::ranges::find_if(
            parts_, [&](const PartSettings& other) { return other.file.empty() && other.node == node; });
        return part == parts_.end() ? nullptr : &*part;
    }

    void spin_node(const std::string& node, const SpinSettings& spin) {
        if (part_that_takes(node) == nullptr) {
            parts_.push_back({.node = node});
        }
        for (PartSettings& part : parts_) {
            if (part.file.empty() && part.node == node && !part.spin) {
                part.spin = spin;
            }
        }
    }

    /// A part holds its node and all below it, but for nodes of the main model that other parts take.
    bool holds(const PartSettings& part, const Model& model, int index) const {
        for (; index >= 0; index = model.nodes[index].parent) {
            const std::string& name = model.nodes[index].name;
            if (!name.empty() && name == part.node) {
                return true;
            }
            if (part.file.empty() && part_that_takes(name) != nullptr) {
                return false;
            }
        }
        return part.node.empty();
    }

    static const ModelNode& named_node(const PartSettings& part, const Model& model) {
        std::vector<std::string> names;
        for (const ModelNode& node : model.nodes) {
            if (node.name == part.node) {
                return node;
            }
            if (!node.name.empty()) {
                names.push_back(node.name);
            }
        }
        throw InputError("{}: the model has no node '{}'; {}", part.origin, part.node,
                         names.empty() ? "none of its parts is named, so give a file"
                                       : suggest(part.node, names));
    }

    /// Where the parts that hold this one's parents have moved it.
    glm::dmat4 carried_by_parents(const ModelNode& node) const {
        glm::dmat4 carried(1);
        for (int index = node.parent; index >= 0; index = main_.nodes[index].parent) {
            if (const PartSettings* part = part_that_takes(main_.nodes[index].name)) {
                carried = placement_of(*part, main_.nodes[index].model_from_node) * carried;
            }
        }
        return carried;
    }

    /// One for what is still or spun, and one for each node that the model animates.
    std::vector<Piece> pieces_of(const PartSettings& part, const Model& model) const {
        const ModelNode whole;
        const ModelNode& node = part.node.empty() ? whole : named_node(part, model);
        std::vector<Piece> pieces(1);
        std::map<int, std::size_t> piece_of_node{{-1, 0}};
        for (int index = 0; index < std::ssize(model.nodes); ++index) {
            if (!holds(part, model, index)) {
                continue;
            }
            const int moved = part.spin ? -1 : animated_ancestor(model, index, settings_.animation);
            if (piece_of_node.emplace(moved, pieces.size()).second) {
                pieces.push_back(animated_piece(model, moved, settings_.animation));
            }
            Piece& piece = pieces[piece_of_node[moved]];
            for (Mesh mesh : model.nodes[index].meshes) {
                mesh.transform(model.nodes[index].model_from_node);
                restyle(mesh.material, settings_.material, cache_);
                restyle(mesh.material, part.material, cache_);
                if (mesh.material.opacity > 0) {
                    piece.meshes.push_back(std::move(mesh));
                }
            }
        }
        Piece& piece = pieces.front();
        if (const std::optional<SpinSettings>& spin = part.spin; spin && !piece.meshes.empty()) {
            const glm::dmat4& frame = node.model_from_node;
            piece.spin = {spin->center ? glm::dvec3(frame * glm::dvec4(from_triple(*spin->center), 1))
                                       : middle_of_surface(piece.meshes),
                          spin->axis ? glm::dmat3(frame) * from_triple(*spin->axis) : forward_,
                          spin->rate_deg_s};
        }
        for (Piece& each : pieces) {
            transform_piece(each, (part.file.empty() ? carried_by_parents(node) : glm::dmat4(1)) *
                                      placement_of(part, node.model_from_node));
        }
        return pieces;
    }

    const ObjectSettings& settings_;
    ModelCache& cache_;
    glm::dvec3 forward_;
    const Model& main_;
    std::vector<PartSettings> parts_;
};

/// Fewer meshes are fewer draws. Translucent ones stay apart, so that they can be sorted.
void add_joining_alike(Piece& piece, Mesh mesh) {
    const auto alike = std::ranges::find(piece.meshes, mesh.material, &Mesh::material);
    if (alike == piece.meshes.end() || mesh.material.is_translucent()) {
        piece.meshes.push_back(std::move(mesh));
    } else {
        alike->append(mesh);
    }
}

Box box_around_figure(const Figure& figure) {
    Box whole;
    for (const Piece& piece : figure.pieces) {
        for (const Mesh& mesh : piece.meshes) {
            const Box box = box_around(mesh);
            whole.include(box.least);
            whole.include(box.most);
        }
    }
    return whole;
}

void find_bounding_ball(Figure& figure) {
    figure.centre_m = box_around_figure(figure).centre();
    for (const Piece& piece : figure.pieces) {
        const glm::dvec3 hub_m = piece.spin ? piece.spin->centre_m : figure.centre_m;
        for (const Mesh& mesh : piece.meshes) {
            for (const MeshVertex& vertex : mesh.vertices) {
                figure.radius_m =
                    std::max(figure.radius_m, glm::distance(glm::dvec3(vertex.position), hub_m) +
                                                  glm::distance(hub_m, figure.centre_m));
            }
            constexpr int looks = 256;
            const Box box = piece.animation ? box_around(mesh) : Box{};
            for (int look = 0; piece.animation && look < looks; ++look) {
                const glm::dmat4 moved = piece.animation(piece.animation_s * look / looks);
                for (int corner = 0; corner < 8; ++corner) {
                    figure.radius_m = std::max(
                        figure.radius_m, glm::distance(glm::dvec3(moved * glm::dvec4(box.corner(corner), 1)),
                                                       figure.centre_m));
                }
            }
        }
    }
}

} // namespace

Figure assemble_figure(const ObjectSettings& settings, bool is_aircraft, ModelCache& cache) {
    const Assembler assembler(settings, is_aircraft, cache);
    Figure figure{.pieces = {Piece{}}};
    for (Piece& piece : assembler.pieces()) {
        transform_piece(piece, assembler.body_from_model());
        Piece& home =
            piece.spin || piece.animation
                ? figure.pieces.emplace_back(Piece{{}, piece.spin, piece.animation, piece.animation_s})
                : figure.pieces.front();
        for (Mesh& mesh : piece.meshes) {
            add_joining_alike(home, std::move(mesh));
        }
    }
    const Box box = box_around_figure(figure);
    if (!(glm::distance(box.least, box.most) > 0 && glm::distance(box.least, box.most) < 1e7)) {
        throw InputError("{}: it must have faces, and measure under 10,000 km; check its scale and nodes",
                         settings.origin);
    }
    if (settings.wingspan_m) {
        const double width = box.most.x - box.least.x;
        if (width < 1e-6 * glm::distance(box.least, box.most)) {
            throw InputError("{}: the model has no width to scale to a wingspan; check `forward`",
                             settings.origin);
        }
        for (Piece& piece : figure.pieces) {
            transform_piece(piece, glm::scale(glm::dmat4(1), glm::dvec3(*settings.wingspan_m / width)));
        }
    }
    find_bounding_ball(figure);
    figure.is_convex =
        settings.parts.empty() && settings.file.empty() && settings.built_in <= BuiltInModel::plane;
    return figure;
}

} // namespace flyover

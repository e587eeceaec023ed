#include "scene/model_settings.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace flyover {
namespace {

constexpr std::size_t most_objects = 1000;
constexpr config::Range model_units{-1e6, 1e6};

void declare_switch(config::Table& table, const config::Key& key, std::optional<bool>& value, bool usual) {
    table.boolean(key, usual);
    if (table.has(key.name)) {
        value = usual;
    }
}

void declare_glass(config::Table& table, MaterialSettings& material) {
    table.number({"ior", "", "Glass: the index of refraction; by default 1.5"}, material.ior, {1, 4});
    table.number(
        {"dispersion", "", "Glass: blue's index is ior plus this, and red's ior less it; by default 0"},
        material.dispersion, {0, 0.5});
    declare_switch(table, {"fresnel", "", "Glass: false refracts only"}, material.fresnel, true);
    declare_switch(table, {"thin", "", "Glass: a window, which shows what is really behind it"},
                   material.thin, false);
    declare_switch(table, {"solid", "", "Glass: light bends again as it leaves, as through a ball"},
                   material.solid, false);
    table.require(!(material.thin.value_or(false) && material.solid.value_or(false)), "solid",
                  "glass is thin or solid, not both");
}

/// A key that its type would ignore is more likely a mistake than a wish.
void require_keys_of_type(config::Table& table, MaterialType type) {
    for (const char* name : {"ior", "dispersion", "fresnel", "thin", "solid"}) {
        table.require(type == MaterialType::glass || !table.has(name), name,
                      "only glass has this; remove it or give type = \"glass\"");
    }
    for (const char* name : {"metallic", "clearcoat"}) {
        table.require(type == MaterialType::pbr || !table.has(name), name,
                      "only pbr has this; remove it or give type = \"pbr\"");
    }
}

void declare_material(config::Table& outer, MaterialSettings& material) {
    const config::Key key{"material", "",
                          "With a type, replaces the model's materials; without, changes them"};
    outer.table(key, [&](config::Table& table) {
        table.choice<std::optional<MaterialType>>({"type", "", "How it meets light"}, material.type,
                                                  {{"matte", MaterialType::matte},
                                                   {"pbr", MaterialType::pbr},
                                                   {"mirror", MaterialType::mirror},
                                                   {"glass", MaterialType::glass}});
        table.numbers({"color", "", "Linear red, green and blue; by default 0.6, or 1 for mirror and glass"},
                      material.color, {0, 1});
        table.file({"texture", "", "A picture that multiplies the colour"}, material.texture);
        table.number({"metallic", "", "pbr: 0 is paint and 1 bare metal; by default 0"}, material.metallic,
                     {0, 1});
        table.number({"roughness", "", "0 is polished; by default 0.5, or 0 for mirror and glass"},
                     material.roughness, {0, 1});
        table.number({"clearcoat", "", "pbr: a polished varnish over the rest; by default 0"},
                     material.clearcoat, {0, 1});
        table.number({"opacity", "", "Below 1 it is seen through; by default 1"}, material.opacity, {0, 1});
        table.numbers({"glow", "", "Its own light, where 1 is as bright as white ground; by default none"},
                      material.glow, {0, 1000});
        declare_glass(table, material);
        if (material.type) {
            require_keys_of_type(table, *material.type);
        }
    });
}

void declare_scale(config::Table& table, std::array<double, 3>& scale) {
    const config::Key key{"scale", "",
                          "One factor, or one for each of the model's axes; a negative one mirrors"};
    const auto for_each_axis = [&](config::Table& outer) { outer.numbers(key, scale, model_units); };
    const auto for_all_axes = [&](config::Table& outer) {
        double factor = 1;
        outer.number(key, factor, model_units);
        scale.fill(factor);
    };
    table.either(key.name, config::Kind::array, for_each_axis, for_all_axes);
    table.require(std::ranges::all_of(scale, [](double factor) { return std::abs(factor) >= 1e-6; }),
                  key.name, "a scale of 0 leaves nothing to draw; give at least 0.000001");
}

void declare_spin(config::Table& table, SpinSettings& spin) {
    table.numbers({"axis", "", "In the part's own axes; by default the model's forward axis"}, spin.axis,
                  model_units);
    table.require(!spin.axis || std::hypot((*spin.axis)[0], (*spin.axis)[1], (*spin.axis)[2]) > 1e-6, "axis",
                  "give a direction, such as [0, 0, 1]");
    table.numbers({"center", "", "A point on the axis, in the part's own axes; by default its middle"},
                  spin.center, model_units);
    table.number({"rate", "degrees/s", "Positive is clockwise, looking along the axis"}, spin.rate_deg_s,
                 {-1e6, 1e6});
}

void declare_part(config::Table& table, PartSettings& part) {
    part.origin = table.origin("");
    table.file({"file", "", "A model to add"}, part.file);
    table.text({"node", "", "A named part of `file`, or without one of the main model"}, part.node);
    table.require(!part.file.empty() || !part.node.empty(), "", "give this part a file or a node");
    table.numbers({"translate", "", "In the model's units and axes"}, part.translate, model_units);
    table.numbers({"rotate", "degrees", "About the part's own X, then Y, then Z"}, part.rotate_deg,
                  {-360, 360});
    declare_scale(table, part.scale);
    declare_material(table, part.material);
    table.optional_table({"spin", "", "Turns it without end; a fast part blurs into a disc"}, part.spin,
                         declare_spin);
}

void declare_model_source(config::Table& table, ObjectSettings& object) {
    static const std::map<std::string, BuiltInModel> built_in{{"sphere", BuiltInModel::sphere},
                                                              {"box", BuiltInModel::box},
                                                              {"plane", BuiltInModel::plane},
                                                              {"light-plane", BuiltInModel::light_plane},
                                                              {"paraglider", BuiltInModel::paraglider},
                                                              {"glider", BuiltInModel::glider},
                                                              {"drone", BuiltInModel::drone}};
    const config::Key key{
        "model", "",
        R"(An OBJ, glTF or GLB file, or "sphere", "box", "plane", "light-plane", "paraglider", "glider" or "drone")"};
    std::string name;
    table.text(key, name);
    if (built_in.contains(name)) {
        object.built_in = built_in.at(name);
    } else if (table.has(key.name)) {
        table.file(key, object.file);
        table.require(object.file.has_extension(), key.name, fmt::format("give one of these: {}", key.help));
    }
    table.text({"animation", "",
                R"(Which of a glTF's node animations play, each in a loop: "all", "none", or one's name)"},
               object.animation);
    table.list({"part", "", "A piece with its own place, material or spin"}, object.parts, declare_part);
}

void declare_model_axes(config::Table& table, ObjectSettings& object) {
    std::vector<std::pair<std::string, Axis>> axes{{"+x", Axis::plus_x}, {"-x", Axis::minus_x},
                                                   {"+y", Axis::plus_y}, {"-y", Axis::minus_y},
                                                   {"+z", Axis::plus_z}, {"-z", Axis::minus_z}};
    table.choice({"up", "", "The model's axis that points up"}, object.up, axes);
    axes.emplace_back("auto", Axis::automatic);
    table.choice(
        {"forward", "", "The model's axis that faces the heading; auto is -z, or +z for a glTF aircraft"},
        object.forward, axes);
    const auto letter = [](Axis axis) { return (static_cast<int>(axis) + 1) / 2; };
    table.require(letter(object.forward) != letter(object.up), "forward",
                  "forward and up must be different axes; give up as well");
}

void declare_common_object_keys(config::Table& table, ObjectSettings& object) {
    object.origin = table.origin("model");
    declare_model_source(table, object);
    declare_model_axes(table, object);
    declare_scale(table, object.scale);
    declare_material(table, object.material);
    table.choice(
        {"reflections", "", "What it mirrors: the sky alone, or the live scene drawn from its middle"},
        object.dynamic_reflections, {{"sky", false}, {"dynamic", true}});
    declare_position(table, {"position", "", "Where its origin stands, if nothing moves it"},
                     object.rest.position);
    declare_key_angles(table, object.rest);
}

bool has_file_part(const ObjectSettings& object) {
    return std::ranges::any_of(object.parts, [](const PartSettings& part) { return !part.file.empty(); });
}

void declare_object(config::Table& table, ObjectSettings& object) {
    declare_common_object_keys(table, object);
    declare_pose_keys(table, object.keys);
    table.require(table.has("model") || has_file_part(object), "",
                  R"(give it a model, such as model = "teapot.obj" or "sphere")");
}

void declare_aircraft(config::Table& table, ObjectSettings& aircraft, bool has_flight) {
    declare_common_object_keys(table, aircraft);
    table.number({"wingspan", "m", "Scales it to this width; by default the model's units are metres"},
                 aircraft.wingspan_m, {0.01, 10'000});
    table.require(!table.has("wingspan") || !table.has("scale"), "wingspan",
                  "give wingspan or scale, not both");
    for (const char* name : {"position", "heading", "pitch", "roll"}) {
        table.require(!has_flight || !table.has(name), name, "[flight] moves the aircraft, so remove this");
    }
    if (!table.has("model") && !has_file_part(aircraft)) {
        aircraft.built_in = BuiltInModel::light_plane;
    }
}

} // namespace

void declare_model_keys(config::Table& root, ModelSettings& models) {
    root.list({"object", "", "A model or shape, still or keyed"}, models.objects, declare_object);
    root.limit_count("object", models.objects.size(), most_objects, "objects", "join some into one model");
    root.optional_table({"aircraft", "", "What flies the flight; empty, it is the built-in light plane"},
                        models.aircraft, [&](config::Table& table, ObjectSettings& aircraft) {
                            declare_aircraft(table, aircraft, root.has("flight"));
                        });
}

} // namespace flyover

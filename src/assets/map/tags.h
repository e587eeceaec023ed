#pragma once

#include <glm/vec3.hpp>

#include <optional>
#include <string>
#include <string_view>

namespace flyover {

/// OpenStreetMap's tags of one element. Only those that flyover reads are kept.
class Tags {
public:
    Tags() = default;
    Tags(std::initializer_list<std::pair<std::string_view, std::string_view>> tags);

    void add(std::string_view key, std::string_view value);

    /// Empty if the key is absent.
    std::string_view operator[](std::string_view key) const;
    /// Whether it is present, and is not "no".
    bool has(std::string_view key) const;
    /// Whether any of a list such as "landuse=forest natural=wood" is among them.
    bool match(std::string_view list) const;
    /// The number that a value starts with, whether with a point or a comma.
    std::optional<float> number(std::string_view key) const;
    /// A positive length typed as `12`, `12 m`, `12,5`, `40 ft` or `40'6"`.
    std::optional<float> length_m(std::string_view key) const;
    /// The linear form of `#rgb`, `#rrggbb` or a common name.
    std::optional<glm::vec3> color(std::string_view key) const;

    /// Whether they say that the element is anything that could be drawn.
    bool name_a_feature() const;
    /// Whether a closed way with these tags is a surface, and not a loop of road or hedge.
    bool name_an_area() const;
    /// The same whatever their order.
    std::size_t hash() const;

private:
    /// A line of "key=value" for each, and a newline before the first. A map has millions of these.
    std::string text_;
};

} // namespace flyover

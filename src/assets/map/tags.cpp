#include "assets/map/tags.h"

#include "core/text.h"

#include <glm/common.hpp>
#include <glm/gtc/color_space.hpp>

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace flyover {

namespace {

constexpr std::array feature_keys{"aeroway", "amenity", "barrier", "building", "building:part",
                                  "highway", "landuse", "leisure", "man_made", "natural",
                                  "place",   "power",   "railway", "waterway"};

bool is_read(std::string_view key) {
    static const std::set<std::string_view> details{"area",
                                                    "bridge",
                                                    "building:colour",
                                                    "building:levels",
                                                    "building:material",
                                                    "building:min_level",
                                                    "covered",
                                                    "ele",
                                                    "generator:source",
                                                    "genus",
                                                    "height",
                                                    "indoor",
                                                    "intermittent",
                                                    "junction",
                                                    "lanes",
                                                    "layer",
                                                    "leaf_cycle",
                                                    "leaf_type",
                                                    "location",
                                                    "min_height",
                                                    "name",
                                                    "oneway",
                                                    "parking",
                                                    "population",
                                                    "roof:colour",
                                                    "roof:direction",
                                                    "roof:height",
                                                    "roof:levels",
                                                    "roof:material",
                                                    "roof:orientation",
                                                    "roof:shape",
                                                    "species",
                                                    "sport",
                                                    "surface",
                                                    "tracktype",
                                                    "tunnel",
                                                    "water",
                                                    "width"};
    return details.contains(key) || std::ranges::find(feature_keys, key) != feature_keys.end();
}

/// Takes the number off the front of `text`.
std::optional<float> take_number(std::string_view& text) {
    std::string digits(text.substr(0, text.find_first_not_of("+-0123456789.,")));
    text = trimmed(text.substr(digits.size()));
    std::ranges::replace(digits, ',', '.');
    return parse_number<float>(digits);
}

} // namespace

Tags::Tags(std::initializer_list<std::pair<std::string_view, std::string_view>> tags) {
    for (const auto& [key, value] : tags) {
        add(key, value);
    }
}

void Tags::add(std::string_view key, std::string_view value) {
    if (is_read(key)) {
        value = trimmed(value);
        text_.append(text_.empty() ? "\n" : "")
            .append(key)
            .append("=")
            .append(value.substr(0, value.find('\n')))
            .append("\n");
    }
}

std::size_t Tags::hash() const {
    std::size_t sum = 0;
    for (const std::string_view line : split(text_, '\n')) {
        sum += std::hash<std::string_view>()(line);
    }
    return sum;
}

std::string_view Tags::operator[](std::string_view key) const {
    const std::string_view text = text_;
    for (std::size_t start = 1; start < text.size();) {
        const std::string_view line = text.substr(start, text.find('\n', start) - start);
        if (line.size() > key.size() && line[key.size()] == '=' && line.starts_with(key)) {
            return line.substr(key.size() + 1);
        }
        start += line.size() + 1;
    }
    return {};
}

bool Tags::has(std::string_view key) const {
    const std::string_view value = (*this)[key];
    return !value.empty() && value != "no";
}

bool Tags::match(std::string_view list) const {
    while (!list.empty()) {
        const std::string_view tag = list.substr(0, list.find(' '));
        const std::size_t equals = tag.find('=');
        if ((*this)[tag.substr(0, equals)] == tag.substr(equals + 1)) {
            return true;
        }
        list.remove_prefix(std::min(tag.size() + 1, list.size()));
    }
    return false;
}

std::optional<float> Tags::number(std::string_view key) const {
    std::string_view text = (*this)[key];
    return take_number(text);
}

std::optional<float> Tags::length_m(std::string_view key) const {
    constexpr float foot_m = 0.3048F;
    std::string_view text = (*this)[key];
    const std::optional<float> length = take_number(text);
    if (!length || *length <= 0) {
        return std::nullopt;
    }
    if (text.starts_with('\'') || text.starts_with('f')) {
        text = trimmed(text.substr(1));
        return foot_m * (*length + take_number(text).value_or(0) / 12);
    }
    return text.starts_with("cm") ? *length / 100 : *length;
}

std::optional<glm::vec3> Tags::color(std::string_view key) const {
    // What mappers mean by the names, which is far duller than the web's colours.
    static const std::map<std::string, std::string> named{
        {"beige", "d8c8a8"},     {"black", "38383a"},     {"blue", "6884a8"},     {"brown", "7c5c46"},
        {"cream", "e6dcc0"},     {"darkgray", "58585a"},  {"darkgrey", "58585a"}, {"darkred", "7c3c32"},
        {"gray", "8c8c8c"},      {"green", "68907a"},     {"grey", "8c8c8c"},     {"lightblue", "a8c0d0"},
        {"lightgray", "bcbcbc"}, {"lightgrey", "bcbcbc"}, {"maroon", "743c36"},   {"orange", "cc8450"},
        {"pink", "d8aca0"},      {"red", "a85440"},       {"silver", "b4b6b8"},   {"tan", "c0a482"},
        {"white", "e6e4de"},     {"yellow", "dcc47c"}};
    std::string text = lowercase((*this)[key]);
    text = named.contains(text) ? named.at(text) : text.substr(text.starts_with('#') ? 1 : 0);
    if ((text.size() != 3 && text.size() != 6) ||
        text.find_first_not_of("0123456789abcdef") != std::string::npos) {
        return std::nullopt;
    }
    const std::size_t digits = text.size() / 3;
    const auto code = [&](int channel) {
        return std::stoi(text.substr(channel * digits, digits), nullptr, 16);
    };
    return glm::convertSRGBToLinear(glm::vec3(code(0), code(1), code(2)) / (digits == 1 ? 15.0F : 255.0F));
}

bool Tags::name_a_feature() const {
    return std::ranges::any_of(feature_keys, [&](std::string_view key) { return has(key); });
}

bool Tags::name_an_area() const {
    if (!(*this)["area"].empty()) {
        return has("area");
    }
    if (has("building") || has("landuse") ||
        match("waterway=riverbank waterway=dock natural=water amenity=parking")) {
        return true;
    }
    return !has("highway") && !has("railway") && !has("waterway") &&
           (!has("barrier") || has("leisure") || has("natural")) &&
           !match("natural=coastline natural=tree_row natural=cliff aeroway=runway aeroway=taxiway "
                  "leisure=track power=line");
}

} // namespace flyover

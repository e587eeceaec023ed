#include "film/sweep/report.h"

#include "core/embedded.h"
#include "core/error.h"
#include "core/files.h"
#include "core/process.h"
#include "core/text.h"

#include <nlohmann/json.hpp>

namespace flyover {

const EmbeddedFiles& embedded_sweep_page();

namespace {

using OrderedJson = nlohmann::ordered_json;

std::string one_line(const OrderedJson& value) {
    return std::string(trimmed(json_text(value, -1)));
}

/// Numbers as numbers, and switches as booleans.
OrderedJson typed_value(const std::string& text) {
    if (const std::optional<double> number = parse_number<double>(text)) {
        return *number;
    }
    return text == "true" || text == "false" ? OrderedJson(text == "true") : OrderedJson(text);
}

/// A base-36 digit for each bar. Square roots keep small bars visible beside a spike.
std::string histogram_digits(const PictureMeasures& measures) {
    const double tallest = std::ranges::max(measures.histogram);
    std::string digits;
    for (const double share : measures.histogram) {
        digits += "0123456789abcdefghijklmnopqrstuvwxyz"[static_cast<int>(
            std::ceil(35 * std::sqrt(share / tallest)))];
    }
    return digits;
}

/// File names are users' text, and must not be able to end the script element that holds them.
std::string safe_in_script(const std::string& json) {
    std::string safe;
    for (const char letter : json) {
        safe += letter == '<' ? "\\u003c" : std::string(1, letter);
    }
    return safe;
}

std::string look_options(const ToneValues& look) {
    std::vector<std::string> words;
    for (const auto& [name, value] : look) {
        words.insert(words.end(), {tone_option_name(name), value});
    }
    return shell_line(words);
}

} // namespace

std::string measures_text(const std::string& source, const std::vector<SweptPicture>& pictures) {
    OrderedJson entries = OrderedJson::array();
    for (const SweptPicture& picture : pictures) {
        OrderedJson image{{"file", picture.file}, {"source", source}};
        for (const char* name : {"operator", "metering", "key", "ev", "exposure", "gamma", "white", "bloom",
                                 "dither", "dehaze", "white_balance", "contrast", "saturation"}) {
            image[name] = typed_value(picture.tone.at(name));
        }
        for (const char* name : {"lut", "ocio", "display", "view"}) {
            image[name] = picture.tone.contains(name) ? OrderedJson(picture.tone.at(name)) : nullptr;
        }
        if (image["white"].is_string()) {
            image["white"] = nullptr;
        }
        image["clipped"] = picture.measures.clipped;
        image["crushed"] = picture.measures.crushed;
        image["mean"] = picture.measures.mean;
        entries.push_back({{"image", image},
                           {"histogram", histogram_digits(picture.measures)},
                           {"badness", picture.measures.badness()}});
    }
    return one_line(entries);
}

void SweepReport::add(const std::filesystem::path& measures_file, const SweepCommandLine& command) try {
    const OrderedJson entries = OrderedJson::parse(read_file(measures_file));
    OrderedJson looks = OrderedJson::array();
    for (std::size_t look = 0; look < badness_.size(); ++look) {
        const OrderedJson& image = entries.at(look).at("image");
        badness_[look] += entries.at(look).at("badness").get<double>();
        images_.append(images_.empty() ? "\n    " : ",\n    ").append(one_line(image));
        const auto rounded = [&](const char* name) {
            return std::round(image.at(name).get<double>() * 1e4) / 1e4;
        };
        looks.push_back(
            {rounded("clipped"), rounded("crushed"), rounded("mean"), entries.at(look).at("histogram")});
    }
    page_sources_.append(page_sources_.empty() ? "" : ",\n")
        .append(one_line({{"name", entries.at(0).at("image").at("source")},
                          {"command", {command.before, command.after}},
                          {"looks", looks}}));
} catch (const OrderedJson::exception&) {
    throw InputError("{}: is damaged; remove it and run the sweep again with --resume",
                     measures_file.string());
}

std::size_t SweepReport::suggested_look() const {
    return std::ranges::min_element(badness_) - badness_.begin();
}

std::string SweepReport::json() const {
    OrderedJson suggested{{"folder", grid_.folders[suggested_look()]}};
    for (const auto& [name, value] : grid_.looks[suggested_look()]) {
        suggested[name] = is_free_text(name) ? OrderedJson(value) : typed_value(value);
    }
    suggested["options"] = look_options(grid_.looks[suggested_look()]);
    return fmt::format("{{\n  \"images\": [{}\n  ],\n  \"suggested\": {}\n}}\n", images_,
                       one_line(suggested));
}

std::string SweepReport::page() const {
    OrderedJson axes;
    for (const SweepAxis& axis : grid_.axes) {
        OrderedJson labels;
        for (const std::string& value : axis.values) {
            labels.push_back(axis.label(value));
        }
        axes.push_back({{"name", axis.name}, {"values", labels}});
    }
    OrderedJson options;
    for (const ToneValues& look : grid_.looks) {
        options.push_back(look_options(look));
    }
    const std::string data = fmt::format(
        R"({{"axes":{},"options":{},"folders":{},"suggested":{},"sources":[{}]}})", one_line(axes),
        one_line(options), one_line(grid_.folders), suggested_look(), page_sources_);
    const EmbeddedFiles& files = embedded_sweep_page();
    return fmt::format(fmt::runtime(files.at("index.html")), fmt::arg("style", files.at("sweep.css")),
                       fmt::arg("data", safe_in_script(data)), fmt::arg("script", files.at("sweep.js")));
}

} // namespace flyover

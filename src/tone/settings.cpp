#include "tone/settings.h"

#include "core/error.h"
#include "core/log.h"
#include "core/suggest.h"
#include "core/text.h"
#include "tone/color_transform.h"

#include <algorithm>
#include <cstdlib>

namespace flyover {
namespace {

template <typename Value>
using NamedValues = std::vector<std::pair<std::string, Value>>;

NamedValues<ToneOperator> operator_names() {
    return {{"camera", ToneOperator::camera},     {"photo", ToneOperator::photo},
            {"neutral", ToneOperator::neutral},   {"agx", ToneOperator::agx},
            {"aces", ToneOperator::aces},         {"hable", ToneOperator::hable},
            {"reinhard", ToneOperator::reinhard}, {"reinhard-luminance", ToneOperator::reinhard_luminance},
            {"linear", ToneOperator::linear},     {"false-color", ToneOperator::false_color}};
}

NamedValues<Metering> metering_names() {
    return {{"smooth", Metering::smooth},
            {"locked", Metering::locked},
            {"frame", Metering::frame},
            {"none", Metering::none}};
}

NamedValues<bool> switch_names() {
    return {{"true", true}, {"false", false}, {"on", true}, {"off", false}, {"1", true}, {"0", false}};
}

constexpr config::Range key_range{1e-4, 100};
constexpr config::Range ev_range{-40, 40};
constexpr config::Range exposure_range{1e-12, 1e12};
constexpr config::Range gamma_range{0.1, 10};
constexpr config::Range bloom_range{0, 1};
constexpr config::Range white_range{0.01, 1e6};
constexpr config::Range luminance_limits{1e-9, 1e12};
constexpr config::Range tone_time_range{0, 1e6};
constexpr config::Range adaptation_range{0.1, 600};
constexpr config::Range dehaze_range{0, 1};
constexpr config::Range white_balance_range{2000, 15000};
constexpr config::Range contrast_range{0.25, 4};
constexpr config::Range saturation_range{0, 4};

/// A key that takes a number, keyed or not, or one word that stands for having none.
void declare_number_or_word(config::Table& table, const config::Key& key, const std::string& word,
                            ToneSettings& tone, std::optional<double> ToneSettings::*member,
                            config::Range range) {
    table.either(
        key.name, config::Kind::text,
        [&](config::Table& same) {
            bool chosen = true;
            same.choice(key, chosen, {{word, true}});
        },
        [&](config::Table& same) { tone.keyed.number(same, key, tone, member, range); });
}

/// Its keys add to `ev`, which the command line changes, and may give their value as `ev`.
void declare_ev(config::Table& table, ToneSettings& tone) {
    const auto declare_key = [](config::Table& item, config::CurveKey& key) {
        item.number({"time", "s", "When the key applies"}, key.time_s, tone_time_range);
        item.number({"value", "stops", "Eases from key to key"}, key.value, ev_range);
        item.number({"ev", "stops", "Another name for value"}, key.value, ev_range);
        item.require(!item.has("ev") || !item.has("value"), "ev", "is another name for value; give only one");
    };
    table.either(
        "ev", config::Kind::array,
        [&](config::Table& same) {
            same.list({"ev", "", "A list of keys changes it over time"}, tone.ev_keys, declare_key);
        },
        [&](config::Table& same) {
            same.number({"ev", "stops", "Each stop doubles the light"}, tone.ev, ev_range);
        });
    table.require(config::is_in_order(tone.ev_keys), "ev", "give each key a later time than the one before");
}

void declare_grade(config::Table& table, ToneSettings& tone) {
    tone.keyed.number(table, {"dehaze", "", "The share of the veil of haze to take out; try 0.8"}, tone,
                      &ToneSettings::dehaze, dehaze_range);
    tone.keyed.number(table, {"white_balance", "K", "The light that is shown as white; higher is warmer"},
                      tone, &ToneSettings::white_balance_k, white_balance_range);
    tone.keyed.number(table, {"contrast", "", "Multiplies the stops from middle grey"}, tone,
                      &ToneSettings::contrast, contrast_range);
    tone.keyed.number(table, {"saturation", "", "0 is black and white"}, tone, &ToneSettings::saturation,
                      saturation_range);
    table.file({"lut", "", "A .cube file for the encoded picture"}, tone.lut);
    table.file({"ocio", "", "An OpenColorIO config, whose view replaces the operator and the gamma"},
               tone.ocio.config);
    table.text({"display", "", "Of that config; by default its first"}, tone.ocio.display);
    table.text({"view", "", "Of that display; by default its first"}, tone.ocio.view);
}

void declare_tone_table(config::Table& table, ToneSettings& tone) {
    table.choice({"operator", "", "The curve from light to display"}, tone.curve, operator_names());
    table.choice({"metering", "", "How exposure follows the light"}, tone.metering, metering_names());
    declare_number_or_word(table, {"key", "", "What the average becomes; auto keeps nights dark"}, "auto",
                           tone, &ToneSettings::key, key_range);
    declare_ev(table, tone);
    tone.keyed.number(table, {"exposure", "", "A positive factor on the light"}, tone,
                      &ToneSettings::exposure, {-exposure_range.most, exposure_range.most});
    table.require(tone.keyed.least("exposure", tone.exposure) >= exposure_range.least, "exposure",
                  "must be a positive factor; to darken by stops, use ev");
    declare_number_or_word(table, {"gamma", "", "Encodes as v^(1/gamma), or by the sRGB curve"}, "srgb", tone,
                           &ToneSettings::gamma, gamma_range);
    tone.keyed.number(table, {"bloom", "", "The share of light that the lens scatters; try 0.04"}, tone,
                      &ToneSettings::bloom, bloom_range);
    table.boolean({"dither", "", "Hides banding in 8-bit pictures"}, tone.dither);
    tone.keyed.number(table, {"white", "", "The value at which Reinhard burns out; by default none does"},
                      tone, &ToneSettings::white, white_range);
    table.numbers({"luminance_range", "cd/m²", "Holds the metered average; by default it is free"},
                  tone.luminance_range, luminance_limits);
    table.require(!tone.luminance_range || tone.luminance_range->front() <= tone.luminance_range->back(),
                  "luminance_range", "give the lower luminance first");
    table.number({"meter_time", "s", "When locked metering looks"}, tone.meter_time_s, tone_time_range);
    table.number({"adaptation", "s", "The time between smooth metering's readings"}, tone.adaptation_s,
                 adaptation_range);
    declare_grade(table, tone);
}

template <typename Value>
std::string name_of_value(const NamedValues<Value>& names, Value value) {
    return std::ranges::find(names, value, &std::pair<std::string, Value>::second)->first;
}

/// One value as the command line gives it.
struct ToneOption {
    std::string option;
    std::string text;

    template <typename Value>
    Value choice(const NamedValues<Value>& names) const {
        std::vector<std::string> known;
        for (const auto& [name, value] : names) {
            if (name == text) {
                return value;
            }
            known.push_back(name);
        }
        throw InputError("{}: unknown value '{}'; {}", option, text, suggest(text, known));
    }

    double number(config::Range range, std::string_view advice = "") const {
        const std::optional<double> value = parse_number<double>(text);
        if (!value || *value < range.least || *value > range.most) {
            throw InputError("{}: '{}' is not a number from {:g} to {:g}{}", option, text, range.least,
                             range.most, advice);
        }
        return *value;
    }

    std::optional<double> number_or(std::string_view word, config::Range range) const {
        return text == word ? std::nullopt : std::optional(number(range, fmt::format(", nor '{}'", word)));
    }

    std::optional<std::array<double, 2>> luminance_range() const {
        if (text == "none") {
            return std::nullopt;
        }
        const std::vector<std::string> ends = split_trimmed(text, ',');
        if (ends.size() != 2) {
            throw InputError("{}: '{}' is not two luminances; write them as 0.1,2", option, text);
        }
        const double least = ToneOption{option, ends.front()}.number(luminance_limits);
        return std::array{least, ToneOption{option, ends.back()}.number({least, luminance_limits.most})};
    }

    std::string name() const {
        if (text.empty()) {
            throw InputError("{}: is empty; give a name, or leave the option out", option);
        }
        return text;
    }

    std::filesystem::path file() const { return text == "none" ? "" : name(); }

    Veil veil() const {
        std::vector<std::string> parts = split_trimmed(text, ',');
        parts.resize(4);
        const auto part = [&](int index, double most) {
            return ToneOption{option, parts[index]}.number({0, most});
        };
        return {{part(0, 1e60), part(1, 1e60), part(2, 1e60)}, part(3, 0.99)};
    }
};

void apply_grade_value(ToneSettings& tone, const std::string& name, const ToneOption& value) {
    if (name == "dehaze") {
        tone.dehaze = value.number(dehaze_range);
    } else if (name == "veil") {
        tone.veil = value.veil();
    } else if (name == "white_balance") {
        tone.white_balance_k = value.number(white_balance_range, "; it is in kelvin");
    } else if (name == "contrast") {
        tone.contrast = value.number(contrast_range);
    } else if (name == "saturation") {
        tone.saturation = value.number(saturation_range);
    } else if (name == "lut") {
        tone.lut = value.file();
    } else if (name == "ocio") {
        tone.ocio.config = value.file();
    } else if (name == "display") {
        tone.ocio.display = value.name();
    } else if (name == "view") {
        tone.ocio.view = value.name();
    } else if (name == "input_space") {
        tone.ocio.input_space = value.name();
    } else {
        throw InputError("unknown tone setting '{}'; use a newer flyover", name);
    }
}

/// Names mean nothing without a config, which other programs too take from the environment.
void find_ocio_config(OcioSettings& ocio) {
    if (!ocio.config.empty() ||
        (ocio.display.empty() && ocio.input_space.empty() && (ocio.view.empty() || ocio.view == "none"))) {
        return;
    }
    const char* config = std::getenv("OCIO"); // NOLINT(concurrency-mt-unsafe)
    if (config == nullptr || *config == 0) {
        throw InputError("a display, view or input space needs an OpenColorIO config; add --ocio CONFIG");
    }
    ocio.config = config;
}

void apply_tone_value(ToneSettings& tone, const std::string& name, const std::string& text) {
    const ToneOption value{tone_option_name(name), text};
    if (name != "exposure") {
        tone.keyed.erase(name);
    }
    if (name == "operator") {
        tone.curve = value.choice(operator_names());
    } else if (name == "metering") {
        tone.metering = value.choice(metering_names());
    } else if (name == "key") {
        tone.key = value.number_or("auto", key_range);
    } else if (name == "ev") {
        tone.ev += value.number(ev_range);
    } else if (name == "exposure") {
        const double factor =
            value.number(exposure_range, "; it is a positive factor, so for stops use --ev");
        tone.exposure *= factor;
        tone.keyed.scale(name, factor);
    } else if (name == "gamma") {
        tone.gamma = value.number_or("srgb", gamma_range);
    } else if (name == "white") {
        tone.white = value.number_or("none", white_range);
    } else if (name == "bloom") {
        tone.bloom = value.number(bloom_range);
    } else if (name == "dither") {
        tone.dither = value.choice(switch_names());
    } else if (name == "luminance_range") {
        tone.luminance_range = value.luminance_range();
    } else if (name == "meter_time") {
        tone.meter_time_s = value.number(tone_time_range);
    } else if (name == "adaptation") {
        tone.adaptation_s = value.number(adaptation_range);
    } else if (name == "absolute_light") {
        tone.absolute_light = value.choice(switch_names());
    } else {
        apply_grade_value(tone, name, value);
    }
}

} // namespace

ToneSettings ToneSettings::at(double time_s) const {
    ToneSettings fixed = keyed.at(*this, time_s);
    fixed.keyed = {};
    fixed.ev_keys.clear();
    fixed.ev += ev_keys.empty() ? 0 : config::value_at(ev_keys, time_s);
    return fixed;
}

void declare_tone_keys(config::Table& root, ToneSettings& tone) {
    root.table({"tone", "", "How light becomes a picture"},
               [&](config::Table& table) { declare_tone_table(table, tone); });
}

ToneValues tone_values(const ToneSettings& tone) {
    const auto spell = [](std::optional<double> value, const char* word = "") {
        return value ? fmt::format("{}", *value) : word;
    };
    const auto& range = tone.luminance_range;
    ToneValues values{
        {"operator", name_of_value(operator_names(), tone.curve)},
        {"metering", name_of_value(metering_names(), tone.metering)},
        {"key", spell(tone.key, "auto")},
        {"ev", spell(tone.ev)},
        {"exposure", spell(tone.exposure)},
        {"gamma", spell(tone.gamma, "srgb")},
        {"white", spell(tone.white, "none")},
        {"bloom", spell(tone.bloom)},
        {"meter_time", spell(tone.meter_time_s)},
        {"adaptation", spell(tone.adaptation_s)},
        {"absolute_light", name_of_value(switch_names(), tone.absolute_light)},
        {"dither", name_of_value(switch_names(), tone.dither)},
        {"luminance_range", range ? fmt::format("{},{}", range->front(), range->back()) : "none"},
        {"dehaze", spell(tone.dehaze)},
        {"white_balance", spell(tone.white_balance_k)},
        {"contrast", spell(tone.contrast)},
        {"saturation", spell(tone.saturation)},
        {"lut", tone.lut},
        {"ocio", tone.ocio.config},
        {"display", tone.ocio.display},
        {"view", tone.ocio.view},
        {"input_space", tone.ocio.input_space}};
    std::erase_if(values, [](const auto& entry) { return entry.second.empty(); });
    if (const std::optional<Veil>& veil = tone.veil) {
        values["veil"] =
            fmt::format("{},{},{},{}", veil->light[0], veil->light[1], veil->light[2], veil->share);
    }
    return values;
}

ToneSettings with_tone_values(ToneSettings tone, const ToneValues& values) {
    if (values.contains("ocio")) {
        // Another config has other names.
        tone.ocio = {};
    } else if (values.contains("operator") && !values.contains("display") && tone.ocio.has_view()) {
        tone.ocio.view = "none";
    }
    for (const auto& [name, text] : values) {
        apply_tone_value(tone, name, text);
    }
    return tone;
}

ToneSettings resolve_tone(const ToneSettings& tone, const ToneValues& values) {
    ToneSettings resolved = with_tone_values(tone, values);
    if (resolved.white && resolved.curve != ToneOperator::reinhard &&
        resolved.curve != ToneOperator::reinhard_luminance) {
        warn("white: has no effect without the operator reinhard or reinhard-luminance");
    }
    find_ocio_config(resolved.ocio);
    // An EXR records them, and may be read from any folder.
    for (std::filesystem::path* file : {&resolved.lut, &resolved.ocio.config}) {
        *file = file->empty() ? *file : std::filesystem::absolute(*file).lexically_normal();
    }
    if (!resolved.lut.empty()) {
        lut_transform(resolved.lut);
    }
    if (resolved.ocio.has_view()) {
        view_transform(resolved.ocio);
        if (values.contains("operator") || values.contains("gamma")) {
            warn("the operator and the gamma have no effect with an OpenColorIO view; add --view none");
        }
    }
    return resolved;
}

bool is_free_text(std::string_view name) {
    return name == "lut" || name == "ocio" || name == "display" || name == "view" || name == "input_space";
}

std::string tone_option_name(std::string name) {
    std::ranges::replace(name, '_', '-');
    return "--" + name;
}

} // namespace flyover

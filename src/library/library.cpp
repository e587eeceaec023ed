#include "compare/heat_map.h"
#include "compare/json.h"
#include "core/files.h"
#include "harness/judge.h"
#include "harness/report.h"
#include "harness/variants.h"
#include "image/decoders.h"
#include "image/exr_writer.h"
#include "image/png_writer.h"

#include <flyover/compare.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <cstring>

namespace flyover {
namespace {

template <typename Stored>
float sample_in_memory(const char* row, std::size_t index, float unit) {
    Stored sample{};
    std::memcpy(&sample, row + index * sizeof sample, sizeof sample);
    return sample / unit;
}

StoredImage stored_image(const ImageView& view, const std::string& layer) {
    if (!view.file.empty()) {
        return read_image(view.file, {.layer = layer, .extra_channels = true});
    }
    const int bits = view.sample == ImageView::Sample::uint8    ? 8
                     : view.sample == ImageView::Sample::uint16 ? 16
                                                                : 32;
    const std::size_t packed_row_bytes = static_cast<std::size_t>(view.width) * view.channels * bits / 8;
    if (view.pixels == nullptr || view.channels < 1 || view.channels > 4 ||
        std::min(view.width, view.height) < 1 || (view.row_bytes != 0 && view.row_bytes < packed_row_bytes)) {
        throw InputError("an image in memory of {}x{} with {} channels cannot be compared; give it pixels, 1 "
                         "to 4 channels and whole rows",
                         view.width, view.height, view.channels);
    }
    const PixelWindow window = checked_image_window(0, 0, view.width, view.height);
    StoredImage image{.color = Image(view.width, view.height, view.channels < 3 ? 1 : 3),
                      .alpha = view.channels % 2 == 0 ? Image(view.width, view.height, 1) : Image(),
                      .linear = bits == 32,
                      .bits = bits,
                      .data_window = window,
                      .display_window = window};
    for (int y = 0; y < view.height; ++y) {
        const char* row =
            static_cast<const char*>(view.pixels) +
            (view.top_first ? y : view.height - 1 - y) * std::max(view.row_bytes, packed_row_bytes);
        for (int i = 0; i < view.width * view.channels; ++i) {
            const int x = i / view.channels;
            const int channel = i % view.channels;
            (channel < image.color.channels ? image.color.at(x, y)[channel] : *image.alpha.at(x, y)) =
                bits == 8    ? sample_in_memory<std::uint8_t>(row, i, 255)
                : bits == 16 ? sample_in_memory<std::uint16_t>(row, i, 65535)
                             : sample_in_memory<float>(row, i, 1);
        }
    }
    return image;
}

std::string file_bytes_of(const ImageView& view) {
    if (!view.file.empty()) {
        return read_file(view.file);
    }
    const StoredImage image = stored_image(view, "");
    if (!image.linear) {
        return encode_png(picture_from(image.color, image.bits), {.alpha = image.alpha});
    }
    std::vector<ExrChannelGroup> groups{{&image.color, image.color.channels == 1
                                                           ? std::vector<std::string>{"Y"}
                                                           : std::vector<std::string>{"R", "G", "B"}}};
    if (!image.alpha.empty()) {
        groups.push_back({&image.alpha, {"A"}});
    }
    return encode_exr(groups);
}

void apply_given_limits(const Limits& limits, TestCase& test_case) {
    std::vector<std::string> keys = limits.keys;
    for (const auto& [key, value] : {std::pair{"max_mean", limits.max_mean},
                                     {"max_region", limits.max_region},
                                     {"max_pixels", limits.max_pixels}}) {
        if (value) {
            keys.push_back(fmt::format("{}={}", key, *value));
        }
    }
    test_case.compare.exact = test_case.compare.exact || limits.exact;
    test_case.compare.ignore_antialiasing =
        test_case.compare.ignore_antialiasing || limits.ignore_antialiasing;
    override_image_keys(test_case, keys);
}

Verdict verdict_of(const Comparison& comparison) {
    return {.passed = comparison.pass(),
            .reasons = comparison.reasons,
            .notes = comparison.notes,
            .flip_mean = comparison.color ? comparison.color->flip.mean : NAN,
            .error_map = comparison.error_map.samples,
            .heat_map = heat_map(comparison.error_map).bytes,
            .width = comparison.error_map.width,
            .height = comparison.error_map.height,
            .json = json_text(comparison_json(comparison))};
}

std::string given_or_variable(const std::string& given, const char* variable,
                              const std::string& otherwise = "") {
    const char* value = std::getenv(variable);
    return !given.empty() ? given : value != nullptr && *value != '\0' ? value : otherwise;
}

/// Names below the working folder are kept short, so that the report's commands serve on another machine.
std::filesystem::path short_name(const std::filesystem::path& path) {
    const std::filesystem::path relative = std::filesystem::proximate(path);
    return *relative.begin() == ".." ? std::filesystem::absolute(path).lexically_normal() : relative;
}

Suite suite_in(const std::filesystem::path& folder) {
    const std::filesystem::path file = folder / "suite.toml";
    return std::filesystem::exists(file) ? load_suite(file) : Suite{.file = file, .golden_folder = folder};
}

/// The names of the case and of the image.
std::pair<std::string, std::string> golden_names(const std::string& name, const ImageView& image) {
    const std::size_t slash = name.find('/');
    std::string file = slash == std::string::npos ? "image" : name.substr(slash + 1);
    std::ranges::replace(file, '/', '.');
    const std::string extension = !image.file.empty() ? lowercase_extension(image.file)
                                  : image.sample == ImageView::Sample::float32 ? ".exr"
                                                                               : ".png";
    file += file.ends_with(extension) ? "" : extension;
    if (!is_plain_name(name.substr(0, slash)) || !is_plain_name(file) || !has_readable_extension(file)) {
        throw InputError("'{}' cannot name the golden {}; give CASE or CASE/IMAGE, with no leading dot", name,
                         file);
    }
    return {name.substr(0, slash), file};
}

} // namespace

Verdict compare(const ImageView& reference, const ImageView& test, const Limits& limits) {
    TestCase judged{.compare = {}};
    apply_given_limits(limits, judged);
    const CompareSettings& settings = judged.compare;
    return verdict_of(compare_with_reference(reference.file, stored_image(reference, settings.layer),
                                             stored_image(test, settings.layer), settings,
                                             read_mask(settings.mask)));
}

Verdict check_golden(const ImageView& image, const std::string& name, const Limits& limits,
                     const GoldenOptions& options) {
    const Suite suite = suite_in(short_name(
        given_or_variable(options.folder, "FLYOVER_GOLDENS", options.source_file.parent_path() / "golden")));
    const std::filesystem::path report =
        short_name(given_or_variable(options.report, "FLYOVER_REPORT", "flyover-report"));
    const bool update = options.update || given_or_variable("", "FLYOVER_UPDATE", "0") != "0";
    const std::string variant = given_or_variable(options.variant, "FLYOVER_VARIANT");
    const std::vector<std::string> variants =
        variant_chain(suite, variant.empty() ? std::vector<std::string>() : std::vector{variant}, update);

    const auto [case_name, image_name] = golden_names(name, image);
    const auto declared = std::ranges::find(suite.cases, case_name, &TestCase::name);
    CaseResult result{.test_case = declared != suite.cases.end() ? *declared : suite.defaults,
                      .from_code = true};
    result.test_case.name = case_name;
    apply_given_limits(limits, result.test_case);
    const Goldens goldens(suite, result.test_case, variants);
    const TemporaryFolder scratch;
    write_file(scratch.path() / image_name, file_bytes_of(image));
    judge_outputs(goldens, {{image_name, scratch.path() / image_name}}, result);

    ImageResult& judged = result.images.front();
    if (!judged.pass() && judged.comparison.noise) {
        judged.acceptable = false;
        judged.comparison.notes.emplace_back(
            "its golden is calibrated, so only `flyover test --calibrate` replaces it");
    }
    if (update && judged.acceptable && !judged.pass()) {
        update_golden(goldens, result, judged, scratch.path() / "replaced");
    }
    if (update) {
        remember_variant(suite, variants);
    }
    SuiteResult run{.suite_file = suite.file,
                    .variants = variants,
                    .command = {"flyover-compare", "test"},
                    .cases = {result}};
    run.command.push_back(std::filesystem::exists(suite.file) ? suite.file.string()
                                                              : "--goldens=" + suite.golden_folder.string());
    if (judged.changed() || std::filesystem::exists(report / reported_image(case_name, image_name))) {
        add_to_reports({.folder = report}, run);
    }
    Verdict verdict = verdict_of(judged.comparison);
    if (judged.updated) {
        verdict.passed = true;
        verdict.reasons.clear();
        verdict.notes.push_back("wrote " + goldens.find(image_name).string());
    } else if (!judged.pass()) {
        verdict.notes.push_back(
            fmt::format("see {}{}", (report / "index.html").string(),
                        judged.acceptable ? "; to accept the image, run again with FLYOVER_UPDATE=1" : ""));
    }
    return verdict;
}

} // namespace flyover

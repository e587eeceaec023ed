#include "film/scene_job.h"

#include "core/text.h"
#include "film/scene_inputs.h"
#include "world/models/instances.h"
#include "world/world.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace flyover {
namespace {

std::string fingerprint_with_parts(const std::filesystem::path& file, const FilesByModel& parts) {
    std::string text = fingerprint(file);
    if (const auto model = parts.find(file); model != parts.end()) {
        for (const std::filesystem::path& part : model->second) {
            text += "; " + fingerprint(part);
        }
    }
    return text;
}

} // namespace

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 const OutputOptions& options) {
    Scene scene = load_scene(file, overrides);
    apply_output_options(options, scene.output);
    return scene;
}

JobRecord scene_record(const World& world, const DrawingOptions& options, const std::string& driver) {
    const Scene& scene = world.scene();
    const FilmFacts film{scene.output.fps, world.frame_count(), scene.output.first_number};
    JobRecord record{driver, film, scene.summary.values};
    // An input may move or be spelt another way; only its contents matter.
    std::map<std::filesystem::path, std::string> fingerprints;
    for (const auto& [key, file] : scene.summary.files) {
        record.settings.erase(key);
        if (!fingerprints.contains(file)) {
            fingerprints[file] = fingerprint_with_parts(file, world.models().files);
        }
        record.inputs[key] = fingerprints[file];
        for (const std::filesystem::path& part : files_read_with(key, file)) {
            record.inputs[key] += "; " + fingerprint(part);
        }
    }
    if (!options.shader_folder.empty()) {
        record.inputs["--shaders"] = fingerprint(options.shader_folder);
    }
    // Options can replace these keys, so record the values in force. Formats may be added to a job later.
    const OutputSettings& output = scene.output;
    for (const std::string list :
         {"output.size", "output.aov", "output.audio", "output.format", "tone.luminance_range"}) {
        std::erase_if(record.settings, [&](const auto& entry) { return entry.first.starts_with(list); });
    }
    record.inputs.erase("output.audio");
    if (!output.audio_file.empty()) {
        record.sound = {std::filesystem::absolute(output.audio_file).lexically_normal(), output.audio_start_s,
                        output.audio_fade_s};
    }
    record.settings["output.size"] = fmt::format("{}x{}", output.width_px, output.height_px);
    record.settings["output.fps"] = fmt::format("{}", output.fps);
    record.settings["output.quality"] = quality_name(output.quality);
    record.settings["output.samples"] = std::to_string(output.samples);
    record.settings["output.png_bits"] = std::to_string(output.png_bits);
    record.settings["output.aov"] =
        output.aovs.empty() ? "none" : fmt::format("{}", fmt::join(output.aovs, ","));
    for (const auto& [name, value] : tone_values(output.tone)) {
        record.settings["tone." + name] = value;
    }
    add_tone_files(tone_values(output.tone), record);
    for (const char* unneeded : {"tone.absolute_light", "tone.lut", "tone.ocio"}) {
        record.settings.erase(unneeded);
    }
    return record;
}

std::string frame_stem(const OutputSettings& output, int frame) {
    return fmt::format("{}_{:06}", output.name, output.first_number + frame);
}

std::string frame_file_name(const OutputSettings& output, int frame, const std::string& format) {
    return format == "overlay"
               ? fmt::format("{}{}_{:06}.png", output.name, overlay_suffix, output.first_number + frame)
               : frame_stem(output, frame) + "." + format;
}

bool is_frame_file(const OutputSettings& output, const std::filesystem::path& name) {
    const std::string stem = name.stem();
    const std::optional<int> number = parse_number<int>(stem.substr(stem.rfind('_') + 1));
    return number && *number >= 0 &&
           std::ranges::any_of(std::array{"png", "exr", "overlay"}, [&](const char* format) {
               return name == frame_file_name(output, *number - output.first_number, format);
           });
}

} // namespace flyover

#include "film/sweep/sweep_job.h"

#include "core/error.h"
#include "core/files.h"
#include "core/log.h"
#include "core/parallel.h"
#include "core/process.h"
#include "core/progress.h"
#include "film/footage.h"
#include "film/in_order.h"
#include "film/scene_inputs.h"
#include "film/scene_job.h"
#include "film/sweep/sweep_folder.h"
#include "world/world.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

namespace flyover {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t most_sweep_pictures = 250'000;

/// The pictures to sweep, whether drawn or read.
struct SweepSources {
    JobRecord record;
    std::vector<std::string> stems;
    /// Empty paths for a scene.
    std::vector<fs::path> files;
    /// Begins to make one source's plate on another thread.
    std::function<std::future<Plate>(int source)> start;
    InputWatch inputs;
    std::vector<SweepCommandLine> commands;
};

/// `flyover VERB SOURCE`, with those of the job's options that were given.
std::vector<std::string> source_words(const char* verb, const SweepJob& job) {
    std::vector<std::string> words{"flyover", verb, fs::absolute(job.source).lexically_normal()};
    const auto add = [&](const char* option, const std::string& value) {
        if (!value.empty()) {
            words.insert(words.end(), {option, value});
        }
    };
    for (const std::string& given : job.overrides) {
        add("--set", given);
    }
    add("--size", job.output.size);
    add("--quality", job.output.quality);
    add("--samples", job.output.samples ? std::to_string(*job.output.samples) : "");
    add("--shaders", job.drawing.shader_folder);
    add("--layer", job.layer);
    add("--fps", job.fps ? fmt::format("{}", *job.fps) : "");
    return words;
}

std::vector<std::string> target_words(const std::string& stem) {
    return {"--png-bits", "8", "-o", "./" + stem + "-graded.png"};
}

SweepCommandLine image_command(const SweepJob& job, int frame, const std::string& stem) {
    std::vector<std::string> words = source_words("tonemap", job);
    if (fs::is_directory(job.source)) {
        words.insert(words.end(), {"--frames", std::to_string(frame)});
    }
    return {shell_line(words), shell_line(target_words(stem))};
}

/// A rendered PNG would have the scene's overlays, which a sweep leaves out, so it goes by way of an EXR.
SweepCommandLine scene_command(const SweepJob& job, int frame, const std::string& stem) {
    const std::string folder = "./" + stem + "-graded";
    std::vector<std::string> words = source_words("render", job);
    words.insert(words.end(), {"--frames", std::to_string(frame), "--format", "exr", "--aov", "none"});
    return {shell_line(words), fmt::format("{} && {} {}", shell_line({"--force", "-o", folder}),
                                           shell_line({"flyover", "tonemap", folder + "/" + stem + ".exr"}),
                                           shell_line(target_words(stem)))};
}

void announce_disk_space(const SweepJob& job, std::size_t sources, std::size_t looks, const Image& light) {
    constexpr double typical_png_bytes_per_pixel = 1.4;
    const double bytes =
        typical_png_bytes_per_pixel * static_cast<double>(light.pixel_count() * sources * looks);
    const auto free_bytes = static_cast<double>(fs::space(job.folder).available);
    note("writing {} of {} at {}x{}: about {} of disk, with {} free", counted(looks, "look"),
         counted(sources, "source"), light.width, light.height, format_bytes(bytes),
         format_bytes(free_bytes));
    if (bytes > free_bytes) {
        warn("{}: the sweep may not fit; use --size, --frames or fewer values", job.folder.string());
    }
}

std::string sweep_sources(const SweepJob& job, const SweepGrid& grid, SweepSources sources) {
    if (sources.stems.size() * grid.looks.size() > most_sweep_pictures) {
        throw InputError(
            "{} looks of {} frames are more than the limit of {} pictures; choose fewer with --frames",
            grid.looks.size(), sources.stems.size(), most_sweep_pictures);
    }
    for (const auto& [name, value] : grid.looks.front()) {
        sources.record.settings[tone_option_name(name)] = value;
    }
    for (const ToneValues& look : grid.looks) {
        add_tone_files(look, sources.record);
    }
    for (const SweepAxis& axis : grid.axes) {
        sources.record.settings[tone_option_name(axis.name)] = fmt::format("{}", fmt::join(axis.values, ","));
    }
    const SweepFolder folder(job.folder, grid, sources.stems, sources.record, job.run,
                             std::move(sources.inputs));
    std::vector<int> work(sources.stems.size());
    std::iota(work.begin(), work.end(), 0);
    work = job.run.shard.part_of(work);
    const std::set<int> needed =
        those_needed(work, [&](int source) { return folder.needs(source, sources.files[source]); });
    work.assign(needed.begin(), needed.end());
    folder.prepare(work);

    catch_interrupts();
    Progress progress(static_cast<int>(work.size()), "sources");
    std::once_flag announced;
    const auto start = [&](int index) {
        return std::async(std::launch::async, [&, index, coming = sources.start(work[index])]() mutable {
            Plate plate = coming.get();
            plate.divide_by_alpha();
            std::call_once(announced, announce_disk_space, job, work.size(), grid.looks.size(),
                           std::cref(plate.light));
            folder.write_source(work[index], plate);
            return index;
        });
    };
    const int in_flight = 2 + core_count() / static_cast<int>(grid.looks.size() + 1);
    run_in_order(static_cast<int>(work.size()), in_flight, start, [&](int) { progress.advance(); });
    return folder.write_report(sources.commands);
}

std::string sweep_scene(const SweepJob& job, const SweepGrid& grid) {
    Scene scene = load_scene(job.source, job.overrides, job.output);
    InputWatch inputs = watch_inputs(scene);
    const World world(std::move(scene));
    const OutputSettings& output = world.scene().output;
    const std::vector<int> frames = select_frames(job.run.frames, world.frame_count());
    FrameScheduler scheduler(world, job.drawing, frames.size());
    FrameScheduler::Meterings meterings;
    for (const ToneValues& look : grid.looks) {
        FrameScheduler::add_meterings(Plate{.tone = scheduler.tone()}.tone_with(look), meterings);
    }
    SweepSources sources{
        scene_record(world, job.drawing, scheduler.driver()), {}, std::vector<fs::path>(frames.size())};
    sources.inputs = with_model_parts(std::move(inputs), world);
    for (const int frame : frames) {
        sources.stems.push_back(frame_stem(output, frame));
        sources.commands.push_back(scene_command(job, frame, sources.stems.back()));
    }
    sources.start = [&](int source) {
        return std::async(std::launch::deferred,
                          [&, coming = scheduler.draw(frames[source], meterings)]() mutable {
                              MeteredFrame metered = coming.get();
                              Plate plate{{}, metered.tone, output.float_exr ? ExrType::full : ExrType::half};
                              // Each look finds it by its own metering.
                              plate.tone.veil.reset();
                              for (const auto& entry : meterings) {
                                  plate.readings[entry.first] = metered.reading(entry.first);
                              }
                              plate.light = std::move(metered.rendered.radiance);
                              return plate;
                          });
    };
    return sweep_sources(job, grid, std::move(sources));
}

std::string sweep_images(const SweepJob& job, const SweepGrid& grid) {
    const auto size = job.output.size.empty() ? std::nullopt : std::optional(parse_size(job.output.size));
    Footage footage(find_sequence(job.source, hdr_extensions()), {job.layer, size, job.fps});
    const std::vector<int> frames = footage.sequence().select(job.run.frames);
    SweepSources sources{footage.record(grid.looks)};
    for (const int frame : frames) {
        sources.stems.push_back(footage.stem(frame));
        sources.commands.push_back(image_command(job, frame, sources.stems.back()));
        sources.files.push_back(footage.sequence().files.at(frame));
    }
    sources.start = [&](int source) {
        return std::async(std::launch::deferred,
                          [&, source] { return footage.load(frames[source], grid.looks); });
    };
    std::string report = sweep_sources(job, grid, std::move(sources));
    footage.warn_of_bad_samples();
    return report;
}

} // namespace

bool is_scene_file(const std::filesystem::path& source) {
    return lowercase_extension(source) == ".toml";
}

std::string run_sweep(const SweepJob& job) {
    const SweepGrid grid(job.lists);
    return is_scene_file(job.source) ? sweep_scene(job, grid) : sweep_images(job, grid);
}

} // namespace flyover

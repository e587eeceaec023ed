#include "cli/print_json.h"
#include "cli/shared_options.h"
#include "core/files.h"
#include "core/frame_selection.h"
#include "core/log.h"
#include "core/progress.h"
#include "film/scene_job.h"
#include "film/stills.h"
#include "image/png_writer.h"
#include "plan/findings.h"
#include "plan/preview_sheet.h"
#include "world/world.h"

namespace flyover {
namespace {

/// Times a few frames in the middle of the film, at no more than 720p and one sample, and scales that up.
double estimate_render_s(const World& world, const OutputSettings& output, const DrawingOptions& options) {
    constexpr int timed_frames = 2;
    constexpr double with_tone_and_files = 1.2;
    const double shrink = std::max(std::sqrt(output.width_px / 1280.0 * output.height_px / 720), 1.0);
    Renderer renderer(world, {options.device, options.shader_folder, output.quality, !output.aovs.empty()});
    const auto draw = [&](int frame) {
        renderer.render({world.duration_s() / 2 + frame / output.fps,
                         static_cast<int>(std::ceil(output.width_px / shrink)),
                         static_cast<int>(std::ceil(output.height_px / shrink))});
    };
    // The first frame also compiles shaders and bakes all the ground in view.
    draw(0);
    const auto start = std::chrono::steady_clock::now();
    for (int frame = 1; frame <= timed_frames; ++frame) {
        draw(frame);
    }
    const double frame_s = seconds_since(start) / timed_frames;
    return frame_s * shrink * shrink * output.samples * with_tone_and_files * world.frame_count();
}

class PreviewCommand : public Command {
public:
    CommandHelp help() const override {
        return {"preview",
                "Draw a contact sheet, a map and a height profile, and estimate the render's time",
                {"flyover preview trip.toml -o sheet.png",
                 "flyover preview trip.toml -o sheet.png --frames 300-600"}};
    }

    std::vector<Option> options() override {
        std::vector<Option> options{
            {"SCENE", "", "The scene file", &scene_file_, true},
            {"-o,--output", "FILE", "The PNG file to write", &sheet_file_, true},
            {"--frames", "LIST", "Only this part of the film, such as 100-200", &frames_}};
        drawing_.declare(options);
        return options;
    }

    ExitCode run(bool json) override {
        if (lowercase_extension(sheet_file_) != ".png") {
            throw InputError("{}: the sheet is a PNG file; end its name in .png", sheet_file_);
        }
        Scene scene = load_scene(scene_file_, drawing_.overrides, drawing_.output);
        const OutputSettings film = scene.output;
        const std::array<int, 2> still_px = preview_still_size(film.width_px, film.height_px);
        scene.output.width_px = still_px[0];
        scene.output.height_px = still_px[1];
        scene.output.samples = 1;
        const World world(std::move(scene));
        const std::vector<int> frames =
            frames_.empty() ? frames_to_inspect(world) : select_frames(frames_, world.frame_count());
        const Inspection inspection = inspect(world, frames);

        PreviewContents contents{.frames = preview_frames(frames, still_px[0]),
                                 .summary = summarise_film(world, inspection, film),
                                 .warnings = find_problems(world, inspection)};
        contents.stills = render_stills(world, drawing_.options(), contents.frames);
        const double render_s = estimate_render_s(world, film, drawing_.options());
        contents.summary.push_back(
            fmt::format("render: about {} on this machine", format_duration(render_s)));
        make_folder(std::filesystem::path(sheet_file_).parent_path());
        write_png(sheet_file_, draw_preview_sheet(world, inspection, contents));

        for (const std::string& line : contents.summary) {
            note("{}", line);
        }
        for (const std::string& problem : contents.warnings) {
            warn("{}", problem);
        }
        if (json) {
            print_json({{"sheet", sheet_file_},
                        {"stills", contents.frames},
                        {"render_seconds", render_s},
                        {"warnings", contents.warnings}});
        }
        return ExitCode::success;
    }

private:
    std::string scene_file_;
    std::string sheet_file_;
    std::string frames_;
    DrawingArguments drawing_;
};

const Registration<PreviewCommand> preview_command;

} // namespace
} // namespace flyover

#include "film/render_job.h"

#include "core/error.h"
#include "core/log.h"
#include "core/progress.h"
#include "film/frame_exr.h"
#include "film/in_order.h"
#include "film/overlay/overlay.h"
#include "film/overlay_layer.h"
#include "film/scene_inputs.h"
#include "film/scene_job.h"
#include "image/png_writer.h"
#include "image/read.h"
#include "image/video.h"
#include "world/motion/clearance.h"
#include "world/world.h"

#include <algorithm>

namespace flyover {
namespace {

namespace fs = std::filesystem;

/// Turns drawn frames into files, and into pictures for a video. Safe from any thread.
class Darkroom {
public:
    /// `video_bits` is 0 where there is no video.
    Darkroom(const OutputSettings& output, const Overlay& overlay, const JobFolder& folder, int video_bits)
        : output_(output), overlay_(overlay), folder_(folder), video_bits_(video_bits) {}

    std::vector<fs::path> file_names(int frame) const {
        std::vector<fs::path> names;
        for (const std::string& format : output_.formats) {
            names.push_back(file_name(frame, format));
        }
        return names;
    }

    bool is_on_disk(int frame) const {
        const auto needed = [&](const fs::path& name) { return folder_.needs(name); };
        // The video has the sky, which such an EXR cannot give back.
        const bool lacks_sky = video_bits_ != 0 && !reloads_png() && output_.aovs.contains("alpha");
        const bool has_picture = output_.formats.contains("png") || output_.formats.contains("exr");
        return (has_picture || video_bits_ == 0) && !lacks_sky &&
               std::ranges::none_of(file_names(frame), needed);
    }

    bool needs_drawing(int frame) const {
        return video_bits_ != 0 || wants(frame, "png") || wants(frame, "exr");
    }

    void write_overlay(int frame) const {
        if (wants(frame, "overlay")) {
            folder_.write(file_name(frame, "overlay"),
                          encode_overlay_png(overlay_, output_, frame / output_.fps));
        }
    }

    Picture develop(MeteredFrame metered) const {
        const StageTimer timer("develop");
        const Exposure exposure{metered.gain(), output_.float_exr ? ExrType::full : ExrType::half};
        const Image& light = metered.rendered.radiance;
        write_overlay(metered.frame);
        Picture picture;
        if (wants(metered.frame, "png")) {
            picture = finish(light, exposure, metered.tone, metered.frame, output_.png_bits);
            folder_.write(file_name(metered.frame, "png"), encode_png(picture));
        }
        if (video_bits_ != 0 && (picture.bytes.empty() || picture.bits != video_bits_)) {
            picture = finish(light, exposure, metered.tone, metered.frame, video_bits_);
        }
        if (wants(metered.frame, "exr")) {
            const fs::path name = file_name(metered.frame, "exr");
            folder_.write(name, encode_frame_exr(std::move(metered), exposure, output_));
        }
        return picture;
    }

    /// The video's picture of a frame that is already on disk.
    Picture reload(int frame) const {
        const fs::path file = folder_.path() / file_name(frame, reloads_png() ? "png" : "exr");
        const StoredImage stored = read_image(file);
        const Image& image = stored.color;
        if (image.width != output_.width_px || image.height != output_.height_px || image.channels != 3) {
            throw InputError("{}: is not a frame of this job; remove it and resume again", file.string());
        }
        if (reloads_png()) {
            return picture_from(image, video_bits_);
        }
        ToneSettings tone = output_.tone.at(frame / output_.fps);
        tone.veil = recorded_tone(stored).value_or(tone).veil;
        return finish(linear_rgb(stored), {}, tone, frame, video_bits_);
    }

private:
    bool reloads_png() const {
        return !output_.formats.contains("exr") ||
               (output_.formats.contains("png") && output_.png_bits == video_bits_);
    }

    fs::path file_name(int frame, const std::string& format) const {
        return frame_file_name(output_, frame, format);
    }

    bool wants(int frame, const std::string& format) const {
        return output_.formats.contains(format) && folder_.needs(file_name(frame, format));
    }

    Picture finish(const Image& light, const Exposure& exposure, const ToneSettings& tone, int frame,
                   int bits) const {
        Picture picture = tone_map(light, exposure, tone, bits);
        overlay_.draw(picture, frame / output_.fps);
        return picture;
    }

    const OutputSettings& output_;
    const Overlay& overlay_;
    const JobFolder& folder_;
    const int video_bits_;
};

void refuse_useless_job(const RenderJob& job, const OutputSettings& output) {
    if (output.formats.empty() && job.video_file.empty()) {
        throw InputError("the format 'none' would write nothing; add --video FILE, or choose png or exr");
    }
    if (!output.aovs.empty() && !output.formats.contains("exr")) {
        throw InputError("--aov: extra channels go into the EXR; add exr to --format");
    }
    if (!job.video_file.empty() && job.run.shard.count > 1) {
        throw InputError("--video: a shard has only part of the film; render every shard, then run "
                         "`flyover encode`");
    }
}

/// A quick look at a few frames, so that a long job is not wasted.
void warn_if_buried(const World& world, const std::vector<int>& frames) {
    constexpr double coarse_m = 8;
    for (std::size_t i = 0; world.ground().has_land() && i < frames.size(); i += frames.size() / 16 + 1) {
        const glm::dvec3 eye_m = world.at(frames[i] / world.scene().output.fps).camera.pose.position_m;
        if (clearance_m(world.ground(), eye_m, coarse_m) < -1) {
            warn("the camera is under the ground or water in frame {}; `flyover check` says where and for "
                 "how long",
                 frames[i]);
            return;
        }
    }
}

} // namespace

RenderReport render_frames(const RenderJob& job) {
    Scene scene = load_scene(job.scene_file, job.overrides, job.output);
    refuse_useless_job(job, scene.output);
    VideoSettings video_settings{job.video_file, scene.output.fps, false, job.video_crf};
    const int video_bits = job.video_file.empty() ? 0 : video_settings.bits();
    InputWatch inputs = watch_inputs(scene);
    const World world(std::move(scene));
    const OutputSettings& output = world.scene().output;
    const std::vector<int> frames = job.run.shard.part_of(select_frames(job.run.frames, world.frame_count()));

    warn_if_buried(world, frames);
    const Overlay overlay(world);
    FrameScheduler scheduler(world, job.drawing, frames.size());
    const auto is_frame = [&](const fs::path& name) { return is_frame_file(output, name); };
    // First, so that a job which may not write its video leaves the folder alone.
    std::optional<VideoWriter> video;
    if (video_bits != 0) {
        video_settings.sound = {output.audio_file, output.audio_start_s + frames.front() / output.fps,
                                output.audio_fade_s};
        video_settings.frame_count = static_cast<int>(frames.size());
        video.emplace(video_settings, output.width_px, output.height_px);
    }
    JobRecord record = scene_record(world, job.drawing, scheduler.driver());
    for (const std::string& format : output.formats) {
        record.outputs.insert(series_of(frame_file_name(output, 0, format)));
    }
    const JobFolder folder(job.folder, render_record_name(output.name), record, is_frame, job.run,
                           with_model_parts(std::move(inputs), world));
    const Darkroom darkroom(output, overlay, folder, video_bits);
    RenderReport report{scheduler.driver()};
    std::vector<fs::path> names;
    const std::set<int> needed = those_needed(frames, [&](int frame) { return !darkroom.is_on_disk(frame); });
    for (const int frame : frames) {
        (needed.contains(frame) ? report.rendered : report.kept).push_back(frame);
        for (const fs::path& name : darkroom.file_names(frame)) {
            names.push_back(name);
        }
    }
    folder.prepare(names);
    note("rendering {} of {} at {}x{} on {}", report.rendered.size(), counted(world.frame_count(), "frame"),
         output.width_px, output.height_px, scheduler.driver());

    catch_interrupts();
    const std::vector<int>& work = video ? frames : report.rendered;
    Progress progress(static_cast<int>(report.rendered.size()), "frames");
    const auto start = [&](int index) {
        const int frame = work[index];
        if (std::ranges::binary_search(report.kept, frame)) {
            return std::async(std::launch::async, [&darkroom, frame] { return darkroom.reload(frame); });
        }
        if (!darkroom.needs_drawing(frame)) {
            return std::async(std::launch::async, [&, frame] {
                darkroom.write_overlay(frame);
                progress.advance();
                return Picture();
            });
        }
        return std::async(std::launch::async, [&, metered = scheduler.draw(frame)]() mutable {
            Picture picture = darkroom.develop(metered.get());
            progress.advance();
            return picture;
        });
    };
    std::vector<StageTime> at_first_frame;
    run_in_order(static_cast<int>(work.size()), scheduler.frames_in_flight(), start,
                 [&](const Picture& picture) {
                     if (video) {
                         folder.require_still_valid();
                         video->add(picture);
                     }
                     if (at_first_frame.empty()) {
                         at_first_frame = stage_times();
                     }
                 });
    if (video) {
        video->finish();
    }
    report.seconds = progress.elapsed_s();
    report.non_finite_pixels = scheduler.non_finite_pixels();
    if (is_profiling()) {
        report.profile = stage_costs(at_first_frame, static_cast<int>(work.size()) - 1);
    }
    return report;
}

} // namespace flyover

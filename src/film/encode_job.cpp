#include "film/encode_job.h"

#include "core/error.h"
#include "core/frame_selection.h"
#include "core/log.h"
#include "core/parallel.h"
#include "core/progress.h"
#include "film/footage.h"
#include "film/in_order.h"
#include "film/job_folder.h"
#include "image/read.h"
#include "image/video.h"

#include <algorithm>

namespace flyover {
namespace {

namespace fs = std::filesystem;

/// One folder's part of the film.
struct Reel {
    std::unique_ptr<Footage> footage;
    /// Whether its files are finished pictures, and not light.
    bool finished = false;
    std::vector<int> frames;
    /// Whether its light lacks overlays that the PNGs beside it have.
    bool takes_overlays = false;

    const Sequence& sequence() const { return footage->sequence(); }
};

/// PNGs carry the overlays, and EXRs the precision that ProRes and HDR10 can use.
Reel find_reel(const fs::path& folder, VideoKind kind, const EncodeJob& job) {
    if (!fs::is_directory(folder)) {
        throw InputError("{}: is not a folder; name the folder that holds the frames", folder.string());
    }
    std::vector<std::vector<std::string>> choices{{".png"}, hdr_extensions(), {".jpg", ".jpeg"}};
    if (kind == VideoKind::prores || kind == VideoKind::hdr10) {
        std::swap(choices[0], choices[1]);
        choices.resize(kind == VideoKind::hdr10 ? 1 : choices.size());
    }
    bool has_images = false;
    for (const std::vector<std::string>& extensions : choices) {
        Sequence sequence = find_sequence(folder, extensions, job.name);
        has_images = has_images || !sequence.files.empty();
        if (sequence.numbered) {
            std::vector<int> frames = sequence.select(job.frames);
            return {std::make_unique<Footage>(std::move(sequence), FootageOptions{}),
                    extensions != hdr_extensions(), std::move(frames)};
        }
    }
    if (has_images) {
        throw InputError(
            "{}: its images are not one numbered series; choose one with --name, as in `--name frame` "
            "for frame_000000.png",
            folder.string());
    }
    throw InputError("{}: holds no {} frames{}; render some into it first", folder.string(),
                     kind == VideoKind::hdr10 ? "EXR" : "PNG, EXR or JPEG",
                     job.name.empty() ? "" : fmt::format(" called '{}'", job.name));
}

/// `previous` is the reel before this one, if there is one.
void check_for_gaps(const Reel& reel, const Reel* previous, const EncodeJob& job) {
    const Sequence& sequence = reel.sequence();
    const bool continues = previous != nullptr && sequence.record && previous->sequence().record &&
                           differences(*previous->sequence().record, *sequence.record).empty();
    const int first =
        continues ? std::min(previous->frames.back() + 1, reel.frames.front()) : reel.frames.front();
    std::vector<int> gaps;
    std::vector<int> ends;
    for (const int frame : select_frames(job.frames, sequence.film.frame_count)) {
        if (!sequence.files.contains(frame)) {
            const bool inside = frame >= first && frame < reel.frames.back();
            (inside ? gaps : ends).push_back(frame + sequence.film.first_number);
        }
    }
    if (!gaps.empty()) {
        const std::string problem = fmt::format("{}: lacks the frames numbered {:.300}",
                                                sequence.source.string(), describe_frames(gaps));
        if (!job.allow_gaps) {
            throw InputError("{}; render them with --resume, or go without them by --allow-gaps", problem);
        }
        warn("{}", problem);
    }
    if (!ends.empty() && job.folders.size() == 1) {
        warn("{}: holds only part of its film, without the frames numbered {:.300}", sequence.source.string(),
             describe_frames(ends));
    }
}

double common_fps(const std::vector<Reel>& reels) {
    const Sequence& first = reels.front().sequence();
    for (const Reel& reel : reels) {
        if (reel.sequence().film.fps != first.film.fps) {
            throw InputError("{}: has {:g} frames a second, and {} has {:g}; choose a rate with --fps",
                             reel.sequence().source.string(), reel.sequence().film.fps, first.source.string(),
                             first.film.fps);
        }
    }
    return first.film.fps;
}

bool asks_for_overlay(const std::pair<const std::string, std::string>& setting) {
    const std::string& key = setting.first;
    const auto is_under = [&](const char* start) { return key.starts_with(start); };
    return std::ranges::any_of(std::array{"map.", "overlay.title", "overlay.label", "overlay.image",
                                          "overlay.photo", "overlay.credits", "flight.name", "flight.symbol"},
                               is_under) ||
           ((is_under("companion") || is_under("flight.stop")) && key.ends_with(".name")) ||
           (is_under("overlay.") && setting.second == "true");
}

/// A logo or a map may have no key but its file, and that is among the inputs.
bool has_overlays(const JobRecord& record) {
    return std::ranges::any_of(record.settings, asks_for_overlay) ||
           std::ranges::any_of(record.inputs, asks_for_overlay);
}

fs::path png_beside(const Reel& reel, int frame) {
    return fs::path(reel.sequence().files.at(frame)).replace_extension(".png");
}

void find_overlays(Reel& reel, VideoKind kind) {
    const std::optional<JobRecord>& record = reel.sequence().record;
    if (reel.finished || !record || !has_overlays(*record)) {
        return;
    }
    const auto has_png = [&](int frame) {
        const fs::path png = png_beside(reel, frame);
        return record->outputs.contains(series_of(png.filename())) && fs::exists(png) &&
               !is_superseded(png.parent_path(), png.filename());
    };
    reel.takes_overlays = kind != VideoKind::hdr10 && std::ranges::all_of(reel.frames, has_png);
    if (!reel.takes_overlays) {
        warn("{}: its titles, labels and other overlays are left out, since {}",
             reel.sequence().source.string(),
             kind == VideoKind::hdr10
                 ? "HDR10 is made from the EXRs alone"
                 : "only PNGs hold them; render those too, with --format png,exr --resume");
    }
}

/// A video has no transparency, so the picture is shown over black.
Image finished_image(const fs::path& file) {
    StoredImage image = read_image(file);
    for (std::size_t i = 0; !image.alpha.empty() && i < image.color.samples.size(); ++i) {
        image.color.samples[i] *= image.alpha.samples[i / image.color.channels];
    }
    return std::move(image.color);
}

/// An EXR gives its PNG back exactly, so whatever else the PNG holds is overlay. The rest keeps its
/// precision.
void add_overlays(Picture& picture, const Picture& bare, const Image& overlaid, const fs::path& file) {
    if (overlaid.width != picture.width || overlaid.height != picture.height) {
        throw InputError("{}: is not the size of the EXR beside it; remove it and render with --resume",
                         file.string());
    }
    const Picture finished = picture_from(overlaid, bare.bits);
    for (int y = 0; y < picture.height; ++y) {
        for (int sample = 0; sample < 3 * picture.width; ++sample) {
            if (const float value = finished.value(sample / 3, y, sample % 3);
                value != bare.value(sample / 3, y, sample % 3)) {
                picture.set_value(sample / 3, y, sample % 3, value);
            }
        }
    }
}

SoundTrack choose_sound(const Reel& first, const EncodeJob& job) {
    if (job.audio_start_s.value_or(0) < 0 || job.audio_fade_s.value_or(0) < 0) {
        throw InputError("--audio-start and --audio-fade: give seconds, of 0 or more");
    }
    const Sequence& sequence = first.sequence();
    SoundTrack sound{job.audio_file == "none" ? "" : job.audio_file};
    if (job.audio_file.empty() && sequence.record && !sequence.record->sound.file.empty()) {
        sound = sequence.record->sound;
        sound.start_s += first.frames.front() / sequence.film.fps;
        if (!fs::exists(sound.file)) {
            throw InputError(
                "{}: the sound track of {} is not there; name it with --audio, or give --audio none",
                sound.file.string(), sequence.source.string());
        }
    }
    return {sound.file, job.audio_start_s.value_or(sound.start_s), job.audio_fade_s.value_or(sound.fade_s)};
}

Picture video_picture(const Reel& reel, int frame, const VideoSettings& video) {
    if (reel.finished) {
        return picture_from(finished_image(reel.sequence().files.at(frame)), video.bits());
    }
    const Plate plate = reel.footage->load(frame, {ToneValues{}});
    const PlateLook look = plate.look({});
    Picture picture = video.hdr10 ? tone_map_hdr10(plate.light, look.exposure, look.tone)
                                  : tone_map(plate.light, look.exposure, look.tone, video.bits());
    if (reel.takes_overlays) {
        const fs::path png = png_beside(reel, frame);
        add_overlays(picture, tone_map(plate.light, look.exposure, look.tone, plate.png_bits),
                     finished_image(png), png);
    }
    return picture;
}

} // namespace

EncodeReport encode_video(const EncodeJob& job) {
    VideoSettings settings{job.file, job.fps.value_or(30), job.hdr10, job.crf};
    std::vector<Reel> reels;
    std::vector<std::pair<std::size_t, int>> reels_and_frames;
    for (const fs::path& folder : job.folders) {
        Reel reel = find_reel(folder, settings.kind(), job);
        check_for_gaps(reel, reels.empty() ? nullptr : &reels.back(), job);
        find_overlays(reel, settings.kind());
        for (const int frame : reel.frames) {
            reels_and_frames.emplace_back(reels.size(), frame);
        }
        reels.push_back(std::move(reel));
    }
    settings.fps = job.fps ? *job.fps : common_fps(reels);
    settings.sound = choose_sound(reels.front(), job);
    settings.frame_count = static_cast<int>(reels_and_frames.size());
    settings.pixel_aspect =
        read_image(reels.front().sequence().files.at(reels.front().frames.front())).pixel_aspect;

    catch_interrupts();
    EncodeReport report;
    std::optional<VideoWriter> video;
    Progress progress(settings.frame_count, "frames");
    const auto start = [&](int index) {
        const auto [reel, frame] = reels_and_frames[index];
        return std::async(std::launch::async, video_picture, std::cref(reels[reel]), frame,
                          std::cref(settings));
    };
    run_in_order(settings.frame_count, core_count(), start, [&](const Picture& picture) {
        if (!video) {
            report = {0, picture.width, picture.height, settings.fps};
            video.emplace(settings, picture.width, picture.height);
        }
        const auto [reel, frame] = reels_and_frames[report.frames++];
        if (picture.width != report.width || picture.height != report.height) {
            throw InputError("{}: is {}x{}, and the frames before it are {}x{}; a video has one size",
                             reels[reel].sequence().files.at(frame).string(), picture.width, picture.height,
                             report.width, report.height);
        }
        video->add(picture);
        progress.advance();
    });
    video->finish();
    for (const Reel& reel : reels) {
        reel.footage->warn_of_bad_samples();
    }
    return report;
}

} // namespace flyover

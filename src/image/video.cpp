#include "image/video.h"

#include "core/error.h"
#include "core/files.h"
#include "core/interrupt.h"
#include "core/log.h"
#include "core/profile.h"
#include "core/text.h"

#include <algorithm>

namespace flyover {
namespace {

std::string ffmpeg_rate(double fps) {
    const double whole = std::round(fps * 1.001);
    return std::abs(fps * 1.001 - whole) < 1e-9 ? fmt::format("{:.0f}/1001", whole * 1000)
                                                : fmt::format("{}", fps);
}

/// Tags alone would leave ffmpeg converting by BT.601, which shifts colours by up to 39 codes.
std::string yuv_arguments(const std::string& edge_filter, const char* format, const char* matrix,
                          const char* primaries, const char* transfer) {
    return fmt::format(
        "-vf {0}scale=out_color_matrix={3}:out_range=tv:flags=accurate_rnd+full_chroma_int+bicubic,"
        "format={1},setparams=colorspace={2}:color_primaries={3}:color_trc={4}:range=tv "
        "-colorspace {2} -color_primaries {3} -color_trc {4} -color_range tv",
        edge_filter, format, matrix, primaries, transfer);
}

/// Words that hold nothing of the user's, so spaces can part them.
std::string codec_arguments(const VideoSettings& settings, int width, int height) {
    // Subsampled colour needs even sides, so an odd one gains a copy of its last pixels.
    const std::string even = width % 2 == 0 && height % 2 == 0
                                 ? ""
                                 : fmt::format("pad={}:{},fillborders=right={}:bottom={}:mode=smear,",
                                               width + width % 2, height + height % 2, width % 2, height % 2);
    const char* streamable = lowercase_extension(settings.file) == ".mkv" ? "" : " -movflags +faststart";
    switch (settings.kind()) {
    case VideoKind::gif:
        // One palette for the whole film would hold every frame in memory.
        return "-vf split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=bayer:"
               "bayer_scale=4 -loop 0";
    case VideoKind::prores:
        return yuv_arguments(even, "yuv422p10le", "bt709", "bt709", "bt709") +
               " -c:v prores_ks -profile:v hq -vendor apl0 -movflags +write_colr";
    case VideoKind::hdr10:
        return yuv_arguments(even, "yuv420p10le", "bt2020nc", "bt2020", "smpte2084") +
               fmt::format(
                   " -c:v libx265 -preset fast -crf {} -tag:v hvc1{} -x265-params log-level=error:hdr10=1:"
                   "repeat-headers=1:max-cll=1000,0:master-display=G(8500,39850)B(6550,2300)"
                   "R(35400,14600)WP(15635,16450)L(10000000,1)",
                   settings.crf.value_or(16), streamable);
    case VideoKind::h264:
        break;
    }
    return yuv_arguments(even, "yuv420p", "bt709", "bt709", "bt709") +
           fmt::format(" -c:v libx264 -preset veryfast -crf {}{}", settings.crf.value_or(16), streamable);
}

/// The last count in the output of `-progress`.
int frames_reported(const std::string& progress) {
    const std::size_t start = progress.rfind("frame=");
    if (start == std::string::npos) {
        return 0;
    }
    const std::string line = split_trimmed(progress.substr(start), '\n').front();
    return parse_number<int>(split_trimmed(line, '=').back()).value_or(0);
}

} // namespace

VideoKind VideoSettings::kind() const {
    if (crf && (*crf < 1 || *crf > 51)) {
        throw InputError("--crf: {} is not a number from 1 to 51", *crf);
    }
    const std::string extension = lowercase_extension(file);
    if (extension == ".mp4" || extension == ".mkv" || (extension == ".mov" && hdr10)) {
        return hdr10 ? VideoKind::hdr10 : VideoKind::h264;
    }
    if (hdr10 || (extension != ".mov" && extension != ".gif")) {
        throw InputError("{}: cannot tell what kind of video this is; end the name in {}", file.string(),
                         hdr10 ? ".mp4, .mkv or .mov for HDR10"
                               : ".mp4 or .mkv for H.264, .mov for ProRes, or .gif");
    }
    if (extension == ".gif" && fps > 50) {
        throw InputError(
            "{}: a GIF plays at most 50 frames a second, not {:g}; lower the rate or make an .mp4",
            file.string(), fps);
    }
    return extension == ".gif" ? VideoKind::gif : VideoKind::prores;
}

VideoWriter::VideoWriter(VideoSettings settings, int width, int height)
    : settings_(std::move(settings)), lock_(settings_.file), partial_file_(temporary_name(settings_.file)) {
    ProcessRequest request;
    request.arguments = split_trimmed(
        fmt::format("ffmpeg -y -hide_banner -loglevel error -xerror -progress pipe:1 -f rawvideo -pix_fmt {} "
                    "-s {}x{} -r {} -i pipe:0",
                    settings_.bits() == 8 ? "rgb24" : "rgb48be", width, height, ffmpeg_rate(settings_.fps)),
        ' ');
    if (!settings_.sound.file.empty() && settings_.kind() == VideoKind::gif) {
        warn("{}: a GIF has no sound, so {} is left out", settings_.file.string(),
             settings_.sound.file.string());
    } else if (!settings_.sound.file.empty()) {
        require_sound(settings_.sound.file);
        std::ranges::copy(sound_arguments(settings_.sound, settings_.frame_count / settings_.fps,
                                          settings_.kind() == VideoKind::prores),
                          std::back_inserter(request.arguments));
    }
    std::ranges::copy(split_trimmed(codec_arguments(settings_, width, height), ' '),
                      std::back_inserter(request.arguments));
    if (settings_.pixel_aspect != 1) {
        request.arguments.insert(request.arguments.end(),
                                 {"-aspect", fmt::format("{}", settings_.pixel_aspect * (width + width % 2) /
                                                                   (height + height % 2))});
    }
    const std::string extension = lowercase_extension(settings_.file).substr(1);
    request.arguments.insert(request.arguments.end(), {"-f", extension == "mkv" ? "matroska" : extension,
                                                       "file:" + partial_file_.string()});
    request.kept_output_bytes = 4096;
    if (std::filesystem::is_directory(settings_.file)) {
        throw InputError("{}: is a folder; give the video another name", settings_.file.string());
    }
    remove_partial_files(settings_.file.parent_path(), {settings_.file});
    if (!ffmpeg_.emplace(std::move(request)).started()) {
        throw MachineError("{}: ffmpeg {}; install it, as with `apt install ffmpeg`", settings_.file.string(),
                           ffmpeg_->finish().describe());
    }
}

VideoWriter::~VideoWriter() {
    ffmpeg_.reset();
    std::error_code ignored;
    std::filesystem::remove(partial_file_, ignored);
}

void VideoWriter::add(const Picture& picture) {
    const StageTimer timer("video pipe");
    if (!ffmpeg_->write({reinterpret_cast<const char*>(picture.bytes.data()), picture.bytes.size()})) {
        fail(ffmpeg_->finish());
    }
    ++frames_;
}

void VideoWriter::finish() {
    const ProcessResult result = ffmpeg_->finish();
    // ffmpeg reports success after losing its input or being asked to stop.
    if (!result.succeeded() || frames_reported(result.output) != frames_) {
        fail(result);
    }
    std::filesystem::rename(partial_file_, settings_.file);
}

void VideoWriter::fail(const ProcessResult& result) const {
    throw_if_interrupted();
    const std::string words = result.errors.substr(0, result.errors.find_last_not_of('\n') + 1);
    throw MachineError("{}: not written, because ffmpeg {} after {} frames{}{}", settings_.file.string(),
                       result.describe(), frames_reported(result.output), words.empty() ? "" : ", saying:\n",
                       words);
}

} // namespace flyover

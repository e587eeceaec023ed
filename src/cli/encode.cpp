#include "cli/print_json.h"
#include "cli/shared_options.h"
#include "core/log.h"
#include "core/progress.h"
#include "film/encode_job.h"

namespace flyover {
namespace {

class EncodeCommand : public Command {
public:
    CommandHelp help() const override {
        return {"encode",
                "Make a video from folders of numbered frames, joined in order",
                {"flyover encode island -o island.mp4", "flyover encode takeoff landing -o edit.mov",
                 "flyover encode island -o island-hdr.mp4 --hdr10"}};
    }

    std::vector<Option> options() override {
        return {
            {"DIR", "", "Folders of numbered PNG, EXR or JPEG frames", &folders_, true},
            {"-o,--output", "FILE", "An .mp4 or .mkv (H.264), .mov (ProRes) or .gif", &job_.file, true},
            {"--fps", "RATE", "By default the rate that the frames were rendered for, else 30", &job_.fps},
            {"--hdr10", "", "Make HDR10 (HEVC) from the EXRs", &job_.hdr10},
            {"--crf", "N", "The quality of H.264 and HDR10; lower is better, and the default is 16",
             &job_.crf},
            {"--frames", "LIST", "Only these frames of each folder, such as 0-47,96", &job_.frames},
            {"--name", "NAME", "Which series, where a folder holds several", &job_.name},
            {"--audio", "FILE", "A sound track, or none; by default the scene's output.audio",
             &job_.audio_file},
            {"--audio-start", "SECONDS", "How far into it the video begins", &job_.audio_start_s},
            {"--audio-fade", "SECONDS", "How long it fades out for; by default the scene's, else 2",
             &job_.audio_fade_s},
            {"--allow-gaps", "", "Go without missing frames", &job_.allow_gaps}};
    }

    ExitCode run(bool json) override {
        job_.folders.assign(folders_.begin(), folders_.end());
        job_.fps = checked_fps(job_.fps);
        const EncodeReport report = encode_video(job_);
        note("encoded {} of {}x{} at {:g} a second: {}", counted(report.frames, "frame"), report.width,
             report.height, report.fps, job_.file.string());
        if (json) {
            print_json({{"video", job_.file.string()},
                        {"frame_count", report.frames},
                        {"size", {report.width, report.height}},
                        {"fps", report.fps}});
        }
        return ExitCode::success;
    }

private:
    std::vector<std::string> folders_;
    EncodeJob job_;
};

const Registration<EncodeCommand> encode_command;

} // namespace
} // namespace flyover

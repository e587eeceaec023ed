#pragma once

#include "film/frame_scheduler.h"
#include "film/job_record.h"
#include "scene/scene.h"

// What every job that draws a scene has in common.
namespace flyover {

Scene load_scene(const std::filesystem::path& file, const std::vector<std::string>& overrides,
                 const OutputOptions& options);

/// Everything that the scene's frames depend on.
JobRecord scene_record(const World& world, const DrawingOptions& options, const std::string& driver);

/// Such as "frame_000012", with no extension.
std::string frame_stem(const OutputSettings& output, int frame);

/// The file of a frame in one of `OutputSettings::formats`.
std::string frame_file_name(const OutputSettings& output, int frame, const std::string& format);
/// Whether some frame of the film has this name, in any format.
bool is_frame_file(const OutputSettings& output, const std::filesystem::path& name);

} // namespace flyover

#pragma once

#include "core/embedded.h"

#include <filesystem>
#include <optional>
#include <set>
#include <string>

namespace flyover {

/// A model and the files that it names, on disk or built into the program.
class ModelFolder {
public:
    explicit ModelFolder(std::filesystem::path model_file, const EmbeddedFiles* embedded = nullptr)
        : model_file_(std::move(model_file)), embedded_(embedded) {}

    const std::filesystem::path& model_file() const { return model_file_; }

    /// The bytes of a file as the model names it. Models travel between machines, so a name that leads
    /// nowhere is tried again with fewer and fewer of its folders, and in any letter case.
    std::optional<std::string> read(std::string name) const;
    /// The same for a glTF's URI, which may hold the bytes itself.
    std::optional<std::string> read_uri(const std::string& uri) const;

    /// The files on disk that `read` has found.
    const std::set<std::filesystem::path>& files_read() const { return files_read_; }

private:
    std::filesystem::path model_file_;
    const EmbeddedFiles* embedded_;
    mutable std::set<std::filesystem::path> files_read_;
};

} // namespace flyover

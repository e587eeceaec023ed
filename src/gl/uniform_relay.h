#pragma once

#include <string>
#include <string_view>

namespace flyover::gl {

/// Rewrites the two stages of a full-screen pass so that uniforms reach its pixels as flat inputs. llvmpipe
/// checks the bounds of every uniform for every eight pixels, which costs ten times as much as reading an
/// input, and as much as sixteen multiplications. The values are the same.
class UniformRelay {
public:
    /// A relayed uniform has this before its name in the linked program.
    static constexpr std::string_view uniform_prefix = "relayed_";

    UniformRelay(std::string vertex_text, std::string fragment_text)
        : vertex_(std::move(vertex_text)), fragment_(std::move(fragment_text)) {}

    /// Relays one uniform, if the fragment stage declares it alone on a line and there is room for it.
    /// `elements` is 1 unless it is an array.
    void add(const std::string& name, int elements);

    std::string vertex_text() const;
    std::string fragment_text() const;

private:
    std::string vertex_;
    std::string fragment_;
    std::string declarations_;
    std::string copies_;
    std::string renames_;
    /// Of the 128 that a fragment stage may read; the rest are left for the pass's own.
    int free_components_ = 120;
};

} // namespace flyover::gl

#pragma once

#include <map>
#include <string>
#include <vector>

namespace flyover {

/// The values of `{name}` in a case's command and environment.
class Placeholders {
public:
    /// From the "NAME=VALUE" arguments of `--define`.
    explicit Placeholders(const std::vector<std::string>& definitions);

    /// Fills `{out}` and the defined names. `{{name}}` gives `{name}`, and other braces stay as they are.
    /// `origin` begins the message about an unknown name.
    std::string fill(const std::string& text, const std::string& out, const std::string& origin) const;

private:
    std::map<std::string, std::string> values_;
};

} // namespace flyover

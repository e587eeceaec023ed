#include "core/option_text.h"

#include <algorithm>

namespace flyover {

std::vector<std::string> split_option(std::string_view text, char separator) {
    std::vector<std::string> parts;
    for (std::size_t start = 0; start <= text.size();) {
        const std::size_t end = std::min(text.find(separator, start), text.size());
        std::string& part = parts.emplace_back(text.substr(start, end - start));
        part.erase(0, part.find_first_not_of(' '));
        part.erase(part.find_last_not_of(' ') + 1);
        start = end + 1;
    }
    return parts;
}

} // namespace flyover

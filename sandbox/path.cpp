#include "sandbox/path.h"

#include <algorithm>

namespace rebrew {

std::string normalizePath(std::string_view workingDirectory, std::string_view path) {
    std::string result(path.starts_with('/') || workingDirectory == "/" ? "" : workingDirectory);
    for (auto name = takeName(path); !name.empty(); name = takeName(path)) {
        if (name == "..") {
            result.resize(result.empty() ? 0 : result.rfind('/'));
        } else if (name != ".") {
            result.append("/").append(name);
        }
    }
    return result.empty() ? "/" : result;
}

bool isInside(std::string_view folder, std::string_view path) {
    return path.starts_with(folder) && (folder == "/" || path.size() == folder.size() || path[folder.size()] == '/');
}

std::string_view parentOf(std::string_view path) { return path.substr(0, std::max<size_t>(path.rfind('/'), 1)); }

std::string_view fileNameOf(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view takeName(std::string_view& path) {
    path.remove_prefix(std::min(path.find_first_not_of('/'), path.size()));
    const std::string_view name = path.substr(0, path.find('/'));
    path.remove_prefix(name.size());
    return name;
}

} // namespace rebrew

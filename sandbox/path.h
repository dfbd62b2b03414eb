#pragma once

#include <string>
#include <string_view>

namespace rebrew {

// The absolute form of `path`, with no ".", ".." or empty name. It works on the text alone, and ".." stops at the root.
std::string normalizePath(std::string_view workingDirectory, std::string_view path);

// The rest take normalised paths. A folder is inside itself, and the root is its own parent.
bool isInside(std::string_view folder, std::string_view path);
std::string_view parentOf(std::string_view path);
std::string_view fileNameOf(std::string_view path);

// Takes the first name off `path`, with the slashes before it. Empty when none is left.
std::string_view takeName(std::string_view& path);

} // namespace rebrew

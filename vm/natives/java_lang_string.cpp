#include <bit>

#include "natives/native.h"

namespace rebrew {
namespace {

String* intern(String* self) { return internString(self); }
bool isBigEndian() { return std::endian::native == std::endian::big; }

const NativeClass stringNatives{"java/lang/String", {native<intern>("intern")}};
const NativeClass utf16Natives{"java/lang/StringUTF16", {native<isBigEndian>("isBigEndian")}};

} // namespace
} // namespace rebrew

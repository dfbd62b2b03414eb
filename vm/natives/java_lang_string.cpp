#include <bit>

#include "natives/native.h"
#include "runtime/string_loops.h"

namespace rebrew {
namespace {

String* intern(String* self) { return internString(self); }
bool isBigEndian() { return std::endian::native == std::endian::big; }

template <class Returned, auto loop>
struct Checked;

template <class Returned, class... Parameters, string_loops::Outcome (*loop)(Parameters...)>
struct Checked<Returned, loop> {
    static Result<Returned> call(Thread& thread, Parameters... arguments) {
        const auto [value, work] = loop(arguments...);
        if (value == string_loops::outOfRange) {
            return thread.raise(errors::ArrayIndexOutOfBounds);
        }
        execution.charge(work);
        if constexpr (std::is_void_v<Returned>) {
            return {};
        } else {
            return static_cast<Returned>(value);
        }
    }
};

Result<ByteArray*> toBytes(Thread& thread, CharArray* chars, jint from, jint count) {
    TRY(requireRange(thread, chars, from, count));
    ByteArray* bytes = TRY(newArray<jbyte>(thread, 2 * count));
    execution.charge(string_loops::copyChars(chars, from, from + count, bytes, 0).work);
    return bytes;
}

const NativeClass stringNatives{"java/lang/String", {native<intern>("intern")}};
const NativeClass utf16Natives{"java/lang/StringUTF16",
                               {native<isBigEndian>("isBigEndian"), native<toBytes>("toBytes", "([CII)[B")}};

#define X(holder, method, Returned, loop) {holder, {native<Checked<Returned, string_loops::loop>::call>(method)}},
const NativeClass loopNatives[] = {REBREW_STRING_LOOPS(X)};
#undef X

} // namespace
} // namespace rebrew

// The loops that turn a string's bytes into chars and back, on vectors. Each stands in for a method of the library: as
// a native in the interpreter, and as a direct call in compiled code. Chars may lie in a char[] or in a byte[].
#pragma once

#include "heap/object.h"

// X(class, method, its result, the function here).
#define REBREW_STRING_LOOPS(X)                                                                                         \
    X("java/lang/StringCoding", "hasNegatives", jboolean, hasNegatives)                                                \
    X("java/lang/StringCoding", "implEncodeAsciiArray", jint, narrowAscii)                                             \
    X("java/lang/StringCoding", "implEncodeISOArray", jint, narrowLatin1)                                              \
    X("java/lang/StringLatin1", "inflate", void, widen)                                                                \
    X("java/lang/StringUTF16", "compress", jint, narrowAll)                                                            \
    X("java/lang/StringUTF16", "getChars", void, copyChars)                                                            \
    X("java/lang/StringUTF16", "inflate", void, widen)                                                                 \
    X("sun/nio/cs/ISO_8859_1$Encoder", "implEncodeISOArray", jint, narrowLatin1)

namespace rebrew::string_loops {

// The library checks ranges before it calls these, but another thread may then change a StringBuilder.
constexpr jint outOfRange = -1;

struct Outcome {
    jint value = 0;
    // How many characters were looked at.
    jint work = 0;
};

Outcome hasNegatives(ArrayBase* bytes, jint from, jint count);
Outcome widen(ArrayBase* bytes, jint from, ArrayBase* chars, jint to, jint count);
Outcome copyChars(ArrayBase* source, jint from, jint end, ArrayBase* target, jint to);

// These give how many chars come before the first that does not fit.
Outcome narrowAscii(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count);
Outcome narrowLatin1(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count);
// This gives zero unless all fit.
Outcome narrowAll(ArrayBase* chars, jint from, ArrayBase* bytes, jint to, jint count);

} // namespace rebrew::string_loops

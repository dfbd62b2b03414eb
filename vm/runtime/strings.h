#pragma once

#include <string>

#include "heap/heap.h"

namespace rebrew {

struct String : Object {};

// From UTF-8, standard or modified.
String* newString(std::string_view text);
String* newString(std::u16string_view text);
String* internString(std::string_view text);
String* internString(String* string);

std::u16string toUtf16(String* string);
std::string toUtf8(String* string);
// For comparing with names in class files.
std::string toModifiedUtf8(String* string);
// "java.lang.String" as "java/lang/String", in modified UTF-8.
std::string toInternalName(String* binaryName);

// The table of interned strings holds them weakly.
void visitInternedStrings(RootSet::Walk walk, RootVisitor& visitor);
void dropUnreachedStrings(const RootVisitor& visitor);

} // namespace rebrew

// The outline of a class file (JVMS 4.1).
#include "classfile/parser.h"

namespace rebrew {
namespace {

constexpr u32 magic = 0xCAFEBABE;
constexpr u16 previewMinorVersion = 65535;
constexpr std::string_view objectName = "java/lang/Object";

// What a server or an archive may have delivered in place of a class.
std::string_view describeImpostor(Bytes bytes) {
    std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (text.starts_with("PK\3\4")) {
        return ": it is a zip or jar archive, not a class";
    }
    if (text.starts_with("\x1F\x8B")) {
        return ": it is compressed with gzip, not a class";
    }
    if (text.starts_with("version https://git-lfs")) {
        return ": it is a Git LFS pointer, not a class";
    }
    const size_t first = text.find_first_not_of("\xEF\xBB\xBF \t\r\n");
    if (first != std::string_view::npos && text[first] == '<') {
        return ": it is an HTML or XML page, not a class";
    }
    return {};
}

bool areLegalClassFlags(u16 flags, bool sinceJava5) {
    using namespace access;
    if ((flags & Abstract) != 0 && (flags & Final) != 0) {
        return false;
    }
    if ((flags & Interface) != 0) {
        return (flags & Abstract) != 0 && (!sinceJava5 || (flags & (Super | Enum)) == 0);
    }
    return !sinceJava5 || (flags & Annotation) == 0;
}

} // namespace

Parser::Parser(ClassFile& file, std::string_view requestedName)
    : file_(file), pool_(file.pool), reader_(file.bytes), name_(requestedName.empty() ? "<Unknown>" : requestedName),
      checks_(!file.privileged) {}

bool Parser::parse() {
    if (file_.bytes.size() > maxClassFileBytes) {
        return fail({"More than the limit of ", maxClassFileBytes >> 20, " MB"});
    }
    if (!parseMagic() || !parseVersion() || !parseConstantPool() || !parseClassHeader() || !parseInterfaces() ||
        !parseFields() || !parseMethods() || !parseClassAttributes()) {
        return false;
    }
    if (reader_.overran()) {
        return failTruncated();
    }
    if (!reader_.rest().empty() && !repairs()) {
        return failExactly({"Extra bytes at the end of class file ", name_});
    }
    if (file_.superName.empty() && !file_.interfaceNames.empty()) {
        return fail({"java.lang.Object cannot implement an interface"});
    }
    if (isInterface() && file_.superName != objectName) {
        return fail({"Interfaces must have java.lang.Object as superclass"});
    }
    return true;
}

bool Parser::parseMagic() {
    constexpr size_t headerBytes = 8;
    const u32 value = reader_.read32();
    if (file_.bytes.size() < headerBytes) {
        return failTruncated();
    }
    return value == magic ||
           failExactly({"Incompatible magic value ", value, " in class file ", name_, describeImpostor(file_.bytes)});
}

bool Parser::parseVersion() {
    const u16 minor = file_.minorVersion = reader_.read16();
    const u16 major = file_.majorVersion = reader_.read16();
    if (major >= version::Java1 && major <= version::Java17 && (major < version::Java12 || minor == 0)) {
        return true;
    }
    constexpr std::string_view error = "java/lang/UnsupportedClassVersionError";
    const std::string written = concat(" (class file version ", major, '.', minor, ')');
    if (major < version::Java1) {
        return failWith(error, {name_, written, " was compiled with an invalid major version"});
    }
    if (major > version::Java17) {
        return failWith(error, {name_, " has been compiled by a more recent version of the Java Runtime", written,
                                ", this version of the Java Runtime only recognizes class file versions up to ",
                                version::Java17, ".0"});
    }
    if (minor != previewMinorVersion) {
        return failWith(error, {name_, written, " was compiled with an invalid non-zero minor version"});
    }
    return failWith(error, {name_, written, " was compiled with preview features that are unsupported"});
}

// These are the flags of the class itself, or of an InnerClasses entry.
bool Parser::parseClassFlags(u16 written, u16& flags) {
    flags = written & (since(version::Java9) ? 0xFFFF : ~access::Module);
    if ((flags & access::Interface) != 0 && !since(version::Java6)) {
        flags |= access::Abstract;
    }
    if ((flags & access::Module) != 0) {
        return failWith("java/lang/NoClassDefFoundError",
                        {name_, " is not a class because access_flag ACC_MODULE is set"});
    }
    return !checks_ || areLegalClassFlags(flags, since(version::Java5)) ||
           failExactly({"Illegal class modifiers in class ", name_, ": ", hexadecimal(flags)});
}

bool Parser::parseClassHeader() {
    using namespace access;
    constexpr u16 recognized = Public | Final | Super | Interface | Abstract | Synthetic | Annotation | Enum | Module;
    const u16 flags = reader_.read16() & recognized;
    file_.thisClassIndex = reader_.read16();
    const u16 superIndex = reader_.read16();
    if (!parseClassFlags(flags, file_.accessFlags)) {
        return false;
    }
    for (u32 index = 1; index < pool_.size(); index++) {
        if (is(index, ConstantTag::Module) || is(index, ConstantTag::Package)) {
            return fail({"Unknown constant tag ", static_cast<u8>(pool_.tag(index))});
        }
    }
    if (!isClass(file_.thisClassIndex)) {
        return fail({"Invalid this class index ", file_.thisClassIndex, " in constant pool"});
    }
    file_.name = pool_.text(file_.thisClassIndex);
    if (file_.name.starts_with('[')) {
        return fail({"Bad class name"});
    }
    name_ = file_.name;
    if (superIndex == 0 && file_.name == objectName) {
        return true;
    }
    if (!isClass(superIndex)) {
        return fail({"Invalid superclass index ", superIndex});
    }
    file_.superName = pool_.text(superIndex);
    return !file_.superName.starts_with('[') || fail({"Bad superclass name"});
}

bool Parser::parseInterfaces() {
    for (u32 count = reader_.read16(); count > 0; count--) {
        const u16 index = reader_.read16();
        if (!isClass(index)) {
            return fail({"Interface name has bad constant pool index ", index});
        }
        if (file_.interfaceNames.emplace_back(pool_.text(index)).starts_with('[')) {
            return fail({"Bad interface name"});
        }
    }
    if (!checks_) {
        return true;
    }
    std::vector<MemberInfo> interfaces(file_.interfaceNames.size());
    std::vector<const MemberInfo*> members;
    for (size_t index = 0; index < interfaces.size(); index++) {
        interfaces[index].name = file_.interfaceNames[index];
        members.push_back(&interfaces[index]);
    }
    return checkDistinct("interface", std::move(members));
}

// Whatever looks wrong after the bytes have run out is only the zeros that the reader made up.
bool Parser::failWith(std::string_view errorClass, std::initializer_list<TextPiece> message) {
    if (reader_.overran()) {
        return failTruncated();
    }
    error_ = {errorClass, join(message)};
    return false;
}

bool Parser::failExactly(std::initializer_list<TextPiece> message) {
    return failWith("java/lang/ClassFormatError", message);
}

bool Parser::fail(std::initializer_list<TextPiece> message) {
    return failExactly({join(message), " in class file ", name_});
}

bool Parser::failTruncated() {
    error_ = {"java/lang/ClassFormatError", concat("Truncated class file ", name_)};
    return false;
}

std::string Parser::hexadecimal(u32 flags) {
    std::string digits;
    do {
        digits.insert(digits.begin(), "0123456789ABCDEF"[flags % 16]);
        flags /= 16;
    } while (flags != 0);
    return "0x" + digits;
}

std::expected<std::unique_ptr<ClassFile>, ClassError> parseClassFile(std::vector<u8> bytes,
                                                                     const ParseOptions& options) {
    auto file = std::make_unique<ClassFile>();
    file->bytes = std::move(bytes);
    file->privileged = options.privileged;
    Parser parser(*file, options.requestedName);
    if (!parser.parse()) {
        return std::unexpected(parser.takeError());
    }
    return file;
}

} // namespace rebrew

// The code measures the pieces, allocates the string's bytes once, and fills them from the end, all
// with the JDK's StringConcatHelper. Its `long` holds a length or position, and above that the coder.
#include <algorithm>

#include "runtime/invoke/class_writer.h"
#include "runtime/invoke/shortcuts.h"
#include "runtime/vm.h"

namespace rebrew {
namespace {

constexpr std::string_view helper = "java/lang/StringConcatHelper";
constexpr std::string_view stringDescriptor = "Ljava/lang/String;";

// Constant text, or else a variable.
struct Piece {
    std::string_view text;
    Class* type = nullptr;
    u32 variable = 0;
};

// Empty unless the recipe agrees with the arguments.
std::vector<Piece> readRecipe(const DynamicSite& site) {
    constexpr char argumentTag = '\1';
    constexpr char constantTag = '\2';
    std::vector<Piece> pieces;
    u32 parameter = 0;
    size_t constant = 1;
    for (std::string_view rest = site.textOf(0); !rest.empty();) {
        size_t length = 1;
        if (rest[0] == argumentTag && parameter < site.signature.parameters.size()) {
            pieces.push_back({.type = site.signature.parameters[parameter], .variable = parameter});
            parameter++;
        } else if (rest[0] == constantTag && site.hasArgument(constant, ConstantTag::String)) {
            pieces.push_back({site.textOf(constant++)});
        } else {
            length = std::min(rest.find_first_of("\1\2"), rest.size());
            if (length == 0) {
                return {};
            }
            pieces.push_back({rest.substr(0, length)});
        }
        rest.remove_prefix(length);
    }
    const bool agrees = parameter == site.signature.parameters.size() && constant == site.arguments.size();
    return agrees ? pieces : std::vector<Piece>{};
}

bool isPrimitive(const Piece& piece) { return piece.type != nullptr && piece.type->isPrimitive(); }

// The helper has no methods of its own for bytes and shorts.
std::string descriptorOf(const Piece& piece) {
    if (!isPrimitive(piece)) {
        return std::string(stringDescriptor);
    }
    const BasicType type = piece.type->basicType;
    return type == BasicType::Byte || type == BasicType::Short ? "I" : piece.type->descriptor();
}

void push(ClassWriter& writer, const Piece& piece) {
    if (piece.type != nullptr) {
        writer.load(piece.variable);
    } else {
        writer.pushString(piece.text);
    }
}

void pushAsString(ClassWriter& writer, const Piece& piece, std::string_view helperForObjects) {
    push(writer, piece);
    if (isPrimitive(piece)) {
        writer.invoke("java/lang/String", "valueOf", concat('(', descriptorOf(piece), ')', stringDescriptor));
    } else {
        writer.invoke(helper, helperForObjects, "(Ljava/lang/Object;)Ljava/lang/String;");
    }
}

// Objects and fractions have no length until they are strings.
void stringify(ClassWriter& writer, Piece& piece) {
    const Kind kind = kindOf(valueTypeOf(piece.type));
    if (kind != Kind::Int && kind != Kind::Long) {
        pushAsString(writer, piece, "stringOf");
        piece = {.type = vm.stringClass, .variable = writer.addVariable(BasicType::Reference)};
        writer.store(piece.variable);
    }
}

void writeGeneralCase(ClassWriter& writer, std::vector<Piece>& pieces) {
    constexpr jlong utf16Coder = jlong{1} << 32;
    jlong constantLength = 0;
    for (Piece& piece : pieces) {
        if (piece.type != nullptr) {
            stringify(writer, piece);
        }
        for (const char16_t unit : decodeUtf8(piece.text)) {
            constantLength = (constantLength + 1) | (unit > 0xFF ? utf16Coder : 0);
        }
    }
    writer.push(constantLength);
    for (const Piece& piece : pieces) {
        if (piece.type != nullptr) {
            push(writer, piece);
            writer.invoke(helper, "mix", concat("(J", descriptorOf(piece), ")J"));
        }
    }
    const u32 bytes = writer.addVariable(BasicType::Reference);
    writer.emit(Opcode::dup2);
    writer.invoke(helper, "newArray", "(J)[B");
    writer.store(bytes);
    for (auto piece = pieces.rbegin(); piece != pieces.rend(); ++piece) {
        writer.load(bytes);
        push(writer, *piece);
        writer.invoke(helper, "prepend", concat("(J[B", descriptorOf(*piece), ")J"));
    }
    const u32 position = writer.addVariable(BasicType::Long);
    writer.store(position);
    writer.load(bytes);
    writer.load(position);
    writer.invoke(helper, "newString", "([BJ)Ljava/lang/String;");
}

} // namespace

Result<Method*> writeConcatenation(Thread& thread, const DynamicSite& site) {
    // The JDK's limit, and one that keeps the code and the constant length within theirs.
    constexpr u32 mostSlots = 200;
    constexpr size_t mostPieces = 1000;
    if (!site.hasArgument(0, ConstantTag::String) || site.signature.result != vm.stringClass ||
        site.signature.parameterSlots() > mostSlots) {
        return nullptr;
    }
    std::vector<Piece> pieces = readRecipe(site);
    if (pieces.empty() || pieces.size() > mostPieces) {
        return nullptr;
    }
    ClassWriter writer(site.caller, "Concat");
    writer.beginMethod(access::Static, "concat", site.signature.descriptor(), 6);
    if (pieces.size() == 1) {
        pushAsString(writer, pieces[0], "newStringOf");
    } else if (pieces.size() == 2 && !isPrimitive(pieces[0]) && !isPrimitive(pieces[1])) {
        push(writer, pieces[0]);
        push(writer, pieces[1]);
        writer.invoke(helper, "simpleConcat", "(Ljava/lang/Object;Ljava/lang/Object;)Ljava/lang/String;");
    } else {
        writeGeneralCase(writer, pieces);
    }
    writer.emit(Opcode::areturn);
    return writer.define(thread);
}

} // namespace rebrew

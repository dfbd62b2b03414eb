// The parser's state, shared by the parse_*.cpp files. Everything else calls parseClassFile.
#pragma once

#include "classfile/byte_reader.h"
#include "classfile/class_file.h"
#include "classfile/descriptor.h"
#include "classfile/subroutines.h"
#include "support/text.h"

namespace rebrew {

// The attributes that the parser looks into.
enum class AttributeKind : u8 {
    Other,
    Code,
    LineNumberTable,
    LocalVariableTable,
    LocalVariableTypeTable,
    StackMapTable,
    ConstantValue,
    Exceptions,
    MethodParameters,
    Synthetic,
    Deprecated,
    Signature,
    RuntimeVisibleAnnotations,
    RuntimeInvisibleAnnotations,
    RuntimeVisibleTypeAnnotations,
    RuntimeInvisibleTypeAnnotations,
    RuntimeVisibleParameterAnnotations,
    RuntimeInvisibleParameterAnnotations,
    AnnotationDefault,
    SourceFile,
    SourceDebugExtension,
    InnerClasses,
    EnclosingMethod,
    BootstrapMethods,
    NestHost,
    NestMembers,
    Record,
    PermittedSubclasses,
};

enum class AttributeOwner : u8 { Class, Field, Method, Code, RecordComponent };

// A function that returns false has recorded the error. Messages are worded as HotSpot's are.
class Parser {
public:
    Parser(ClassFile& file, std::string_view requestedName);

    bool parse();
    ClassError takeError() { return std::move(error_); }

private:
    // Walks one attribute table, applying the checks that are the same for all owners.
    class AttributeCursor {
    public:
        AttributeCursor(Parser& parser, ByteReader& reader, AttributeOwner owner);

        // False at the end of the table or after an error.
        bool next();
        [[nodiscard]] bool failed() const { return failed_; }
        [[nodiscard]] bool saw(AttributeKind kind) const { return (seen_ >> static_cast<u32>(kind) & 1) != 0; }
        // `Other` also for an attribute that means nothing in this place or this version.
        [[nodiscard]] AttributeKind kind() const { return kind_; }
        [[nodiscard]] Bytes body() const { return body_; }
        [[nodiscard]] Attributes table() const { return {start_.first(start_.size() - reader_.rest().size())}; }

    private:
        bool read();
        bool check(std::string_view name);

        Parser& parser_;
        ByteReader& reader_;
        AttributeOwner owner_;
        u16 remaining_;
        Bytes start_;
        u32 seen_ = 0;
        bool failed_ = false;
        AttributeKind kind_ = AttributeKind::Other;
        Bytes body_;
    };

    // parser.cpp
    bool parseMagic();
    bool parseVersion();
    bool parseClassHeader();
    bool parseInterfaces();
    bool parseClassFlags(u16 written, u16& flags);

    // parse_constant_pool.cpp
    bool parseConstantPool();
    bool checkConstantIndexes(u32 index);
    bool checkMethodHandleIndexes(u32 index);
    bool checkConstantText(u32 index);
    bool checkNameAndType(u32 index);
    bool checkMethodHandleName(u32 index);
    bool checkFieldName(std::string_view name);
    bool checkMethodName(std::string_view name);
    bool checkFieldDescriptor(std::string_view name, std::string_view descriptor);
    bool checkMethodDescriptor(std::string_view name, std::string_view descriptor);
    bool failDescriptor(std::string_view what, std::string_view name, std::string_view descriptor);

    // parse_members.cpp
    bool parseFields();
    bool parseField(FieldInfo& field);
    bool parseConstantValue(FieldInfo& field, Bytes body);
    bool parseMethods();
    bool parseMethod(MethodInfo& method);
    bool parseMethodFlags(MethodInfo& method, u16 written);
    bool parseMethodAttributes(MethodInfo& method);
    bool parseExceptions(Bytes body);
    bool checkDistinct(std::string_view what, std::vector<const MemberInfo*> members);

    // parse_code.cpp
    bool parseCode(MethodInfo& method, Bytes body);
    bool checkExceptionTable(const MethodInfo& method);
    bool checkLineNumbers(const MethodInfo& method, Bytes body);
    bool checkLocalVariables(const MethodInfo& method, Bytes body, bool hasTypes, std::vector<u64>& keys);
    bool checkLocalVariableKeys(std::vector<u64>& variables, std::vector<u64>& types);
    void repairInstructions(const MethodInfo& method);
    void removeSubroutines(MethodInfo& method);

    // parse_class_attributes.cpp
    bool parseClassAttributes();
    bool parseClassAttribute(const AttributeCursor& cursor);
    bool parseClassList(Bytes body, std::string_view attribute, std::string_view entry, std::vector<u16>& indexes);
    bool parseInnerClasses(Bytes body);
    bool parseEnclosingMethod(Bytes body);
    bool parseBootstrapMethods(Bytes body);
    bool parseRecord(Bytes body);

    [[nodiscard]] bool is(u32 index, ConstantTag tag) const { return pool_.tag(index) == tag; }
    [[nodiscard]] bool isUtf8(u32 index) const { return is(index, ConstantTag::Utf8); }
    [[nodiscard]] bool isClass(u32 index) const { return is(index, ConstantTag::Class); }
    [[nodiscard]] bool since(u16 major) const { return file_.majorVersion >= major; }
    [[nodiscard]] bool repairs() const { return file_.majorVersion == version::Java1; }
    [[nodiscard]] bool isInterface() const { return (file_.accessFlags & access::Interface) != 0; }
    [[nodiscard]] NameRules nameRules() const {
        return since(version::Java5) ? NameRules::Unqualified : NameRules::Identifiers;
    }

    bool failWith(std::string_view errorClass, std::initializer_list<TextPiece> message);
    // A ClassFormatError.
    bool failExactly(std::initializer_list<TextPiece> message);
    // The same, ending in " in class file NAME".
    bool fail(std::initializer_list<TextPiece> message);
    bool failTruncated();
    static std::string hexadecimal(u32 flags);

    ClassFile& file_;
    ConstantPool& pool_;
    ByteReader reader_;
    // The name for messages.
    std::string_view name_;
    // False for privileged classes, whose text and flags are taken on trust.
    bool checks_;
    u32 bootstrapMethodsNeeded_ = 0;
    WorkBudget inliningBudget_{maxInliningWork};
    ClassError error_;
};

// The `hint` bits that a RuntimeVisibleAnnotations attribute asks for.
u8 readHints(const ConstantPool& pool, Bytes annotations);

} // namespace rebrew

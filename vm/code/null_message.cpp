#include "code/null_message.h"

#include "classfile/descriptor.h"
#include "code/operand_stacks.h"
#include "support/text.h"

namespace rebrew {
namespace {

// How many fields or array elements deep an expression is shown.
constexpr u32 fullDetail = 5;
// Indexes do not count towards that, so this bounds them.
constexpr u32 maxParts = 64;

std::string abbreviatedClass(std::string_view name) {
    const bool isFamiliar = name == "java/lang/Object" || name == "java/lang/String";
    return dotted(isFamiliar ? name.substr(name.rfind('/') + 1) : name);
}

// Among parameters, HotSpot also shortens every name that merely starts like those two.
std::string describeCall(const ConstantPool& pool, const MemberReference& method) {
    std::string parameters;
    for (const std::string_view parameter : Parameters(method.descriptor)) {
        const std::string name = sourceTypeName(parameter);
        const bool isFamiliar = name.starts_with("java.lang.Object") || name.starts_with("java.lang.String");
        parameters += concat(parameters.empty() ? "" : ", ", name.substr(isFamiliar ? sizeof "java.lang" : 0));
    }
    return concat(abbreviatedClass(pool.text(method.classIndex)), '.', method.name, '(', parameters, ')');
}

struct Failure {
    std::string action;
    // How many stack slots lie above the null.
    u32 depth = 0;
};

Failure failureOf(const ConstantPool& pool, const Bytecode& bytecode) {
    constexpr const char* elements[] = {"int", "long", "float", "double", "object", "byte/boolean", "char", "short"};
    const Opcode opcode = bytecode.opcode();
    if (isBetween(opcode, Opcode::iaload, Opcode::saload)) {
        return {concat("load from ", elements[opcode - Opcode::iaload], " array"), 1};
    }
    if (isBetween(opcode, Opcode::iastore, Opcode::sastore)) {
        return {concat("store to ", elements[opcode - Opcode::iastore], " array"),
                1 + slotsOfOperand(bytecode.info().popped[2])};
    }
    switch (opcode) {
    case Opcode::arraylength: return {"read the array length"};
    case Opcode::athrow: return {"throw exception"};
    case Opcode::monitorenter: return {"enter synchronized block"};
    case Opcode::monitorexit: return {"exit synchronized block"};
    case Opcode::getfield: return {concat("read field \"", pool.member(bytecode.constantIndex()).name, '"')};
    case Opcode::putfield: {
        const MemberReference field = pool.member(bytecode.constantIndex());
        return {concat("assign field \"", field.name, '"'), slotsOfDescriptor(field.descriptor[0])};
    }
    case Opcode::invokevirtual:
    case Opcode::invokespecial:
    case Opcode::invokeinterface: {
        const MemberReference method = pool.member(bytecode.constantIndex());
        return {method.name == "<init>" ? "" : concat("invoke \"", describeCall(pool, method), '"'),
                parameterSlots(method.descriptor)};
    }
    default: return {};
    }
}

// Words the value in a stack slot as the source code that would compute it.
class Expressions {
public:
    Expressions(const ClassFile& file, const MethodInfo& method)
        : file_(file), method_(method), stacks_(file.pool, method) {}

    std::string cause(u32 offset, u32 depth) {
        const std::string expression = describe(offset, depth, fullDetail);
        const char* lead = expression.ends_with(')') ? " because the return value of \"" : " because \"";
        return expression.empty() ? "" : concat(lead, expression, "\" is null");
    }

private:
    // Empty when it cannot be told.
    std::string describe(u32 offset, u32 depth, u32 detail) {
        if (detail == 0 || ++partCount_ > maxParts) {
            return {};
        }
        const OperandStacks::State state = stacks_.before(offset);
        const u32 producer = state.stack[state.stack.size() - 1 - depth].producer;
        if (producer == OperandStacks::noProducer) {
            return {};
        }
        const Bytecode bytecode(method_.bytecode, producer);
        const Opcode opcode = bytecode.opcode();
        if (bytecode.isLoad()) {
            const u32 local = bytecode.local();
            return describeVariable(producer, local, local < 64 && (state.storedLocals >> local & 1) == 0);
        }
        if (isBetween(opcode, Opcode::iconst_m1, Opcode::iconst_5)) {
            return concat(opcode - Opcode::iconst_0);
        }
        if (isBetween(opcode, Opcode::invokevirtual, Opcode::invokeinterface)) {
            return describeCall(file_.pool, file_.pool.member(bytecode.constantIndex()));
        }
        switch (opcode) {
        case Opcode::aconst_null: return "null";
        case Opcode::bipush:
        case Opcode::sipush: return concat(bytecode.immediate());
        case Opcode::iaload:
        case Opcode::aaload: {
            const std::string array = describe(producer, 1, detail - 1);
            const std::string index = describe(producer, 0, detail);
            return concat(array.empty() ? "<array>" : array, '[', index.empty() ? "..." : index, ']');
        }
        case Opcode::getstatic: {
            const MemberReference field = file_.pool.member(bytecode.constantIndex());
            return concat(abbreviatedClass(file_.pool.text(field.classIndex)), '.', field.name);
        }
        case Opcode::getfield: {
            const std::string object = describe(producer, 0, detail - 1);
            return concat(object, object.empty() ? "" : ".", file_.pool.member(bytecode.constantIndex()).name);
        }
        default: return {};
        }
    }

    [[nodiscard]] std::string describeVariable(u32 offset, u32 local, bool isUnchanged) const {
        if (const std::string_view name = file_.localVariable(method_, local, offset).name; !name.empty()) {
            return std::string(name);
        }
        if (!isUnchanged || local >= method_.argumentSlots) {
            return concat("<local", local, '>');
        }
        u32 number = 0;
        u32 slot = method_.isStatic() ? 0 : 1;
        for (Parameters rest(method_.descriptor); slot <= local; ++rest) {
            slot += slotsOfDescriptor((*rest)[0]);
            number++;
        }
        return number == 0 ? "this" : concat("<parameter", number, '>');
    }

    const ClassFile& file_;
    const MethodInfo& method_;
    OperandStacks stacks_;
    u32 partCount_ = 0;
};

} // namespace

std::string describeNullAccess(const ClassFile& file, const MethodInfo& method, u32 bytecodeIndex) {
    const auto [action, depth] = failureOf(file.pool, Bytecode(method.bytecode, bytecodeIndex));
    return action.empty() ? "" : concat("Cannot ", action, Expressions(file, method).cause(bytecodeIndex, depth));
}

} // namespace rebrew

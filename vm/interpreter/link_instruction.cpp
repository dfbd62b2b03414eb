// The linking exceptions of JVMS 6.5, instruction by instruction, and what each keeps of its constant.
#include "interpreter/interpreter.h"
#include "runtime/allocation.h"
#include "runtime/compiler.h"
#include "runtime/dynamic_linking.h"
#include "runtime/exceptions.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"

namespace rebrew {
namespace {

// From this version on, only an initialiser may write its class's final fields.
constexpr u16 strictFinalVersion = 53;

class Linker {
public:
    Linker(Thread& thread, Method& method, Instruction& instruction)
        : thread_(thread), method_(method), from_(method.holder), instruction_(instruction),
          origin_(method.code->origins[method.code->indexOf(&instruction)]) {}

    Result<Op> link() {
        const Op op = TRY(fillIn());
        if (execution.signal == Signal::Unwind) {
            return Abrupt{};
        }
        if (lasting_) {
            instruction_.op = op;
        }
        return op;
    }

private:
    Result<Op> fillIn() {
        switch (origin_.op) {
#define X(name, ...)                                                                                                   \
    case Op::GetField##name: return linkField(false, false);                                                           \
    case Op::PutField##name: return linkField(false, true);                                                            \
    case Op::GetStatic##name: return linkField(true, false);                                                           \
    case Op::PutStatic##name: return linkField(true, true);
            REBREW_PRIMITIVE_TYPES(X)
            X(Reference)
#undef X
        case Op::LoadConstant: instruction_.address = TRY(constantRoot()); return origin_.op;
        case Op::ConstantInt:
        case Op::ConstantFloat:
        case Op::ConstantLong:
        case Op::ConstantDouble: return linkPrimitiveConstant();
        case Op::New: return linkNew();
        case Op::NewArray:
            instruction_.type.target = arrayClassOf(
                origin_.constant != 0 ? TRY(namedClass()) : vm.classOf(static_cast<BasicType>(instruction_.c)));
            return origin_.op;
        case Op::NewMultiArray: instruction_.call->type = TRY(namedClass()); return origin_.op;
        case Op::CheckCast:
        case Op::InstanceOf: return linkTypeTest();
        case Op::InvokeDynamic: return linkInvokeDynamic(thread_, method_, instruction_, origin_.constant);
        default: return linkCall();
        }
    }

    Result<Class*> namedClass() { return resolveClass(thread_, from_, origin_.constant); }

    Result<> requireInitialized(Class* type) {
        TRY(initialize(thread_, type));
        lasting_ = type->isInitialized();
        return {};
    }

    Result<Op> linkField(bool isStatic, bool writes) {
        Field& field = *TRY(resolveField(thread_, from_, origin_.constant));
        const auto name = [&] {
            return concat(dotted(from_->pool().text(from_->pool().member(origin_.constant).classIndex)), '.',
                          field.name);
        };
        const char* kind = isStatic ? "static" : "non-static";
        if (field.isStatic() != isStatic) {
            return thread_.raise(errors::IncompatibleClassChange, concat("Expected ", kind, " field ", name()));
        }
        if (writes && field.is(access::Final)) {
            const std::string_view initializer = isStatic ? "<clinit>" : "<init>";
            if (field.holder != from_) {
                return thread_.raise(errors::IllegalAccess,
                                     concat("Update to ", kind, " final field ", name(),
                                            " attempted from a different class (", from_->externalName(),
                                            ") than the field's declaring class"));
            }
            if (method_.name != initializer && from_->file->majorVersion >= strictFinalVersion && !from_->privileged) {
                return thread_.raise(errors::IllegalAccess, concat("Update to ", kind, " final field ", name(),
                                                                   " attempted from a different method (", method_.name,
                                                                   ") than the initializer method ", initializer, ' '));
            }
        }
        if (isStatic && writes && field.is(access::Final) && method_.name != "<clinit>" &&
            !field.hasHint(hint::Rewritten)) {
            field.hints |= hint::Rewritten;
            if (vm.compiler != nullptr && field.holder->isInitialized()) {
                vm.compiler->forgetCode();
                return Thread::unwind();
            }
        }
        if (isStatic) {
            TRY(requireInitialized(field.holder));
            instruction_.address = pointerAt<void>(field.offset);
        } else {
            instruction_.offset = field.offset;
        }
        return origin_.op;
    }

    Result<Ref<>*> constantRoot() {
        switch (from_->pool().tag(origin_.constant)) {
        case ConstantTag::String: return resolveString(from_, origin_.constant);
        case ConstantTag::Class: {
            Class* type = TRY(namedClass());
            type->mirror();
            return type->mirrorRoot;
        }
        default: return resolveDynamicConstant(thread_, from_, origin_.constant);
        }
    }

    Result<Op> linkPrimitiveConstant() {
        Object* box = *TRY(resolveDynamicConstant(thread_, from_, origin_.constant));
        const Field& value = *box->type()->findField("value", from_->pool().dynamic(origin_.constant).descriptor);
        switch (value.type) {
        case BasicType::Boolean:
        case BasicType::Byte: instruction_.immediate = jint{box->at<jbyte>(value.offset)}; break;
        case BasicType::Char: instruction_.immediate = box->at<jchar>(value.offset); break;
        case BasicType::Short: instruction_.immediate = box->at<jshort>(value.offset); break;
        default: std::memcpy(&instruction_.wide, &box->at<u8>(value.offset), size_t{1} << shiftOf(value.type));
        }
        return origin_.op;
    }

    Result<Op> linkNew() {
        Class* type = TRY(namedClass());
        if (type->is(access::Abstract | access::Interface)) {
            return thread_.raise("java/lang/InstantiationError", type->externalName());
        }
        if (type == vm.classClass) {
            return thread_.raise(errors::IllegalAccess, type->externalName());
        }
        TRY(requireInitialized(type));
        instruction_.type.target = type;
        return origin_.op;
    }

    // Testing null must not resolve the class, which old programs often do not ship.
    Result<Op> linkTypeTest() {
        const SlotOffset operand = origin_.op == Op::CheckCast ? instruction_.a : instruction_.b;
        const bool isKnown = from_->resolved[origin_.constant] != nullptr;
        if (!isKnown && thread_.top->slots()[operand / sizeof(Slot)] == 0) {
            lasting_ = false;
        } else {
            instruction_.type.target = TRY(namedClass());
        }
        return origin_.op;
    }

    Result<Op> linkCall() {
        Method* method = TRY(resolveMethod(thread_, from_, origin_.constant));
        CallSite& call = *instruction_.call;
        call.type = TRY(resolveClass(thread_, from_, from_->pool().member(origin_.constant).classIndex));
        if (method->isStatic() != (origin_.op == Op::InvokeStatic)) {
            const char* expected = origin_.op == Op::InvokeStatic    ? "Expected static method '"
                                   : origin_.op == Op::InvokeVirtual ? "Expecting non-static method '"
                                                                     : "Expected instance not static method '";
            return thread_.raise(errors::IncompatibleClassChange, concat(expected, method->describe(), '\''));
        }
        if (isSignaturePolymorphic(*method)) {
            return linkPolymorphicCall(thread_, method_, instruction_, origin_.constant, *method);
        }
        call.target = method;
        switch (origin_.op) {
        case Op::InvokeStatic: TRY(requireInitialized(method->holder)); return Op::InvokeStatic;
        case Op::InvokeSpecial:
            call.target = TRY(selectSpecialMethod(thread_, from_, call.type, method));
            return method->holder == vm.objectClass && method->isConstructor() ? Op::InvokeObjectConstructor
                                                                               : Op::InvokeSpecial;
        case Op::InvokeVirtual:
            if (method->holder->isInterface()) {
                return Op::InvokeInterface;
            }
            TRY(linkClass(thread_, method->holder));
            call.index = method->vtableIndex;
            return method->vtableIndex == Method::notVirtual ? Op::InvokeSpecial : Op::InvokeVirtual;
        default: return Op::InvokeInterface;
        }
    }

    Thread& thread_;
    Method& method_;
    Class* from_;
    Instruction& instruction_;
    Origin origin_;
    // False when the instruction must come here again.
    bool lasting_ = true;
};

} // namespace

Result<Op> linkInstruction(Thread& thread, Method& method, Instruction& instruction) {
    return Linker(thread, method, instruction).link();
}

} // namespace rebrew

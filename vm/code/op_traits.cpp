#include "code/op_traits.h"

#include <array>

namespace rebrew {
namespace {

constexpr auto table = [] {
    using enum Kind;
    std::array<OpTraits, static_cast<size_t>(Op::ReturnReference) + 1> traits{};
    const auto computes = [&](Op op, Kind result, Kind b = Void, Kind c = Void) {
        traits[static_cast<size_t>(op)] = {.reads = {Void, b, c}, .result = result};
    };
    const auto uses = [&](Op op, OpFlow flow, Kind a = Void, Kind b = Void, Kind c = Void) {
        traits[static_cast<size_t>(op)] = {.reads = {a, b, c}, .flow = flow};
    };

    uses(Op::Goto, OpFlow::Goto);
    uses(Op::IfNull, OpFlow::Branch, Reference);
    uses(Op::IfNotNull, OpFlow::Branch, Reference);
    uses(Op::IfSame, OpFlow::Branch, Reference, Reference);
    uses(Op::IfNotSame, OpFlow::Branch, Reference, Reference);
    uses(Op::TableSwitch, OpFlow::Switch, Int);
    uses(Op::LookupSwitch, OpFlow::Switch, Int);
    uses(Op::ReturnVoid, OpFlow::Exit);
    uses(Op::Throw, OpFlow::Exit, Reference);
    uses(Op::CheckCast, OpFlow::Next, Reference);
    uses(Op::MonitorEnter, OpFlow::Next, Reference);
    uses(Op::MonitorExit, OpFlow::Next, Reference);
    uses(Op::TrackMonitor, OpFlow::Next, Reference);
    computes(Op::LoadConstant, Reference);
    computes(Op::LoadOwnClass, Reference);
    computes(Op::New, Reference);
    computes(Op::NewArray, Reference, Int);
    computes(Op::ArrayLength, Int, Reference);
    computes(Op::InstanceOf, Int, Reference);
    for (const Op op :
         {Op::NewMultiArray, Op::Native, Op::InvokeStatic, Op::InvokeSpecial, Op::InvokeVirtual, Op::InvokeInterface,
          Op::InvokeDynamic, Op::InvokeHandle, Op::InvokeBasic, Op::InvokeMember, Op::InvokeObjectConstructor}) {
        traits[static_cast<size_t>(op)].hasCallSite = true;
    }

#define X(name, result, left, right, function) computes(Op::name, result, left, right);
    REBREW_INT_OPERATIONS(X)
    REBREW_BINARY_OPERATIONS(X)
    REBREW_DIVISIONS(X)
#undef X
#define X(name, result, left, ...) computes(Op::name##Immediate, result, left);
    REBREW_INT_OPERATIONS(X)
#undef X
#define X(name, result, operand, function) computes(Op::name, result, operand);
    REBREW_UNARY_OPERATIONS(X)
#undef X
#define X(name, ...)                                                                                                   \
    uses(Op::If##name, OpFlow::Branch, Int, Int);                                                                      \
    uses(Op::If##name##Immediate, OpFlow::Branch, Int);
    REBREW_CONDITIONS(X)
#undef X
#define X(name, kind, ...)                                                                                             \
    computes(Op::GetField##name, kind, Reference);                                                                     \
    computes(Op::GetStatic##name, kind);                                                                               \
    computes(Op::Load##name, kind, Reference, Int);                                                                    \
    uses(Op::PutField##name, OpFlow::Next, kind, Reference);                                                           \
    uses(Op::PutStatic##name, OpFlow::Next, kind);                                                                     \
    uses(Op::Store##name, OpFlow::Next, kind, Reference, Int);
    REBREW_PRIMITIVE_TYPES(X)
    X(Reference, Reference)
#undef X
#define X(kind)                                                                                                        \
    computes(Op::Move##kind, kind, kind);                                                                              \
    computes(Op::Constant##kind, kind);                                                                                \
    uses(Op::Return##kind, OpFlow::Exit, kind);
    REBREW_KINDS(X)
#undef X
    return traits;
}();

} // namespace

const OpTraits& traitsOf(Op op) { return table[static_cast<size_t>(op)]; }

} // namespace rebrew

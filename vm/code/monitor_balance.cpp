#include "code/monitor_balance.h"

#include "code/op_traits.h"

namespace rebrew {
namespace {

// Old compilers let a handler's reach go on past the MonitorExit, so that cannot count. Nor can Thread.stop.
bool mayThrow(const Origin& origin) {
    const auto isAmong = [&](Op first, Op last) { return origin.op >= first && origin.op <= last; };
    return origin.constant != 0 || traitsOf(origin.op).hasCallSite || isAmong(Op::Throw, Op::MonitorEnter) ||
           isAmong(Op::IntDivide, Op::LongRemainder) || isAmong(Op::GetFieldBoolean, Op::StoreReference);
}

class Balance {
public:
    Balance(const ConstantPool& pool, const Code& code) : pool_(pool), code_(code), depths_(code.origins.size()) {}

    bool holds() {
        flowTo(0, 0);
        while (holds_ && !pending_.empty()) {
            const u32 index = pending_.back();
            pending_.pop_back();
            follow(index, *depths_[index]);
        }
        return holds_;
    }

private:
    void flowTo(u32 index, i32 depth) {
        if (!depths_[index]) {
            depths_[index] = depth;
            pending_.push_back(index);
        }
        holds_ &= depth >= 0 && depths_[index] == depth;
    }

    void follow(u32 index, i32 depth) {
        const Op op = code_.origins[index].op;
        const bool returns = traitsOf(op).flow == OpFlow::Exit && op != Op::Throw;
        if (returns || (mayThrow(code_.origins[index]) && !flowToHandlers(index, depth))) {
            holds_ &= depth == 0;
        }
        forEachJump(op, code_.instructions[index], [&](i32 distance) { flowTo(index + distance, depth); });
        if (fallsThrough(op)) {
            flowTo(index + 1, depth + (op == Op::MonitorEnter ? 1 : 0) - (op == Op::MonitorExit ? 1 : 0));
        }
    }

    // Whether they catch everything.
    bool flowToHandlers(u32 index, i32 depth) {
        return std::ranges::any_of(code_.handlers, [&](const Handler& handler) {
            if (!handler.covers(index)) {
                return false;
            }
            flowTo(handler.target, depth);
            return handler.catchType == 0 || pool_.text(handler.catchType) == "java/lang/Throwable";
        });
    }

    const ConstantPool& pool_;
    const Code& code_;
    // How many monitors the frame holds before each instruction that has been reached.
    std::vector<std::optional<i32>> depths_;
    std::vector<u32> pending_;
    bool holds_ = true;
};

} // namespace

bool balancesMonitors(const ConstantPool& pool, const Code& code) { return Balance(pool, code).holds(); }

} // namespace rebrew

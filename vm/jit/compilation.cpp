#include "jit/compilation.h"

namespace rebrew::jit {

constinit CompiledState compiledState;

namespace {

// By Method::compilerRecord, less one.
std::vector<std::unique_ptr<MethodRecord>> records;

} // namespace

bool MethodRecord::hasFailed(Reason reason, u32 instruction) const {
    return std::find(failures.begin(), failures.end(), Failure{instruction, reason}) != failures.end();
}

void MethodRecord::noteFailure(Reason reason, u32 instruction) {
    if (!hasFailed(reason, instruction)) {
        failures.push_back({instruction, reason});
    }
}

MethodRecord& recordOf(Method& method) {
    if (method.compilerRecord == 0) {
        records.push_back(std::make_unique<MethodRecord>(&method));
        method.compilerRecord = static_cast<u32>(records.size());
    }
    return *records[method.compilerRecord - 1];
}

void dropRecords(const std::unordered_set<const ClassGroup*>& groups) {
    std::erase_if(records, [&](const auto& record) { return groups.contains(record->method->holder->group); });
    u32 number = 0;
    for (const auto& record : records) {
        record->method->compilerRecord = ++number;
    }
}

} // namespace rebrew::jit

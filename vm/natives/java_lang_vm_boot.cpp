#include <algorithm>

#include "natives/native.h"
#include "runtime/linking.h"
#include "runtime/resolution.h"
#include "runtime/statistics.h"

namespace rebrew {
namespace {

ObjectArray* toStrings(const std::vector<std::string>& texts) {
    return allocateObjectArray(vm.stringClass, texts, [](const std::string& text) { return newString(text); });
}

// As on HotSpot, no option changes these.
bool describesTheVm(std::string_view key) {
    return key == "java.vm.name" || key == "java.vm.version" || key == "java.vm.vendor" ||
           key.starts_with("java.vm.specification.");
}

ObjectArray* givenProperties() {
    std::vector<std::string> texts;
    for (const auto& [key, value] : vm.options.properties) {
        if (!describesTheVm(key)) {
            texts.push_back(key);
            texts.push_back(value);
        }
    }
    return toStrings(texts);
}

jint launchMode() { return static_cast<jint>(vm.options.launch); }
String* mainName() { return newString(vm.options.main); }
ObjectArray* arguments() { return toStrings(vm.options.arguments); }

void startClock() {
    statistics.startMillis = vm.host->monotonicMillis();
    statistics.startWallMillis = vm.host->wallMillis();
}

Result<> callMain(Thread& thread, Class* type, Object* mainArguments) {
    TRY(initialize(thread, type));
    Method* main = TRY(resolveMethod(thread, nullptr, type, {"main", "([Ljava/lang/String;)V"}));
    const Slot argument = slotOf(mainArguments);
    return thread.tailCall(main, {&argument, 1});
}

void become(Thread& thread, Object* threadObject) { thread.attach(threadObject); }

Result<> awaitOtherThreads(Thread& thread) {
    const auto keepsVmAlive = [&](const auto& other) { return other.get() != &thread && !other->daemon; };
    return std::ranges::any_of(vm.scheduler.threads, keepsVmAlive) ? thread.block(&vm.scheduler.threadEnded)
                                                                   : Result<>{};
}

Result<> fail(Object* failure) {
    std::string report;
    for (; failure != nullptr; failure = causeOf(failure)) {
        String* message = messageOf(failure);
        report += concat('\n', failure->type()->externalName(), ": ", message != nullptr ? toUtf8(message) : "");
        for (const auto [method, bytecodeIndex] : backtraceOf(failure)) {
            report += concat("\n\tat ", method->describe(), ':',
                             method->holder->file->lineNumber(*method->info, bytecodeIndex));
        }
    }
    vm.host->log("Error occurred during initialization of VM" + report);
    vm.scheduler.exit(1);
    return Thread::unwind();
}

const NativeClass natives{"java/lang/VmBoot",
                          {native<launchMode>("launchMode"), native<mainName>("mainName"),
                           native<arguments>("arguments"), native<callMain>("callMain"), native<become>("become"),
                           native<awaitOtherThreads>("awaitOtherThreads"), native<fail>("fail"),
                           native<startClock>("startClock")}};
const NativeClass propertyNatives{"jdk/internal/util/SystemProps", {native<givenProperties>("vm$givenProperties")}};

} // namespace
} // namespace rebrew

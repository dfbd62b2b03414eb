// The figures behind java.lang.management's beans. What they show of single threads has a file of its own.
#include "natives/native.h"
#include "runtime/class_factory.h"
#include "runtime/statistics.h"

namespace rebrew {
namespace {

jlong getTotalClassCount(Object* /*self*/) { return vm.loadedClassCount; }
jlong getUnloadedClassCount(Object* /*self*/) { return static_cast<jlong>(statistics.unloadedClasses); }
jboolean getVerboseClass(Object* /*self*/) { return vm.options.verboseClass; }
void setVerboseClass(jboolean verbose) { vm.options.verboseClass = verbose; }
jboolean getVerboseGc(Object* /*self*/) { return statistics.logsCollections; }
void setVerboseGc(Object* /*self*/, jboolean verbose) { statistics.logsCollections = verbose; }
jboolean hasCompiler() { return vm.compiler != nullptr; }

jlong getStartupTime(Object* /*self*/) { return static_cast<jlong>(statistics.startWallMillis); }
jlong getUptime(Object* /*self*/) { return static_cast<jlong>(vm.host->monotonicMillis() - statistics.startMillis); }

jlong getTotalThreadCount(Object* /*self*/) { return static_cast<jlong>(statistics.startedThreads); }
jint getLiveThreadCount(Object* /*self*/) { return static_cast<jint>(statistics.liveThreads.value); }
jint getPeakThreadCount(Object* /*self*/) { return static_cast<jint>(statistics.liveThreads.peak); }
void resetPeakThreadCount() { statistics.liveThreads.peak = statistics.liveThreads.value; }

jint getDaemonThreadCount(Object* /*self*/) {
    return static_cast<jint>(std::ranges::count_if(
        vm.scheduler.threads, [](const auto& thread) { return thread->daemon && Thread::of(thread->object); }));
}

jlong getCollectionCount(Object* /*self*/) { return heap.collections; }
jlong getCollectionTime(Object* /*self*/) { return static_cast<jlong>(statistics.collectionMillis); }

Gauge& gaugeOf(bool ofHeap) {
    statistics.heapBytes.set(heap.usedBytes());
    return ofHeap ? statistics.heapBytes : statistics.classBytes;
}

jlong usedBytes(jboolean ofHeap) { return static_cast<jlong>(gaugeOf(ofHeap).value); }
jlong peakBytes(jboolean ofHeap) { return static_cast<jlong>(gaugeOf(ofHeap).peak); }
jlong limitBytes(jboolean ofHeap) { return static_cast<jlong>(ofHeap ? heap.limitBytes() : classBytesLimit()); }
jlong heapBytesAfterCollection() { return static_cast<jlong>(statistics.heapBytesAfterCollection); }

void resetPeak(jboolean ofHeap) {
    Gauge& gauge = gaugeOf(ofHeap);
    gauge.peak = gauge.value;
}

const NativeClass machineNatives{
    "sun/management/VMManagementImpl",
    {native<getTotalClassCount>("getTotalClassCount"), native<getUnloadedClassCount>("getUnloadedClassCount"),
     native<getVerboseClass>("getVerboseClass"), native<getVerboseGc>("getVerboseGC"),
     native<hasCompiler>("hasCompiler"), native<getStartupTime>("getStartupTime"), native<getUptime>("getUptime0"),
     native<getTotalThreadCount>("getTotalThreadCount"), native<getLiveThreadCount>("getLiveThreadCount"),
     native<getPeakThreadCount>("getPeakThreadCount"), native<getDaemonThreadCount>("getDaemonThreadCount")}};
const NativeClass classNatives{"sun/management/ClassLoadingImpl", {native<setVerboseClass>("setVerboseClass")}};
const NativeClass threadNatives{"sun/management/ThreadImpl", {native<resetPeakThreadCount>("resetPeakThreadCount0")}};
const NativeClass memoryNatives{"sun/management/MemoryImpl", {native<setVerboseGc>("setVerboseGC")}};
const NativeClass collectorNatives{
    "sun/management/GarbageCollectorImpl",
    {native<getCollectionCount>("getCollectionCount"), native<getCollectionTime>("getCollectionTime")}};
const NativeClass poolNatives{"sun/management/MemoryArea",
                              {native<usedBytes>("usedBytes"), native<peakBytes>("peakBytes"),
                               native<limitBytes>("limitBytes"), native<resetPeak>("resetPeak"),
                               native<heapBytesAfterCollection>("heapBytesAfterCollection")}};

} // namespace
} // namespace rebrew

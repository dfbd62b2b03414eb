// A second index that keeps pace with a loop's counter, as in `pixels[at++]`, becomes the counter plus an invariant.
// Its range checks can then be done before the loop too.
#include "jit/counter.h"
#include "jit/passes.h"

namespace rebrew::jit {

void mergeCounters(Graph& graph) {
    for (const Loop& loop : graph.loops) {
        const std::optional<Counter> counter = Counter::of(graph, loop);
        std::erase_if(loop.header->phis, [&](Node* phi) {
            if (!counter || phi == counter->phi || stepOf(phi) != counter->step) {
                return false;
            }
            Node* lead = graph.newOperation(Wasm::I32Sub, phi->inputs[0], counter->start());
            loop.preheader()->append(lead);
            phi->replacement = graph.newOperation(Wasm::I32Add, counter->phi, lead);
            phi->replacement->block = loop.header;
            loop.header->nodes.insert(loop.header->nodes.begin(), phi->replacement);
            return true;
        });
    }
}

} // namespace rebrew::jit

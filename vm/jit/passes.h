// The passes over a graph, each in the file of its name. Each takes a tidy graph.
#pragma once

#include "jit/graph.h"

namespace rebrew::jit {

// Translates the compilation's method or loop, and all that it inlines. False if that is too large.
bool buildGraph(Graph& graph);

// Follows replacements, removes the blocks, phis and nodes that are not needed, and finds the loops.
void tidy(Graph& graph);
// Fills in Graph::loops, and orders the blocks so that those of each loop are consecutive.
void findLoops(Graph& graph);

// Runs the simplifier over all blocks, and leaves the graph tidy.
void simplify(Graph& graph);

// These leave the graph for `simplify`. The first two say whether they changed anything.
bool convertDiamonds(Graph& graph);
bool analyzeEscapes(Graph& graph);
void hoistInvariants(Graph& graph);
void mergeCounters(Graph& graph);
void optimizeCountedLoops(Graph& graph);
// This one needs what `simplify` has just learnt of memory.
void carryStores(Graph& graph);

// These two come last.
void vectorize(Graph& graph);
void skipZeroing(Graph& graph);

// Weighs each poll by the work between it and the next.
void weighPolls(Graph& graph);

// All of the above. False if the code cannot be compiled.
bool optimize(Graph& graph);

} // namespace rebrew::jit

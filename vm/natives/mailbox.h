// How the embedder's JavaScript reaches one particular Java thread: see rebrew.bridge.Mailbox.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "runtime/thread.h"

namespace rebrew {

class Mailbox {
public:
    // Words, of which the first is the number of a line.
    using Letter = std::vector<jint>;

    struct Line {
        std::deque<Letter> letters;
        WaitQueue reader{WaitQueue::Source::Host};
    };

    // Never gives the same number twice, so a late letter cannot reach the wrong thread.
    jint open();
    void close(jint line);
    // Null once it has been closed.
    Line* find(jint line);

    // Room for the host to write the next letter.
    jint* reserve(size_t words);
    // Delivers that letter. Its reader runs before any other thread.
    void deliver();

private:
    std::map<jint, Line> lines_;
    Letter reserved_;
    u32 lastLine_ = 0;
};

extern Mailbox mailbox;

} // namespace rebrew

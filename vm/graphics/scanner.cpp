#include "graphics/scanner.h"

#include <tuple>

namespace rebrew::graphics {

void Scanner::add(const Edge& edge) {
    if (started_ || std::max(edge.top, clip.top) >= std::min(edge.bottom, clip.bottom)) {
        return;
    }
    if (edges_.size() == maxEdges) {
        overflowed_ = true;
        return;
    }
    edges_.push_back(edge);
    edges_.back().number = static_cast<u32>(edges_.size());
}

void Scanner::skipDownTo(i32 y) {
    if (!started_ || y > row_) {
        clip.top = std::max(clip.top, y);
        cursor_ = active_;
    }
}

// An active edge's `top` is the row that its `x` belongs to.
bool Scanner::nextRow() {
    i64 row = started_ ? std::max<i64>(i64{row_} + 1, clip.top) : clip.top;
    if (!started_) {
        // The order of edges in one column decides where spans are cut, and a gradient rounds from a span's start.
        const auto key = [](const Edge& edge) { return std::tuple(edge.top, edge.column(), edge.bottom, edge.number); };
        std::sort(edges_.begin(), edges_.end(), [&](const Edge& a, const Edge& b) { return key(a) < key(b); });
        started_ = true;
    }
    if (active_ == 0) {
        row = waiting_ == edges_.size() ? clip.bottom : std::max<i64>(row, edges_[waiting_].top);
    }
    if (row >= clip.bottom) {
        return false;
    }
    row_ = static_cast<i32>(row);
    while (waiting_ < edges_.size() && edges_[waiting_].top <= row_) {
        edges_[active_++] = edges_[waiting_++];
    }
    size_t kept = 0;
    for (size_t index = 0; index < active_; index++) {
        Edge edge = edges_[index];
        if (edge.bottom <= row_) {
            continue;
        }
        edge.x = advance(edge.x, edge.step, row - edge.top);
        edge.top = row_;
        size_t place = kept++;
        for (; place > 0 && edges_[place - 1].column() > edge.column(); place--) {
            edges_[place] = edges_[place - 1];
        }
        edges_[place] = edge;
    }
    active_ = kept;
    cursor_ = 0;
    return true;
}

bool Scanner::next(Box& span) {
    const i32 significant = rule == WindingRule::EvenOdd ? 1 : -1;
    const auto columnOf = [&](const Edge& edge) {
        return static_cast<i32>(std::min<i64>(std::max<i64>(edge.column(), clip.left), clip.right));
    };
    do {
        while (cursor_ < active_) {
            const i32 left = columnOf(edges_[cursor_]);
            i32 winding = 0;
            do {
                winding += edges_[cursor_++].winding;
            } while ((winding & significant) != 0 && cursor_ < active_);
            const i32 right = (winding & significant) != 0 ? clip.right : columnOf(edges_[cursor_ - 1]);
            if (left < right) {
                span = {left, row_, right, row_ + 1};
                return true;
            }
        }
    } while (nextRow());
    return false;
}

} // namespace rebrew::graphics

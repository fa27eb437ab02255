#pragma once

#include "core/base/index.h"

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace prunescope {

/// Many short UTF-8 texts, packed end to end.
class TextCells {
public:
    void add(std::string_view text) {
        bytes_ += text;
        ends_.push_back(static_cast<std::uint32_t>(bytes_.size()));
    }
    void truncate(Index count) {
        ends_.resize(count);
        bytes_.resize(count > 0 ? ends_.back() : 0);
    }

    Index size() const { return std::ssize(ends_); }
    bool empty() const { return ends_.empty(); }
    Index bytes() const { return std::ssize(bytes_); }
    std::string_view operator[](Index i) const {
        const std::uint32_t begin = i > 0 ? ends_[i - 1] : 0;
        return {bytes_.data() + begin, ends_[i] - begin};
    }

    /// All of them, in `views`.
    std::span<const std::string_view> viewsIn(std::vector<std::string_view>& views) const {
        views.resize(ends_.size());
        for (Index i = 0; i < size(); ++i) {
            views[i] = (*this)[i];
        }
        return views;
    }

    /// Every cell, one after another.
    std::string_view joined() const { return bytes_; }

    bool operator==(const TextCells&) const = default;

    void describe(auto& fields) {
        fields("utf8", bytes_)("ends", ends_);
        fields.require(std::ranges::is_sorted(ends_) && bytes_.size() == (empty() ? 0 : ends_.back()),
                       "ends");
    }

private:
    std::string bytes_;
    std::vector<std::uint32_t> ends_;
};

} // namespace prunescope

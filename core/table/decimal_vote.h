#pragma once

#include "core/table/outline.h"

namespace prunescope {

/// Finds a table's decimal mark. Each cell that only one mark can explain is a vote for it. "1,546" and
/// "1.200" fit both.
class DecimalVote {
public:
    /// The outline must outlive it.
    explicit DecimalVote(const Outline& outline)
        : outline_(outline), hasWhole_(outline.headings.size()), padded_(std::ssize(outline.headings)) {}

    bool isOpen() const { return std::abs(commaLead_) < 200; }
    void count(const Row& row);
    char leader() const { return commaLead_ > 0 ? ',' : '.'; }

    /// Throws InputError if a cell could mean either, and nothing settles it.
    void requireAWinner(std::optional<char> separator) const;
    /// On a cell that the others have made a number of thousands; empty if there is none.
    QString note() const;

private:
    const Outline& outline_;
    Index commaLead_ = 0;
    QString doubtfulComma_; ///< the first such cell, and its place
    QString doubtfulPoint_;
    std::vector<bool> hasWhole_; ///< for each column: a number without a mark
    QStringList padded_;         ///< and a doubtful point that ends in 0
};

} // namespace prunescope

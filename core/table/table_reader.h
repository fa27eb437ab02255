#pragma once

#include "core/table/read_options.h"
#include "core/table/table.h"

#include <stop_token>

namespace prunescope {

/// Reads a file of delimited text. Throws InputError, whose message names the file and the cause, or
/// Cancelled.
Table readTable(const QString& path, const ReadOptions& options = {}, const std::stop_token& stop = {});

/// The same for a file's contents.
Table parseTable(QByteArray bytes, const ReadOptions& options = {}, const std::stop_token& stop = {});

} // namespace prunescope

// Findings and counters as text and JSON.
#pragma once

#include <string>
#include <vector>

#include "wbw/results.hpp"

namespace wbw::report {

/// Paths below `root` are shown relative to it.
std::string describe(const Finding& finding, const std::string& root);

/// Each kernel's counters, summed over its launches, beside its source.
std::string profile(const std::vector<Launch>& launches, const Counters& host,
                    const std::string& root);

/// The estimate of each launch. Those that are alike are shown once.
std::string estimates(const std::vector<Launch>& launches, const std::string& root);

std::string json(const std::vector<Finding>& findings, const std::vector<Launch>& launches,
                 const Counters& host, const std::string& root);

std::string shown_path(const std::string& path, const std::string& root);

/// A file's text as UTF-8, or nothing if it cannot be read.
std::string source_text(const std::string& file);
/// One line of it, shortened if need be.
std::string source_line(const SourceLocation& where);
/// The same, after its number.
std::string quote(const SourceLocation& where);

/// The lesson that explains a kind of finding, or else the reference page.
std::string reading_for(const Finding& finding);

}  // namespace wbw::report

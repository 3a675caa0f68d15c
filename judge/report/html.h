#pragma once

// What the pages are built from. Their markup, style and scripts are the files in pages/.

#include <map>
#include <string>
#include <string_view>

namespace judge {

// Any bytes as text for an element or a quoted attribute.
std::string html_text(std::string_view text);

// A file of pages/. Throws JudgeError.
std::string page_file(const std::string& name);

// Puts markup in place of each {{name}}. What is put in is not searched for more.
std::string fill(std::string_view page, const std::map<std::string_view, std::string_view>& markup);

// A policy under which a page loads nothing, and runs only this script, if any.
std::string content_policy(std::string_view script);

}  // namespace judge

#pragma once

// Every HTML page, whether a report or a page of the contest site, is rendered here from the Mustache
// templates, style sheets and scripts in render/web.

#include <string>

#include "judge/core/json/json.h"
#include "judge/core/support/files.h"

namespace judge {

// Fills in the template web/templates/NAME.html. {{value}} is escaped; use {{{value}}} only for markup that a
// template or a converter has produced. In a section, null and the empty string count as false. Throws
// JudgeError.
std::string render(const std::string& name, const Json& data);

// Renders a page that is a single file and loads nothing else. The template also gets `head`, which holds the
// title, the styles, and a content security policy that allows only `script` to run.
std::string standalone_page(const std::string& name, const std::string& title, Json data,
                            const std::string& script = "", const std::string& more_style = "");

// Returns the path of a style sheet or script in web/assets.
fs::path asset_path(const std::string& name);
// Returns the text of a style sheet or script in web/assets. Throws JudgeError.
std::string read_asset(const std::string& name);

// Escapes arbitrary bytes for use as the text of an element or as a quoted attribute.
std::string html_text(std::string_view text);

}  // namespace judge

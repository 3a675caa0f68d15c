#pragma once

// Every page, of a report or of the site, is made here from the Mustache templates, styles and scripts in
// render/web.

#include <string>

#include "judge/core/json/json.h"
#include "judge/core/support/files.h"

namespace judge {

// The template web/templates/NAME.html, filled in. {{value}} is escaped, and {{{value}}} is only for markup
// that a template or a converter has made. In the data, null and empty text are false. Throws JudgeError.
std::string render(const std::string& name, const Json& data);

// A page that is one file, and loads nothing. The template gets `head`, which has the title, the styles and a
// policy that lets only this script run.
std::string standalone_page(const std::string& name, const std::string& title, Json data,
                            const std::string& script = "", const std::string& more_style = "");

// Where a style sheet or a script is, and its text. Reading throws JudgeError.
fs::path asset_path(const std::string& name);
std::string read_asset(const std::string& name);

// Any bytes as text for an element or a quoted attribute.
std::string html_text(std::string_view text);

}  // namespace judge

#include "judge/render/html/page.h"

#include <kainjow/mustache.hpp>

#include "judge/core/support/error.h"
#include "judge/core/support/hash.h"
#include "judge/core/support/paths.h"
#include "judge/core/support/unicode.h"

namespace judge {
namespace {

namespace mustache = kainjow::mustache;

// Converts JSON to the Mustache library's data type. Null and the empty string become false.
mustache::data data_of(const Json& json) {
  if (json.is_object()) {
    mustache::data object;
    for (auto member = json.begin(); member != json.end(); ++member) object[member.key()] = data_of(*member);
    return object;
  }
  if (json.is_array()) {
    // The library's push_back() copies its item, so each level of nesting would copy the page's data again.
    // The cast lets us move the items in.
    mustache::data list(mustache::data::type::list);
    auto& items = const_cast<mustache::list&>(list.list_value());
    items.reserve(json.size());
    for (const Json& item : json) items.push_back(data_of(item));
    return list;
  }
  if (json.is_number()) return json_text(json);
  if (json.is_string() && !json.get_ref<const std::string&>().empty())
    return json.get_ref<const std::string&>();
  return json.is_boolean() && json.get<bool>();
}

std::string read_web_file(const fs::path& path) try {
  return read_file(path, mib(1));
} catch (const UserError& error) {
  throw JudgeError(error.what());
}

// Reads a template and inlines its partials, since the library would parse a partial again on every use.
std::string template_text(const std::string& name) {
  std::string text = read_web_file(share_folder() / "web/templates" / (name + ".html"));
  for (size_t open = text.find("{{>"); open != std::string::npos; open = text.find("{{>")) {
    const size_t close = text.find("}}", open);
    std::string partial = template_text(text.substr(open + 3, close - open - 3));
    partial.pop_back();
    text.replace(open, close + 2 - open, partial);
  }
  return text;
}

std::string content_policy(std::string_view script) {
  return "default-src 'none'; base-uri 'none'; form-action 'none'; style-src 'unsafe-inline'; img-src data:; "
         "font-src data:" +
         (script.empty() ? "" : "; script-src 'sha256-" + sha256_of(script) + "'");
}

}  // namespace

std::string render(const std::string& name, const Json& data) {
  thread_local std::map<std::string, mustache::mustache> parsed;
  if (!parsed.contains(name))
    parsed.try_emplace(name, template_text(name)).first->second.set_custom_escape(html_text);
  mustache::mustache& compiled = parsed.at(name);
  std::string markup;
  compiled.render(data_of(data),
                  mustache::mustache::render_handler([&](const std::string& piece) { markup += piece; }));
  if (!compiled.is_valid()) throw JudgeError(name + ".html: " + compiled.error_message());
  return markup;
}

std::string standalone_page(const std::string& name, const std::string& title, Json data,
                            const std::string& script, const std::string& more_style) {
  static const std::string kStyle = read_asset("style.css");
  data["head"] = {{"title", title}, {"policy", content_policy(script)}, {"style", kStyle + more_style}};
  data["script"] = script;
  return render(name, data);
}

fs::path asset_path(const std::string& name) { return share_folder() / "web/assets" / name; }

std::string read_asset(const std::string& name) { return read_web_file(asset_path(name)); }

std::string html_text(std::string_view text) {
  std::string markup;
  for (const char c : printable(text)) {
    switch (c) {
      case '&': markup += "&amp;"; break;
      case '<': markup += "&lt;"; break;
      case '>': markup += "&gt;"; break;
      case '"': markup += "&quot;"; break;
      case '\'': markup += "&#39;"; break;
      default: markup += c;
    }
  }
  return markup;
}

}  // namespace judge

#include <kainjow/mustache.hpp>

#include "judge/report/html.h"
#include "judge/serve/page.h"
#include "judge/support/hash.h"
#include "judge/support/places.h"

namespace judge::serve {
namespace {

namespace mustache = kainjow::mustache;

mustache::data data_of(const Json& json) {
  if (json.is_object()) {
    mustache::data object;
    for (auto member = json.begin(); member != json.end(); ++member) object[member.key()] = data_of(*member);
    return object;
  }
  if (json.is_array()) {
    mustache::data list(mustache::data::type::list);
    for (const Json& item : json) list.push_back(data_of(item));
    return list;
  }
  if (json.is_number()) return json.dump();
  if (json.is_string() && !json.get_ref<const std::string&>().empty())
    return json.get_ref<const std::string&>();
  return json.is_boolean() && json.get<bool>();
}

// With its partials in place, which the library would parse again on each use.
std::string template_text(const std::string& name) {
  std::string text;
  try {
    text = read_file(share_folder() / "site" / (name + ".html"), mib(1));
  } catch (const UserError& error) {
    throw JudgeError(error.what());
  }
  for (size_t open = text.find("{{>"); open != std::string::npos; open = text.find("{{>")) {
    const size_t close = text.find("}}", open);
    std::string partial = template_text(text.substr(open + 3, close - open - 3));
    partial.pop_back();
    text.replace(open, close + 2 - open, partial);
  }
  return text;
}

}  // namespace

std::string render(const std::string& name, const Json& data) {
  thread_local std::map<std::string, mustache::mustache> parsed;
  if (!parsed.contains(name))
    parsed.try_emplace(name, template_text(name)).first->second.set_custom_escape(html_text);
  mustache::mustache& form = parsed.at(name);
  std::string markup;
  form.render(data_of(data),
              mustache::mustache::render_handler([&](const std::string& piece) { markup += piece; }));
  if (!form.is_valid()) throw JudgeError(name + ".html: " + form.error_message());
  return markup;
}

std::string render_around(const std::string& name, Json data, const char* slot, std::string_view markup) {
  static const std::string kMark = random_name();
  data[slot] = kMark;
  std::string text = render(name, data);
  text.replace(text.rfind(kMark), kMark.size(), markup);
  return text;
}

}  // namespace judge::serve
